"""Steiner systems S(t,k,v) with t > 2: each t points lie in exactly one block."""

from itertools import combinations, product

from verifier.designs.construct.differences import Blocks
from verifier.designs.construct.fields import field, is_prime_power
from verifier.designs.construct.standard import numbered
from verifier.designs.structure import t_index
from verifier.game.board import Board
from verifier.game.errors import EngineError, InputError
from verifier.game.polling import polled

# The finite points of one block of each of Witt's designs, as an orbit of PSL(2, v - 1).
_WITT = {(5, 6, 12): (1, 3, 4, 5, 9), (5, 8, 24): (0, 1, 3, 12, 15, 21, 22)}


def system(t: int, k: int, v: int) -> Board:
    name = f"S({t},{k},{v})"
    if not 3 <= t <= k <= v:
        raise InputError(f"{name}: this needs 3 ≤ t ≤ k ≤ v; for t = 2, write bibd:{v},{k},1")
    if (blocks := _built(t, k, v)) is None:
        raise InputError(f"we have no construction for {name}: if you have one, give it as a file")
    if t < k < v and t_index(numbered(v, blocks), t) != 1:
        raise EngineError(f"the construction of {name} is not such a design")
    return numbered(v, blocks)


def _built(t: int, k: int, v: int) -> Blocks | None:
    if k in (t, v):
        return list(combinations(range(v), k))
    if (t, k, v) in _WITT:
        return _orbit(v - 1, _WITT[t, k, v], power=2)
    if any((t + more, k + more, v + more) in _WITT for more in (1, 2)):
        return [tuple(p for p in block if p < v) for block in _built(t + 1, k + 1, v + 1) or () if v in block]
    if t == 3 and is_prime_power(k - 1) and any((k - 1) ** d == v - 1 for d in range(2, v.bit_length())):
        subfield = field(v - 1).powers[:: (v - 2) // (k - 2)]
        return _orbit(v - 1, (0, *subfield), power=1)
    if (t, k, v % 12) in ((3, 4, 4), (3, 4, 8)) and (half := _built(3, 4, v // 2)):
        return _doubled(half, v // 2)
    return None


def _orbit(q: int, finite: tuple[int, ...], power: int) -> Blocks:
    """Of a block through infinity, which is the point q: under PGL(2,q) or, with `power` 2, PSL(2,q)."""
    gf = field(q)
    generators = [
        [*(gf.add(x, 1) for x in range(q)), q],
        [*(gf.multiply(x, gf.powers[power]) for x in range(q)), q],
        [q, *(gf.subtract(0, gf.powers[-gf.logarithms[x]]) for x in range(1, q)), 0],
    ]
    orbit = [frozenset([*finite, q])]
    seen = set(orbit)
    for block in polled(orbit):  # it grows as we go
        fresh = {frozenset(move[p] for p in block) for move in generators} - seen
        seen |= fresh
        orbit += fresh
    return [tuple(block) for block in orbit]


def _doubled(quadruples: Blocks, v: int) -> Blocks:
    sides = [choice for choice in product((0, v), repeat=4) if sum(choice) % (2 * v) == 0]
    lifted = [
        tuple(p + side for p, side in zip(block, choice, strict=True))
        for block in polled(quadruples)
        for choice in sides
    ]
    return lifted + [(a, b, a + v, b + v) for a, b in combinations(range(v), 2)]
