"""Every result states its whole question."""

import csv
import json

import pytest

import verifier
from verifier.designs.existence import CLASSES

QUESTION = ["--moves", "1,2", "--turns", "2:1"]


@pytest.mark.parametrize(
    "words",
    ["solve 3x3", "audit 3x3 --claim xeno", "check p.cert --board 3x3", "survey 3x3 --out s -j 1"],
)
def test_the_text_and_the_json_have_the_moves_and_the_turns(words, command, tmp_path):
    verifier.solve("3x3", moves="1,2", turns="2:1").certificate.save(tmp_path / "p.cert")
    assert "With turns (XXO), after 1,2, Xeno wins" in command(*words.split(), *QUESTION).out
    data = command(*words.split(), *QUESTION, "--json").json
    stated = [data[key] for key in ("board", "game", "moves_played", "turns", "depth", "covers")]
    assert stated == ["3x3", "tic-tac-toe", ["1", "2"], "(XXO)", None, "this board"]


def test_a_formula_states_its_question():
    lines = verifier.encode("3x3", moves="1,2", depth=2).text.splitlines()
    stated = json.loads(next(line for line in lines if line.startswith("c question ")).split(" ", 2)[2])
    assert (stated["moves_played"], stated["depth"]) == (["1", "2"], 2)


def test_the_tables_of_a_survey_have_the_moves(tmp_path):
    verifier.survey("3x3", moves=iter([1, 2]), out=tmp_path, jobs=1)
    table = json.loads((tmp_path / "survey.json").read_text())
    assert table["moves_played"] == table["rows"][0]["moves_played"] == ["1", "2"]
    with open(tmp_path / "survey.csv") as file:
        (row,) = csv.DictReader(file)
    assert (row["outcome"], row["game"], row["moves_played"]) == ("first", "tic-tac-toe", "1,2")
    assert "With Xeno on 1 and Ophelia on 2, Xeno wins" in verifier.check(tmp_path).statement
    with pytest.raises(verifier.InputError, match="other moves"):
        verifier.survey("3x3", out=tmp_path, jobs=1)


def test_a_survey_of_boards_with_different_games_names_neither(tmp_path):
    result = verifier.survey(["hex:2", "fano"], out=tmp_path, jobs=1)
    assert (result.asked, result.game, result.verdicts) == (None, "mixed", ["1  Maker wins", "1  Xeno wins"])


def test_one_design_of_several_says_so_in_the_verdict(command):
    verdict = "On this one design of 2, Xeno wins."
    assert verdict in command("solve", "sts:13", "-o", "p.cert").out.splitlines()
    assert command("check", "p.cert", "--board", "sts:13").out.splitlines()[0].endswith(verdict)
    data = command("solve", "sts:13", "--json").json
    assert (data["covers"], data["classes"]) == ("one design", 2)


@pytest.mark.parametrize(
    ("board", "covers"),
    [
        ("sts:9", "the only class"),
        ("sts:13#2", "one design"),
        ("sts:19", "one design"),
        ("3x3", "this board"),
    ],
)
def test_what_a_name_covers(board, covers):
    assert verifier.solve(board).asked.covers == covers


def test_a_survey_covers_every_class_only_when_it_is_complete(tmp_path):
    assert verifier.survey("td:3,4", out=tmp_path / "a", jobs=1).asked.covers == "every class"
    assert verifier.survey("td:3,4", out=tmp_path / "b", sample=1, jobs=1).asked.covers == "one design"


@pytest.mark.outside  # only for its time
@pytest.mark.parametrize("family", CLASSES)
def test_the_published_numbers_of_classes(family):
    assert sum(1 for _ in verifier.load_boards(family)) == CLASSES[family]


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ({"game": "misere"}, "for misere on 3x3. Ophelia draws."),
        ({"score_optimizing": "second"}, "With Ophelia held to score-optimizing play, Xeno wins."),
    ],
)
def test_the_first_line_of_a_check_has_the_game_and_the_outcome(question, words, command, tmp_path):
    verifier.solve("3x3", **question).certificate.save(tmp_path / "p.cert")
    options = ["--board", "3x3"] * ("game" in question)
    assert command("check", "p.cert", *options).out.splitlines()[0].endswith(words)


def test_a_check_with_no_question_states_the_depth_that_is_proved():
    result = verifier.check(verifier.solve("3x3", "maker-breaker", depth=3).certificate)
    assert result.asked.verdict(result.outcome) == "Maker has no win within 3 moves"


def test_hex_has_no_draw(tmp_path):
    result = verifier.solve("hex:3", moves="a1,b2")
    assert (result.game, result.outcome) == ("maker-breaker", "second")
    assert verifier.audit("hex:3", claim="second", moves="a1,b2").holds
    assert verifier.survey("hex:2", out=tmp_path, jobs=1).game == "maker-breaker"
    assert verifier.convert("hex:2", "pg")[-11:] == "#whitewins\n"
    asked_for = verifier.solve("hex:3", "tic-tac-toe", moves="a1,b2")
    assert asked_for.outcome == "draw"
    with pytest.raises(verifier.InvalidCertificate, match="another game"):
        verifier.check(asked_for.certificate, "hex:3", moves="a1,b2")


def test_the_domination_game_is_maker_breaker():
    assert verifier.solve(verifier.derive(["ab", "bc"], "neighbourhoods")).game == "maker-breaker"


@pytest.mark.parametrize(
    "words",
    [
        "solve 3x3 --game misere --game wild",
        "solve 3x3 -o a --output=b",
        "check p.cert --claim xeno --claim draw",
        "table 3x3 --to csv --to latex",
    ],
)
def test_a_repeated_option_is_refused(words, command):
    run = command(*words.split())
    assert run.code == 2 and "was given 2 times" in run.err
