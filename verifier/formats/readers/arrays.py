"""Orthogonal arrays: n² rows of k symbols, which stand for a TD(k,n)."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations

from verifier.designs.construct import transversal
from verifier.formats.grid import Grid
from verifier.formats.readers.latin import MEANING
from verifier.formats.text import Reading, Row, fault, natural_key, repeats, spread
from verifier.game.board import Board

# OApackage: `columns rows arrays`, each array under its number, and a last line -1.
_PACKAGE_HEADER = re.compile(r"([0-9]{1,9}) +([0-9]{1,9}) +(-1|[0-9]{1,9})")


def is_marked(grid: Grid) -> bool:
    rows = grid.rows
    is_divided = len(rows) > 2 and len(rows[0].names) == 3
    has_header = is_divided and bool(_PACKAGE_HEADER.fullmatch(" ".join(rows[0].names)))
    return has_header and rows[1].names == ["1"] and (rows[-1].names == ["-1"] or not grid.is_guess)


def fits(grid: Grid) -> bool:
    return not grid.has_sets and (_fits_rows(grid.rows) or _fits_as_words(grid.rows))


def read(grid: Grid) -> Reading:
    if is_marked(replace(grid, is_guess=False)):
        arrays = _packaged(grid.rows)
    else:
        rows = spread(grid.rows)
        size = _size(rows) if len(rows) % _size(rows) == 0 else len(rows)
        arrays = [rows[start : start + size] for start in range(0, len(rows), size)]
    return Reading(f"an orthogonal array, {MEANING}", [partial(_array, rows) for rows in arrays])


def _fits_rows(rows: Sequence[Row]) -> bool:
    """Whether the rows are one array, or several of which the first is sound."""
    if len({len(row.names) for row in rows}) != 1 or not any(repeats(row.names) for row in rows):
        return False
    size = _size(rows)
    is_whole = len(rows) == size and (
        _is_sound(rows) or len({n for row in rows for n in row.names}) ** 2 == size
    )
    return (
        size > 4
        and len(rows[0].names) > 2
        and (is_whole or (len(rows) % size == 0 and _is_sound(rows[:size])))
    )


def _size(rows: Sequence[Row]) -> int:
    return len({name for row in rows for name in row.names[:1]}) ** 2 or 1


def _fits_as_words(rows: Sequence[Row]) -> bool:
    """As in Sloane's library, where nothing separates the symbols."""
    if any(len(row.names) != 1 for row in rows) or not 2 < len(rows[0].names[0]) <= len(rows) ** 0.5 + 1:
        return False
    return _fits_rows(spread(rows))


def _is_sound(rows: Sequence[Row]) -> bool:
    return len({tuple(row.names[:2]) for row in rows}) == len(rows)


def _packaged(rows: Sequence[Row]) -> list[Sequence[Row]]:
    (line, header), body = rows[0], rows[1 : -1 if rows[-1].names == ["-1"] else None]
    width, height, count = map(int, header)
    arrays = [body[start + 1 : start + 1 + height] for start in range(0, len(body), height + 1)]
    is_whole = height and len(body) == len(arrays) * (height + 1) and count in (-1, len(arrays))
    if not is_whole or any(len(row.names) != width for array in arrays for row in array):
        raise fault(line, f"the header promises {count} arrays of {height} rows and {width} columns")
    return arrays


def _array(rows: Sequence[Row]) -> Board:
    symbols = sorted({row.names[0] for row in rows if row.names}, key=natural_key)
    if len(rows) != len(symbols) ** 2:
        raise fault(
            rows[0].number,
            f"an array on {len(symbols)} symbols needs {len(symbols) ** 2} rows, not {len(rows)}",
        )
    seen: dict[object, int] = {}
    for number, names in rows:
        if len(names) != len(rows[0].names) or len(names) < 2:
            raise fault(number, "the rows of an array must have one length, of at least 2")
        if len(names) > len(symbols) + 1:
            raise fault(number, f"an array on {len(symbols)} symbols has at most {len(symbols) + 1} columns")
        for pair in combinations(enumerate(names, 1), 2):
            if pair in seen:
                places = f"columns {pair[0][0]} and {pair[1][0]}"
                raise fault(number, f"not an orthogonal array: {places} repeat a pair from line {seen[pair]}")
            seen[pair] = number
    columns = [sorted(set(column), key=natural_key) for column in zip(*(r.names for r in rows), strict=True)]
    if odd := [at for at, column in enumerate(columns, 1) if len(column) != len(symbols)]:
        raise fault(
            rows[0].number, f"not an orthogonal array: column {odd[0]} has not {len(symbols)} symbols"
        )
    return transversal.as_board([list(map(list.index, columns, row.names)) for row in rows])
