"""The four Python checkers as commands: on each other's files, and on the oldest Python that they support."""

import gzip
import os
import subprocess
import sys
from itertools import permutations
from pathlib import Path

import pytest
from support.paths import ROOT

import verifier
from verifier import checker, exact_checker, family_checker, survey_checker

SAMPLES = {
    checker: ROOT / "certificates/3x3-tic-tac-toe.cert",
    exact_checker: ROOT / "certificates/variations/3x3-misere.cert.gz",
    family_checker: ROOT / "certificates/families/td-4-4.cert.gz",
    survey_checker: ROOT / "tests/stored/v1/survey",
}
FILE_CHECKERS = [checker, exact_checker, family_checker]
# Runs a checker's command on each file, and prints each exit code after the report.
ON_EACH_FILE = """
import runpy, sys
sys.stderr, main = sys.stdout, runpy.run_path(sys.argv[1])["main"]
for path in sys.argv[2:]:
    print("exit", main([path]))
"""


def file_name(module):
    return Path(module.__file__).name


@pytest.mark.parametrize(("wrong", "right"), list(permutations(SAMPLES, 2)), ids=file_name)
def test_another_kind_of_certificate_is_no_verdict_and_names_its_checker(wrong, right, capsys):
    assert wrong.main([str(SAMPLES[right])]) == 2
    said = capsys.readouterr()
    assert not said.out and said.err.startswith("no verdict")
    assert said.err.endswith(f" with {file_name(right)}\n")


@pytest.mark.parametrize(("wrong", "right"), list(permutations(FILE_CHECKERS, 2)), ids=file_name)
def test_the_library_still_refuses_another_kind(wrong, right):
    with pytest.raises(wrong.Invalid, match="line 1"):
        wrong.check(SAMPLES[right])


@pytest.mark.parametrize("module", FILE_CHECKERS, ids=file_name)
def test_a_kind_that_is_not_ours_is_invalid(module, tmp_path):
    (tmp_path / "proof").write_text("tictacproof-other 1\n")
    assert module.main([str(tmp_path / "proof")]) == 1


@pytest.mark.parametrize("content", [b"", b"notes", gzip.compress(b"tictacproof 1")[:12]])
def test_the_survey_checker_asks_for_a_folder(content, tmp_path, capsys):
    (tmp_path / "file").write_bytes(content)
    assert survey_checker.main([str(tmp_path / "file")]) == 2
    assert "name the survey's folder" in capsys.readouterr().err


@pytest.mark.parametrize("module", SAMPLES, ids=file_name)
def test_an_older_python_gives_no_verdict(module, monkeypatch, capsys):
    source = Path(module.__file__).read_text()
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="2"):
        patch.setattr(sys, "version_info", (3, 8, 0))
        exec(source, {})
    assert "needs Python 3.9" in capsys.readouterr().err


@pytest.fixture(scope="module")
def python_3_9():
    """Where `.ci/run` installs it."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    python = cache / "tictacproof/python3.9/bin/python"
    assert python.exists(), f"run: micromamba create --prefix {python.parents[1]} -c conda-forge python=3.9"
    assert subprocess.check_output([python, "--version"], text=True).startswith("Python 3.9.")
    return python


@pytest.mark.outside
@pytest.mark.parametrize("module", FILE_CHECKERS, ids=file_name)
def test_python_3_9_gives_the_same_verdicts_on_every_sample(module, python_3_9):
    patterns = "tests/*certificates/*/*.cert", "certificates/*.cert", "certificates/*/*-[34]-[3m]*.cert.gz"
    paths = [*SAMPLES.values(), *(path for pattern in patterns for path in sorted(ROOT.glob(pattern)))]
    old, new = (
        subprocess.check_output([python, "-I", "-S", "-c", ON_EACH_FILE, module.__file__, *paths], text=True)
        for python in (python_3_9, sys.executable)
    )
    assert old == new and all(f"exit {code}\n" in old for code in (0, 1, 2))


@pytest.mark.outside
@pytest.mark.parametrize("game", ["tic-tac-toe", "misere"])
def test_python_3_9_checks_a_certified_survey(game, python_3_9, tmp_path):
    assert verifier.survey("sts:9", game, out=tmp_path, certify=True, jobs=1).certified
    words = [python_3_9, "-I", "-S", "checkers/survey_checker.py", "."]
    assert f"proved for 1 of the 1: {game}" in subprocess.check_output(words, cwd=tmp_path, text=True)
