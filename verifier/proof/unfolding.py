"""What the short rules stand for.

The follower, the printed proofs and the JSON get their proofs from here, in the core rules. The page has a
port, views/page/unfolding.js, and the tests compare how the two play.
"""

from collections import deque
from typing import assert_never

from verifier.game.bits import lowest, mask_of, points_of, union
from verifier.game.polling import poll
from verifier.proof.bounds import dominators, open_replies, weigh
from verifier.proof.endings import paired_ending
from verifier.proof.residual import Residual, left_of, threats
from verifier.proof.steps import DONE, Rule, ShortRule, Step, Use, move, replies


def unfolded(statement: Residual, proof: Step, sharing: bool = True) -> Step:
    """A lemma's whole proof. It loops, since steps may nest deeper than Python can recurse.

    Without `sharing`, each reply gets a case of its own in place of a shared step.
    """
    steps = [proof]
    for step in steps:  # it grows as we go
        steps += step.then
    # Residuals are dear, so they are derived only on the way to a short step.
    leading: set[int] = set()
    for step in reversed(steps):
        if step.is_short or any(id(inner) in leading for inner in step.then):
            leading.add(id(step))
    found, steps = deque([(statement.shed(), proof)] if leading else []), []
    while found:
        poll()
        residual, step = found.popleft()
        steps.append(step := _in_core_rules(residual, step, sharing))
        found += (
            (_inner_residual(residual, step, i), inner)
            for i, inner in enumerate(step.then)
            if id(inner) in leading
        )
    whole: deque[Step] = deque()
    for step in reversed(steps):
        then = [whole.popleft() if id(inner) in leading else inner for inner in reversed(step.then)]
        whole.append(step._replace(then=tuple(reversed(then))))
    return whole[0] if whole else proof


def _in_core_rules(residual: Residual, step: Step, sharing: bool) -> Step:
    """The step itself. Those that follow it stay as they are."""
    match step.rule:
        case ShortRule.ENDING:
            return _ending(residual)
        case Rule() if step.is_short:
            cases = _blocked_cases(residual, step) if step.blocks else {}
            shared = tuple((Step(Rule.FORK, line), spoilers(residual, line)) for line in step.forks)
            for line, spoilt in () if sharing else shared:
                for reply in points_of(residual.points & ~mask_of(step.points) & ~spoilt):
                    cases.setdefault(reply, line)
            points, then = (*step.points, *cases), (*step.then, *cases.values())
            return Step(Rule.REPLIES, points, then, step.cited, shared=shared if sharing else ())
        case Rule():
            return step
        case _:
            assert_never(step.rule)


def local_win_begun(residual: Residual, step: Step) -> Step:
    """A ZONES step as the prover's move and the replies to it. A whole one would be far too large."""
    if residual.is_done:
        return DONE
    symmetries, wins = step.zones
    win, domain = wins[step.lemma], sorted(symmetries[0]) if symmetries else []
    images = dict(zip(domain, step.points or domain, strict=True))

    def followed(use: Use) -> Step:
        inner = domain if use.symmetry is None else symmetries[use.symmetry]
        return step._replace(lemma=use.number, points=tuple(images[point] for point in inner))

    def replies_in(later: Residual) -> Step:
        if later.is_done:
            return DONE
        cases = dict.fromkeys(points_of(open_replies(later)), followed(win.cases[0]))
        for use in win.cases[1:]:
            cases |= dict.fromkeys(cases.keys() & (images.get(p, p) for p in use.replies), followed(use))
        return replies(cases)

    if win.move is None:
        return replies_in(residual)
    own = images.get(win.move, win.move)
    if not residual.points >> own & 1:  # he may have it already, and an extra point never hurts
        own = lowest(residual.points)
    return move(own, replies_in(residual.after(own)))


def _ending(residual: Residual) -> Step:
    step = paired_ending(residual)
    assert step, "the checker has accepted this ending"
    return step


def spoilers(residual: Residual, line: tuple[int, ...]) -> int:
    """The replies after which a `K` case's line may fail. It is the opponent's turn."""
    found, mine, theirs, block = mask_of(line), residual.mine, residual.theirs, 0
    for point in line:
        own = 1 << point & ~block
        mine, theirs = left_of(mine, own, block), left_of(theirs, block, own)
        made = threats(mine)
        found |= made | union([s for s in theirs if s.bit_count() == 2])
        block = made & -made
    return found


def _blocked_cases(residual: Residual, step: Step) -> dict[int, Step]:
    """The cases that `B` gives to the replies that need one."""
    cases, answered = {}, mask_of(step.points)
    weights = weigh(residual.mine + residual.theirs).of
    blocks = [block for listed in step.blocks for block in listed]
    # The heavier points come first, since they may dominate the others.
    for reply in sorted(points_of(open_replies(residual) & ~answered), key=weights.__getitem__, reverse=True):
        if not dominators(residual, reply) & answered and (case := _blocked(residual.after(reply), blocks)):
            cases[reply] = case
            answered |= 1 << reply
    return cases


def _blocked(residual: Residual, blocks: list[int]) -> Step | None:
    """A block and its ending. The heaviest is tried first, since it nearly always works if any does."""
    if 0 in residual.theirs:
        return None

    def weight(block: int) -> float:
        return sum([0.5 ** s.bit_count() for s in residual.theirs if s >> block & 1])

    for block in sorted(blocks, key=weight, reverse=True):
        if ending := paired_ending(residual.after(block)):
            # A block that touches no set may be a point that is taken, and the ending holds without it.
            return move(block, ending) if residual.points >> block & 1 else _ending(residual)
    return None


def _inner_residual(residual: Residual, step: Step, index: int) -> Residual:
    """The residual of `step.then[index]`."""
    match rule := step.core_rule:
        case Rule.MOVE | Rule.REPLIES:
            return residual.after(step.points[index])
        case Rule.ABSORB:
            return residual.absorbed(mask_of(step.points))
        case Rule.PAIR:
            return residual.paired(step.pairs)
        case Rule.TWINS:
            return residual.twinned(*step.points)
        case Rule.FORCING:
            for point in step.points:
                residual = residual.after(point)
                residual = residual.after(lowest(threats(residual.mine)))
            return residual
        case (
            Rule.CITE
            | Rule.DONE
            | Rule.FORK
            | Rule.POTENTIAL
            | Rule.SPLIT
            | Rule.DENSITY
            | Rule.ZONES
            | Rule.HIDDEN
        ):
            raise IndexError(f"no step follows {rule.name}")
        case _:
            assert_never(rule)
