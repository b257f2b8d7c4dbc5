"""Both checkers accept random proofs, with every rule, schedule and start."""

from collections import Counter
from random import Random

import pytest
from support.abbreviated import ABBREVIATED, abbreviated_certificate
from support.lean import agreed, certificate
from support.naive_prover import RULES, RULES_OF_VERSION_2, random_proof, rules_in, spell

pytestmark = pytest.mark.outside


@pytest.mark.parametrize(("version", "rules"), [(1, RULES), (2, RULES | RULES_OF_VERSION_2)], ids=["1", "2"])
def test_both_accept_random_proofs(version: int, rules: set[str]) -> None:
    used: set[str] = set()
    outcomes = set()
    for seed in range(600):
        _, lines = random_proof(Random(seed), version)
        outcomes.add(agreed(spell(lines)))
        used |= rules_in(lines)
    assert outcomes == {"first", "second", "draw", "not-within-depth"}
    assert used == rules


def test_both_accept_proofs_in_version_2_and_only_there() -> None:
    refused = 0
    for seed in ABBREVIATED:
        text = abbreviated_certificate(seed).text().encode()
        assert not agreed(text).startswith("invalid")
        refused += agreed(text.replace(b"tictacproof 2", b"tictacproof 1")).startswith("invalid")
    assert refused >= 50


def test_both_agree_on_added_turns_in_long_schedules() -> None:
    random = Random(0)

    def schedule(letters: str) -> str:
        opening, cycle = ("".join(random.choices(letters, k=random.randint(least, 13))) for least in (0, 1))
        return f"{opening}({cycle})"

    verdicts = Counter[str]()
    for _ in range(300):
        more, fewer = schedule("PPPPQ"), schedule("PQQQQ")
        body = f"lemma 0 hold - {fewer} | | D\nlemma 1 hold - {more} | | #0\nlemma 2 hold - (QP) | | D"
        verdicts[agreed(certificate("", f"{body}\nclaim second hold - #2", version=2))] += 1
    assert min(verdicts["second"], verdicts["invalid at line 10"]) >= 30, verdicts
