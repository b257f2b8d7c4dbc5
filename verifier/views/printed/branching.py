"""The cases that a reader needs at the opponent's turn: one for each orbit, and few symmetries to show it."""

from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from verifier.designs.isomorphism import Permutation, automorphism_generators, orbits_on
from verifier.game.bits import lowest, mask_of, points_of, union
from verifier.proof.bounds import dominators, open_replies
from verifier.proof.parser import ParsedCertificate
from verifier.proof.residual import Residual, Sets
from verifier.proof.steps import Rule, Step

Orbits = list[tuple[int, ...]]

_MOST_PRODUCTS = 300


class Case(NamedTuple):
    """`step` answers the first of `points`, and symmetry the rest. A zone's citation answers them all."""

    points: tuple[int, ...]
    residual: Residual
    step: Step
    is_zone: bool = False


class Branching(NamedTuple):
    """`dominated` pairs a reply with a better one. `settled` lose at once or leave the score below 1.

    One of the forcing `lines` wins against each reply that is not among the `spoilers`.
    """

    cases: list[Case]
    symmetries: list[Permutation]
    dominated: list[tuple[int, int]]
    settled: int
    lines: list[Step]
    spoilers: int


def branching(parsed: ParsedCertificate, residual: Residual, step: Step) -> Branching:
    """A `replies` step as a reader sees it, who overlooks each set that contains another."""
    seen = residual.tidied()
    left = needed = open_replies(seen)
    lines, spoiling = [], seen.points
    for line, spoilt in step.shared:
        if left & ~spoilt:
            lines.append(line)
            left, spoiling = left & spoilt, spoiling & spoilt
    zones = []
    for cited in step.cited:
        zone = mask_of(cited.points) or parsed.statement(cited.lemma).points
        if left & ~zone:
            zones.append(Case(tuple(points_of(left & ~zone)), residual.passed(), cited, is_zone=True))
            left &= zone
    answers = dict(zip(step.points, step.then, strict=True))
    answered = mask_of(answers)
    dominated = [(p, lowest(dominators(seen, p) & answered)) for p in points_of(left & ~answered)]
    orbits, symmetries = orbits_of(left & answered, len(parsed.unrenamed), seen.mine, seen.theirs)
    # An answer that does not branch is the shortest that an orbit can have.
    orbits = [tuple(sorted(orbit, key=lambda p: not _is_one_line(answers[p]))) for orbit in orbits]
    cases = [Case(orbit, residual.after(orbit[0]), answers[orbit[0]]) for orbit in orbits]
    return Branching(zones + cases, symmetries, dominated, seen.points & ~needed, lines, spoiling)


def _is_one_line(step: Step) -> bool:
    while step.then and step.rule is not Rule.REPLIES:
        step = step.then[0]
    return step.rule not in (Rule.CITE, Rule.REPLIES, Rule.SPLIT)


@lru_cache(maxsize=1 << 10)
def orbits_of(points: int, size: int, mine: Sets, theirs: Sets) -> tuple[Orbits, list[Permutation]]:
    """The orbits on `points` of the symmetries of two families, and a few symmetries that give them."""
    members = points_of(points)
    if len(members) < 2:
        return [(p,) for p in members], []
    live = union(mine + theirs)
    fixed = [[1 << p] for p in range(size) if not live >> p & 1]
    generators = automorphism_generators(size, [mine, theirs, *fixed])
    orbits = orbits_on(members, generators)
    candidates = _products(generators) if len(orbits) < len(members) else []
    chosen: list[Permutation] = []

    def cost(g: Permutation) -> tuple[int, int, int]:
        # Orbits on the other points count too, since two of `points` may be joined only through them.
        moved = sum(p != image for p, image in enumerate(g))
        return len(orbits_on(members, [*chosen, g])), len(orbits_on(range(size), [*chosen, g])), moved

    while len(orbits_on(members, chosen)) > len(orbits):
        chosen.append(min(candidates, key=cost))
    return orbits, chosen


def _products(generators: list[Permutation]) -> list[Permutation]:
    found = dict.fromkeys(generators)
    for _ in range(3):
        products = (tuple(g[p] for p in h) for h in list(found) for g in generators)
        found |= dict.fromkeys(islice(products, _MOST_PRODUCTS))
    return list(found)
