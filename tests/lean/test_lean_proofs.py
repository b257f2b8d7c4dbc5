"""Both checkers accept random proofs, with every rule, schedule and start."""

from random import Random

import pytest
from support.abbreviated import ABBREVIATED, abbreviated_certificate
from support.lean import agreed
from support.naive_prover import RULES, random_proof, rules_in, spell

pytestmark = pytest.mark.outside


def test_both_accept_random_proofs() -> None:
    used: set[str] = set()
    outcomes = set()
    for seed in range(600):
        _, lines = random_proof(Random(seed))
        outcomes.add(agreed(spell(lines)))
        used |= rules_in(lines)
    assert outcomes == {"first", "second", "draw", "not-within-depth"}
    assert used == RULES


def test_both_accept_proofs_in_version_2_and_only_there() -> None:
    refused = 0
    for seed in ABBREVIATED:
        text = abbreviated_certificate(seed).text().encode()
        assert not agreed(text).startswith("invalid")
        refused += agreed(text.replace(b"tictacproof 2", b"tictacproof 1")).startswith("invalid")
    assert refused >= 50
