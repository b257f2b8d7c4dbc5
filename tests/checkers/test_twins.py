"""The rule `T` in all three checkers, against a literal reading of the specification and the real game."""

from random import Random

import pytest
from support.author import is_true
from support.lean import agreed, certificate, python_says
from support.naive_prover import joined

import verifier
from verifier import InvalidCertificate
from verifier.proof.certificate import certificate_of

POINTS = 7


def twinned(mine, a, b):
    return {s - {a} for s in mine if b not in s and (a not in s or s - {a} | {b} in mine)}


def random_lemma(random, size):
    """Twins and then `D`, on sets that often have their twins. Also whether the specification accepts it."""
    points = random.sample(range(POINTS), POINTS)
    pairs = [points[at : at + 2] for at in random.choices([0, 2, 4, 1], [3, 3, 3, 1], k=random.randint(1, 3))]
    mine = {frozenset(map(random.choice, pairs)) for _ in range(random.randint(1, 3 ** len(pairs)))}
    mine |= {frozenset(random.sample(points, 2)) for _ in range(random.randint(0, 2))}
    budget, turns = random.choice("--1233"), random.choice(["(QP)", "(QP)", "(PQ)", "(QQP)"])
    left = mine
    for a, b in pairs:
        left = twinned(left, a, b)
    holds = frozenset() in left and turns != "(QQP)" and (budget == "-" or int(budget) >= len(pairs))
    assert not holds or is_true(POINTS, "win", budget, turns, list(mine), [])
    place = dict(zip(range(POINTS), [size - 1, *random.sample(range(size - 1), POINTS - 1)], strict=True))
    sets = " ".join(joined(map(place.get, s)) for s in mine)
    steps = "".join(f"T {place[a]},{place[b]} " for a, b in pairs)
    body = (
        f"lemma 0 win {budget} {turns} {sets} | | {steps}D\nlemma 1 hold - (QP) | | D\nclaim second hold - #1"
    )
    return certificate("", body, size, version=3), holds


def native_says(data):
    try:
        return verifier.check(certificate_of(data)).outcome
    except InvalidCertificate as error:
        assert "line 9" in str(error)
        return "invalid at line 9"


@pytest.mark.parametrize("size", [POINTS, 200, 1500])
@pytest.mark.parametrize("says", [python_says, native_says, pytest.param(agreed, marks=pytest.mark.outside)])
def test_twins_hold_just_when_the_specification_says(says, size):
    held = 0
    for seed in range(100):
        data, holds = random_lemma(Random(f"{size} {seed}"), size)
        assert says(data) == ("second" if holds else "invalid at line 9"), data[-300:]
        held += holds
    assert 15 < held < 85
