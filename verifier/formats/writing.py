"""Writing a board in the format that was asked for."""

from collections.abc import Callable

from verifier.formats import blocks, gap, hgr, hif, json_boards, pg
from verifier.formats.decoding import decoded
from verifier.formats.reading import read_text
from verifier.game.board import Board
from verifier.game.errors import InputError
from verifier.game.position import Game, Question


def block_list(board: Board) -> str:
    """Plain lines, which any tool can read, unless they would lose a point or be read another way."""
    if "" in board.points:
        raise InputError("a block list cannot hold the point name '', an empty cell: convert to json instead")
    plain = blocks.write(board, declare=False)
    try:
        (entry,) = read_text(decoded("", plain.encode()), None)
        again = entry.board()
        if set(again.points) == set(board.points) and again.named_blocks() == board.named_blocks():
            return plain
    except ValueError:
        pass
    return blocks.write(board, declare=True)


_WRITERS: dict[str, Callable[[Board], str]] = {
    "blocks": block_list,
    "json": json_boards.write,
    "gap": gap.write,
    "hif": hif.write,
    "hgr": hgr.write,
    "pg": lambda board: pg.write(Question(Game.on(board))),
}


def write(board: Board, format: str) -> str:
    if format not in _WRITERS:
        raise InputError(f"cannot convert to {format!r}: use one of {', '.join(_WRITERS)}")
    return _WRITERS[format](board)
