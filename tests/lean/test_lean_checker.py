"""The Lean checker against the Python one, on stored certificates and at the edges of the format."""

import gzip
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest
from support.lean import (
    EXAMPLES,
    agreed,
    breaker_wins,
    build,
    certificate,
    executable,
    lean_says,
    plain,
    python_says,
    run_lean,
)
from support.paths import ROOT

from verifier import checker

pytestmark = pytest.mark.outside


def test_soundness_rests_on_the_standard_axioms() -> None:
    assert "Certificate.sound' depends on axioms: [propext, Classical.choice, Quot.sound]" in build()


def test_both_accept_every_stored_certificate(tmp_path: Path) -> None:
    checked = 0
    for archive in (ROOT / "certificates").rglob("*.zip"):
        shutil.unpack_archive(archive, tmp_path / archive.stem)
    folders = (ROOT / "certificates", tmp_path)
    for path in sorted(p for folder in folders for end in ("*.cert", "*.cert.gz") for p in folder.rglob(end)):
        with plain(path) as text:
            if text.readline().split()[0] != b"tictacproof":
                continue
        pipe = subprocess.PIPE
        with plain(path) as text, subprocess.Popen([executable(), "-"], stdin=pipe, stdout=pipe) as lean:
            assert lean.stdin
            with suppress(BrokenPipeError):
                shutil.copyfileobj(text, lean.stdin)
            output, _ = lean.communicate()
        assert lean.returncode == 0, path
        assert output.decode().splitlines()[-1] == f"outcome {checker.check(path).outcome}", path
        checked += 1
    assert checked


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_both_agree_on_the_examples(path: Path) -> None:
    if path.parent.name == "accepted":
        with plain(path) as text:
            assert not agreed(text.read()).startswith("invalid")
    else:
        assert run_lean(path.read_bytes()).returncode in (1, 2)
        assert python_says(path).startswith("invalid")
        if path.parent.name == "wrong" or path.name.startswith("v2-"):
            agreed(path.read_bytes())


def test_it_reads_a_file_and_says_what_it_proved(tmp_path: Path) -> None:
    path = tmp_path / "fork.cert"
    path.write_bytes(certificate("0,1 0,2", "lemma 0 win 2 (PQ) 0,1 0,2 | | K 0\nclaim first win 2 #0"))
    lines = subprocess.run(
        [executable(), path], capture_output=True, text=True, check=True
    ).stdout.splitlines()
    assert lines[-2:] == ["proved the first player can force a win within 2 moves", "outcome first"]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"tictacproof-exact 1\ngame misere\n", b"no soundness proof"),
        (b"tictacproof 1\ngame wild\n", b"no soundness proof"),
        (gzip.compress(b"tictacproof 1\n"), b"gzipped"),
    ],
)
def test_it_says_what_it_cannot_check(data: bytes, message: bytes) -> None:
    done = run_lean(data)
    assert done.returncode != 0
    assert message in done.stderr


def test_a_missing_file_is_not_called_invalid(tmp_path: Path) -> None:
    assert subprocess.run([executable(), tmp_path / "none"], capture_output=True).returncode == 2


@pytest.mark.parametrize(
    ("names", "valid"),
    [
        ('\t[ "α₂" ,"\\"", "-/"]\r', True),
        ('["", "\\u0000", "\\\\u0000"]', True),
        ('["\\ud800", "\\ud801", "\x7f"]', True),
        ('["a", "\\u0061", "b"]', False),
        ('["😀", "\\uD83D\\ude00", "b"]', False),
        ('["/", "\\/", "b"]', False),
        ('["a\tb", "c", "d"]', False),
        ('["\\x41", "c", "d"]', False),
        ('["\\u12", "c", "d"]', False),
        ('["a", "b", "c",]', False),
        ('["a", "b", "c"] x', False),
        ('["a", "b", "c', False),
        ('["a", "b"]', False),
    ],
)
def test_names_are_read_as_json(names: str, valid: bool) -> None:
    assert agreed(breaker_wins("0,1,2", "W", names=names)) == ("second" if valid else "invalid at line 4")


@pytest.mark.parametrize("size", [38, 39, 40, 62, 63, 64, 65, 300])
def test_weights_are_exact_on_large_boards(size: int) -> None:
    # The score is 1 - 2^-size, so one more of the largest set tips it.
    sets = [",".join(map(str, range(length))) for length in range(1, size + 1)]
    for family, verdict in ((sets, "second"), ([*sets, sets[-1]], "invalid at line 9")):
        body = (
            f"lemma 0 hold - (PQ) | {' '.join(family)} | W\nlemma 1 hold - (QP) | | D\nclaim second hold - #1"
        )
        assert agreed(certificate("", body, size)) == verdict


def test_a_line_may_be_long_and_deep() -> None:
    assert (
        lean_says(run_lean(breaker_wins("0,1,2", "A 0,1,2 " * 300_000 + "R " + "0 W " * 300_000 + ".")))
        == "second"
    )


@pytest.mark.parametrize(
    ("cited", "verdict"),
    [
        ("1,70 1,71 | | #0", "second"),
        ("1,71 5,6 70,1 | | #0", "second"),
        ("1,71 70 | | #0", "second"),
        ("1,71 1,7 | | #0", "invalid at line 11"),
        ("1,70 1,71 70,70 | | #0", "invalid at line 11"),
        ("80,299 3,299 | | #0:299,3,80", "second"),
        ("80,299 | | #0:299,80,80", "invalid at line 11"),
    ],
)
def test_citations_on_a_large_board(cited: str, verdict: str) -> None:
    # Lemma 1 has more sets than the reader remembers.
    many = " ".join(f"{a},{b}" for a in range(270) for b in range(a))
    lemmas = ["win - (PQ) 1,70 1,71 | | K 1", f"hold - (QP) {many} | | D", f"win - (PQ) {cited}"]
    body = "".join(f"lemma {number} {lemma}\n" for number, lemma in enumerate(lemmas))
    ending = "lemma 3 hold - (QP) | | D\nclaim second hold - #3"
    assert agreed(certificate("", body + ending, 300)) == verdict
