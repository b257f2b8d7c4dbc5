"""Sets of points as integers: bit i stands for point i.

Nearly every long loop makes or reads masks, so these functions poll, and keep the limits for it.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from operator import and_, or_

from verifier.game.polling import poll, polled


def mask_of(points: Iterable[int]) -> int:
    """
    >>> mask_of([0, 3])
    9
    """
    mask = 0
    for point in points:
        mask |= 1 << point
    poll()
    return mask


def points_of(mask: int) -> list[int]:
    """
    >>> points_of(9)
    [0, 3]
    """
    poll()
    points = []
    while mask:
        points.append(highest := mask.bit_length() - 1)
        mask ^= 1 << highest
    return points[::-1]


def lowest(mask: int) -> int:
    return (mask & -mask).bit_length() - 1


def union(sets: Iterable[int]) -> int:
    poll()
    return reduce(or_, sets, 0)


def image(mask: int, mapping: Sequence[int] | Mapping[int, int]) -> int:
    return mask_of(mapping[point] for point in points_of(mask))


def minimal_sets(sets: Iterable[int]) -> tuple[int, ...]:
    """The sets that contain no other, each once, smallest first.

    >>> minimal_sets([7, 3, 3, 12])
    (3, 12)
    """
    ordered = sorted(sorted(set(sets)), key=int.bit_count)
    if not ordered or ordered[0].bit_count() == ordered[-1].bit_count():
        return tuple(ordered)
    if not ordered[0]:
        return (0,)
    holders = _holders(ordered)
    kept = []
    supersets = 0  # a bit for each set, so that one operation on integers tests them all
    for index, candidate in enumerate(polled(ordered)):
        if supersets >> index & 1:
            continue
        kept.append(candidate)
        supersets |= reduce(and_, [holders[point] for point in points_of(candidate)])
    return tuple(kept)


def _holders(sets: Sequence[int]) -> dict[int, int]:
    """For each point, a bit for each of the sets that hold it."""
    rows: defaultdict[int, bytearray] = defaultdict(lambda: bytearray(len(sets) // 8 + 1))
    for index, mask in enumerate(sets):
        byte, bit = index >> 3, 1 << (index & 7)
        for point in points_of(mask):
            rows[point][byte] |= bit
    return {point: int.from_bytes(row, "little") for point, row in rows.items()}
