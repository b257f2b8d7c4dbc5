"""Field books, as statisticians keep them: a row for each plot, under a heading that names the columns.

With the columns `block` and `trt`, a row puts one point in one block. With `row`, `col` and `trt`, it fills
one cell of a Latin square. Other columns, such as `plots` or `yield`, are not read.
"""

import re
from functools import partial

from verifier.formats.grid import Grid
from verifier.formats.readers import latin
from verifier.formats.text import Reading, Row, board_of, fault
from verifier.game.board import Board

_COLUMNS = {
    "block": r"(?:block|blk|(?:hyper)?edge)s?(?:[_ .]?id)?",
    "point": r"(?:(?:trt|treatment|point|node|variety|entry)s?|vertex|vertices)(?:[_ .]?id|\d)?",
    "replicate": r"rep(?:l|licate|lication)?s?",
    "row": r"rows?",
    "column": r"col(?:umn)?s?",
}


def _columns(heads: list[str]) -> dict[str, list[int]]:
    return {
        role: [at for at, head in enumerate(heads) if re.fullmatch(pattern, head, re.IGNORECASE)]
        for role, pattern in _COLUMNS.items()
    }


def _table(grid: Grid) -> tuple[Row, list[Row]]:
    """The heading, below any titles, and the rows."""
    if grid.heads:
        return Row(1, list(grid.heads)), grid.rows
    start = next(
        (at for at, row in enumerate(grid.rows[:5]) if _columns(row.names)["point"] and row.names[1:]), 0
    )
    return grid.rows[start], grid.rows[start + 1 :]


def is_marked(grid: Grid) -> bool:
    """A table with one row for each block may have such a heading too, but then no block comes twice."""
    (_, heads), rows = _table(grid)
    found = _columns(heads)
    if found["row"] and found["column"] and found["point"]:
        return True
    if len(found["block"]) != 1 or len(found["point"]) != 1:
        return False
    return len({tuple(row.names[at : at + 1]) for row in rows for at in found["block"]}) < len(rows)


def read(grid: Grid) -> Reading:
    (line, heads), rows = _table(grid)
    found = _columns(heads)
    is_square = found["row"] and found["column"] and not found["block"]
    keys = found["row"] + found["column"] if is_square else found["replicate"] + found["block"]
    if not (rows and found["point"] and (is_square or len(found["block"]) == len(found["point"]) == 1)):
        raise fault(line, "a field book needs the columns block and trt, or row, col and trt")
    # R writes no head above its row names.
    shift = int(all(len(row.names) > len(heads) for row in rows))
    plots = [Row(n, ["".join(names[at + shift :][:1]) for at in keys + found["point"]]) for n, names in rows]
    for number, names in plots:
        if "" in names or "NA" in names:
            raise fault(number, "this plot lacks its place or its treatment")
    if is_square:
        return Reading(f"a field book of a Latin square, {latin.MEANING}", [partial(_squares, plots)])
    return Reading("a field book, with a row for each point of each block", [partial(_blocks, plots)])


def _blocks(plots: list[Row]) -> Board:
    """Blocks may be numbered afresh in each replicate."""
    blocks: dict[tuple[str, ...], Row] = {}
    for number, (*place, point) in plots:
        blocks.setdefault(tuple(place), Row(number, [])).names.append(point)
    return board_of(list(blocks.values()))


def _squares(plots: list[Row]) -> Board:
    cells = {(row, column): Row(number, symbols) for number, (row, column, *symbols) in plots}
    rows, columns = (list(dict.fromkeys(place[axis] for place in cells)) for axis in (0, 1))
    if not len(plots) == len(cells) == len(rows) ** 2 == len(columns) ** 2:
        raise fault(plots[0].number, f"{len(plots)} plots do not fill {len(rows)} rows and columns once each")
    return latin.design_of(
        [
            [Row(cells[r, columns[0]].number, [cells[r, c].names[i] for c in columns]) for r in rows]
            for i in range(len(plots[0].names) - 2)
        ]
    )
