"""Lines on rectangular boards, tori and cubes, and the paths of Hex."""

from collections.abc import Iterator
from itertools import chain, product
from string import ascii_lowercase

from verifier.game.board import Board
from verifier.game.errors import InputError
from verifier.game.polling import polled

_HEX_PATHS = {8: 2_195_830, 9: 126_004_636}  # too many to count while the user waits


def letters(number: int) -> str:
    """Count from 0 as a spreadsheet names its columns.

    >>> letters(0), letters(26)
    ('a', 'aa')
    """
    return (letters(number // 26 - 1) if number >= 26 else "") + ascii_lowercase[number % 26]


def classic() -> Board:
    """The 3×3 board, with its cells numbered row by row."""
    return Board(tuple("123456789"), mnk(3, 3, 3).blocks)


def mnk(columns: int, rows: int, length: int) -> Board:
    """Every run of `length` cells. A cell is named by its column's letter and its row's number."""
    lines = [
        tuple((row + i * down) * columns + column + i * across for i in range(length))
        for down, across in ((0, 1), (1, 0), (1, 1), (1, -1))
        for row, column in polled(product(range(rows), range(columns)))
        if row + (length - 1) * down < rows and 0 <= column + (length - 1) * across < columns
    ]
    return Board(cell_names(columns, rows), tuple(dict.fromkeys(lines)))


def cell_names(columns: int, rows: int) -> tuple[str, ...]:
    return tuple(f"{letters(column)}{row + 1}" for row in range(rows) for column in range(columns))


def torus(columns: int, rows: int, length: int) -> Board:
    """As `mnk`, with the edges joined. A run that would meet itself is no line."""
    runs = (
        {
            (row + i * down) % rows * columns + (column + i * across) % columns
            for i in range(min(length, columns * rows))
        }
        for down, across in ((0, 1), (1, 0), (1, 1), (1, -1))
        for row, column in polled(product(range(rows), range(columns)))
    )
    lines = dict.fromkeys(tuple(sorted(run)) for run in runs if len(run) == length)
    return Board(cell_names(columns, rows), tuple(lines))


def hex_paths(side: int) -> Board:
    """The minimal paths from the first row to the last. The cell b1 touches a1, c1, a2 and b2."""
    if side >= min(_HEX_PATHS):
        paths = f"{_HEX_PATHS[side]:,}" if side in _HEX_PATHS else f"over {max(_HEX_PATHS.values()):,}"
        raise InputError(f"hex:{side} is too large: it has {side * side} points and {paths} minimal paths")
    steps = (0, 1), (0, -1), (1, 0), (-1, 0), (-1, 1), (1, -1)
    touching = [
        {
            (row + down) * side + column + across
            for down, across in steps
            if 0 <= row + down < side and 0 <= column + across < side
        }
        for row, column in product(range(side), repeat=2)
    ]

    def onward(path: tuple[int, ...], barred: set[int]) -> Iterator[tuple[int, ...]]:
        if path[-1] >= side * (side - 1):
            yield path
            return
        for cell in sorted(touching[path[-1]] - barred):
            yield from onward((*path, cell), barred | touching[path[-1]])

    paths_from = (onward((first,), set(range(side))) for first in range(side))
    return Board(cell_names(side, side), tuple(polled(chain.from_iterable(paths_from))))


def cube(side: int, dimension: int) -> Board:
    """Every full line. A cell is named by its coordinates, from 1: `132`, or `1.10.2` in a wide cube."""
    rising = tuple(range(side))
    courses = dict.fromkeys([*((value,) * side for value in rising), rising, rising[::-1]])
    index = {cell: i for i, cell in enumerate(product(rising, repeat=dimension))}
    lines = {
        tuple(sorted({index[cell] for cell in zip(*course, strict=True)}))
        for course in polled(product(courses, repeat=dimension))
    }
    names = tuple(("." if side > 9 else "").join(str(x + 1) for x in cell) for cell in index)
    return Board(names, tuple(sorted(line for line in lines if len(line) == side)))
