"""Reasons why a design cannot exist, and how many there are where that is known."""

from fractions import Fraction
from math import comb, isqrt

from verifier.designs.construct.fields import prime_factors
from verifier.designs.names import Name
from verifier.game.board import Covers
from verifier.game.outcome import count_of

_EXCLUDED_BY_COMPUTER = {
    (111, 11, 1): "Lam, Thiel and Swiercz",
    (46, 6, 1): "Houghten, Thiel, Janssen and Lam",
    (22, 8, 4): "Bilous and others",
}
_LARGEST_STRENGTH = 64  # keeps the binomials quick
# Published numbers of isomorphism classes, where there are several. The tests enumerate those within reach.
CLASSES = {
    **{"TD(3,4)": 2, "TD(3,5)": 2, "TD(3,6)": 12, "TD(3,7)": 147, "TD(4,7)": 7, "TD(4,8)": 2165},
    **{"BIBD(13,3,1)": 2, "BIBD(15,3,1)": 80, "BIBD(7,3,2)": 4, "BIBD(9,3,2)": 36, "BIBD(25,4,1)": 18},
    **{"BIBD(8,4,3)": 4, "BIBD(9,4,3)": 11, "BIBD(10,4,2)": 3, "BIBD(16,6,2)": 3},
}
_UNIQUE_STEINER_SYSTEMS = {
    *((3, 4, 8), (3, 4, 10), (3, 5, 17), (3, 6, 22), (3, 6, 26)),
    *((4, 5, 11), (4, 7, 23), (5, 6, 12), (5, 8, 24)),
}


def why_impossible(name: Name) -> str | None:
    """Why no such design exists. None means only that we know of no reason.

    >>> why_impossible(Name("bibd", (8, 3, 1)))
    'each point would be in r = 7/2 blocks'
    """
    if name.kind in ("affine", "projective") and name.numbers == (1,):
        return "a plane has an order of at least 2"
    if name.bibd:
        v, k, index = name.bibd
        reason = _against_bibd(v, k, index)
        # The cap keeps the binomial small to work out, and still above any λ that a name can hold.
        if not reason and "simple" in name.options and index > comb(v - 2, min(k - 2, v - k, 30)):
            return f"fewer than λ = {index} different blocks can hold a pair"
        return reason
    if name.kind == "s":
        return _against_steiner_system(*name.numbers)
    if name.kind not in ("td", "rtd"):
        return None
    k, n = name.numbers
    if k < 2:
        return "a transversal design has at least 2 groups"
    reason = _against_td(k + (name.kind == "rtd"), n)
    return f"it would give a TD({k + 1},{n}), and {reason}" if reason and name.kind == "rtd" else reason


def is_unique(name: Name) -> bool:
    """Whether the name is known to have just one isomorphism class."""
    if name.bibd:
        v, k, index = name.bibd
        is_small_plane = index == 1 and (v, k) in {p for n in range(2, 9) for p in _planes(n)}
        return k in (2, v - 1, v) or is_small_plane or name.bibd in ((6, 3, 2), (11, 5, 2))
    if name.kind == "s":
        return name.numbers[1] in name.numbers[::2] or name.numbers in _UNIQUE_STEINER_SYSTEMS
    if name.kind not in ("td", "rtd"):
        return True
    k, n = name.numbers
    fewest_groups = {1: 2, 2: 2, 3: 2, 4: 4, 5: 4, 7: 5, 8: 6}
    return k == 2 or k >= fewest_groups.get(n, k + 1) or (name.kind == "rtd" and n <= 5)


def coverage_of(name: Name) -> tuple[Covers, int | None]:
    """What a verdict on one board of this name covers, and the number of classes if it is one of several.

    >>> coverage_of(Name("sts", (13,))), coverage_of(Name("sts", (9,)))
    (('one design', 2), ('the only class', None))
    """
    if not is_unique(name):
        return "one design", CLASSES.get(name.by_parameters)
    return "the only class" if name.is_design or name.kind == "s" else "this board", None


def _planes(n: int) -> tuple[tuple[int, int], ...]:
    return (n * n, n), (n * n + n + 1, n + 1)


def _against_steiner_system(t: int, k: int, v: int) -> str | None:
    if not 3 <= t <= k <= v or t > _LARGEST_STRENGTH:
        return None
    for shared in range(t):
        blocks = Fraction(comb(v - shared, t - shared), comb(k - shared, t - shared))
        if blocks.denominator > 1:
            where = f" through any {count_of(shared, 'point')}" if shared else ""
            return f"it would have {blocks} blocks{where}"
    return None


def _against_td(k: int, n: int) -> str | None:
    if n > 1 and k > n + 1:
        return f"a transversal design of order {n} has at most {n + 1} groups"
    if n == 6 and k > 3:
        return "no two Latin squares of order 6 are orthogonal (Tarry)"
    # Shrikhande showed that a set of squares that lacks two can be completed, unless n = 4.
    if n > 4 and k >= n - 1 and (reason := _against_bibd(n * n + n + 1, n + 1, 1)):
        return f"it would extend to a projective plane of order {n}, and {reason}"
    return None


def _against_bibd(v: int, k: int, index: int) -> str | None:
    if not 2 <= k <= v:
        return f"a block must have from 2 to v = {v} points, not {k}"
    r = Fraction(index * (v - 1), k - 1)
    b = r * v / k
    if r.denominator > 1:
        return f"each point would be in r = {r} blocks"
    if b.denominator > 1:
        return f"it would have b = {b} blocks"
    if k == v:
        return None
    if b < v:
        return f"it would have b = {b} blocks, fewer than its points (Fisher's inequality)"
    if authors := _EXCLUDED_BY_COMPUTER.get((v, k, index)):
        return f"an exhaustive search by {authors} found none"
    if b == v and not _passes_bruck_ryser_chowla(v, k, index):
        return "the Bruck–Ryser–Chowla theorem excludes it"
    if r == k + index and index <= 2 and (reason := _against_bibd(int(b) + 1, int(r), index)):
        return f"it would extend to a symmetric BIBD({b + 1},{r},{index}), and {reason}"
    return None


def _passes_bruck_ryser_chowla(v: int, k: int, index: int) -> bool:
    order = k - index
    if v % 2 == 0:
        return isqrt(order) ** 2 == order
    # x² = order·y² ± λ·z² has a solution if it has one at each odd prime: the order is positive,
    # and the product formula then settles the prime 2.
    signed = index if v % 4 == 1 else -index
    primes = {*prime_factors(order), *prime_factors(index)} - {2}
    return all(_is_hilbert_symbol_one(order, signed, prime) for prime in primes)


def _is_hilbert_symbol_one(a: int, b: int, prime: int) -> bool:
    i, j = prime_factors(a).get(prime, 0), prime_factors(abs(b)).get(prime, 0)
    unit = int((-1) ** (i * j) * (a // prime**i) ** j * (b // prime**j) ** i)
    return pow(unit, (prime - 1) // 2, prime) == 1
