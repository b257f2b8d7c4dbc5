"""The counting arguments: Erdős–Selfridge potentials, Beck's density, and the replies that need no case."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from verifier.game.bits import mask_of, points_of
from verifier.proof.residual import Residual, Sets, threats

_members = lru_cache(maxsize=1 << 16)(lambda mask: tuple(points_of(mask)))


class Weights(NamedTuple):
    """A family's score and the weight of each of its points, as multiples of 1/`one`."""

    one: int
    score: int
    of: dict[int, int]


def weigh(sets: Sets) -> Weights:
    """
    >>> weigh((0b011, 0b111))
    Weights(one=8, score=3, of={0: 3, 1: 3, 2: 1})
    """
    one = 1 << max(map(int.bit_count, sets), default=0)
    score = 0
    of: dict[int, int] = {}
    for s in sets:
        weight = one >> s.bit_count()
        score += weight
        for point in _members(s):
            of[point] = of.get(point, 0) + weight
    return Weights(one, score, of)


def heaviest(sets: Sets) -> int:
    weights = weigh(sets).of
    return max(sorted(weights), key=weights.__getitem__)


def score_of(sets: Sets) -> Fraction:
    one, score, _ = weigh(sets)
    return Fraction(score, one)


def most_shared(sets: Sets) -> int:
    """The most sets that hold one pair of points: the Δ of Beck's criterion."""
    return max(Counter(pair for s in sets for pair in combinations(_members(s), 2)).values(), default=0)


def potential_holds(residual: Residual) -> bool:
    if residual.goal != "hold" or not residual.turns.alternates:
        return False
    one, score, of = weigh(residual.theirs)
    return score + (0 if residual.prover_moves else max(of.values(), default=0)) < one


def density_depth(residual: Residual) -> int | None:
    """The depth of the win that Beck's criterion proves, if it proves one."""
    if residual.goal != "win" or residual.theirs or not (residual.turns.alternates and residual.prover_moves):
        return None
    size = residual.points.bit_count()
    one, score, _ = weigh(residual.mine)
    if not residual.affords((size + 1) // 2) or 8 * score <= size * one:
        return None
    return (size + 1) // 2 if 8 * score > most_shared(residual.mine) * size * one else None


def open_replies(residual: Residual) -> int:
    """The opponent's moves that neither an immediate win nor the potential settles."""
    replies = residual.points
    if (own := residual.wins_at_once) and residual.turns.advanced().x_moves:
        replies &= threats(residual.theirs) | (own if own.bit_count() == 1 else 0)
    if residual.goal == "hold" and residual.turns.alternates:
        one, score, of = weigh(residual.theirs)
        if score < one:
            replies &= mask_of(point for point, weight in of.items() if score + weight >= one)
    return replies


def dominators(residual: Residual, point: int) -> int:
    """The other points that lie in every set through `point`."""
    common = residual.points
    for s in residual.mine + residual.theirs:
        if s >> point & 1:
            common &= s
    return common & ~(1 << point)
