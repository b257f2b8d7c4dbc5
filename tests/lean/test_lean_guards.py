"""What only Lean has to do for the rule `H`. `tests/checkers/test_guards.py` compares its verdicts."""

import subprocess
from pathlib import Path
from random import Random

import pytest
from support.author import spell
from support.lean import BUILD, agreed, certificate, executable
from support.verdicts import INVALID, VALID

import verifier

pytestmark = pytest.mark.outside

# The last worked example of docs/certificates.md, and the same with a case too few.
# Then a guard that needs an augmenting path, and one that hides a point too many.
IN_THE_KERNEL = """import TicTacProof.Soundness
open TicTacProof
def holds (theirs : List Nat) (symmetries : List (List Nat)) (guards : List Guards.Guard) : Bool :=
  Step.check { mayAddTurns := true } ⟨.hold, none, ⟨[], [false, true]⟩, [], theirs⟩
    (.hidden symmetries guards)
def tries (cases : List Guards.Use) : Bool :=
  holds [0x7, 0x19, 0x2a, 0x34] [[1, 0, 2, 3, 5, 4]] [⟨#[0], #[], []⟩, ⟨#[], #[], cases⟩]
example : tries [⟨0, none⟩, ⟨0, some 0⟩] = true := by decide +kernel
example : tries [⟨0, none⟩] = false := by decide +kernel
def ring : List Nat := [0x7, 0x1c, 0x31, 0xc0]
example : holds ring [] [⟨#[], #[], []⟩] = true := by decide +kernel
example : holds ring [] [⟨#[6], #[], []⟩, ⟨#[], #[], []⟩] = false := by decide +kernel
"""


def holding(theirs: list[set[int]], guards: str, points: int) -> bytes:
    body = f"lemma 0 hold - (QP) | X/-/- | H {guards} .\nclaim second hold - #0"
    return certificate(" ".join(map(spell, theirs)), body, points, version=3)


def test_the_kernel_evaluates_it(tmp_path: Path) -> None:
    (path := tmp_path / "Guards.lean").write_text(IN_THE_KERNEL, encoding="utf-8")
    done = subprocess.run([BUILD, path], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_unproved_search_misses_no_path() -> None:
    """Boards too large for brute force, each with as many hidden points as it can bear, and one more."""
    first_refused = set()
    for seed in range(15):
        random, theirs = Random(seed), list[set[int]]()
        count, size = random.randint(17, 29), random.randint(4, 6)
        while len(theirs) < count:
            new = set(random.sample(range(60), size))
            if all(len(new & old) < 2 for old in theirs):
                theirs.append(new)
        theirs.append(set(range(60, 72)))
        for hidden in range(12):
            verdict = agreed(holding(theirs, f"G {spell(range(60, 60 + hidden))} - G - -", 72))
            if verdict != VALID:
                assert verdict == INVALID
                first_refused.add(hidden)
                break
    assert len(first_refused) >= 5, first_refused


def test_a_long_step_needs_no_stack_and_little_memory(tmp_path: Path) -> None:
    executable()
    guards = "G 0 - " * 100_000 + "G 1 - G - - @100000 " + "@0 " * 100_000
    (path := tmp_path / "proof.cert").write_bytes(holding([{0, 1, 224}], guards, 225))
    assert verifier.check(path, checker="lean", memory="200M").valid
