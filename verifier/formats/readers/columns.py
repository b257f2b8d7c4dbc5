"""Column tables: k rows of b symbols, in which each column is a block."""

from collections.abc import Callable, Sequence
from functools import partial

from verifier.formats.evidence import is_design, like_the_others, name_of_design
from verifier.formats.grid import Grid
from verifier.formats.text import (
    Reading,
    Row,
    board_of,
    fault,
    repeats,
    shown,
    spread,
    without_index,
)
from verifier.game.board import Board

_MOST_ROWS = 32
_LONGER_THAN_NAMES = 20
_SAMPLE = 4


def fits(grid: Grid) -> bool:
    rows = grid.rows
    if grid.is_listed or not all(row.names and all(row.names) for row in rows[:_MOST_ROWS]):
        return False
    if _is_one_to_a_line(rows):
        return True
    if len(rows) == 1 or are_long_words(rows):
        return len(rows) > 1
    if repeats(rows[0].names):
        return bool(_design_height(rows))
    # The rows could be blocks, as those of a cyclic design's table can, so only a design outweighs that.
    is_table = len(rows) <= _MOST_ROWS and len({len(row.names) for row in rows}) == 1
    columns = zip(*(row.names for row in rows), strict=True) if is_table else ()
    return is_design([Row(rows[0].number, list(column)) for column in columns]) and not is_design(rows)


def are_long_words(rows: Sequence[Row]) -> bool:
    """Whether each line is one word, and most cannot be a block because a character repeats."""
    if any(len(row.names) != 1 for row in rows) or len(rows[0].names[0]) < 4:
        return False
    return 2 * sum(repeats(row.names[0]) for row in rows) >= len(rows)


def read(grid: Grid) -> Reading:
    rows = grid.rows
    if _is_one_to_a_line(rows):
        tables = [_one_line(number, without_index(words)) for number, words in rows]
    else:
        cells = spread(rows)
        height = _design_height(cells) or len(cells)
        tables = [cells[start : start + height] for start in range(0, len(cells), height or 1)]
        if tables and len(tables[-1]) < height:
            raise fault(rows[-1].number, f"the last table ends after {len(tables[-1])} of its {height} rows")
    return Reading("a column table, one block to a column", _alike(tables))


def _is_one_to_a_line(rows: Sequence[Row]) -> bool:
    """Whether lines hold whole tables: several long words, perhaps after an index."""
    for _, names in rows[:_SAMPLE]:
        words = without_index(names)
        if len(words) < 2 or len(set(map(len, words))) > 1 or len(set(words[0])) >= len(words[0]) - 1:
            continue
        if len(rows) == 1 or (len(words[0]) >= _LONGER_THAN_NAMES and words[0].isalnum()):
            return True
        # Names and large numbers repeat their characters too.
        if len(words[0]) > 5 and name_of_design(partial(_table, _one_line(0, words))):
            return True
    return False


def _one_line(number: int, words: list[str]) -> list[Row]:
    return [Row(number, list(word)) for word in words]


def _design_height(rows: Sequence[Row]) -> int | None:
    """Nothing marks the end of a table, so find the number of rows with which tables are designs."""
    for height in range(min(len(rows), _MOST_ROWS), 1, -1):
        starts = range(0, min(len(rows) - height + 1, height * _SAMPLE), height)
        if any(name_of_design(partial(_table, rows[start : start + height])) for start in starts):
            return height
    return None


def _alike(tables: Sequence[Sequence[Row]]) -> list[Callable[[], Board]]:
    sample = [bool(name_of_design(partial(_table, table))) for table in tables[: 2 * _SAMPLE]]
    if len(sample) > 2 and 2 * sum(sample) > len(sample):
        return [partial(like_the_others, _table, list(table)) for table in tables]
    return [partial(_table, table) for table in tables]


def _table(rows: Sequence[Row]) -> Board:
    first = rows[0]
    for number, symbols in rows:
        if len(symbols) != len(first.names):
            raise fault(
                number, f"a row has {len(symbols)} symbols, but the table's first has {len(first.names)}"
            )
        if odd := [symbol for symbol in symbols if not symbol.isalnum() and symbol != "∞"]:
            raise fault(number, f"{shown(odd[0])} is not a letter or a digit")
    columns = [list(column) for column in zip(*(row.names for row in rows), strict=True)]
    for position, column in enumerate(columns, 1):
        if repeats(column):
            raise fault(first.number, f"column {position}, {shown(' '.join(column))}, has a point twice")
    return board_of([Row(first.number, column) for column in columns])
