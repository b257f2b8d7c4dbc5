"""Latin squares, each of which stands for a transversal design."""

from collections.abc import Sequence
from functools import partial
from itertools import combinations
from math import isqrt
from statistics import mode

from verifier.designs.construct import transversal
from verifier.formats.grid import Grid
from verifier.formats.text import Reading, Row, fault, natural_key, repeats, shown, spread
from verifier.game.board import Board

Square = Sequence[Row]
MEANING = "with the points r1… for rows, c1… for columns and a1… for symbols; groups are not blocks"


def fits(grid: Grid) -> bool:
    return not grid.is_listed and (_fits_words(grid.rows) or _has_rows_as_words(grid.rows[0]))


def read(grid: Grid) -> Reading:
    """Each square is a design of its own, but the squares of one line are one design."""
    return _read_rows(grid.rows, together=False)


def fits_together(grid: Grid) -> bool:
    is_too_small = grid.is_listed and len(grid.rows[0].names) < 3
    return not (grid.has_sets or is_too_small) and _fits_grids(grid.rows)


def read_together(grid: Grid) -> Reading:
    """All the squares are orthogonal, and one design."""
    return _read_rows(grid.rows, together=True)


def _has_rows_as_words(row: Row) -> bool:
    """Whether a line holds a square as `012 120 201`."""
    words = row.names
    return len(words) > 2 and all(
        len(w) == len(set(w)) == len(words) and set(w) == set(words[0]) for w in words
    )


def _fits_words(rows: Sequence[Row]) -> bool:
    """Whether lines hold whole squares, one to a word, as in McKay's lists."""
    words = [word for row in rows[:4] for word in row.names]
    fitting = sum(len(word) == len(set(word)) ** 2 > 4 for word in words)
    return 2 * fitting >= len(words) > 0


def _fits_grids(rows: Sequence[Row]) -> bool:
    """Whether n lines at a time arrange the same n symbols. As blocks, they would all be one."""
    grid = spread(rows[:3])
    sample = [row.names for row in grid]
    model = max(sample, key=lambda names: sum(set(names) == set(other) for other in sample))
    n = len(model)
    orders = [row.names for row in spread(rows[: n if n > 3 else 2 * n])]
    # One line may be misprinted, which the reader then reports. Small blocks are often alike by chance.
    symbols = sorted(set(model))
    alike = [order for order in orders if sorted(order) == symbols]
    return (
        n > 0
        and len(rows) % n == 0
        and len(alike) >= len(orders) - (n > 3)
        and len(set(map(tuple, alike))) > 1
    )


def _read_rows(rows: Sequence[Row], together: bool) -> Reading:
    designs: list[list[Square]]
    if _has_rows_as_words(rows[0]):
        designs = [[[Row(number, list(word)) for word in words]] for number, words in rows]
    elif _fits_words(rows) or len(rows) == 1:
        designs = [[_folded(Row(number, list(word))) for word in words] for number, words in rows]
    else:
        grid = spread(rows)
        n = mode([len(row.names) for row in grid if row.names] or [1])
        designs = [[grid[start : start + n]] for start in range(0, len(grid), n)]
    if together and all(len(squares) == 1 for squares in designs):
        designs = [[squares[0] for squares in designs]] if designs else []
    what = "orthogonal Latin squares" if designs and len(designs[0]) > 1 else "a Latin square"
    return Reading(f"{what}, {MEANING}", [partial(design_of, squares) for squares in designs])


def _folded(word: Row) -> Square:
    n = isqrt(len(word.names)) or 1
    return [Row(word.number, word.names[start : start + n]) for start in range(0, len(word.names), n)]


def design_of(squares: Sequence[Square]) -> Board:
    cells = [_symbols(square) for square in squares]
    for (i, one), (j, other) in combinations(enumerate(cells), 2):
        line = squares[j][0].number
        if len(one) != len(other):
            raise fault(line, f"squares {i + 1} and {j + 1} have different orders")
        if len(set(zip(one, other, strict=True))) < len(one):
            hint = "; for a list of separate squares give --format latin" * (line != squares[i][0].number)
            raise fault(line, f"squares {i + 1} and {j + 1} are not orthogonal{hint}")
    return transversal.as_board(transversal.from_squares(cells, len(squares[0])))


def _symbols(square: Square) -> list[int]:
    """A Latin square's cells, row after row, with its symbols numbered in their natural order."""
    if not square or any(len(row.names) != len(square) for row in square):
        line = next((row.number for row in square if len(row.names) != len(square)), 1)
        raise fault(
            line, f"this is not a whole square: its {len(square)} rows need {len(square)} symbols each"
        )
    symbols = sorted(mode(frozenset(row.names) for row in square), key=natural_key)
    for position, (number, names) in enumerate(square, 1):
        if repeats(names) or set(names) != set(symbols):
            raise fault(
                number, f"not a Latin square: row {position}, {shown(' '.join(names))}, lacks a symbol"
            )
    for position, column in enumerate(zip(*(row.names for row in square), strict=True), 1):
        if repeats(column):
            raise fault(square[0].number, f"not a Latin square: column {position} has a symbol twice")
    index = {symbol: i for i, symbol in enumerate(symbols)}
    return [index[name] for row in square for name in row.names]
