"""The best-first search where both players have sets, and all that reads its proofs."""

import json
import random
from collections import Counter

import pytest
from support.paths import CERTIFICATES
from support.proofs import blocking_or_threatening, parsed_of, play_every_line, play_one_line
from support.shuffling import shuffled

import verifier
from verifier import Outcome
from verifier.engines import _best_first
from verifier.proof.parser import parse_lemma
from verifier.proof.steps import spell_lemma

SAMPLES = sorted(CERTIFICATES.glob("accepted/v3-zones-*.cert"))


def random_race(seed):
    rng = random.Random(seed)
    blocks = [rng.sample(range(15), rng.choice([3, 4, 4, 4])) for _ in range(rng.randint(12, 26))]
    board = verifier.load_board(blocks)
    return board, rng.sample(board.points, rng.choice([0, 1, 2]))


@pytest.mark.parametrize(("first_tree", "jobs"), [(_best_first.FIRST_TREE, 1), (2, 1), (2, 2)])
def test_it_finds_the_kernels_wins_with_and_without_learning(first_tree, jobs, monkeypatch):
    monkeypatch.setattr(_best_first, "FIRST_TREE", first_tree)
    monkeypatch.setattr("verifier.engines.best_first._SETS_OF_A_SLICE", 500)
    seen = Counter()
    for board, moves in map(random_race, range(60)):
        if verifier.solve(board, moves=moves, engine="search").outcome is Outcome.FIRST:
            result = verifier.solve(board, moves=moves, engine="best-first", jobs=jobs)
            assert result.outcome is Outcome.FIRST and " Z " in result.certificate.text()
            seen[len(moves)] += 1
    assert len(seen) == 3 and seen.total() > 20


def test_what_it_learns_proves_a_large_board_and_repeats_exactly(monkeypatch):
    monkeypatch.setattr(_best_first, "FIRST_TREE", 500)
    monkeypatch.setattr("verifier.engines.best_first._SETS_OF_A_SLICE", 100_000)
    moves = "h8,h9,i9,c3"
    one, other = (verifier.solve("mnk:15,15,5", moves=moves, engine="best-first") for _ in range(2))
    monkeypatch.undo()
    plain = verifier.solve("mnk:15,15,5", moves=moves, engine="best-first")
    assert one.certificate.text() == other.certificate.text() != plain.certificate.text()


@pytest.fixture(scope="module")
def gomoku():
    return verifier.solve("mnk:15,15,5", moves="h8,a1")


def test_the_default_proves_gomoku_after_a_far_reply(gomoku):
    assert (gomoku.outcome, gomoku.checked, gomoku.engine) == (Outcome.FIRST, True, "best-first")
    assert "*" in gomoku.certificate.text(), "no local win is used under a symmetry"


def test_the_default_proves_the_l_pentomino():
    result = verifier.solve(shuffled("polyomino:L5,7,7"))
    assert (result.outcome, result.engine) == (Outcome.FIRST, "best-first")


def test_its_strategy_beats_an_opponent_who_blocks_and_threatens(gomoku):
    parsed, rng = parsed_of(gomoku.certificate), random.Random(0)
    for _ in range(10):
        follower, moves = play_one_line(parsed, blocking_or_threatening(rng))
        assert follower.game.first_has_won and moves <= parsed.claims[0].budget


@pytest.mark.parametrize("moves", ["", "b2"])
def test_nothing_beats_its_strategy_on_a_small_board(moves):
    proof = verifier.solve("mnk:4,3,3", moves=moves, engine="best-first").certificate
    assert " Z " in proof.text() and play_every_line(parsed_of(proof))


def test_a_small_proof_is_printed_and_a_large_one_summarised(gomoku):
    small = verifier.solve("mnk:4,3,3", engine="best-first").certificate
    assert "Proof of the theorem" in verifier.explain(small, as_is=True)
    assert "too many cases to print" in verifier.explain(gomoku.certificate, as_is=True)


@pytest.mark.parametrize("form", ["json", "compact-json"])
def test_the_json_names_the_points_of_each_local_win(form):
    path = CERTIFICATES / "accepted/v3-zones-example.cert"
    (step,) = json.loads(verifier.explain(path, form))["lemmas"][0]["steps"]
    assert step["symmetries"] == [{"b": "b", "c": "d", "d": "c", "f": "f", "g": "g"}]
    cases = [{"replies": [], "win": 0, "symmetry": None}, {"replies": ["c"], "win": 0, "symmetry": 0}]
    assert step["wins"] == [
        {"stones": ["b"], "gifts": [], "move": "c", "cases": []},
        {"stones": [], "gifts": [], "move": "b", "cases": cases},
    ]


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_a_step_is_spelt_as_it_was_read(path):
    parsed = parsed_of(path)
    for number, line in enumerate(map(bytes.decode, parsed.lines)):
        assert (
            spell_lemma(number, *parse_lemma(line, parsed.game)).split("|")[2].split()
            == line.split("|")[2].split()
        )
