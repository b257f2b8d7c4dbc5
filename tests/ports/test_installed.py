"""The main commands of an installed wheel: on this system, under Wine and under qemu."""

import json

import pytest
from support.paths import ACCEPTED, CERTIFICATES
from support.systems import system_named

import verifier

EMULATED = [pytest.param("windows", marks=pytest.mark.windows), pytest.param("arm", marks=pytest.mark.arm)]
ENDLESS = ["td:5,11", "--game", "maker-breaker"]


@pytest.fixture(params=[pytest.param("installed", marks=pytest.mark.installed), *EMULATED])
def system(request, tmp_path):
    return system_named(request.param, tmp_path)


# One board for each width of set, one whose weights pass 16 bits, one with twins, and one for floating point.
BOARDS = [
    ("td:4,5", "tic-tac-toe"),
    ("td:4,7", "tic-tac-toe"),
    ("mnk:6,6,5", "maker-breaker"),
    ("td:4,17", "tic-tac-toe"),
    ("mnk:12,12,4", "maker-breaker"),
    ("mnk:17,16,4", "maker-breaker"),
    ("mnk:33,32,3", "tic-tac-toe"),
    ("sts:63", "tic-tac-toe"),
    ("hex:5", "maker-breaker"),
    ("mnk:11,11,5", "maker-breaker", "best-first"),
    ("td:5,5", "maker-breaker", "hidden"),
]
PROVE = """
import json, sys, verifier
from verifier.engines import search
for number, (board, game, *engine) in enumerate(json.load(sys.stdin)):
    verifier.solve(board, game, engine=[*engine, "search"][0]).certificate.save(f"{number}.cert")
print(*search._fastest_kernel(1).VECTOR_INSTRUCTIONS)
"""


@pytest.mark.parametrize("portable", ["", "1"], ids=["vectors", "portable"])
@pytest.mark.parametrize("system", EMULATED, indirect=True)
def test_proofs_are_those_of_linux_byte_for_byte(system, portable, tmp_path):
    done = system.call(
        *system.python, "-c", PROVE, stdin=json.dumps(BOARDS).encode(), TICTACPROOF_PORTABLE=portable
    )
    assert bool(done.stdout.split()) == (not portable), "the other kind of kernel ran"
    for number, (board, game, *engine) in enumerate(BOARDS):
        verifier.solve(board, game, engine=[*engine, "search"][0]).certificate.save(tmp_path / "ours.cert")
        assert (tmp_path / f"{number}.cert").read_bytes() == (tmp_path / "ours.cert").read_bytes(), board


def test_it_solves_checks_and_explains_under_names_outside_ascii(system, tmp_path):
    (tmp_path / "Fano–平面.txt").write_text(
        "α β γ\nα δ ε\nα ζ η\nβ δ ζ\nβ ε η\nγ δ η\nγ ε ζ\n", encoding="utf-8"
    )
    assert "Xeno wins" in system.run("solve", "Fano–平面.txt", "-o", "Erdős.cert.gz")
    assert "Erdős.cert.gz: valid" in system.run("check", "Erdős.cert.gz", "--board", "Fano–平面.txt")
    system.run("explain", "Erdős.cert.gz", "-o", "Erdős.html")
    assert "<html" in (tmp_path / "Erdős.html").read_text(encoding="utf-8")
    assert "α" in system.run("convert", "Fano–平面.txt", "--to", "blocks")


def test_the_exit_code_tells_what_went_wrong(system):
    system.run("check", "no-such.cert", code=2)
    wrong = min((CERTIFICATES / "wrong").glob("*.cert"))
    (system.folder / "wrong.cert").write_bytes(wrong.read_bytes())
    assert not system.says("check", "wrong.cert", code=1)["valid"]


def test_several_threads_find_a_proof(system):
    assert system.says("solve", "td:5,7", "--game", "maker-breaker", "-j", "2")["outcome"] == "second"


@pytest.mark.parametrize("engine", ["sat", "cpsat"])
def test_the_solvers_agree(system, engine):
    assert system.says("solve", "sts:7", "--engine", engine)["outcome"] == "first"


@pytest.mark.parametrize("engine", ["search", "sat"])
def test_a_time_limit_gives_unknown(system, engine):
    said = system.says("solve", *ENDLESS, "--engine", engine, "--timeout", "3", code=3)
    assert said["outcome"] == "unknown" and "time" in said["reason"]


def test_a_memory_limit_gives_unknown(system):
    said = system.says("solve", *ENDLESS, "--engine", "search", "--memory", "1M", code=3)
    assert said["outcome"] == "unknown" and "memory" in said["reason"]


def test_designs_are_enumerated(system):
    assert system.says("enumerate", "sts:13")["count"] == 2


def test_a_survey_resumes(system, tmp_path):
    survey = ["survey", "ts:7,2", "--out", "Übersicht", "-j", "2"]
    assert system.says(*survey)["outcomes"] == {"first": 4}
    # As a power cut leaves it: the question, two designs, and a part of the third.
    journal = tmp_path / "Übersicht/journal.jsonl"
    lines = journal.read_bytes().splitlines(keepends=True)
    journal.write_bytes(b"".join(lines[:3]) + lines[3][:20])
    again = system.says(*survey)
    assert (again["outcomes"], again["resumed"]) == ({"first": 4}, 2)


def test_the_native_checker_reads_bytes_as_they_are(system, tmp_path):
    proof = ACCEPTED[0].read_bytes()
    (tmp_path / "Erdős.cert").write_bytes(proof)
    report = system.call(*system.checker, "Erdős.cert").stdout
    assert b"\noutcome " in report and b"\r" not in report
    assert system.call(*system.checker, "-", stdin=proof).stdout == report
    assert system.call(*system.checker, "-", stdin=proof + b"\x1arubbish", code=1).stderr.startswith(
        b"invalid"
    )


@pytest.mark.parametrize(("kind", "code"), [("accepted", 0), ("wrong", 1), ("malformed", 1)])
@pytest.mark.parametrize("system", EMULATED, indirect=True)
def test_the_native_checker_judges_the_samples(system, kind, code):
    samples = [path for path in (CERTIFICATES / kind).glob("*.cert") if not path.name.startswith("gzip")]
    assert samples
    for sample in samples:
        system.call(*system.checker, "-", stdin=sample.read_bytes(), code=code)
