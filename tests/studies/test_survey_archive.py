import gzip
import json
import shutil
import subprocess
import sys

import pytest

import verifier
from verifier import Board, InputError, InvalidCertificate, family_checker


@pytest.fixture(scope="module")
def surveyed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("archive")
    assert verifier.survey("sts:13", out=folder, certify=True, jobs=1).certified
    return folder


@pytest.fixture
def archive(surveyed, tmp_path):
    return shutil.copytree(surveyed, tmp_path / "archive")


def as_a_referee(folder):
    words = [sys.executable, "-I", "-S", "checkers/survey_checker.py", "."]
    return subprocess.run(words, cwd=folder, capture_output=True, text=True)


def test_an_archive_proves_a_statement_about_the_family(archive, command):
    run = command("check", "archive", "--family", "sts:13", "--claim", "xeno", "--json")
    assert run.code == 0 and "proved: Xeno wins every BIBD(13,3,1)" in run.json["statement"]
    assert [run.json[key] for key in ("valid", "complete", "count", "outcomes")] == [
        True,
        True,
        2,
        {"first": 2},
    ]
    assert "native" in run.json["checker"]
    said = as_a_referee(archive)
    assert said.returncode == 0 and "for 2 of the 2: tic-tac-toe, turns (XO), outcome first" in said.stdout
    assert "survey_checker.py" in (archive / "checkers/README.txt").read_text()


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda f: (f / "certificates/2.cert.gz").unlink(), "2.cert.gz: it is missing"),
        (lambda f: shutil.copy(f / "certificates/1.cert.gz", f / "certificates/2.cert.gz"), "2.cert.gz: "),
        (
            lambda f: verifier.solve("sts:13#2", moves="1").certificate.save(f / "certificates/2.cert.gz"),
            "2.cert.gz: ",
        ),
        (
            lambda f: (f / "family.cert.gz").write_bytes((f / "family.cert.gz").read_bytes()[:-99]),
            "family.cert.gz: line",
        ),
    ],
)
def test_both_routes_refuse_a_damaged_archive(archive, damage, cause):
    damage(archive)
    with pytest.raises(InvalidCertificate, match=cause):
        verifier.check(archive)
    said = as_a_referee(archive)
    assert said.returncode == 1 and cause in said.stderr


@pytest.mark.parametrize(
    "question", [{"claim": "maker"}, {"claim": "draw"}, {"family": "sts:15"}, {"turns": "(XOO)"}]
)
def test_it_answers_no_other_question(archive, question):
    with pytest.raises(InvalidCertificate):
        verifier.check(archive, **question)


def only_design(family, folder, **question):
    """Survey a family of one design. That design, and the place of its certificate."""
    verifier.survey(family, out=folder, certify=True, jobs=1, **question)
    verdict = family_checker.check(folder / "family.cert.gz")
    (blocks,) = verdict.designs
    return Board(tuple(map(str, range(verdict.family.v))), blocks), folder / "certificates/1.cert.gz"


def restate(folder, **question):
    table = json.loads((folder / "survey.json").read_text())
    (folder / "survey.json").write_text(json.dumps(table | question))


@pytest.mark.parametrize(
    ("proof", "words"),
    [
        (  # Xeno has every turn, and wins with his third move
            "turns (X)\nlemma 0 hold 2 (Q) | | D\nlemma 1 hold 100 (P) | 0,1,2 | M 0 D\n"
            "claim second hold 2 #0\nclaim first hold 100 #1\n",
            "turns (X), depth 2, outcome not-within-depth",
        ),
        (
            "turns (O)\nlemma 0 hold - (P) | 0,1,2 | M 0 D\nclaim second hold - #0\n",
            "turns (O), every depth, outcome not-within-depth",
        ),
    ],
)
def test_the_depth_is_that_for_which_the_second_player_holds(proof, words, tmp_path):
    _, path = only_design("td:3,1", tmp_path)
    head = 'tictacproof 1\ngame tic-tac-toe\npoints 3\nnames ["0", "1", "2"]\nfirst 0,1,2\nsecond 0,1,2\n'
    path.write_bytes(gzip.compress(f"{head}start - -\n{proof}end\n".encode()))
    said = as_a_referee(tmp_path)
    assert said.returncode == 0 and words in said.stdout


@pytest.mark.parametrize("copies", [1, 3])
def test_score_optimizing_play_counts_repeated_blocks(copies, tmp_path):
    question = {"game": "maker-breaker", "score_optimizing": "both"}
    design, path = only_design("bibd:4,2,2", tmp_path, **question)
    assert as_a_referee(tmp_path).returncode == 0
    other = Board(design.points, design.blocks[2:] + design.blocks[:1] * copies)
    verifier.solve(other, **question).certificate.save(path)
    with pytest.raises(InvalidCertificate, match="repeated differently"):
        verifier.check(tmp_path)
    said = as_a_referee(tmp_path)
    assert said.returncode == 1 and "repeated differently" in said.stderr


