"""Both checkers give the same verdict, and name the same line, on well-formed mutants of valid proofs."""

from collections import Counter
from random import Random

import pytest
from support.lean import lean_says, python_says, run_lean
from support.mutants import mutant_of
from support.naive_prover import RULES, RULES_OF_VERSION_2, random_proof, rules_in, spell

pytestmark = pytest.mark.outside

PROOFS = 800
MUTANTS_OF_EACH = 10
WELL_FORMED = (b"does not hold", b"does not follow", b"give no outcome", b"is forgotten")


@pytest.mark.parametrize(("version", "rules"), [(1, RULES), (2, RULES_OF_VERSION_2)], ids=["1", "2"])
def test_both_agree_on_mutants(version: int, rules: set[str]) -> None:
    seen: set[bytes] = set()
    survived: Counter[str] = Counter()
    broken: Counter[str] = Counter()
    for seed in range(PROOFS):
        random = Random(seed)
        board, proof = random_proof(random, version)
        seen.add(spell(proof))
        for _ in range(MUTANTS_OF_EACH):
            lines, at = mutant_of(proof, board, random, version)
            data = spell(lines)
            if data in seen:
                continue
            seen.add(data)
            done = run_lean(data)
            verdict = lean_says(done)
            assert verdict == python_says(data), data.decode()
            assert done.returncode == 0 or any(why in done.stderr for why in WELL_FORMED), data.decode()
            (broken if verdict == f"invalid at line {at + 1}" else survived).update(rules_in([lines[at]]))
    mutants = len(seen) - PROOFS
    print(f"{mutants} mutants; by rule, in lines that still held: {survived}; in lines that failed: {broken}")
    assert mutants >= 5000
    assert all(min(survived[rule], broken[rule]) >= 10 for rule in rules), (survived, broken)
