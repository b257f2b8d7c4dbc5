import json
import shlex
import sys
from pathlib import Path

import pytest

import verifier

EXAMPLE = Path(__file__).parents[1] / "docs/examples/solver.py"
# Its planted fault: it takes a board with more than three blocks for a first player's win.
OPTIMIST = """
import sys
from functools import cache
blocks = [frozenset(line.split()) for line in sys.stdin]
points = frozenset().union(*blocks)
@cache
def wins(x, o):
    if any(b <= x for b in blocks): return True
    free = points - x - o
    if not free or (sys.argv[1] == "tic-tac-toe" and any(b <= o for b in blocks)): return False
    return any(wins(x | {p}, o) for p in free) if len(x) == len(o) else all(wins(x, o | {p}) for p in free)
held = "draw" if sys.argv[1] == "tic-tac-toe" else "second"
print("first" if len(blocks) > 3 or wins(frozenset(), frozenset()) else held)
"""


@pytest.fixture
def solver(tmp_path):
    def write(source):
        (tmp_path / "solver.py").write_text(source)
        return shlex.join([sys.executable, "-S", str(tmp_path / "solver.py")])

    return write


@pytest.mark.parametrize(
    "engines",
    [["search", "sat", "cpsat"], pytest.param(["search", "sat", "qbf", "cpsat"], marks=pytest.mark.outside)],
)
def test_the_engines_agree(engines, tmp_path):
    for depth in (3, 4, 5):
        number = 40 if "qbf" in engines else 8
        result = verifier.crosscheck(
            random=number, seed=depth, depth=depth, engines=engines, patience=60, out=tmp_path
        )
        assert result.agreed and result.answered == dict.fromkeys([*engines, "model"], number)


def test_a_planted_fault_is_found_and_shrunk(solver, command, tmp_path):
    run = command("crosscheck", "3x3", "--against", solver(OPTIMIST), "--json")
    (finding,) = run.json["findings"]
    assert (run.code, finding["kind"], finding["outcome"]) == (1, "wrong-outcome", "draw")
    assert len(finding["question"]["first_sets"]) == 4 and len(finding["question"]["points"]) == 2
    folder = tmp_path / finding["folder"]
    assert verifier.check(folder / "proof.cert", folder / "board.txt", claim="draw").valid
    assert json.loads((folder / "finding.json").read_text())["version"] == 1


@pytest.mark.parametrize(
    ("source", "kind", "detail"),
    [
        ("import os; os.abort()", "crash", "signal"),
        ("raise SystemExit('no memory')", "crash", "no memory"),
        ("print('perhaps')", "bad-answer", "perhaps"),
        ("import time; time.sleep(600)", "hang", "no answer"),
    ],
)
def test_failures_are_findings(source, kind, detail, solver, tmp_path):
    patience = 0.1 if kind == "hang" else 30
    (finding,) = verifier.crosscheck(
        ["ab", "bc"], against=solver(source), patience=patience, out=tmp_path
    ).findings
    assert finding.kind == kind and detail in finding.detail


def test_the_example_solver_agrees(solver, tmp_path):
    against = solver(EXAMPLE.read_text())
    for options in ({}, {"moves": "5,2"}, {"game": "maker-breaker", "depth": 3}, {"turns": "XOO(XO)"}):
        result = verifier.crosscheck(
            "3x3",
            "projective:2" if not options else "3x3",
            against=against,
            protocol="json",
            out=tmp_path,
            **options,
        )
        assert result.agreed and result.answered[against] == 2


def test_a_right_outcome_with_a_wrong_move_is_found(solver, tmp_path):
    against = solver(EXAMPLE.read_text().replace('"move": move', '"move": q["points"][0]'))
    (finding,) = verifier.crosscheck(["ab", "bc"], against=against, protocol="json", out=tmp_path).findings
    assert finding.kind == "wrong-move"


def test_a_solver_that_never_answers_has_not_agreed(solver, tmp_path):
    assert not verifier.crosscheck("3x3", against=solver("print('unknown')"), out=tmp_path).agreed


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"against": "no-such-solver"}, "not found"), ({"against": "cat", "depth": 3}, "--protocol json")],
)
def test_bad_options(options, cause):
    with pytest.raises(verifier.InputError, match=cause):
        verifier.crosscheck("3x3", **options)
