"""Incidence matrices either way round, and adjacency matrices: of 0 and 1, or of ticks and blanks."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from verifier.designs.structure import bibd_parameters
from verifier.formats.grid import Grid
from verifier.formats.text import Reading, Row, fault, is_number, plain_spelling, repeats, shown
from verifier.game.board import Board
from verifier.game.errors import InputError
from verifier.game.polling import polled

_BLOCK_LABEL = re.compile(r"(?i)(b|block|l|line|e|edge|set)[ _]?\d+")
_BITS = dict.fromkeys(("1", "true", "yes", "x", "*", "✓", "✔", "•", "×"), "1")
_BITS |= dict.fromkeys(("0", "false", "no", ".", "-", "·"), "0")
_SAMPLE = 200


class _Matrix(NamedTuple):
    """`rows` hold only "0" and "1". The names are empty where the file gives none."""

    rows: Sequence[Sequence[str]]
    labels: Sequence[str]
    heads: Sequence[str]
    line: int


def fits(grid: Grid) -> bool:
    """Whether nearly every entry is 0 or 1, so that a misprint is reported as one."""
    rows = grid.rows[:_SAMPLE]
    has_counts = _is_header(rows[0]) and not grid.is_listed
    body = [_entries(row, grid) for row in rows[has_counts:]]
    entries = [entry for row in body for entry in row if entry]
    others = sum(entry not in ("0", "1") for entry in entries)
    is_wide = (
        has_counts or bool(grid.heads or grid.labels) or any(len(row) > 2 or repeats(row) for row in body)
    )
    return "1" in entries and is_wide and not grid.has_sets and others <= len(entries) // 25


def fits_transposed(grid: Grid) -> bool:
    """Whether the labels say that the rows are blocks, or only the transpose is a BIBD."""
    if not fits(grid):
        return False
    with suppress(InputError):
        matrix = _matrices(grid)[0]()
        are_blocks = [bool(names) and all(map(_BLOCK_LABEL.fullmatch, names)) for names in matrix[1:3]]
        # pandas and R number the columns that have no names.
        are_named = not matrix.labels and not all(re.fullmatch(r"[VX]?\d+", head) for head in matrix.heads)
        if not are_blocks[1] and (are_blocks[0] or are_named):
            return True
        if len({row.count("1") for row in matrix.rows}) == 1 and bibd_parameters(_board(_turned(matrix))):
            return not bibd_parameters(_board(matrix))
    return False


def fits_adjacency(grid: Grid) -> bool:
    with suppress(InputError):
        return fits(grid) and _is_a_graph(_matrices(grid)[0]())
    return False


def read(grid: Grid) -> Reading:
    designs = [partial(lambda each: _board(each()), matrix) for matrix in _matrices(grid)]
    return Reading("an incidence matrix whose rows are points", designs)


def read_transposed(grid: Grid) -> Reading:
    designs = [partial(lambda each: _board(_turned(each())), matrix) for matrix in _matrices(grid)]
    return Reading("an incidence matrix whose rows are blocks", designs, is_rival=grid.is_guess)


def read_adjacency(grid: Grid) -> Reading:
    designs = [partial(lambda each: _graph(each()), matrix) for matrix in _matrices(grid)]
    return Reading("a graph's adjacency matrix, with each edge as a block", designs, is_rival=grid.is_guess)


def _matrices(grid: Grid) -> list[partial[_Matrix]]:
    """A line `v b` may stand above each matrix, or above them all."""
    rows = grid.rows
    if grid.labels or grid.heads or grid.is_object:
        return [partial(_matrix, grid, rows, None)]
    matrices = []
    starts = [at for at, row in enumerate(rows) if at == 0 or _is_header(row)]
    for start, end in pairwise([*starts, len(rows)]):
        if not _is_header(first := rows[start]):
            matrices += [partial(_matrix, grid, part, None) for part in _paragraphs(rows[start:end], grid)]
            continue
        (v, b), body = map(int, first.names), rows[start + 1 : end]
        if not v or not body or len(body) % v:
            raise fault(
                first.number, f"the header promises matrices of {v} rows, but {len(body)} rows follow"
            )
        matrices += [partial(_matrix, grid, body[at : at + v], b) for at in range(0, len(body), v)]
    return matrices


def _is_header(row: Row) -> bool:
    return len(row.names) == 2 and all(map(is_number, row.names)) and not set(row.names) <= {"0", "1"}


def _entries(row: Row, grid: Grid) -> list[str]:
    is_run_together = len(row.names) == 1 and row.names[0].isdigit() and not grid.is_listed
    return list(row.names[0] if is_run_together else map(_bit, row.names))


def _bit(name: str) -> str:
    return _BITS.get(name) or _BITS.get(plain_spelling(name).lower(), name)


def _paragraphs(rows: Sequence[Row], grid: Grid) -> list[Sequence[Row]]:
    """Without a header, gaps divide matrices only if they leave graphs, or parts with equal column sums."""
    cuts = [0, *(at for at in range(1, len(rows)) if rows[at].number > rows[at - 1].number + 1), len(rows)]
    parts = [rows[start:end] for start, end in pairwise(cuts)]
    if parts[1:] and all(_is_a_graph(_Matrix([_entries(r, grid) for r in p], (), (), 0)) for p in parts[:50]):
        return parts
    columns = (c for part in parts[:50] for c in zip(*(_entries(row, grid) for row in part), strict=False))
    shapes = {(len(column), column.count("1")) for column in columns} if parts[1:] else set()
    return parts if len(shapes) == 1 and min(shapes)[1] > 1 else [rows]


def _matrix(grid: Grid, rows: Sequence[Row], width: int | None) -> _Matrix:
    entries = [_entries(row, grid) for row in polled(rows)]
    heads = grid.heads if len(grid.heads) >= max(map(len, entries)) and grid.is_table else ()
    if (grid.is_table or grid.is_object) and not any("0" in cells for cells in entries):  # a blank is a 0
        width = width or max(len(heads), *map(len, entries))
        entries = [[cell or "0" for cell in cells] + ["0"] * (width - len(cells)) for cells in entries]
        if not grid.labels and (
            empty := [n for n in grid.empty_lines if rows[0].number < n < rows[-1].number]
        ):
            raise fault(empty[0], "this empty row may be a point in no block: remove it, or label the rows")
    width = width or len(heads) or len(entries[0])
    for row, cells in zip(rows, entries, strict=True):
        if len(cells) != width:
            raise fault(row.number, f"this row of the matrix has {len(cells)} entries, not {width}")
        if odd := [cell for cell in cells if cell not in ("0", "1")]:
            raise fault(row.number, f"an incidence matrix holds only 0 and 1, not {shown(odd[0])}")
    if grid.labels and len(grid.labels) != len(rows):
        raise fault(rows[0].number, "some rows of the matrix have a label, and some have none or no entry")
    return _Matrix(entries, grid.labels, grid.heads if len(grid.heads) == width else (), rows[0].number)


def _turned(matrix: _Matrix) -> _Matrix:
    return _Matrix(list(zip(*matrix.rows, strict=True)), matrix.heads, matrix.labels, matrix.line)


def _points(matrix: _Matrix) -> tuple[str, ...]:
    return tuple(map(str, matrix.labels or range(1, len(matrix.rows) + 1)))


def _board(matrix: _Matrix) -> Board:
    columns = polled(zip(*matrix.rows, strict=True))
    blocks = tuple(tuple(i for i, cell in enumerate(column) if cell == "1") for column in columns)
    if () in blocks:
        raise fault(matrix.line, f"block {blocks.index(()) + 1} of the matrix has no 1, so it is empty")
    return Board(_points(matrix), blocks)


def _is_a_graph(matrix: _Matrix) -> bool:
    rows = list(map(tuple, matrix.rows))
    if any(len(row) != len(rows) or row[at] != "0" for at, row in enumerate(rows)):
        return False
    return rows == list(zip(*rows, strict=True))


def _graph(matrix: _Matrix) -> Board:
    if not _is_a_graph(matrix):
        raise fault(matrix.line, "an adjacency matrix is square and symmetric, with only 0 on its diagonal")
    edges = ((i, j) for i, row in enumerate(matrix.rows) for j in range(i, len(row)) if row[j] == "1")
    return Board(_points(matrix._replace(labels=matrix.labels or matrix.heads)), tuple(edges))
