"""A certificate as mail and editors leave it."""

import codecs
import gzip
import io
import subprocess
import sys
import zipfile

import pytest

import verifier
from verifier import InputError, InvalidCertificate, LimitReached, checker, exact_checker


def zipped(content, *others):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name in ("proofs/proof.cert", *others):
            archive.writestr(name, content)
    return packed.getvalue()


CHANGES = {
    "byte-order mark": lambda text: codecs.BOM_UTF8 + text,
    "blank last lines": lambda text: text + b"\n \r\n",
    "no final newline": lambda text: text[:-1],
    "zipped": lambda text: zipped(text, "__MACOSX/._proof.cert"),
    "all at once": lambda text: zipped(gzip.compress(codecs.BOM_UTF8 + text.replace(b"\n", b"\r\n")[:-2])),
}


@pytest.fixture(scope="module", params=["tic-tac-toe", "misere"])
def game_and_text(request):
    return request.param, verifier.solve("3x3", request.param).certificate.text().encode()


@pytest.mark.parametrize("change", CHANGES)
def test_check_accepts_it_and_a_standalone_checker_names_the_remedy(change, game_and_text, tmp_path):
    game, text = game_and_text
    (path := tmp_path / "mailed").write_bytes(CHANGES[change](text))
    assert verifier.check(path, "3x3", game=game, claim="draw").valid
    assert "draw" in verifier.explain(path, as_is=True)
    assert path.read_bytes()[-9:] == CHANGES[change](text)[-9:]
    standalone = exact_checker if game == "misere" else checker
    run = subprocess.run(
        [sys.executable, "-I", "-S", standalone.__file__, path], capture_output=True, text=True
    )
    assert run.returncode == 1 and "If mail or an editor changed it" in run.stderr


@pytest.mark.parametrize(
    ("change", "error", "cause"),
    [
        (lambda text: codecs.BOM_UTF8 + text[:-4], InvalidCertificate, "cut off"),
        (lambda text: text + b"\nend", InvalidCertificate, "goes on after"),
        (lambda text: zipped(text)[:-30], InputError, "cannot be unpacked"),
        (lambda text: zipped(text, "other.cert"), InputError, "holds 2 files"),
    ],
)
def test_real_damage_is_still_refused(change, error, cause, game_and_text, tmp_path):
    (tmp_path / "mailed").write_bytes(change(game_and_text[1]))
    with pytest.raises(error, match=cause):
        verifier.check(tmp_path / "mailed")


def test_a_line_too_long_for_the_memory_limit(tmp_path):
    (tmp_path / "long.gz").write_bytes(gzip.compress(b"tictacproof 1\ngame " + b"a " * (16 << 20), 1))
    with pytest.raises(LimitReached, match="too long for the memory limit"):
        verifier.check(tmp_path / "long.gz", memory="200M")
