"""Loading boards."""

from collections.abc import Iterator
from typing import Any

from verifier.game.board import Board
from verifier.game.query import StepsLike, steps_in
from verifier.posing.boards import BoardLike, BoardsLike, board_from, boards_from, derived
from verifier.runtime.limits import Limits


def load_board(
    source: BoardLike,
    format: str | None = None,
    *,
    derive: StepsLike = None,
    timeout: float | None = None,
    memory: int | str | None = None,
) -> Board:
    """A board from a name, a file, `-`, a list of blocks, an array, a data frame or a networkx graph.

    `FILE#7` is the seventh design of a catalogue, and `sts:15#7` the seventh class of a family.
    `format` picks the reading, and `derive` changes the board. Its `note` says how it was read or chosen.

    >>> len(load_board("TD(4,5)").blocks), load_board([[1, 2], [2, 3]]).points
    (25, ('1', '2', '3'))
    """
    with (limits := Limits.of(timeout, memory)).enforced():
        return derived(board_from(source, format, limits), derive, limits)


def load_boards(
    source: BoardsLike,
    format: str | None = None,
    *,
    derive: StepsLike = None,
    timeout: float | None = None,
    memory: int | str | None = None,
    jobs: int = 1,
) -> Iterator[Board]:
    """Every design of a catalogue, every class of a family, or those of each entry of a list, in order.

    A search checks its completeness after the last class, so the list is whole only if the iterator ends.

    >>> [board.name for board in load_boards("sts:13")]
    ['STS(13)#1', 'STS(13)#2']
    """
    limits, steps = Limits.of(timeout, memory, jobs), steps_in(derive)
    return (
        derived(board_from(each, None, None), steps, limits) for each in boards_from(source, format, limits)
    )


def to_networkx(board: BoardLike) -> Any:
    """The incidence graph: points by name with `bipartite=0`, and blocks 0, 1, … with `bipartite=1`."""
    from verifier.formats import graphs

    return graphs.to_networkx(load_board(board))
