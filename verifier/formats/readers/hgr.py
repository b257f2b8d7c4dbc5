"""hMETIS hypergraphs: a header `edges vertices [flag]`, then one edge to a line, counted from 1."""

import json
import re
from contextlib import suppress

from verifier.formats.text import (
    Reading,
    Row,
    Source,
    board_of,
    counted_points,
    fault,
    is_number,
    line_at,
    repeats,
    shown,
)
from verifier.game.board import Board
from verifier.game.errors import InputError

# The format has no names, so ours go in a comment.
_NAMES = re.compile(r"^% names: (\[.*\])\s*$", re.MULTILINE)
_FLAGGED = re.compile(r"\s*+(?:%.*\n)*+\d+ +\d+ +0*(?:0|1|10|11) *\n")


def is_marked(source: Source) -> bool:
    """By our names; or by a true header, unlike a block, with vertex weights or under a `%` comment."""
    is_announced = source.text.startswith("%") or re.match(r"\d+ +\d+ +0*1[01] *\n", source.text)
    is_sure = is_announced and _is_sound(source) and not _has_one_width(source)
    return source.text.startswith("% names: [") or bool(is_sure)


def fits(source: Source) -> bool:
    """A header without a flag is just the counts above a block list."""
    return bool(_FLAGGED.match(source.text)) and _is_sound(source)


def _is_sound(source: Source) -> bool:
    with suppress(InputError):
        return bool(read(source))
    return False


def _has_one_width(source: Source) -> bool:
    return len({len(row.names) for row in source.rows}) == 1 and not repeats(source.rows[0].names)


def read(source: Source) -> Reading:
    rows = source.rows
    if not rows:
        raise InputError("the header 'edges vertices' is missing")
    for number, names in rows:
        if odd := [name for name in names if not is_number(name)]:
            raise fault(number, f"an hMETIS file holds only whole numbers, not {shown(odd[0])}")
    line, header = rows[0]
    flag = int(header[2]) if len(header) == 3 else 0
    if len(header) not in (2, 3) or flag not in (0, 1, 10, 11):
        raise fault(line, "the header must be 'edges vertices', and perhaps the flag 1, 10 or 11")
    edges, points = int(header[0]), counted_points(line, header[1], 1)
    weights = len(points.names) if flag >= 10 else 0
    if len(rows) - 1 != edges + weights:
        promised = f"{edges} edges" + f" and {weights} vertex weights" * (flag >= 10)
        raise fault(line, f"the header promises {promised}, but {len(rows) - 1} lines follow")
    for number, names in rows[1 + edges :]:
        if len(names) != 1:
            raise fault(number, "a vertex weight must be one number")
    blocks = [
        Row(number, [str(int(name)) for name in names[flag % 10 :]]) for number, names in rows[1 : 1 + edges]
    ]
    board = _named(board_of(blocks, points), source.text)
    return Reading("an hMETIS hypergraph" + ", without its weights" * bool(flag), [lambda: board])


def write(board: Board) -> str:
    lines = [f"{len(board.blocks)} {len(board.points)}"]
    if board.points != tuple(str(point + 1) for point in range(len(board.points))):
        lines.insert(0, f"% names: {json.dumps(board.points)}")
    lines += [" ".join(str(point + 1) for point in block) for block in board.blocks]
    return "".join(line + "\n" for line in lines)


def _named(board: Board, text: str) -> Board:
    comment = _NAMES.search(text)
    if not comment:
        return board
    try:
        names = tuple(str(name).encode().decode() for name in json.loads(comment[1]))
        if len(names) == len(board.points):
            return Board(names, board.blocks)
    except (ValueError, RecursionError):
        pass
    raise fault(line_at(comment), f"this comment must list {len(board.points)} different names")
