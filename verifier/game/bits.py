"""Sets of points as integers: bit i stands for point i."""

from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from operator import or_


def mask_of(points: Iterable[int]) -> int:
    """
    >>> mask_of([0, 3])
    9
    """
    mask = 0
    for point in points:
        mask |= 1 << point
    return mask


def points_of(mask: int) -> list[int]:
    """
    >>> points_of(9)
    [0, 3]
    """
    points = []
    while mask:
        low = mask & -mask
        points.append(low.bit_length() - 1)
        mask ^= low
    return points


def lowest(mask: int) -> int:
    return (mask & -mask).bit_length() - 1


def union(sets: Iterable[int]) -> int:
    return reduce(or_, sets, 0)


def image(mask: int, mapping: Sequence[int] | Mapping[int, int]) -> int:
    return mask_of(mapping[point] for point in points_of(mask))


def minimal_sets(sets: Iterable[int]) -> tuple[int, ...]:
    """The sets that contain no other, each once, smallest first.

    >>> minimal_sets([7, 3, 3, 12])
    (3, 12)
    """
    kept: list[int] = []
    smaller: list[int] = []
    size = 0
    for candidate in sorted(set(sets), key=lambda s: (s.bit_count(), s)):
        if candidate.bit_count() > size:
            size, smaller = candidate.bit_count(), kept.copy()
        if all(s & ~candidate for s in smaller):
            kept.append(candidate)
    return tuple(kept)
