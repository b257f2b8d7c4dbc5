import random
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest
from support.games import random_question

import verifier
from verifier import Outcome
from verifier.engines import brute, search
from verifier.engines.proving import prove
from verifier.game.bits import image
from verifier.game.query import Query
from verifier.posing.questions import pose
from verifier.runtime.limits import Limits
from verifier.solving.answering import answer, certify

QBF = pytest.param("qbf", marks=pytest.mark.outside)
TABLE = [
    ("3x3", "draw", "first"),
    *((board, "first", "first") for board in ("projective:2", "affine:3", "affine:4", "cube:3,3")),
    *((board, "draw", "second") for board in ("projective:3", "td:4,4", "affine:5", "mnk:4,4,4")),
    *((board, "draw", "first") for board in ("td:4,5", "mnk:5,5,4")),
]


@pytest.mark.parametrize("engine", ["search", "sat"])
@pytest.mark.parametrize(("board", "tic_tac_toe", "maker_breaker"), TABLE)
def test_published_outcomes(engine, board, tic_tac_toe, maker_breaker):
    for game, outcome in (("tic-tac-toe", tic_tac_toe), ("maker-breaker", maker_breaker)):
        result = verifier.solve(board, game, engine=engine)
        assert (result.outcome, result.checked, result.engine) == (outcome, True, engine)


@pytest.mark.parametrize("engine", ["cpsat", "cpsat:smallest", QBF])
@pytest.mark.parametrize(
    ("board", "game", "outcome"),
    [
        ("3x3", "tic-tac-toe", "draw"),
        ("3x3", "maker-breaker", "first"),
        ("td:4,4", "maker-breaker", "second"),
    ],
)
def test_second_opinions(engine, board, game, outcome):
    assert verifier.solve(board, game, engine=engine).outcome == outcome


@pytest.mark.parametrize("engine", ["search", "sat", "cpsat", "brute", QBF])
def test_agreement_with_the_model(engine):
    seen = Counter()
    for seed in range(1500 if engine in ("search", "sat") else 300):
        question = random_question(seed)
        result = answer(question, engine, Limits(), shortest=seed % 4 == 0)
        assert result.outcome is brute.outcome(question), seed
        if seed % 4 == 0 and result.outcome is Outcome.FIRST:
            assert brute.first_wins(question.game, result.depth), seed
            assert result.depth == 0 or not brute.first_wins(question.game, result.depth - 1), seed
        seen[result.outcome] += 1
    assert len(seen) == 4 and min(seen.values()) >= 15


def test_search_and_sat_agree_beyond_the_model():
    for seed in range(300):
        question = random_question(seed, most_points=16)
        outcomes = {answer(question, engine, Limits()).outcome for engine in ("search", "sat")}
        assert len(outcomes) == 1 and Outcome.UNKNOWN not in outcomes, seed


def widened(question, size, rng):
    """The same question, with its points scattered over a board of that size."""
    game = question.game
    places = [size - 1, *rng.sample(range(size - 1), len(game.names) - 1)]
    first, second = (tuple(image(s, places) for s in sets) for sets in (game.first, game.second))
    names = tuple(map(str, range(size)))
    wide = replace(
        game, names=names, first=first, second=second, x=image(game.x, places), o=image(game.o, places)
    )
    return replace(question, game=wide)


@pytest.mark.parametrize("size", [64, 65, 128, 200, 256, 700, 1500])
def test_every_width_of_the_kernel(size):
    for seed in range(40):
        question = random_question(seed, most_points=14)
        expected = answer(question, "search", Limits()).outcome
        wide = widened(question, size, random.Random(seed))
        assert answer(wide, "search", Limits()).outcome is expected, seed


def test_wide_boards_reuse_a_forcing_line_only_where_it_stands():
    seen = Counter()
    for seed in range(200):
        rng = random.Random(seed)
        board = verifier.load_board(rng.choice(["td:4,5", "mnk:5,5,4", "bibd:25,4,1#17", "affine:4"]))
        moves = rng.sample(board.points, rng.randint(3, 6))
        game = rng.choice(["tic-tac-toe", "tic-tac-toe", "maker-breaker"])
        question = pose(board, Query(game, moves, rng.choice([None, None, 4, 5, 6])))
        expected = answer(question, "search", Limits()).outcome
        assert answer(widened(question, 100, rng), "search", Limits()).outcome is expected, seed
        seen[expected] += 1
    assert len(seen) == 4


def test_symmetry_shortens_the_proof_and_is_not_needed():
    question = pose("affine:5", Query("maker-breaker"))

    def without_symmetry(residual, out, limits):
        return search.decide(residual, out, limits, symmetry=False)

    plain = certify(question, lambda: prove(question, without_symmetry, Limits()), "search", Limits())
    assert plain.outcome is Outcome.SECOND
    assert plain.positions > 20 * answer(question, "search", Limits()).positions


def test_the_exported_formula_agrees_with_the_model():
    for seed in range(200):
        question = random_question(seed, most_points=7)
        assert answer(question, "sat:formula", Limits()).outcome is brute.outcome(question), seed


def test_ctrl_c_stops_the_sat_engines_again_and_again():
    script = """
import os, signal, threading, verifier
for board, engine in [("td:5,8", "sat"), ("mnk:15,15,8", "sat:pairing"), ("td:5,8", "sat")]:
    def press(_):
        if not pressed:
            pressed.append(threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)))
            pressed[0].start()
    pressed = []
    try:
        verifier.solve(board, "maker-breaker", engine=engine, progress=press)
    except KeyboardInterrupt:
        print("stopped")
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "stopped\n" * 3


@pytest.mark.parametrize("engine", ["sat", "cpsat", QBF])
def test_without_the_kernel(engine):
    script = f"""
import sys
sys.modules["verifier.engines._kernel"] = sys.modules["verifier.engines._kernel_avx512"] = None
import verifier
for game in ("tic-tac-toe", "maker-breaker"):
    print(verifier.solve("3x3", game, engine={engine!r}).outcome)
"""
    said = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert said.split() == ["draw", "first"]


def test_a_missing_qbf_solver_is_explained():
    with pytest.raises(verifier.InputError, match="apt install depqbf"):
        verifier.solve("3x3", engine="qbf:no-such-solver")


@pytest.mark.parametrize(("code", "cause"), [(10, "contradicted itself"), (3, "exited with code 3")])
def test_a_faulty_qbf_solver_gives_no_outcome(code, cause, tmp_path):
    liar = Path(tmp_path, "liar.py")
    liar.write_text(f"raise SystemExit({code})")
    with pytest.raises(verifier.EngineError, match=cause):
        verifier.solve("3x3", engine=f"qbf:{sys.executable} -S {liar}")
