"""Difference families and finite geometries: designs on the elements of a field or a vector space."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial, reduce
from itertools import combinations, islice, permutations, product
from typing import TypeVar

from verifier.designs.construct.fields import Field, field, is_prime_power
from verifier.game.polling import polled

Blocks = list[tuple[int, ...]]
Point = TypeVar("Point")

_MOST_BASE_BLOCKS = 20_000


def develop(
    base: Sequence[Point], order: int, shifted: Callable[[Point, int], Point]
) -> list[tuple[Point, ...]]:
    """The translates of a base block. A short orbit counts once.

    >>> develop([0, 2], 4, lambda point, shift: (point + shift) % 4)
    [(0, 2), (1, 3)]
    """
    translates: dict[frozenset[Point], tuple[Point, ...]] = {}
    for shift in range(order):
        block = tuple(shifted(point, shift) for point in base)
        translates.setdefault(frozenset(block), block)
    return list(translates.values())


def paley(v: int, k: int, index: int) -> Blocks | None:
    """The translates of the non-zero squares."""
    if (v, k) != (4 * index + 3, 2 * index + 1) or not is_prime_power(v):
        return None
    return develop(field(v).powers[::2], v, field(v).add)


def power_residues(v: int, k: int, index: int) -> Blocks | None:
    """The translates of the subgroup of order k, where that is a difference set."""
    if k * (k - 1) != index * (v - 1) or (v - 1) % k or not is_prime_power(v):
        return None
    gf = field(v)
    base = gf.powers[:: (v - 1) // k]
    counts = Counter(gf.subtract(a, b) for a, b in permutations(base, 2))
    return develop(base, v, gf.add) if set(counts.values()) == {index} else None


def bose_quintuples(v: int, k: int, index: int) -> Blocks | None:
    """On GF(q) × Z5 with q = 1 mod 4. It needs a non-square c for which (c + 1)(c - 1) is none either."""
    q = v // 5
    if (k, index, v % 20) != (5, 1, 5) or not is_prime_power(q):
        return None
    gf = field(q)
    squares, minus = gf.powers[::2], partial(gf.subtract, 0)
    c = next(c for c in gf.powers[1::2] if gf.subtract(gf.multiply(c, c), 1) not in squares)
    bases = [
        [(s, 0), (minus(s), 0), (0, 1), (gf.multiply(s, c), 2), (minus(gf.multiply(s, c)), 2)]
        for s in squares[: q // 4]
    ]
    shifts = list(product(range(q), range(5)))
    across = [tuple(range(5 * x, 5 * x + 5)) for x in range(q)]
    return across + [
        tuple(5 * gf.add(x, dx) + (y + dy) % 5 for x, y in base) for base in bases for dx, dy in shifts
    ]


def cyclotomic(v: int, k: int, index: int) -> Blocks | None:
    """A (v,k,1) difference family in a field, whose base blocks are multiples of one block."""
    from verifier.designs._native import MAX_ITEMS, exact_covers

    if index > 1 or (v - 1) % (k * (k - 1)) or v > MAX_ITEMS or not is_prime_power(v):
        return None
    gf, half = field(v), (v - 1) // 2
    for base in _base_blocks(gf, k):
        # A difference and its negative have logarithms that differ by half the group's order.
        classes = {gf.logarithms[gf.subtract(a, b)] % half for a, b in permutations(base, 2)}
        if len(classes) == k * (k - 1) // 2:
            multiples = [[(c + power) % half for c in classes] for power in range(half)]
            for powers in exact_covers(half, multiples, 1, 100 * v, lambda: None)[0]:
                bases = [[gf.multiply(gf.powers[power], x) for x in base] for power in sorted(powers)]
                return [block for multiple in bases for block in develop(multiple, v, gf.add)]
    return None


def _base_blocks(gf: Field, k: int) -> Iterator[tuple[int, ...]]:
    """Roots of unity first, as Bose chose them, then the blocks through 0 and 1."""
    roots = gf.powers[:: len(gf.powers) // (k if k % 2 else k - 1)]
    yield roots if k % 2 else (0, *roots)
    for rest in islice(combinations(gf.powers[1:], k - 2), _MOST_BASE_BLOCKS * 25 // len(gf.powers)):
        yield (0, 1, *rest)


def geometry(v: int, k: int, index: int) -> Blocks | None:
    """The lines, or the hyperplanes, of an affine or projective space."""
    for q in filter(is_prime_power, range(2, k + 1)):
        for dimension in range(2, v.bit_length()):
            sizes = [(q**d - 1) // (q - 1) for d in range(dimension + 2)]
            affine = v == q**dimension
            if not affine and v != sizes[-1]:
                continue
            if (k, index) == (q + (not affine), 1):
                return lines_of_space(q, dimension, affine)
            if (k, index) == (q ** (dimension - 1) if affine else sizes[-2], sizes[-3]):
                return _hyperplanes(q, dimension, affine)
    return None


def _points(q: int, dimension: int, affine: bool) -> list[tuple[int, ...]]:
    """Homogeneous coordinates whose first non-zero entry is 1. Affine points have it in front."""
    zeros = range(1 if affine else dimension + 1)
    return [(*[0] * z, 1, *rest) for z in zeros for rest in product(range(q), repeat=dimension - z)]


def lines_of_space(q: int, dimension: int, affine: bool) -> Blocks:
    gf = field(q)
    index = {point: i for i, point in enumerate(_points(q, dimension, affine))}
    directions = [point for point in _points(q, dimension, False) if not point[0]]

    def line(start: tuple[int, ...], step: tuple[int, ...]) -> Iterable[int]:
        for t in range(q):
            yield index[tuple(gf.add(a, gf.multiply(t, b)) for a, b in zip(start, step, strict=True))]
        if not affine:
            yield index[step]

    # Each line has just one pair of points in reduced echelon form.
    return [
        tuple(line(start, step))
        for step in directions
        for start in polled(index)
        if start.index(1) < step.index(1) and not start[step.index(1)]
    ]


def _hyperplanes(q: int, dimension: int, affine: bool) -> Blocks:
    gf, points = field(q), _points(q, dimension, affine)
    sections = (
        tuple(i for i, point in enumerate(points) if not reduce(gf.add, map(gf.multiply, point, normal)))
        for normal in _points(q, dimension, False)
    )
    return [section for section in sections if section]
