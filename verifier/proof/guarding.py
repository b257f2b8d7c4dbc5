"""The rule `H` as moves, replies and pairings. views/page/guarding.js is a port of this file."""

from collections import defaultdict

from verifier.game.bits import lowest, mask_of, points_of
from verifier.game.polling import polled
from verifier.proof.residual import Residual, Sets, threats
from verifier.proof.steps import DONE, Step, move, pairing, replies


def guard_begun(residual: Residual, step: Step) -> Step:
    """One round of a HIDDEN step, or its pairing. A whole one would be far too large."""
    symmetries, guards = step.hidden
    guard, domain = guards[step.lemma], sorted(symmetries[0]) if symmetries else []
    if residual.is_done or not guard.cases:
        return DONE if residual.is_done else pairing(_private_pairs(residual.theirs), DONE)
    images = dict(zip(domain, step.points or domain, strict=True))

    def composed(symmetry: int | None) -> dict[int, int]:
        inner = domain if symmetry is None else symmetries[symmetry]
        return dict(zip(domain, map(images.__getitem__, inner), strict=True))

    maps = {symmetry: composed(symmetry) for symmetry in polled({symmetry for _, symmetry in guard.cases})}
    stones = mask_of(images.get(p, p) for p in guard.stones)
    cases = defaultdict[int, list[tuple[int, int, int | None]]](list)
    for number, symmetry in polled(guard.cases):
        later, seen = (mask_of(maps[symmetry].get(p, p) for p in points) for points in guards[number][:2])
        cases[lowest(later & ~stones)].append((seen, number, symmetry))

    def answer(reply: int) -> Step:
        taken, alarm = step.taken | 1 << reply, _alarm(residual.after(reply).theirs)
        block, number, symmetry = next(
            (block, number, symmetry)
            for block in ([lowest(alarm)] if alarm else cases)
            for seen, number, symmetry in cases[block]
            if not (seen & ~taken or taken >> block & 1)
        )
        return move(block, step._replace(lemma=number, points=tuple(maps[symmetry].values()), taken=taken))

    return replies({reply: answer(reply) for reply in polled(points_of(residual.points))})


def _alarm(sets: Sets) -> int:
    """The threats, or else the points where two sets of two cross."""
    once = twice = 0
    for s in sets:
        if s.bit_count() == 2:
            once, twice = once | s, twice | once & s
    return threats(sets) or twice


def _private_pairs(sets: Sets) -> list[tuple[int, int]]:
    """Two points of its own for each set, by augmenting paths. The checker has found enough."""
    members = list(map(points_of, sets))
    owner: dict[int, int] = {}
    for needy in polled([*range(len(sets))] * 2):
        claims: dict[int, tuple[int, int]] = {}  # for each set that must give up a point: which, and to whom
        waiting = [needy]
        for number in waiting:  # it grows as we go
            if free := [p for p in members[number] if p not in owner]:
                break
            for point in members[number]:
                if owner[point] != needy and owner[point] not in claims:
                    claims[owner[point]] = point, number
                    waiting.append(owner[point])
        owner[free[0]] = number
        while number != needy:
            point, number = claims[number]
            owner[point] = number
    owned = ([p for p in points if owner.get(p) == number] for number, points in enumerate(members))
    return [(a, b) for a, b in owned]
