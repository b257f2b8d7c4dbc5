"""No command touches a file that it did not make, unless -o names it."""

import json
import shutil

import pytest
from support.paths import ROOT

import verifier
from verifier import InputError

OUR_NAMES = """
    journal.jsonl survey.csv survey.json family.cert.gz certificates/1.cert.gz
    certificates/.1.cert.gz.1-2.part
    checkers/checker.py checkers/README.txt parts-1/notes.txt parts-1/.notes.part unchecked-new .tictacproof
    findings/1/board.txt findings/1/proof.cert 1/board.txt families/bibd-7-3-1.cert.gz proof.cert
""".split()  # noqa: SIM905
CLAIMS = """version = 2
[[claim]]
id = "a"
source = "b"
statement = "c"
status = "confirmed"
[[claim.evidence]]
{}
expect = {{ tic-tac-toe = "first" }}
"""
REFUSED = [
    "survey 3x3 --out .",
    "survey sts:7 --certify --out .",
    "survey 3x3 --out parts-1",
    "table fano --out .",
    "crosscheck fano --against false --engines search",
    "crosscheck fano --against false --engines search --out .",
    "claims stored.toml --save",
    "claims family.toml --save",
]
WRITING = [
    "solve fano -o new",
    "audit fano --claim xeno -o new",
    "explain fano.cert -o new",
    "encode fano --to qdimacs -o new",
    "decode 3x3 --moves 5,2 --depth 3 --model model.txt -o new",
    "convert fano -o new",
    "enumerate sts:7 -o new --certificate newer",
    "minimize 3x3 --keep maker-breaker=maker -o new",
    "table fano --out new -o newer",
    "survey sts:7 --certify --split 1 --out new -j 1",
]


def fill(folder, names):
    for name in names:
        (folder / name).parent.mkdir(exist_ok=True, parents=True)
        (folder / name).write_text(f"my own {name}")


def content(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("words", REFUSED + WRITING)
def test_a_folder_full_of_our_own_file_names(words, command, tmp_path):
    fill(tmp_path, OUR_NAMES)
    (tmp_path / "stored.toml").write_text(CLAIMS.format('boards = ["fano"]\ncertificate = "proof.cert"'))
    (tmp_path / "family.toml").write_text(CLAIMS.format('families = ["sts:7"]\ncertified = true'))
    verifier.solve("fano").certificate.save(tmp_path / "fano.cert")
    if words.startswith("decode"):
        from pysat.formula import CNF
        from pysat.solvers import Solver

        formula = CNF(from_string=verifier.encode("3x3", to="dimacs", moves="5,2", depth=3).text)
        with Solver(bootstrap_with=formula) as solver:
            assert solver.solve()
            (tmp_path / "model.txt").write_text(f"s SAT\nv {' '.join(map(str, solver.get_model()))} 0\n")
    before = content(tmp_path)
    run = command(*words.split())
    assert run.code == (2 if words in REFUSED else 0), run.err
    after = content(tmp_path)
    assert before.items() <= after.items() and (before == after) == (words in REFUSED)


def test_an_unchecked_proof_replaces_nothing(tmp_path):
    from dataclasses import replace

    from verifier.cli.solved import report_solved

    fill(tmp_path, ["unchecked-new"])
    solved = verifier.solve("fano")
    cut_short = replace(solved, certificate=None, unchecked_proof=solved.certificate)
    with pytest.raises(SystemExit):
        report_solved(cut_short, tmp_path / "new", False)
    assert (tmp_path / "unchecked-new").read_text() == "my own unchecked-new"
    assert verifier.check(tmp_path / "unchecked-2-new").valid


@pytest.fixture
def shared_folder(tmp_path):
    """An old survey, with no mark and one design left to solve."""
    folder = shutil.copytree(ROOT / "tests/stored/v1/survey", tmp_path / "survey")
    (folder / "certificates/1.cert.gz").unlink()
    return folder


def test_a_survey_that_resumes_deletes_only_its_own_files(shared_folder):
    names = ["parts-1/notes.txt", "parts-1/.notes.part", "drafts/.paper.tex.1-2.part", "notes.txt"]
    fill(shared_folder, names)
    result = verifier.survey("td:3,4", "maker-breaker", out=shared_folder, split=1, certify=True, jobs=1)
    assert (result.resumed, result.certified) == (1, True)
    assert [(shared_folder / name).read_text() for name in names] == [f"my own {name}" for name in names]
    assert len(list((shared_folder / "parts-1").iterdir())) == 2


@pytest.mark.parametrize("name", ["checkers/checker.py", "checkers/README.txt", "family.cert.gz"])
def test_certifying_replaces_no_file_of_the_users(name, shared_folder):
    fill(shared_folder, [name])
    before = content(shared_folder)
    with pytest.raises(InputError, match="would replace"):
        verifier.survey("td:3,4", "maker-breaker", out=shared_folder, certify=True, jobs=1)
    assert content(shared_folder) == before


@pytest.mark.parametrize("name", ["survey.csv", "survey.json", "certificates/1.cert.gz", "family.cert.gz"])
def test_a_link_in_a_received_survey_is_not_written_through(name, shared_folder, tmp_path):
    fill(tmp_path, ["thesis.tex"])
    (shared_folder / name).unlink(missing_ok=True)
    (shared_folder / name).symlink_to(tmp_path / "thesis.tex")
    with pytest.raises(InputError, match="is a link"):
        verifier.survey("td:3,4", "maker-breaker", out=shared_folder, certify=True, jobs=1)
    assert (tmp_path / "thesis.tex").read_text() == "my own thesis.tex"


def test_folders_with_no_mark_still_resume(tmp_path):
    def run():
        assert verifier.table("fano", turns="2:1", out=tmp_path / "table").complete
        return verifier.crosscheck("fano", against="false", engines=[], out=tmp_path / "found").findings[0]

    run()
    for mark in tmp_path.rglob(".tictacproof"):
        mark.unlink()
    for journal in tmp_path.rglob("journal.jsonl"):  # as release 38bbb2d wrote it
        head, line = map(json.loads, journal.read_text().splitlines())
        del line["asked"]
        journal.write_text(f"{json.dumps(head | {'turns': '2:1'})}\n{json.dumps(line)}\n")
    before = {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*.gz")}
    assert run().folder.name == "2"
    assert before == {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*.gz")}


def test_a_folder_of_another_kind_is_refused(tmp_path):
    verifier.table("fano", out=tmp_path)
    with pytest.raises(InputError, match="neither empty nor the folder of a survey"):
        verifier.survey("fano", out=tmp_path)


def test_a_smaller_sample_keeps_the_finished_rows(tmp_path):
    larger = verifier.survey("sts:15", sample=4, out=tmp_path, jobs=1)
    assert verifier.survey("sts:15", sample=2, out=tmp_path, jobs=1).rows == larger.rows
    assert len(json.loads((tmp_path / "survey.json").read_text())["rows"]) == 4


def test_a_shorter_list_drops_no_row(tmp_path):
    verifier.survey(["fano", "3x3"], out=tmp_path, jobs=1)
    before = content(tmp_path)
    with pytest.raises(InputError, match="more than these 1 designs"):
        verifier.survey(["fano"], out=tmp_path, jobs=1)
    assert content(tmp_path) == before
