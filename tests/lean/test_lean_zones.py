"""What only Lean has to do for the rule `Z`. `tests/checkers/test_zones.py` compares its verdicts."""

import subprocess
from pathlib import Path

import pytest
from support.lean import BUILD, agreed, certificate, executable

import verifier

pytestmark = pytest.mark.outside

# The last worked example of docs/certificates.md, and the same against a set that is one point short.
IN_THE_KERNEL = """import TicTacProof.Soundness
open TicTacProof
def step : Step :=
  .zones [[1, 3, 2, 5, 6]] [⟨#[1], #[], some 2, []⟩, ⟨#[], #[], some 1, [⟨#[], 0, none⟩, ⟨#[2], 0, some 0⟩]⟩]
def against (theirs : List Nat) : Bool :=
  step.check { mayAddTurns := true } ⟨.win, some 2, ⟨[], [true, false]⟩, [0x6, 0xa], theirs⟩
example : against [0x60] = true := by decide +kernel
example : against [0x20, 0x40] = false := by decide +kernel
"""


def winning(mine: str, theirs: str, step: str, points: int) -> bytes:
    body = f"lemma 0 win - (PQ) {mine} | {theirs} | {step}\nlemma 1 hold - (QP) | | D\nclaim second hold - #1"
    return certificate("", body, points, version=3)


def test_the_kernel_evaluates_it(tmp_path: Path) -> None:
    (path := tmp_path / "Zones.lean").write_text(IN_THE_KERNEL, encoding="utf-8")
    done = subprocess.run([BUILD, path], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("theirs", ["3,4 3,4 5,6", "5,6 3,4 5,6 5,6"])
def test_a_symmetry_ignores_repeats(theirs: str) -> None:
    step = "Z 0,2,1,5,6,3,4 L 0 - 2 L - - 0 @0 2 @0*0 ."
    assert agreed(winning("0,1 0,1 0,2", theirs, step, 7)) == "second"


def test_a_long_step_needs_no_stack_and_little_memory(tmp_path: Path) -> None:
    executable()
    theirs = " ".join(f"{a},{b}" for a in range(1, 4) for b in range(30, 225))
    chain = "".join(f"L 0 - 0 @{number} " for number in range(100_000))
    step = f"Z L - - 0 {chain}L - - 0 ."
    (path := tmp_path / "proof.cert").write_bytes(winning("0", theirs, step, 225))
    assert verifier.check(path, checker="lean", memory="200M").valid
