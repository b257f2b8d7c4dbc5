import os
import subprocess

import pytest
from support.command import COMMAND

import verifier
from verifier.formats.table import READ_NAMES


@pytest.fixture
def proof(tmp_path):
    verifier.solve([["α₂", "b"], ["b", "c"]]).certificate.save(tmp_path / "proof.cert")
    return tmp_path / "proof.cert"


@pytest.mark.parametrize(
    "words",
    [
        ["audit", "3x3", "--claim", "draw", "--player", ""],
        ["crosscheck", "3x3", "--against", ""],
        ["check", "proof.cert", "--claim", ""],
    ],
)
def test_an_empty_value_switches_no_test_off(words, command, proof):
    run = command(*words)
    assert run.code == 2 and "is empty" in run.err


def test_an_empty_value_in_python(proof):
    for call in (
        lambda: verifier.check(proof, claim=""),
        lambda: verifier.audit("3x3", claim="draw", policy=""),
        lambda: verifier.crosscheck("3x3", against=""),
        lambda: verifier.solve("3x3", depth="2"),
        lambda: verifier.solve("3x3", moves=5),
    ):
        with pytest.raises(verifier.InputError):
            call()


def test_no_input_is_written_over(command, proof, tmp_path):
    (tmp_path / "board").write_text("a b\nb c\n")
    (tmp_path / "survey.csv").write_text("mine")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert command("solve", "board", "-o", "./board").code == 2
    assert command("explain", proof, "-o", "proof.cert").code == 2
    assert command("survey", "sts:7", "--out", ".").code == 2
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_an_ascii_terminal(command, proof, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    run = command("check", proof)
    assert run.code == 0 and r"\u03b1\u2082" in run.out


def test_a_closed_pipe_is_no_refusal(proof):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, "check", proof], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_help_lists_every_format(command):
    said = "".join(command("solve", "--help").out.split())
    assert [name for name in READ_NAMES if name not in said] == []


def test_a_survey_of_a_pg_file_uses_its_game(command, tmp_path):
    (tmp_path / "g.pg").write_text("#positions\na b\n#times\n1\n#blackturns\n1\n#blackwins\na\n")
    assert "Maker wins" in command("survey", "g.pg", "--out", "s", "-j", "1").out


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ('"R&D" b\nb c\n', 3),
        ("a&b\nb&c\n", 3),
        ("a & b\nb | c\n", 3),
        ("<b> a c\na c d\n", 4),
        ("R&D b\nb c\n", None),
    ],
)
def test_separators_inside_names(text, points, tmp_path):
    (tmp_path / "board").write_text(text)
    if points:
        assert len(verifier.load_board(tmp_path / "board").points) == points
    else:
        with pytest.raises(verifier.InputError, match="more than one way"):
            verifier.load_board(tmp_path / "board")
