"""The one board that a name stands for. Every design is recognised again before it is handed out."""

from collections.abc import Callable
from dataclasses import replace
from itertools import combinations
from math import comb, isqrt
from pkgutil import resolve_name

from verifier.designs.construct import differences, transversal
from verifier.designs.construct.differences import Blocks
from verifier.designs.construct.fields import is_prime_power
from verifier.designs.construct.triple_systems import least_index, triple_system
from verifier.designs.existence import coverage_of, why_impossible
from verifier.designs.names import KINDS, Name
from verifier.designs.structure import bibd_parameters, td_groups
from verifier.game.board import Board
from verifier.game.errors import EngineError, InputError
from verifier.game.polling import polled
from verifier.runtime.limits import Limits

MOST_INCIDENCES = 2_000_000
MOST_POINTS = 20_000
_SEARCHED = "found by CP-SAT"

# A board, and the way in which it was made.
Made = tuple[Board, str]


def construct(name: Name, limits: Limits) -> Board:
    """
    >>> construct(Name("sts", (9,)), Limits()).name
    'STS(9)'
    """
    require_possible(name)
    kind = KINDS[name.kind]
    if kind.build is None:
        raise InputError(f"{name} is a family, not one board: enumerate it, or pick one as in {name}#2")
    require_small(name, *kind.size(*name.numbers))
    build = resolve_name(f"{__package__}.{kind.build}")
    made: Made | None = (
        build(name, limits)
        if kind.family
        else (build(*filter(None, [name.word]), *name.numbers), "algebraic")
    )
    if made is None:
        raise InputError(
            f"we have no construction for {name}, and know no reason why it cannot exist: "
            "if you have one, give it as a file"
        )
    board, method = made
    covers, classes = coverage_of(name)
    note = (
        f"{name} here means one standard construction ({method})." if covers == "one design" else board.note
    )
    return replace(board, name=str(name), note=note, game=kind.game, covers=covers, classes=classes)


def require_possible(name: Name) -> None:
    if reason := why_impossible(name):
        raise InputError(f"no {name} exists, because {reason}")


def require_small(name: Name, points: int, incidences: int) -> None:
    if points > MOST_POINTS or incidences > MOST_INCIDENCES:
        size = f"{points:,} points" if points < 10**6 else "a million points or more"
        if points <= MOST_POINTS:
            size += (
                f", and about {incidences:,} in its blocks"
                if incidences < 10**12
                else ", and trillions in its blocks"
            )
        raise InputError(
            f"{name} is too large: a named board has at most {MOST_POINTS:,} points, "
            f"and {MOST_INCIDENCES:,} in all its blocks together. It has {size}"
        )


def numbered(v: int, blocks: Blocks) -> Board:
    """A board on the points 1 to v."""
    return Board(
        tuple(str(point + 1) for point in range(v)), tuple(sorted(tuple(sorted(b)) for b in polled(blocks)))
    )


def transversal_design(name: Name, limits: Limits) -> Made | None:
    k, n = name.numbers
    require_small(name, k * n, k * n * n)
    # An RTD is a TD that has lost a group: the blocks through each lost point are a parallel class.
    groups = k + (name.kind == "rtd")
    if n == 1 or groups <= transversal.macneish_bound(n):
        rows = transversal.from_products(groups, n)
        method = f"over GF({n})" if is_prime_power(n) else "a product of fields"
    else:
        from verifier.designs.enumerate.prescribed import Problem, find_design

        blocks = find_design(Problem(groups * n, groups, transversal=True), limits)
        if blocks is None:
            return None
        rows, method = [[point % n for point in block] for block in blocks], _SEARCHED
    if not td_groups(whole := transversal.as_board(rows)) or len(whole.points) != groups * n:
        raise EngineError(f"the construction of {name} is not a TD({groups},{n})")
    if groups == k:
        return whole, method
    return transversal.as_board([row[:k] for row in sorted(rows, key=lambda row: row[k])]), method


def block_design(name: Name, limits: Limits) -> Made | None:
    assert name.bibd
    v, k, index = name.bibd
    require_small(name, v, index * v * (v - 1) // (k - 1))
    simple = "simple" in name.options
    made: Made | None
    if name.kind in ("affine", "projective"):
        (order,) = name.numbers
        plane = transversal.affine_plane if name.kind == "affine" else transversal.projective_plane
        made = (plane(order), f"over GF({order})") if is_prime_power(order) else None
    else:
        built = _built(v, k, index)
        if built and (not simple or len(set(map(frozenset, built[0]))) == len(built[0])):
            made = numbered(v, built[0]), built[1]
        else:
            from verifier.designs.enumerate.prescribed import Problem, find_design

            blocks = find_design(Problem(v, k, index, simple), limits)
            made = (numbered(v, blocks), _SEARCHED) if blocks else None
    if made and bibd_parameters(made[0]) != name.bibd:
        raise EngineError(f"the construction of {name} is not such a design")
    return made


def _built(v: int, k: int, index: int) -> tuple[Blocks, str] | None:
    """A direct construction, or copies of one with a smaller index."""
    small = [d for d in range(1, isqrt(index) + 1) if index % d == 0]
    for copies in sorted({*small, *(index // d for d in small)}):
        if why_impossible(Name("bibd", (v, k, index // copies))):
            continue
        for method, build in _CONSTRUCTIONS.items():
            if blocks := build(v, k, index // copies):
                return blocks * copies, method if copies == 1 else f"{method}, taken {copies} times"
    return None


def _complete(v: int, k: int, index: int) -> Blocks | None:
    return list(combinations(range(v), k)) if index == comb(v - 2, k - 2) else None


def _triples(v: int, k: int, index: int) -> Blocks | None:
    return triple_system(v) if k == 3 and index == least_index(v) else None


def _complement(v: int, k: int, index: int) -> Blocks | None:
    if not v / 2 < k < v - 1:
        return None
    built = _built(v, v - k, index * (v - k) * (v - k - 1) // (k * (k - 1)))
    return [tuple(set(range(v)) - set(block)) for block in built[0]] if built else None


def _filled_groups(v: int, k: int, index: int) -> Blocks | None:
    """A TD(k,n) with a smaller design on each group, or on each group and one common point."""
    n, common = divmod(v, k)
    if index > 1 or common > 1 or n < 2 or k > transversal.macneish_bound(n):
        return None
    smaller = _built(n + common, k, 1)
    if smaller is None:
        return None
    groups = [(*group, v - 1) for group in transversal.groups_of(k, n)]
    inside = [tuple(group[point] for point in block) for group in groups for block in smaller[0]]
    return [*transversal.as_board(transversal.from_products(k, n)).blocks, *inside]


_CONSTRUCTIONS: dict[str, Callable[[int, int, int], Blocks | None]] = {
    "all subsets of one size": _complete,
    "from a quasigroup, after Bose and Skolem": _triples,
    "a finite geometry": differences.geometry,
    "a Paley difference set": differences.paley,
    "a difference family in a field": differences.cyclotomic,
    "a transversal design with its groups filled in": _filled_groups,
    "the complement of a design with smaller blocks": _complement,
    # Later additions come last, so that a name keeps the board that it has always meant.
    "a difference set of power residues": differences.power_residues,
    "Bose's difference family on five copies of a field": differences.bose_quintuples,
}
