"""No line of play at all beats the follower, and its wins come in time."""

import random
from collections import Counter

import pytest
from support.abbreviated import ABBREVIATED, abbreviated_parsed
from support.eccentric import SEEDS, eccentric_parsed
from support.games import random_question
from support.paths import ACCEPTED, VERSION_2
from support.proofs import certificate, parsed_of, play_every_line

import verifier
from verifier.game.bits import points_of
from verifier.proof import follower as follower_module
from verifier.proof import parser as parser_module
from verifier.proof.certificate import certificate_of
from verifier.proof.follower import Follower
from verifier.runtime.limits import Limits
from verifier.solving.answering import answer
from verifier.views.wording import REMARKS

PAIR_BEFORE_A_ZONE = """lemma 0 hold - (PQ) | 2,3 | M 2 D
lemma 1 hold - (QP) | 0,1 2,3 | P 0,1 R #0 2 M 3 D 3 M 2 D ."""


def written(sets, turns, lemmas, claim):
    head = 'tictacproof 1\ngame maker-breaker\npoints 6\nnames ["a", "b", "c", "d", "e", "f"]'
    text = f"{head}\nfirst {sets}\nsecond\nstart - -\nturns {turns}\n{lemmas}\nclaim second {claim}\nend\n"
    return parsed_of(certificate_of(text.encode()))


@pytest.mark.parametrize(
    "engine", ["search", "sat", "cpsat", "brute", pytest.param("qbf", marks=pytest.mark.outside)]
)
def test_nothing_beats_the_proofs_of_an_engine(engine):
    remarks = Counter()
    for seed in range(200 if engine == "search" else 60):
        result = answer(random_question(seed), engine, Limits(), shortest=seed % 4 == 0)
        remarks += play_every_line(parsed_of(result.certificate))
    assert remarks["win"] and remarks["block"]


@pytest.mark.parametrize(("board", "case"), [("td:4,4", " B "), ("affine:5", " B "), ("td:4,5", " R K ")])
def test_random_play_does_not_beat_the_kernels_blocks_and_lines(board, case):
    """The boards that can be played out in full are too small to need many of these."""
    proof, rng = certificate(board, "maker-breaker"), random.Random(0)
    assert case in proof.text()
    parsed = parsed_of(proof)
    for _ in range(100):
        follower = Follower.start(parsed, parsed.claims[0])
        while not follower.is_over:
            if follower.prover_moves:
                follower = follower.answer()[2]
            else:
                sets = follower.real.mine + follower.real.theirs or (follower.game.free,)
                urgent = min(rng.sample(sets, (len(sets) + 1) // 2), key=int.bit_count)
                follower = follower.hear(rng.choice(points_of(urgent)))
        assert follower.result == parsed.claims[0].player


def test_nothing_beats_eccentric_proofs_and_every_reason_occurs():
    remarks = sum((play_every_line(eccentric_parsed(seed)) for seed in SEEDS), Counter())
    assert set(remarks) == set(REMARKS) - {"extra", "unspoilt", "twin"}  # those need later versions
    remarks += sum((play_every_line(abbreviated_parsed(seed)) for seed in ABBREVIATED), Counter())
    assert set(remarks) == set(REMARKS) - {"twin"}


def test_nothing_beats_the_checkers_examples():
    remarks = sum((play_every_line(parsed_of(path)) for path in ACCEPTED), Counter())
    assert remarks["density"] and remarks["twin"]


@pytest.mark.parametrize("end", [0, -1])
def test_a_spare_move_may_really_be_any(monkeypatch, end):
    """The sensible spare move could hide a fault, by blocking a set that the proof has lost sight of."""
    monkeypatch.setattr(follower_module, "_spare_point", lambda real, free: points_of(free)[end])
    assert sum((play_every_line(eccentric_parsed(seed)) for seed in SEEDS), Counter())["spare"]
    proofs = [*map(parsed_of, VERSION_2), *map(abbreviated_parsed, ABBREVIATED[:100])]
    assert sum(map(play_every_line, proofs), Counter())["extra"]
    assert play_every_line(written("0,1 2,3", "(XO)", PAIR_BEFORE_A_ZONE, "hold - #1"))["pair"]


def test_a_set_that_is_absorbed_beyond_the_budget_leaves_nothing_to_answer():
    lemma = "lemma 0 hold 1 P(Q) | 0 | A 1,2,3 M 0 R 1 D 2 D 3 D ."
    assert play_every_line(written("0", "O(X)", lemma, "hold 1 #0")) == {"block": 1}


def test_only_the_lemmas_on_the_line_of_play_are_parsed(monkeypatch):
    read, parse = [], parser_module.parse_lemma
    monkeypatch.setattr(parser_module, "parse_lemma", lambda *args: read.append(args) or parse(*args))
    parsed = parsed_of(verifier.solve("td:4,5", "maker-breaker").certificate)
    assert not read
    follower = Follower.start(parsed, parsed.claims[0])
    while not follower.is_over:
        follower = (
            follower.answer()[2] if follower.prover_moves else follower.hear(points_of(follower.game.free)[0])
        )
    assert follower.game.first_has_won and 0 < len(read) < len(parsed.lines) / 4
