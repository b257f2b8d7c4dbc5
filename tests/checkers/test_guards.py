"""The rule `H` in all three checkers, against a literal reading of the specification and the real game."""

from collections import Counter
from itertools import count
from random import Random

import pytest
from support.author import spell
from support.guards import crowded_steps, features_of, random_steps
from support.lean import certificate
from support.verdicts import INVALID, VALID, each_checker, run_native

from verifier import checker

SEEDS = 60


def holding(theirs, guards, size):
    lemma = f"lemma 0 hold - (QP) | {' '.join(map(spell, theirs))} | H {guards} ."
    return certificate("", f"{lemma}\nlemma 1 hold - (QP) | | D\nclaim second hold - #1", size, version=3)


def ring(length):
    """Sets of three in a circle. Together they have no point to spare, and any fewer have one."""
    return [(2 * i, 2 * i + 1, (2 * i + 2) % (2 * length)) for i in range(length)]


# One size for each of the native checker's ways of storing sets.
@pytest.mark.parametrize(("size", "seeds"), [(25, SEEDS), (100, 3), (216, 5), (1000, 3), (1500, 5)])
@each_checker
def test_guards_hold_just_when_the_specification_says(says, size, seeds):
    for seed in range(seeds):
        for step, faults in (*random_steps(seed), *crowded_steps(seed)):
            data = step.certificate(size, Random(seed))
            assert says(data) == (INVALID if faults else VALID), (faults, data.partition(b"lemma")[2])


def test_the_random_steps_are_varied():
    judged = [each for seed in range(SEEDS) for each in (*random_steps(seed), *crowded_steps(seed))]
    features = features_of(step for step, faults in judged if not faults)
    assert len(features) == 8 and min(features.values()) >= 5, features
    only_faults = Counter(min(faults) for _, faults in judged if len(faults) == 1)
    assert {"alarm 1", "alarm 2", "a crossing", "a block twice", "no fit", "pairing"} <= set(only_faults)


@each_checker
def test_only_a_whole_ring_is_crowded(says):
    stones = (120, 121, 122)
    assert says(holding([*ring(60), stones], "G - -", 123)) == VALID
    assert says(holding([*ring(60), stones], "G 120 - G - -", 123)) == INVALID
    assert says(holding([*ring(60)[1:], stones], "G 120 - G - -", 123)) == VALID


@each_checker
def test_a_long_augmenting_path_needs_no_stack(says):
    """Whichever end a checker starts from, the other has a set with no choice."""
    path = ring(1502)[1:-1]
    for end in (0, 2), (3002, 3003):
        assert says(holding([*path, end], "G - -", 3004)) == VALID
    assert says(holding([(0, 2), *path, (3002, 3003)], "G - -", 3004)) == INVALID


def test_the_native_checker_reports_within_the_step():
    done = run_native(holding([(0, 1)], "G 0 - " * 20_000 + "G - -", 2), "--progress")
    assert done.returncode == 0 and done.stdout.endswith(b"positions 20002\n")
    assert done.stderr.count(b"checked") > 1


def test_the_python_checker_can_be_stopped_within_one_guard(monkeypatch):
    """With four hidden points it tries each three sets of the star, which takes more ticks than reading."""
    ticks = count()

    def tick(positions):
        if next(ticks) == 1000:
            raise TimeoutError

    star = [(0, *range(3 * i + 6, 3 * i + 9)) for i in range(80)]
    monkeypatch.setattr(checker, "TICK_SECONDS", 0)
    with pytest.raises(TimeoutError):
        checker.check(holding([*star, range(1, 6)], "G 1,2,3,4 - G - -", 246), tick)
