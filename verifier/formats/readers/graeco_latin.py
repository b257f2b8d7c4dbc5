"""Orthogonal Latin squares in one grid: superimposed, as in `Aα`, `P-1` or `(0,1)`, or side by side."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import groupby

from verifier.formats.grid import Grid
from verifier.formats.readers import latin
from verifier.formats.text import Line, Reading, Row, fault

_LARGEST_ORDER = 100
# Symbols are words and numbers, or else single characters.
_SYMBOLS = (re.compile(r"[^\W\d_]+|\d+"), re.compile(r"[^\W_]"))
_MOST_FAULTS = 2  # one misprint spoils a row and a column


def fits(grid: Grid) -> bool:
    if grid.is_object or not 2 < len(grid.rows) <= _LARGEST_ORDER**2:
        return False
    return any(_faults(squares) <= _MOST_FAULTS for squares in _layouts(_lines(grid)))


def read(grid: Grid) -> Reading:
    lines = _lines(grid)
    squares = min(_layouts(lines), key=_faults, default=None)
    if not squares:
        cause = f"each of the {len(lines)} rows needs as many cells, with two symbols or more in each"
        raise fault(lines[0].number, cause)
    return Reading(f"a Graeco-Latin square, {latin.MEANING}", [partial(latin.design_of, squares)])


def _lines(grid: Grid) -> list[Line]:
    """Brackets or bars may have divided a line into several rows."""
    runs = groupby(grid.rows, lambda row: row.number)
    return [Line(number, " ".join(name for row in rows for name in row.names)) for number, rows in runs]


def _layouts(lines: list[Line]) -> Iterator[list[list[Row]]]:
    n = len(lines)
    for symbol in _SYMBOLS if n <= _LARGEST_ORDER else ():
        rows = [Row(number, symbol.findall(text)) for number, text in lines]
        count = len(rows[0].names) // n
        if 1 < count < n and all(len(row.names) == count * n for row in rows):
            yield [[Row(line, names[i::count]) for line, names in rows] for i in range(count)]
            yield [[Row(line, names[i * n : (i + 1) * n]) for line, names in rows] for i in range(count)]


def _faults(squares: list[list[Row]]) -> int:
    """How many rows and columns are not arrangements of their square's symbols."""
    count = 0
    for square in squares:
        rows = [row.names for row in square]
        lines = [frozenset(line) for line in (*rows, *zip(*rows, strict=True))]
        symbols = max(lines, key=lines.count)
        count += sum(line != symbols or len(line) < len(rows) for line in lines)
    return count
