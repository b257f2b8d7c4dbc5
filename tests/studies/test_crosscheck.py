import json
import runpy
import shlex
import sys
from dataclasses import replace

import pytest
from support.paths import ROOT

import verifier
from verifier.engines import brute
from verifier.game.position import Question
from verifier.game.query import Query
from verifier.runtime.limits import Limits
from verifier.studies.crosscheck.samples import Samples
from verifier.studies.crosscheck.table import Table

EXAMPLE = ROOT / "docs/examples/solver.py"
FAULTY = ROOT / "tests/support/faulty_solver.py"
FAULTY_NAMES = runpy.run_path(str(FAULTY))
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
        ["ab", "bc"], against=solver(source), patience=patience, out=tmp_path / "found"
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
            out=tmp_path / "found",
            **options,
        )
        assert result.agreed and result.answered[against] == 2


def test_a_right_outcome_with_a_wrong_move_is_found(solver, tmp_path):
    against = solver(EXAMPLE.read_text().replace('"move": move', '"move": q["points"][0]'))
    (finding,) = verifier.crosscheck(
        ["ab", "bc"], against=against, protocol="json", out=tmp_path / "found"
    ).findings
    assert finding.kind == "wrong-move"


def test_a_solver_that_never_answers_has_not_agreed(solver, tmp_path):
    assert not verifier.crosscheck("3x3", against=solver("print('unknown')"), out=tmp_path / "found").agreed


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"against": "no-such-solver"}, "not found"), ({"against": "cat", "depth": 3}, "--protocol json")],
)
def test_bad_options(options, cause):
    with pytest.raises(verifier.InputError, match=cause):
        verifier.crosscheck("3x3", **options)


def faulty(*fault):
    return shlex.join([sys.executable, "-S", str(FAULTY), *fault])


def drawn(number, seed=0, game=None, moves=None, depth=None, turns=None, varied=False):
    return Samples(Query(game, moves, depth, turns), varied).draw(number, seed, Limits())


def faults_missed(seed):
    """Through the solver's function, which spares a process for each question."""
    missed = set(FAULTY_NAMES["FAULTS"])
    for question in drawn(100, seed):
        game = question.game
        blocks = [game.named(s) for s in game.first]
        truth = verifier.solve(game.board(), game.kind).outcome
        assert FAULTY_NAMES["outcome"](blocks, game.kind) == truth
        missed = {fault for fault in missed if FAULTY_NAMES["outcome"](blocks, game.kind, fault) == truth}
        if not missed:
            break
    return missed


def test_random_boards_catch_six_subtle_faults():
    assert not faults_missed(seed=0)


@pytest.mark.outside
def test_each_fault_is_caught_on_nine_seeds_of_ten():
    missed = [fault for seed in range(10) for fault in faults_missed(seed)]
    assert len(missed) == len(set(missed))


def test_the_faulty_solver_agrees_with_no_fault_switched_on(tmp_path):
    result = verifier.crosscheck(random=8, against=faulty(), engines=[], patience=60, out=tmp_path)
    assert result.agreed and result.questions == result.answered[faulty()] == 8 and not result.notes


def test_the_run_stops_when_nothing_is_left_under_test(solver, tmp_path):
    against = solver("print('perhaps')")
    result = verifier.crosscheck("3x3", random=10**9, against=against, out=tmp_path / "found")
    assert (result.questions, result.complete, result.agreed, len(result.findings)) == (1, False, False, 1)
    assert result.answered == {"search": 1, "sat": 1, "model": 1, against: 0}
    assert result.outcomes == {"draw": 1}
    assert result.notes[-1] == "1 of the 1,000,000,001 questions was asked"


def test_the_run_goes_on_for_an_engine_that_was_named(solver, tmp_path):
    against = solver("print('perhaps')")
    result = verifier.crosscheck("3x3", random=2, against=against, engines=["search"], out=tmp_path / "found")
    assert (result.questions, result.agreed, result.answered["search"]) == (3, False, 3)
    assert len(result.findings) == 1 and not result.notes


def test_growing_boards_obeys_the_time_limit(tmp_path):
    result = verifier.crosscheck(random=10**9, engines=["search"], timeout=0.3, out=tmp_path)
    assert not result.complete and "time limit" in result.notes[0]
    assert result.questions < 10**9


def test_the_seed_decides_the_boards():
    assert list(drawn(3, seed=1)) == list(drawn(4, seed=1))[:3] != list(drawn(3, seed=2))


def test_boards_lie_on_both_sides_of_the_edge():
    questions = list(drawn(16, game="maker-breaker"))
    won = [q.game for q in questions if Table(q).first_wins(0, 0)]
    assert 4 <= len(won) <= 12 and all(7 <= len(q.game.names) <= 12 for q in questions)

    def rests_on_one_set(game):
        fewer = (replace(game, first=tuple(s for s in game.first if s != gone)) for gone in game.first)
        return not all(Table(Question(each)).first_wins(0, 0) for each in fewer)

    assert sum(map(rests_on_one_set, won)) >= len(won) - 1  # a mirror image may stand in for any set


@pytest.mark.parametrize(
    "options", [{}, {"turns": "XOO(XO)"}, {"turns": "(O)"}, {"depth": 0}, {"moves": "1,2,3,4,5,12"}]
)
def test_the_table_agrees_with_the_model(options):
    for question in drawn(4, varied=True, **options):
        game = question.game
        assert game.first and not game.is_over
        assert Table(question).first_wins(game.x, game.o) == brute.first_wins(game, question.depth)


@pytest.mark.parametrize(
    ("options", "cause"), [({"moves": "13"}, "no point"), ({"against": "cat", "depth": 3}, "--protocol json")]
)
def test_bad_options_for_random_boards(options, cause):
    with pytest.raises(verifier.InputError, match=cause):
        verifier.crosscheck(random=1, **options)
