import random
import subprocess
import sys
from collections import Counter
from itertools import product
from pathlib import Path

import pytest
from game_encodings.pairing import PairingFinder
from support.games import random_question, side_by_side

import verifier
from verifier import Outcome
from verifier.engines import brute
from verifier.engines.static import covering, pairing
from verifier.engines.static.pairs import Incidence
from verifier.engines.static.tiles import find_tiles
from verifier.game.bits import mask_of
from verifier.game.position import Game
from verifier.runtime.limits import Limits
from verifier.solving.answering import answer

GRID = ["abc", "def", "ghi", "adg", "beh", "cfi"]


def shuffled(name, seed):
    rng = random.Random(seed)
    board = verifier.load_board(name)
    labels = rng.sample(range(len(board.points)), len(board.points))
    blocks = [[labels[point] for point in range(len(labels)) if s >> point & 1] for s in board.masks()]
    return rng.sample(blocks, len(blocks))


def text_of(result):
    return Path(result.certificate).read_text()


def rules_of(result):
    last = [line for line in text_of(result).splitlines() if line.startswith("lemma")][-1]
    return {word for word in last.split("|")[2].split() if word.isalpha()}


def test_the_default_settles_a_large_board_by_a_pairing():
    result = verifier.solve(shuffled("mnk:19,19,9", 1), "maker-breaker")
    assert (result.outcome, result.checked, result.engine) == (Outcome.SECOND, True, "sat:pairing")
    assert rules_of(result) == set("PD")


@pytest.mark.outside
def test_the_default_finds_a_cover_where_hidden_points_take_too_long():
    result = verifier.solve(side_by_side("cube:7,3", "cube:7,3"), "maker-breaker")
    assert (result.outcome, result.engine, rules_of(result)) == (Outcome.SECOND, "cpsat:cover", set("PS"))


@pytest.mark.outside
def test_a_cover_of_a_large_board_has_the_same_bytes_each_time():
    first, second = (verifier.solve("cube:7,3", engine="cpsat:cover") for _ in range(2))
    assert (first.outcome, first.engine) == (Outcome.DRAW, "cpsat:cover")
    assert text_of(first) == text_of(second) and " S " in text_of(first)


def test_the_kernel_answers_once_its_rivals_have_given_up():
    result = verifier.solve("mnk:6,6,4", "maker-breaker")
    assert (result.outcome, result.engine) == (Outcome.FIRST, "search")


@pytest.mark.parametrize("board", ["3x3", "td:4,5", "td:4,9"])
def test_small_boards_and_designs_load_no_solver(board):
    script = f"""
import sys, verifier
print(verifier.solve({board!r}).engine, *sorted({{"pysat", "ortools"}} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "search\n"


def test_a_pairing_after_each_opening():
    # Sixteen points are too few to pair ten lines at the start.
    result = verifier.solve(
        side_by_side("mnk:4,4,4", "mnk:5,5,5", "mnk:5,5,5"), "maker-breaker", engine="sat:pairing"
    )
    assert (result.outcome, rules_of(result)) == (Outcome.SECOND, {"R"})


def test_pairings_end_lines_of_several_rounds_and_share_one_solver(monkeypatch):
    built = []
    monkeypatch.setattr(
        pairing, "PairingFinder", lambda *given: built.append(PairingFinder(*given)) or built[-1]
    )
    result = verifier.solve(side_by_side("mnk:4,4,4", "mnk:4,4,4"), "maker-breaker", engine="sat:pairing")
    assert result.outcome is Outcome.SECOND and "sat:pairing" in result.engine.split("+")
    assert text_of(result).count("| R ") > 2 and len(built) == 1


def test_covers_end_lines_of_several_rounds_and_start_from_the_last_tiles(monkeypatch):
    improve, starts = covering.Finder._improve, []

    def watched(finder, board, may_move, chosen, *rest):
        starts.append(len(chosen))
        return improve(finder, board, may_move, chosen, *rest)

    monkeypatch.setattr(covering.Finder, "_improve", watched)
    result = verifier.solve("td:4,4", "maker-breaker", engine="cpsat:cover")
    assert result.outcome is Outcome.SECOND and "cpsat:cover" in result.engine.split("+")
    assert text_of(result).count("| R ") > 1 and any(starts)


@pytest.mark.parametrize("engine", ["sat:pairing", "cpsat:cover"])
def test_finding_no_defence_is_unknown(engine):
    result = verifier.solve("3x3", "maker-breaker", engine=engine)
    assert (result.outcome, result.checked) == (Outcome.UNKNOWN, False)
    assert f"{engine} found no" in result.reason


def test_static_defences_agree_with_brute_force():
    seen = Counter()
    for seed, engine in product(range(400), ["sat:pairing", "cpsat:cover"]):
        question = random_question(seed)
        outcome = answer(question, engine, Limits()).outcome
        assert outcome in (Outcome.UNKNOWN, brute.outcome(question)), seed
        seen[engine, outcome is Outcome.UNKNOWN] += 1
    assert len(seen) == 4 and min(seen.values()) > 50


def test_tiles_are_breaker_wins_with_fewer_than_two_points_to_a_set():
    sets = tuple(verifier.load_board("cube:4,3").masks())
    tiles = find_tiles(Incidence(sets), 30, random.Random(0), Limits())
    assert len(tiles) > 5
    for points, holds in tiles:
        assert len(points) < 2 * len(holds)
        blocks = [[p for p in points if sets[number] >> p & 1] for number in holds]
        assert not brute.first_wins(Game.on(verifier.load_board(blocks), "maker-breaker"), None)


def test_the_best_pairs_of_a_grid_are_nearly_all_neighbours():
    board = verifier.load_board("mnk:12,12,5")
    pairs = [part.points for part in Incidence(tuple(board.masks())).best_pairs(1)]
    neighbours = [(a, b) for a, b in pairs if max(abs(a // 12 - b // 12), abs(a % 12 - b % 12)) == 1]
    assert len(neighbours) > 0.95 * len(pairs) > 450


def test_no_room_means_no_pairing():
    """By brute force over all choices of a pair from each set."""
    refused = 0
    for seed in range(200):
        rng = random.Random(seed)
        blocks = [rng.sample(range(9), 3) for _ in range(rng.randint(5, 6))]
        if not Incidence(tuple(map(mask_of, blocks))).has_room(2, moves=0):
            refused += 1
            for left_out in product(*blocks):
                pairs = {frozenset(block) - {point} for block, point in zip(blocks, left_out, strict=True)}
                assert len(set().union(*pairs)) < 2 * len(pairs), seed
    assert refused > 5
