"""A game with extra turns, proved from the game without them."""

import random

import verifier
from verifier.engines import portfolio


def test_extra_turns_do_not_hide_a_pairing():
    result = verifier.solve("cube:8,3", "maker-breaker", turns="(XOO)")
    assert result.outcome == "second" and "hold - (QP) " in result.certificate.text()


def test_random_games_have_the_outcome_of_brute_force(monkeypatch):
    attempt = portfolio.search.attempt

    def only_alternating(residual, out, limits, most_nodes, **switches):
        is_a_race = most_nodes < 2**60 and not residual.turns.alternates
        return None if is_a_race else attempt(residual, out, limits, most_nodes, **switches)

    monkeypatch.setattr(portfolio.search, "attempt", only_alternating)
    carried_over = set()
    for seed in range(120):
        rng = random.Random(seed)
        blocks = [rng.sample(range(8), rng.choice([2, 3, 3, 4])) for _ in range(rng.randint(3, 9))]
        turns = rng.choice(["(XOO)", "(XXO)", "XX(OX)", "OO(XO)", "(OXX)", "(XXOO)"])
        question = blocks, rng.choice(["tic-tac-toe", "maker-breaker"])
        options = {"turns": turns, "depth": rng.choice([None, None, 3])}
        result = verifier.solve(*question, **options)
        assert result.outcome == verifier.solve(*question, **options, engine="brute").outcome, seed
        lemmas = [line.split() for line in result.certificate.text().splitlines() if line.startswith("lemma")]
        if turns.startswith("("):
            carried_over |= {words[2] for words in lemmas if words[4] in ("(PQ)", "(QP)")}
    assert carried_over == {"win", "hold"}
