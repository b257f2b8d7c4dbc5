import random
import re
from collections import Counter

import pytest
from support.games import random_question
from support.proofs import blocking, parsed_of, play_every_line, play_one_line
from support.shuffling import shuffled

import verifier
from verifier import Outcome
from verifier.engines import best_first, brute
from verifier.game.position import Game
from verifier.proof.residual import Residual
from verifier.runtime.limits import Limits
from verifier.solving.answering import answer


def solve(board, **options):
    return verifier.solve(board, "maker-breaker", **{"engine": "best-first", **options})


def test_it_finds_each_win_of_brute_force_and_no_other():
    seen = Counter()
    for seed in range(600):
        question = random_question(seed)
        attack = Residual.at(question.game, "first", "win", question.depth)
        outcome, true = answer(question, "best-first", Limits()).outcome, brute.outcome(question)
        assert outcome in (Outcome.UNKNOWN, true), seed
        if best_first.applies(attack):
            assert (outcome is Outcome.FIRST) == (true is Outcome.FIRST), seed
            seen[attack.prover_moves, true is Outcome.FIRST] += 1
    assert len(seen) == 4 and min(seen.values()) >= 7


@pytest.mark.parametrize("spare", [0, 400], ids=["narrow", "wide"])
def test_it_agrees_with_the_kernel_beyond_brute_force(spare):
    seen = Counter()
    for seed in range(25):
        rng = random.Random(seed)
        blocks = [rng.sample(range(16), 4) for _ in range(rng.randint(14, 30))]
        board = verifier.load_board(blocks)
        padded = verifier.Board(
            (*(f"spare{i}" for i in range(spare)), *board.points),
            tuple(tuple(point + spare for point in block) for block in board.blocks),
        )
        if solve(padded, engine="search").outcome is Outcome.FIRST:
            seen[solve(padded).outcome] += 1
    assert set(seen) == {Outcome.FIRST} and seen.total() > 8


@pytest.mark.parametrize("board", ["mnk:10,10,5", "mnk:15,15,5", "mnk:19,19,5"])
def test_the_default_proves_five_in_a_row(board):
    result = solve(shuffled(board), engine="auto")
    assert (result.outcome, result.checked, result.engine) == (Outcome.FIRST, True, "best-first")
    text = result.certificate.text()
    assert len(text) < (4_000_000 if "19" in board else 2_000_000)
    assert re.search(r"#\d+:", text), "no lemma is used under a symmetry"


def test_its_strategy_beats_random_play_within_the_stated_moves():
    result = solve("mnk:11,11,5")
    parsed, rng = parsed_of(result.certificate), random.Random(0)
    for _ in range(10):
        follower, moves = play_one_line(parsed, blocking(rng))
        assert follower.game.first_has_won and moves <= parsed.claims[0].budget


def test_nothing_beats_its_strategy_on_a_small_board():
    assert play_every_line(parsed_of(solve("mnk:4,3,3").certificate))


def test_one_job_gives_the_same_bytes_and_two_a_proof():
    assert solve("mnk:11,11,5").certificate.text() == solve("mnk:11,11,5").certificate.text()
    assert solve("mnk:10,11,5", jobs=2).outcome is Outcome.FIRST


@pytest.mark.parametrize("options", [{"turns": "XOXOXOXOXOXX(OX)"}, {"moves": "f6"}, {"moves": "f6,a1"}])
def test_the_default_uses_it_with_extra_turns_and_in_a_position(options):
    result = solve("mnk:11,11,5", engine="auto", **options)
    assert (result.outcome, result.engine) == (Outcome.FIRST, "best-first")


@pytest.mark.parametrize(
    ("board", "suits"),
    [
        ("mnk:9,9,5", True),
        ("mnk:8,8,5", False),
        ("mnk:19,19,9", False),
        ("td:5,19", False),
        ("cube:7,3", False),
    ],
)
def test_the_default_picks_it_by_what_the_board_is_like(board, suits):
    game = Game.on(shuffled(board), "maker-breaker")
    assert best_first.suits(Residual.at(game, "first", "win").tidied()) == suits


@pytest.mark.parametrize(
    ("board", "options", "reason"),
    [
        ("td:4,4", {}, "found no win, which does not show that there is none"),
        ("3x3", {"depth": 4}, "only alternating turns with no limit on moves"),
        ("mnk:9,9,5", {"timeout": 0.5}, "time limit"),
        ("mnk:9,9,5", {"memory": "20M", "timeout": 60}, "memory limit"),
    ],
)
def test_without_a_win_it_says_unknown_and_why(board, options, reason):
    result = solve(board, **options)
    assert result.outcome is Outcome.UNKNOWN and reason in result.reason
