"""Transversal designs and planes, and the conversions between them.

Here a TD(k,n) is an array: n² rows of k symbols below n, in which two columns show every pair once.
"""

from collections.abc import Iterable, Sequence
from itertools import product

from verifier.designs.construct.fields import field, prime_factors
from verifier.designs.construct.grids import letters
from verifier.game.board import Board
from verifier.game.polling import polled

Array = Sequence[Sequence[int]]


def from_field(k: int, order: int) -> Array:
    """Rows (r, c, r + c, r + 2c, …) in the field, for k up to its order plus one."""
    gf = field(order)
    sums = [[gf.add(a, b) for b in range(order)] for a in polled(range(order))]
    multiples = [[gf.multiply(slope, c) for slope in range(1, k - 1)] for c in range(order)]
    return [
        (r, c, *(sums[r][m] for m in multiples[c]))[:k] for r, c in polled(product(range(order), repeat=2))
    ]


def macneish_bound(n: int) -> int:
    """The most groups that products of fields give.

    >>> macneish_bound(12)
    4
    """
    return min(int(prime**power) for prime, power in prime_factors(n).items()) + 1


def from_products(k: int, n: int) -> Array:
    """MacNeish's product of the fields for the prime powers in n, for k up to `macneish_bound`."""
    rows: Array = [(0,) * k]
    for prime, power in prime_factors(n).items():
        order = prime**power
        factor = from_field(k, order)
        rows = [tuple(a * order + b for a, b in zip(x, y, strict=True)) for x in rows for y in polled(factor)]
    return sorted(rows, key=tuple)


def from_squares(squares: Sequence[Sequence[int]], n: int) -> Array:
    """From Latin squares, each given row after row."""
    return [(*divmod(cell, n), *(square[cell] for square in squares)) for cell in range(n * n)]


def as_board(rows: Array) -> Board:
    """The points are r1, r2, … for rows, c1, … for columns, then a1, …, b1, …, d1, … for each square.

    >>> as_board(from_field(3, 2)).named_blocks()[1]
    ['r1', 'c2', 'a2']
    """
    k, n = len(rows[0]), max(row[0] for row in rows) + 1
    groups = [*"rc", *(name for name in map(letters, range(k)) if name not in ("r", "c"))][:k]
    names = tuple(f"{group}{symbol + 1}" for group in groups for symbol in range(n))
    return Board(names, tuple(tuple(i * n + symbol for i, symbol in enumerate(row)) for row in polled(rows)))


def groups_of(k: int, n: int) -> list[tuple[int, ...]]:
    """The groups of a board that `as_board` made."""
    return [tuple(range(i * n, (i + 1) * n)) for i in range(k)]


def with_blocks(board: Board, blocks: Iterable[Sequence[int]]) -> Board:
    return Board(board.points, board.blocks + tuple(map(tuple, blocks)))


def with_new_points(board: Board, classes: Sequence[Sequence[int]], names: Sequence[str]) -> Board:
    """Add one point to all the blocks of each class, given by their positions.

    On the parallel classes of an RTD(k,n) this gives a TD(k+1,n).
    """
    blocks = list(board.blocks)
    for point, members in enumerate(classes, len(board.points)):
        for member in members:
            blocks[member] += (point,)
    return Board((*board.points, *names), tuple(blocks))


def affine_plane(order: int) -> Board:
    """An RTD(n,n) with its groups as further blocks."""
    return with_blocks(as_board(from_field(order, order)), groups_of(order, order))


def projective_plane(order: int) -> Board:
    """A TD(n+1,n) with its groups as further blocks, through one new point u."""
    board = with_blocks(as_board(from_field(order + 1, order)), groups_of(order + 1, order))
    return with_new_points(board, [range(order**2, len(board.blocks))], ["u"])
