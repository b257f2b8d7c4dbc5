"""A triple system for every admissible order, with the least index that the order allows."""

from collections.abc import Callable
from itertools import combinations, permutations
from math import gcd

from verifier.designs.construct.differences import Blocks
from verifier.game.polling import polled

Product = Callable[[int, int], int]


def least_index(v: int) -> int:
    return gcd(v - 2, 6)


def triple_system(v: int) -> Blocks:
    """A TS(v, least_index(v)) on the points 0 to v - 1, for v ≥ 3.

    >>> [len(triple_system(v)) for v in range(3, 10)]
    [1, 4, 10, 10, 7, 56, 12]
    """
    match least_index(v):
        case 1:
            return _bose(v // 3) if v % 3 == 0 else _skolem(v // 3)
        case 2:
            return _twofold(v)
        case 3:
            middle = _idempotent(v)
            return [(x, y, middle(x, y)) for x, y in combinations(range(v), 2)]
        case _:
            times = _idempotent(v)
            return [(x, y, times(x, y)) for x, y in permutations(range(v), 2)]


def _idempotent(n: int) -> Product:
    """A quasigroup in which x·x = x, for n ≠ 2. It is commutative if n is odd."""
    if n % 2:
        return lambda x, y: (x + y) * (n + 1) // 2 % n
    # Prolong the next smaller one along the transversal of its cells (x, x + 1).
    last, smaller = n - 1, _idempotent(n - 1)

    def times(x: int, y: int) -> int:
        if x == y:
            return x
        if last in (x, y):
            return smaller(x, x + 1) if y == last else smaller(y - 1, y)
        return last if y == (x + 1) % last else smaller(x, y)

    return times


def _across_levels(pairs: list[tuple[int, int]], times: Product) -> Blocks:
    """The point 3x + i is x on level i. Two points of a level go with their product on the next."""
    return [(3 * x + i, 3 * y + i, 3 * times(x, y) + (i + 1) % 3) for x, y in polled(pairs) for i in range(3)]


def _columns(count: int) -> Blocks:
    return [(3 * x, 3 * x + 1, 3 * x + 2) for x in range(count)]


def _bose(n: int) -> Blocks:
    return _columns(n) + _across_levels(list(combinations(range(n), 2)), _idempotent(n))


def _skolem(n: int) -> Blocks:
    half = n // 2

    def times(x: int, y: int) -> int:
        quotient, odd = divmod((x + y) % n, 2)
        return quotient + odd * half

    through_last = [(3 * (x + half) + i, 3 * x + (i + 1) % 3, 3 * n) for x in range(half) for i in range(3)]
    return _columns(half) + through_last + _across_levels(list(combinations(range(n), 2)), times)


def _twofold(v: int) -> Blocks:
    if v == 6:  # no idempotent quasigroup has order 2
        return [(x, (x + 1) % 5, last) for x in range(5) for last in (5, (x + 3) % 5)]
    columns = _columns(v // 3)
    if v % 3:
        columns = [triple for column in columns for triple in combinations((*column, v - 1), 3)]
    else:
        columns *= 2
    return columns + _across_levels(list(permutations(range(v // 3), 2)), _idempotent(v // 3))
