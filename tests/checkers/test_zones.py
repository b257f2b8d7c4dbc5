"""The rule `Z` in all three checkers, against a literal reading of the specification and the real game."""

import tracemalloc
from random import Random

import pytest
from support.author import spell
from support.lean import certificate
from support.verdicts import INVALID, VALID, each_checker, run_native
from support.zones import POINTS, features_of, random_steps

from verifier import checker

SEEDS = 100


def fork_after(chain, size, theirs, gifts="-"):
    """A fork at 0, whose first case wastes moves. A set away from 0, 1 and 2 needs `chain` + 2 points."""
    wasted = "".join(f"L 0,1 - 1 @{number} " for number in range(1, chain))
    step = f"Z L 0 - 2 L 0 - 1 {wasted}L 0 {gifts} 1 @{chain} L - - 0 @{chain + 1} 1 @0 ."
    body = (
        f"lemma 0 win - (PQ) 0,1 0,2 | {theirs} | {step}\nlemma 1 hold - (QP) | | D\nclaim second hold - #1"
    )
    return certificate("", body, size, version=3)


# One size for each of the native checker's ways of storing sets.
@pytest.mark.parametrize(("size", "seeds"), [(POINTS, SEEDS), (100, 10), (225, 20), (1000, 10), (1500, 20)])
@each_checker
def test_zones_hold_just_when_the_specification_says(says, size, seeds):
    for seed in range(seeds):
        for step, holds in random_steps(seed):
            data = step.certificate(size, Random(seed))
            assert says(data) == (VALID if holds else INVALID), data.partition(b"lemma")[2]


def test_the_random_steps_are_varied():
    valid = [step for seed in range(SEEDS) for step, holds in random_steps(seed) if holds]
    assert 1.2 * SEEDS < len(valid) < 3 * SEEDS
    assert min(features_of(valid).values()) > len(valid) // 5, features_of(valid)


@pytest.mark.parametrize("points", [3, 6, 7, 8, 126, 127, 128, 254, 255, 256, 300])
@each_checker
def test_needs_are_exact_in_large_sets(says, points):
    large, neighbour = spell(range(3, 3 + points)), spell(range(4, 5 + points))
    for chain in points - 2, points - 1, 255, 256, 512:
        data = fork_after(chain, 5 + points, f"{large} {neighbour}")
        assert says(data) == (VALID if chain + 2 <= points else INVALID)
    for chain in 1, 130:
        assert says(fork_after(chain, 3 + points, large, gifts=large)) == INVALID


def test_the_native_checker_frees_local_wins_and_reports_within_the_step():
    theirs = " ".join(f"1,{point}" for point in range(3, 500))
    data = fork_after(300_000, 500, theirs)
    done = run_native(data, "--memory", 5 * len(data), "--progress")
    assert done.returncode == 0 and done.stdout.endswith(b"positions 300004\n")
    assert done.stderr.count(b"checked") > 1


def test_the_python_checker_frees_local_wins():
    data = fork_after(3000, 60, " ".join(f"1,{point}" for point in range(3, 60)))
    tracemalloc.start()
    try:
        assert checker.check(data).positions == 3004
        assert tracemalloc.get_traced_memory()[1] < 8 * len(data)
    finally:
        tracemalloc.stop()


def test_the_python_checker_can_be_stopped_within_the_step(monkeypatch):
    def tick(positions):
        if positions == 50:
            raise TimeoutError

    monkeypatch.setattr(checker, "TICK_SECONDS", 0)
    with pytest.raises(TimeoutError):
        checker.check(fork_after(100, 3, ""), tick)