def test_a_certificate_cannot_choose_the_second_players_sets(tmp_path):
    design, path = only_design("bibd:4,2,1", tmp_path, turns="(OX)")
    assert verifier.check(tmp_path, turns="(OX)").outcome == "second"
    handicapped = verifier.solve(design, turns="(OX)", second_sets=[design.points])
    assert handicapped.outcome == "first"
    handicapped.certificate.save(path)
    restate(tmp_path, game=None)
    for question in ({}, {"turns": "(OX)"}, {"turns": "(OX)", "depth": 4}):
        with pytest.raises(InvalidCertificate, match=r"1\.cert\.gz: the players' sets differ"):
            verifier.check(tmp_path, **question)
    assert as_a_referee(tmp_path).returncode == 1


@pytest.mark.parametrize("game", ["tic-tac-toe", "misere"])
def test_both_routes_refuse_a_relabelled_design(game, tmp_path):
    design, path = only_design("sts:7", tmp_path, game=game)
    swapped = tuple(tuple({0: 1, 1: 0}.get(p, p) for p in block) for block in design.blocks)
    verifier.solve(Board(design.points, swapped), game).certificate.save(path)
    assert verifier.check(path, design, game=game).mapping
    with pytest.raises(InvalidCertificate, match="not about that design of the family"):
        verifier.check(tmp_path)
    assert "not about that design of the family" in as_a_referee(tmp_path).stderr


def test_both_routes_refuse_a_general_game_whatever_its_sets(archive):
    path = archive / "certificates/1.cert.gz"
    path.write_bytes(gzip.compress(gzip.decompress(path.read_bytes()).replace(b"tic-tac-toe", b"general")))
    assert verifier.check(path).outcome == "first"
    with pytest.raises(InvalidCertificate, match="the players' sets differ"):
        verifier.check(archive, game="tic-tac-toe")
    assert "the players' sets differ" in as_a_referee(archive).stderr


def test_the_table_cannot_push_the_schedule_out_of_the_statement(tmp_path):
    only_design("td:3,2", tmp_path, turns="(X)")
    restate(tmp_path, turns="\n" * 99 + "(X)\r")
    assert verifier.check(tmp_path).statement.endswith(
        "Xeno wins every TD(3,2) (tic-tac-toe, with turns (X))"
    )


def test_the_table_is_not_trusted(archive):
    restate(archive, game="maker-breaker")
    with pytest.raises(InvalidCertificate, match="certificates/1"):
        verifier.check(archive)


def test_without_its_family_certificate_a_folder_is_not_complete(archive, command):
    (archive / "family.cert.gz").unlink()
    run = command("check", "archive", "--json")
    assert (run.code, run.json["valid"], run.json["complete"], run.json["count"]) == (3, True, False, 2)
    assert command("check", "archive", "--claim", "xeno").code == 1
    again = verifier.survey("sts:13", out=archive, certify=True, jobs=1)
    assert again.resumed == 2 and verifier.check(archive).complete


@pytest.mark.parametrize(
    ("family", "question", "words"),
    [
        ("td:4,6", {}, "there is no TD(4,6)"),
        ("td:3,3", {"game": "misere"}, "every TD(3,3) (misere)"),
        ("td:3,4", {"depth": 2}, "no win within 2 moves on every TD(3,4)"),
        ("td:3,4", {"turns": "(XOO)"}, "turns (XOO)"),
    ],
)
def test_the_statement_spells_out_the_question(family, question, words, tmp_path):
    assert verifier.survey(family, out=tmp_path, certify=True, jobs=1, **question).certified
    assert words in verifier.check(tmp_path).statement
    assert as_a_referee(tmp_path).returncode == 0


@pytest.mark.parametrize(
    ("family", "question"), [(["fano"], {}), ("3x3", {}), ("sts:13#1", {}), ("sts:7", {"moves": "1"})]
)
def test_only_a_whole_family_is_certified(family, question, tmp_path):
    with pytest.raises(InputError):
        verifier.survey(family, out=tmp_path / "new", certify=True, **question)
    assert not (tmp_path / "new").exists()


def test_a_survey_that_cannot_be_certified_says_who_wins_and_what_its_list_rests_on(tmp_path):
    verifier.survey("bibd:25,4,1", "maker-breaker", out=tmp_path, jobs=1)
    statement = verifier.check(tmp_path).statement
    assert "proved for 18 of the 18 (maker-breaker): Maker wins" in statement
    assert "rests on Spence's classification" in statement and "--certify" not in statement
    shutil.copy(tmp_path / "certificates/1.cert.gz", tmp_path / "certificates/2.cert.gz")
    statement = verifier.check(tmp_path).statement
    assert "17 isomorphism classes" in statement and "Spence" not in statement
