"""`check --checker lean` unpacks into a pipe, and keeps its limits while the checker is busy."""

import gzip
import tracemalloc
from pathlib import Path

import psutil
import pytest
from support.lean import breaker_wins, certificate, executable
from support.paths import CERTIFICATES

import verifier
from verifier import InvalidCertificate, LimitReached
from verifier.checking import verified

pytestmark = pytest.mark.outside


def padded(path: Path, megabytes: int, step: str = "W") -> Path:
    """Each lemma has a megabyte of blanks."""
    head, claim = breaker_wins("0,1,2", step).split(b"claim")
    blanks = gzip.compress(b" " * (1 << 20))
    lemmas = (blanks + gzip.compress(b"lemma %d hold - (QP) | | D\n" % (i + 1)) for i in range(megabytes))
    path.write_bytes(b"".join([gzip.compress(head), *lemmas, gzip.compress(b"claim" + claim)]))
    return path


def test_the_text_is_never_held_whole(tmp_path: Path) -> None:
    executable()
    path = padded(tmp_path / "proof.cert.gz", 400)
    tracemalloc.start()
    try:
        assert verifier.check(path, checker="lean", memory="200M").valid
        assert tracemalloc.get_traced_memory()[1] < 40 << 20
    finally:
        tracemalloc.stop()


def test_forgetting_frees_memory(tmp_path: Path) -> None:
    executable()

    def check(forget: str) -> bool:
        # Each statement takes 16 kB.
        lemmas = (f"lemma {i} hold - (QP) {'0 ' * 2000}| | D\n{forget.format(i)}" for i in range(1, 12_000))
        body = f"lemma 0 hold - (QP) | | D\n{''.join(lemmas)}claim second hold - #0"
        (path := tmp_path / "proof.cert").write_bytes(certificate("", body, version=2))
        return verifier.check(path, checker="lean", memory="60M").valid

    assert check("forget #{}\n")
    with pytest.raises(LimitReached, match="memory"):
        check("")


def test_an_early_fault_is_reported_while_text_is_unsent(tmp_path: Path) -> None:
    executable()
    with pytest.raises(InvalidCertificate, match="line 9: lemma 0 does not hold"):
        verifier.check(padded(tmp_path / "proof.cert.gz", 50, "D"), checker="lean")


@pytest.mark.parametrize("name", ["gzip-bad-checksum", "gzip-cut-off", "gzip-then-rubbish"])
def test_damaged_gzip_is_invalid(name: str) -> None:
    executable()
    with pytest.raises(InvalidCertificate, match="bad gzip data"):
        verifier.check(CERTIFICATES / "malformed" / f"{name}.cert", checker="lean")


@pytest.mark.parametrize("megabytes", [0, 5], ids=["all sent", "pipe full"])
def test_the_time_limit_ends_a_busy_checker(
    megabytes: int, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    (busy := tmp_path / "busy").write_text("#!/bin/sh\nexec sleep 60\n")
    busy.chmod(0o755)
    monkeypatch.setattr(verified, "require_verified_checker", lambda: str(busy))
    before = set(psutil.Process().children())
    with pytest.raises(LimitReached, match="time limit"):
        verifier.check(padded(tmp_path / "proof.cert.gz", megabytes), checker="lean", timeout=0.3)
    assert set(psutil.Process().children()) <= before
