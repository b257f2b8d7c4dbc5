"""The abbreviations of version 2, as the steps of version 1 that they stand for.

Trying blocks takes time, so a reader unfolds only the step or the reply that it has reached.
views/page/unfolding.js is a port of what the follower needs.
"""

from collections import deque
from typing import assert_never

from verifier.game.bits import lowest, mask_of, points_of, union
from verifier.proof.bounds import dominators, open_replies, weigh
from verifier.proof.endings import paired_ending
from verifier.proof.residual import Residual, threats
from verifier.proof.steps import Rule, Step, move


def unfolded_ending(residual: Residual) -> Step:
    """What `E` stands for."""
    step = paired_ending(residual)
    assert step, "the checker has accepted this ending"
    return step


def spoilers(residual: Residual, line: Step) -> int:
    """The replies after which a `K` case's line may fail. It is the opponent's turn."""
    found, residual = mask_of(line.points), residual.passed()
    for point in line.points:
        residual = residual.after(point)
        made = threats(residual.mine)
        found |= made | union(s for s in residual.theirs if s.bit_count() == 2)
        residual = residual.after(lowest(made))
    return found


def forks_of(step: Step) -> list[Step]:
    """The line of each `K` case."""
    return [Step(Rule.FORK, line) for line in step.forks]


def blocked(residual: Residual, step: Step, reply: int) -> Step | None:
    """The case that a `B` gives to this reply, if any."""
    if not step.blocks or 0 in (after := residual.after(reply)).theirs:
        return None
    for block in (block for blocks in step.blocks for block in blocks):
        if ending := paired_ending(after.after(block)):
            # A block that touches no set may be a point that is taken, and the ending holds without it.
            return move(block, ending) if after.points >> block & 1 else unfolded_ending(after)
    return None


def blocked_cases(residual: Residual, step: Step, seen: Residual) -> dict[int, Step]:
    """The cases of `B` that are needed by a reader who has the sets of `seen` in mind."""
    if not step.blocks:
        return {}
    cases, answered = {}, mask_of(step.points)
    weights = weigh(seen.mine + seen.theirs).of
    # The heavier points come first, since they may dominate the others.
    for reply in sorted(points_of(open_replies(seen) & ~answered), key=weights.__getitem__, reverse=True):
        if not dominators(seen, reply) & answered and (case := blocked(residual, step, reply)):
            cases[reply] = case
            answered |= 1 << reply
    return cases


def unfolded(statement: Residual, proof: Step) -> Step:
    """A lemma's whole proof. It loops, since steps may nest deeper than Python can recurse."""
    found, steps = deque([(statement.shed(), proof)]), []
    while found:
        residual, step = found.popleft()
        steps.append(step := _spelt_out(residual, step))
        found += zip(inner_residuals(residual, step), step.then, strict=True)
    whole: deque[Step] = deque()
    for step in reversed(steps):
        then = [whole.popleft() for _ in step.then]
        whole.append(step._replace(then=tuple(reversed(then))))
    return whole[0]


def _spelt_out(residual: Residual, step: Step) -> Step:
    if step.rule is Rule.ENDING:
        return unfolded_ending(residual)
    if not (step.forks or step.blocks):
        return step
    cases = blocked_cases(residual, step, residual)
    for line in forks_of(step):
        for reply in points_of(residual.points & ~mask_of(step.points) & ~spoilers(residual, line)):
            cases.setdefault(reply, line)
    return Step(Rule.REPLIES, (*step.points, *cases), (*step.then, *cases.values()), step.cited)


def inner_residuals(residual: Residual, step: Step) -> list[Residual]:
    """The residual of each of `step.then`."""
    match step.rule:
        case Rule.MOVE | Rule.REPLIES:
            return list(map(residual.after, step.points))
        case Rule.ABSORB:
            return [residual.absorbed(mask_of(step.points))]
        case Rule.PAIR:
            return [residual.paired(step.pairs)]
        case Rule.FORCING:
            for point in step.points:
                residual = residual.after(point)
                residual = residual.after(lowest(threats(residual.mine)))
            return [residual]
        case Rule.CITE | Rule.DONE | Rule.FORK | Rule.POTENTIAL | Rule.ENDING | Rule.SPLIT | Rule.DENSITY:
            return []
        case _:
            assert_never(step.rule)
