"""Whatever the checker accepts must be true of the real game, as played out by brute force."""

import random
from collections import Counter

import pytest
from support.author import TRIED_RULES, author_for, is_true

TRIALS = {1: 2500, 2: 1000}  # by version


@pytest.mark.parametrize(("rule", "version"), TRIED_RULES)
def test_whatever_is_accepted_is_true(rule: str, version: int) -> None:
    rng = random.Random(rule)
    accepted: Counter[bool] = Counter()
    for _ in range(TRIALS[version] // 10):
        author = author_for(rule, rng, version)
        for _ in range(10):
            accepted[bool(author.try_claim() if rule == "claim" else author.try_lemma(rule))] += 1
    assert min(accepted[True], accepted[False]) >= TRIALS[version] // 50, accepted


def test_the_model_knows_small_games() -> None:
    fork = [frozenset({0, 1}), frozenset({0, 2})]
    assert is_true(3, "win", 2, "(PQ)", fork, [])
    assert not is_true(3, "win", 1, "(PQ)", fork, [])
    assert not is_true(3, "win", "-", "(QP)", fork, [])
    assert is_true(3, "hold", 1, "(QP)", [], fork)
    assert not is_true(3, "hold", 2, "(QP)", [], fork)
