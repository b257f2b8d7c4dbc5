"""Boards from Python objects: lists of blocks, arrays, sparse matrices, data frames and graphs."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence, Set, ValuesView
from typing import Any

from verifier.formats.graphs import from_networkx
from verifier.formats.grid import Grid, Quoted, without_padding
from verifier.formats.reading import read_grid
from verifier.formats.text import Row
from verifier.game.board import Board, is_missing, names_in
from verifier.game.errors import InputError, ReadingWarning
from verifier.game.polling import polled

_MOST_ENTRIES = 20_000_000


def board_of_object(source: Any, format: str | None) -> Board:
    """The libraries are known by their types' modules, so that none of them need be installed."""
    library = {kind.__module__.partition(".")[0] for kind in type(source).__mro__}
    if "networkx" in library and hasattr(source, "adjacency"):
        return from_networkx(source, format)
    if "scipy" in library and hasattr(source, "toarray"):
        if source.shape[0] * source.shape[-1] > _MOST_ENTRIES:
            raise InputError(f"a matrix may have {_MOST_ENTRIES:,} entries: give its blocks as lists")
        grid = _listed_grid(source.toarray().tolist(), are_floats_whole=True)
        if format is None and set(grid.names) - {"0", "1", "False", "True"}:
            raise InputError("a sparse matrix must hold only 0 and 1")
    elif "pandas" in library and hasattr(source, "columns"):
        if format is None:
            _refuse_nested_blocks(source.to_numpy().tolist())
        grid = _frame_grid(source)
    elif library & {"numpy", "pandas"} and hasattr(source, "tolist") and source.ndim:
        if source.ndim > 2 and format is None:
            raise ReadingWarning(
                "an array with three dimensions may be several squares or matrices: put those one below "
                "another, or give format='blocks' to take each innermost row as a point"
            )
        grid = _listed_grid(source.tolist(), are_floats_whole=True)
    elif isinstance(source, Sequence | Set | Iterator | ValuesView) and not isinstance(source, bytes):
        blocks = list(source)
        if not blocks and format is None:
            return Board((), ())
        if format is None:
            _refuse_nested_blocks(blocks)
        grid = _listed_grid(blocks, are_floats_whole=False)
    else:
        raise InputError(
            f"an object of the type {type(source).__name__} is not a board: give a list of blocks, an array, "
            "a sparse matrix, a data frame or a networkx graph"
        )
    try:
        first, *others = read_grid(grid, format)
        if others:
            raise InputError(f"this holds {len(others) + 1} boards, where one is needed")
        return first.board()
    except InputError as error:
        message = re.sub(r"--format ([\w+-]+)", r"format='\1'", str(error))
        raise type(error)(re.sub(r"\bline(?= \d)", "row", message)) from None


def _refuse_nested_blocks(rows: list[Any]) -> None:
    """As `items()`, `enumerate` and `edges(data=True)` give them, or as text with separators."""

    def holds_more(cell: object) -> bool:
        return isinstance(cell, Collection) and not isinstance(cell, str | bytes)

    def ends_in_more(row: object) -> bool:
        return isinstance(row, list | tuple) and bool(row) and holds_more(row[-1]) and not holds_more(row[0])

    if rows and all(map(ends_in_more, rows)):
        raise ReadingWarning(
            f"each row ends in a {type(rows[0][-1]).__name__}, which may be its block or its attributes: "
            "give only the blocks, or format='blocks' to take it as a point"
        )
    if divided := next((row for row in rows if isinstance(row, str) and re.search(r"[\s,;]", row)), None):
        raise ReadingWarning(
            f"each character of the block {divided!r} would be a point: split it into a list"
        )


def _listed_grid(blocks: list[Any], are_floats_whole: bool) -> Grid:
    """A missing value is an empty cell. It turns a frame's whole numbers into floats, which is undone."""
    for block in polled(blocks):
        if not isinstance(block, Iterable) or isinstance(block, Mapping | bytes):
            raise InputError(f"a block must be a list of points, not of the type {type(block).__name__}")
    blocks = [block if isinstance(block, Collection) else list(block) for block in blocks]
    known: dict[object, str] = {}
    if are_floats_whole or any(
        type(p) not in (str, int) and is_missing(p) for block in blocks for p in block
    ):
        rows = [[_cell(point, known) for point in block] for block in polled(blocks)]
    else:
        rows = [[name or Quoted() for name in names_in(block, known)] for block in polled(blocks)]
    numbered = [without_padding(Row(number, names)) for number, names in enumerate(rows, 1)]
    return Grid(numbered, is_listed=True, is_object=True, has_sets=any(isinstance(b, Set) for b in blocks))


def _cell(value: object, known: dict[object, str]) -> str:
    if is_missing(value):
        return ""
    return names_in([int(value) if isinstance(value, float) and value.is_integer() else value], known)[0]


def _frame_grid(frame: Any) -> Grid:
    """Its column names and its index are margins for certain. Columns that it only numbers have no names."""
    known: dict[object, str] = {}
    heads, labels = (
        () if type(axis).__name__ == "RangeIndex" else tuple(map(str, axis)) for axis in frame.axes[::-1]
    )
    values = enumerate(frame.astype(object).to_numpy().tolist(), 1)
    rows = [Row(number, [_cell(value, known) for value in row]) for number, row in polled(values)]
    if (
        any(isinstance(value, list | tuple | Set) for value in frame.head(1).to_numpy().flat)
        and frame.shape[1] == 1
    ):
        raise InputError("each cell of this frame holds a whole block: give that column, not the frame")
    return Grid(
        list(map(without_padding, rows)),
        is_table=True,
        is_sheet=True,
        is_listed=True,
        is_object=True,
        heads=heads,
        labels=labels,
    )
