"""Strategies as authors print them, and as Python values."""

import shlex
import sys

import pytest
from support.paths import INPUTS, PAPERS_TD, ROOT

import verifier
from verifier.game.query import Query
from verifier.posing.questions import pose
from verifier.studies.audit.cases_file import read_cases
from verifier.studies.audit.pairing_file import read_pairing

TD = pose(PAPERS_TD, Query("maker-breaker")).game
GRID = INPUTS / "claims/mnk-5-5-5-grid.pairing"


def pairs(text, game=TD):
    return {frozenset(game.names[point] for point in pair) for pair in read_pairing(text, game)}


def plays(text):
    return [" ".join(TD.names[point] for point in case.play) for case in read_cases(text, TD).cases]


@pytest.mark.parametrize(
    "text",
    [
        "r1 α1\nc2 β2",
        "{r1, α1}, {c2, β2}",
        "[[r1, α1],\n [c2, β2]]",
        '[["r1", "α1"], ["c2", "β2"]]',
        "(r1 α1) (c2 β2).",
        "r1 α1, c2 β2",
        "r1,α1; c2,β2",
        "r1-α1 c2–β2",
        r"$\{r_1, \alpha_1\}$ and $\{c_{2}, \beta_2\}$",
        r"P = \{\{r_1,\alpha_1\},\{c_2,\beta_2\}\}",
        "r_1 & \\alpha_1 \\\\\nc_2 & \\beta_2 \\\\",
    ],
)
def test_spellings_of_a_pairing(text):
    assert pairs(text) == {frozenset(["r1", "α1"]), frozenset(["c2", "β2"])}


def test_a_grid_of_labels_is_upheld():
    assert verifier.audit("mnk:5,5,5", claim="breaker", pairing=GRID).holds


@pytest.mark.parametrize("row", ["{}", "| {} |", "{} \\\\"])
@pytest.mark.parametrize("size", ["3,2,2", "2,3,2"])
def test_a_grid_lies_as_the_board_is_drawn(row, size):
    game = pose(f"mnk:{size}", Query("maker-breaker")).game
    labels = [["x", "x", "y"], ["*", "z", "y"]] if size == "3,2,2" else [["x", "x"], ["y", "*"], ["y", "z"]]
    divider = {"{}": " ", "| {} |": " | "}.get(row, " & ")
    found = pairs("\n".join(row.format(divider.join(cells)) for cells in labels), game)
    expected = ["a1 b1", "c1 c2"] if size == "3,2,2" else ["a1 b1", "a2 a3"]
    assert found == {frozenset(pair.split()) for pair in expected}


@pytest.mark.parametrize(
    "text",
    [
        "r1 r2\n  r3 r4\n    c1 α1\n  c1 r3\n",
        "r1 r2\n\tr3 r4\n\t\tc1 α1\n\tc1 r3\n",
        "r1,r2,,,,\n,,r3,r4,,\n,,,,c1,α1\n,,c1,r3,,\n",
        "r1 r2\n├─ r3 r4\n│  └─ c1 α1\n└─ c1 r3\n",
        "- r1 r2\n  - r3 r4\n    - c1 α1\n  - c1 r3\n",
        "  r1 r2\n  r1 r2 r3 r4\n  r1 r2 r3 r4 c1 α1\n  r1 r2 c1 r3\n",
        "r1 r2\n  r1 r2 r3 r4\n    r1 r2 r3 r4 c1 α1\n  r1 r2 c1 r3\n",
        "$r_1$ & $r_2$ \\\\\n  r_3 r_4\n    $c_1\\alpha_1$\n  (c_{1}, r_{3})\n",
    ],
)
def test_spellings_of_a_tree(text):
    assert plays(text) == ["r1 r2", "r1 r2 r3 r4", "r1 r2 r3 r4 c1 α1", "r1 r2 c1 r3"]


@pytest.mark.parametrize(
    ("board", "option", "text", "readings"),
    [
        ("3x3", "cases", "5 1\n    2 8\n  3 7", "line 3.*could continue that row or stand beside it"),
        ("3x3", "cases", "5 1\n  1 5", "line 2.*continues line 1.*a row of its own"),
        ("3x3", "pairing", "a a b\nc c b\na * *", "line 3.*could name a pair or mark an unpaired point"),
        ([["a", "a-b"], ["b-c", "c"]], "pairing", "a-b-c", "line 1.*'a' with 'b-c', or 'a-b' with 'c'"),
    ],
)
def test_a_file_that_could_mean_two_things(board, option, text, readings, tmp_path):
    (tmp_path / "strategy").write_text(text)
    with pytest.raises(verifier.InputError, match=readings):
        verifier.audit(board, claim="breaker", **{option: tmp_path / "strategy"})


@pytest.mark.parametrize(
    "pairing",
    [
        [(1, 2), (3, 4)],
        ["1 2", "3 4"],
        {frozenset([1, 2]), frozenset([3, 4])},
        {1: 2, 2: 1, 3: 4},
        {"1": "2", "3": "4"}.get,
    ],
)
def test_a_pairing_as_a_python_value(pairing):
    assert verifier.audit([[1, 2], [3, 4]], claim="breaker", pairing=pairing).holds
    assert not verifier.audit([[1, 3], [2, 4]], claim="breaker", pairing=pairing).holds


def test_a_player_as_a_function_or_a_list_of_words():
    def first_free(request):
        return min(set(request["points"]) - {*request["first_holds"], *request["second_holds"]})

    assert verifier.audit("3x3", claim="draw", player=first_free).refutation.kind == "beaten"
    assert verifier.audit(["ab", "ac"], claim="maker", player=first_free).holds
    assert verifier.audit("3x3", claim="draw", player=lambda request: 1 / 0).refutation.kind == "crash"
    words = [sys.executable, ROOT / "docs/examples/solver.py"]
    assert verifier.audit("projective:2", claim="xeno", player=words).holds


def test_a_solver_as_a_function_or_a_list_of_words(tmp_path):
    result = verifier.crosscheck("3x3", against=lambda request: "first", engines=[], out=tmp_path)
    assert [(found.solver, found.kind) for found in result.findings] == [("<lambda>()", "wrong-outcome")]
    words = [sys.executable, "-c", "print('draw')"]
    result = verifier.crosscheck("3x3", against=words, engines=[], out=tmp_path)
    assert result.agreed and result.answered[shlex.join(words)] == 1


@pytest.mark.parametrize("option", ["pairing", "cases", "player"])
@pytest.mark.parametrize("value", [7, [7], b"1 2", [], ""])
def test_other_values_are_input_errors(option, value):
    with pytest.raises(verifier.InputError):
        verifier.audit("3x3", claim="draw", **{option: value})
