"""The search with hidden points, and all that reads its proofs."""

import json
import random
from collections import Counter

import pytest
from support.games import random_question, side_by_side
from support.paths import CERTIFICATES
from support.proofs import parsed_of, play_every_line, play_one_line, threatening
from support.shuffling import shuffled

import verifier
from verifier import Outcome
from verifier.engines import brute
from verifier.game.bits import points_of
from verifier.proof.parser import parse_lemma
from verifier.proof.steps import spell_lemma
from verifier.runtime.limits import Limits
from verifier.solving.answering import answer

SAMPLES = sorted(CERTIFICATES.glob("accepted/v3-hidden-*.cert"))


def guards_of(result):
    return parsed_of(result.certificate).lemma(0)[1].hidden.guards


def part_of_a_design(seed):
    """Some blocks of a design, with a few points left out of them."""
    rng = random.Random(seed)
    sets = verifier.load_board(rng.choice(["projective:3", "affine:4", "td:4,5", "projective:4"])).masks()
    blocks = map(points_of, rng.sample(sets, rng.randint(7, 13)))
    return [rng.sample(block, len(block) - (rng.random() < 0.15)) for block in blocks]


def test_it_agrees_with_brute_force():
    seen = Counter()
    for question in map(random_question, range(400)):
        outcome = answer(question, "hidden", Limits()).outcome
        assert outcome in (Outcome.UNKNOWN, brute.outcome(question))
        seen[outcome is Outcome.UNKNOWN] += 1
    assert min(seen[True], seen[False]) > 20


def test_its_strategies_hold_on_parts_of_designs():
    seen, rng = Counter(), random.Random(0)
    for blocks in map(part_of_a_design, range(80)):
        result = verifier.solve(blocks, "maker-breaker", engine="hidden")
        if result.outcome is Outcome.SECOND:
            assert verifier.solve(blocks, "maker-breaker", engine="search").outcome is Outcome.SECOND
            assert not play_one_line(parsed_of(result.certificate), threatening(rng))[0].game.first_has_won
            guards = guards_of(result)
            seen["alarm"] += any(len(g.cases) > len(g.stones) - len(g.seen) + 2 for g in guards)
            seen["rounds"] += len(guards) > 1
    assert seen["rounds"] > 20 and seen["alarm"] > 5, seen


def test_the_default_proves_the_cube_of_seven_and_repeats_exactly():
    one, other = (verifier.solve(shuffled("cube:7,3")) for _ in range(2))
    assert (one.outcome, one.checked, one.engine) == (Outcome.DRAW, True, "hidden")
    assert one.certificate.text() == other.certificate.text()


@pytest.mark.parametrize("moves", ["", "1"])
def test_pauses_do_not_change_the_proof(moves, monkeypatch):
    moves = verifier.load_board("td:5,5").points[: len(moves)]
    whole = verifier.solve("td:5,5", "maker-breaker", moves=moves, engine="hidden")
    monkeypatch.setattr("verifier.engines.hidden._FIRST_SLICE", 0)
    monkeypatch.setattr("verifier.engines.hidden._LATER_SLICE", 0)
    paused = verifier.solve("td:5,5", "maker-breaker", moves=moves, engine="hidden")
    assert whole.outcome is Outcome.SECOND and paused.certificate.text() == whole.certificate.text()


@pytest.mark.parametrize(
    ("board", "reason"), [("3x3", "hidden found no hold"), ("mnk:6,6,5", "no two sets that share two points")]
)
def test_unknown_says_why(board, reason):
    result = verifier.solve(board, "maker-breaker", engine="hidden")
    assert result.outcome is Outcome.UNKNOWN and reason in result.reason


def test_it_keeps_to_its_memory(monkeypatch):
    monkeypatch.setattr("verifier.engines.hidden.shares", lambda _: (1000, 0, 1))
    assert "memory limit" in verifier.solve("td:5,5", "maker-breaker", engine="hidden").reason


@pytest.mark.outside
def test_the_default_proves_the_cube_of_six_and_its_strategy_holds():
    result = verifier.solve(shuffled("cube:6,3"), "maker-breaker")
    assert (result.outcome, result.checked, result.engine) == (Outcome.SECOND, True, "hidden")
    parsed, rng = parsed_of(result.certificate), random.Random(0)
    assert not any(play_one_line(parsed, threatening(rng))[0].game.first_has_won for _ in range(5))


def test_nothing_beats_its_strategy_on_a_small_board():
    proof = verifier.solve(
        ["abc", "ade", "bdf", "cef"], "maker-breaker", engine="hidden", depth=3
    ).certificate
    assert play_every_line(parsed_of(proof))


def test_a_small_proof_is_printed_and_a_large_one_summarised():
    boards = side_by_side("mnk:4,4,4", "mnk:5,5,5", "mnk:5,5,5"), "cube:7,3"
    small, large = (verifier.solve(board, "maker-breaker", engine="hidden") for board in boards)
    assert len(guards_of(small)) > 1 and "Pairing:" in verifier.explain(small.certificate, as_is=True)
    assert "too many cases to print" in verifier.explain(large.certificate, as_is=True)


@pytest.mark.parametrize("form", ["json", "compact-json"])
def test_the_json_names_the_points_of_each_guard(form):
    path = CERTIFICATES / "accepted/v3-hidden-example.cert"
    (step,) = json.loads(verifier.explain(path, form))["lemmas"][0]["steps"]
    assert step["symmetries"] == [dict(zip("abcdef", "bacdfe", strict=True))]
    assert step["guards"] == [
        {"stones": ["a"], "seen": [], "cases": []},
        {"stones": [], "seen": [], "cases": [{"guard": 0, "symmetry": None}, {"guard": 0, "symmetry": 0}]},
    ]


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_a_step_is_spelt_as_it_was_read(path):
    parsed = parsed_of(path)
    for number, line in enumerate(map(bytes.decode, parsed.lines)):
        spelt = spell_lemma(number, *parse_lemma(line, parsed.game))
        assert spelt.split("|")[2].split() == line.split("|")[2].split()
