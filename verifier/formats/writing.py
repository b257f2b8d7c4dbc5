"""Writing a board in the format that was asked for."""

from collections.abc import Callable
from contextlib import suppress

from verifier.formats.decoding import Text
from verifier.formats.readers import blocks, gap, hgr, hif, json_boards, pg
from verifier.formats.reading import read_text
from verifier.game.board import Board
from verifier.game.errors import InputError


def block_list(board: Board) -> str:
    """Plain lines, which any tool can read, unless they would lose a point or have a second reading."""
    if "" in board.points:
        raise InputError("a block list cannot hold the point name '', an empty cell: convert to json instead")
    plain = blocks.write(board, declare=False)
    with suppress(InputError):
        first, *others = read_text(Text("", plain, ""), None)
        again = first.board()
        if (
            not others
            and set(again.points) == set(board.points)
            and again.named_blocks() == board.named_blocks()
        ):
            return plain
    return blocks.write(board, declare=True)


WRITERS: dict[str, Callable[[Board], str]] = {
    "blocks": block_list,
    "gap": gap.write,
    "hgr": hgr.write,
    "hif": hif.write,
    "json": json_boards.write,
    "pg": pg.write,
}


def write(board: Board, format: str) -> str:
    if format not in WRITERS:
        raise InputError(f"cannot convert to {format!r}: use one of {', '.join(WRITERS)}")
    return WRITERS[format](board)
