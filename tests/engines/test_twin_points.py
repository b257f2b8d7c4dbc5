import random
from collections import Counter
from functools import partial

import pytest
from support.paths import CERTIFICATES
from support.proofs import blocking, parsed_of, play_every_line, play_one_line
from support.shuffling import shuffled

import verifier
from verifier import explain
from verifier.engines import search


def with_twins(rng):
    """Random blocks, in which some points have become two that can be swapped."""
    blocks = [rng.sample("abcdef", rng.choice([2, 3, 3, 4])) for _ in range(rng.randint(2, 5))]
    for point in rng.sample("abcdef", rng.randint(1, 3)):
        blocks += [[p.upper() if p == point else p for p in block] for block in blocks if point in block]
    return sorted({tuple(sorted(block)) for block in [*blocks, rng.sample("abcdef", 3)]})


def test_both_players_use_them_and_agree_with_brute_force(monkeypatch):
    monkeypatch.setattr(search, "decide", partial(search.decide, twins=True))
    seen = Counter()
    for seed in range(150):
        rng = random.Random(seed)
        question = {"game": "maker-breaker", "turns": rng.choice(["(XO)", "(OX)"]), "format": "blocks"}
        blocks = with_twins(rng)
        result = verifier.solve(blocks, engine="search", **question)
        assert result.outcome == verifier.solve(blocks, engine="brute", **question).outcome, seed
        seen[
            result.outcome, (" T " if result.outcome == "first" else " P ") in result.certificate.text()
        ] += 1
        if seed < 40:
            play_every_line(parsed_of(result.certificate))
    assert min(seen["first", True], seen["second", True]) > 15


@pytest.mark.parametrize(
    ("opening", "outcome"), [("c3", "first"), ("b2", "first"), ("a1", "second"), ("b1", "second")]
)
def test_published_openings_of_hex(opening, outcome):
    assert verifier.solve("hex:5", moves=opening).outcome == outcome


def test_hex_6_has_a_small_proof_that_beats_careful_play():
    proof, rng = verifier.solve(shuffled("hex:6"), "maker-breaker").certificate, random.Random(0)
    assert " T " in proof.text() and proof.size < 3_000_000
    parsed = parsed_of(proof)
    for _ in range(5):
        follower, moves = play_one_line(parsed, blocking(rng))
        assert follower.result == "first" and moves <= parsed.claims[0].budget


def test_twins_are_put_in_words():
    proof = verifier.solve("hex:5").certificate
    assert "as twins" in " ".join(explain(proof, as_is=True).split())
    branch = explain(CERTIFICATES / "accepted/v3-twins-two-bridges.cert", moves="a", as_is=True)
    assert "d and e as twins. One point of each pair of twins now completes a set." in " ".join(
        branch.split()
    )
    figure = explain(CERTIFICATES / "accepted/v3-twins-two-bridges.cert", "svg", moves="a", as_is=True)
    assert "is sure of" in figure and "only defend" not in figure


def test_the_sets_of_hex_do_not_flood_the_terminal(command, tmp_path):
    verifier.solve("hex:6", moves="c4,c3,d3,d2,e2").certificate.save(path := tmp_path / "hex.cert")
    assert len(command("check", path).out) < 3000 < 100_000 < len(command("check", path, "--json").out)
