"""One board from another: the steps of `--derive`."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from itertools import count, islice

from verifier.designs.construct import graphs
from verifier.designs.construct.transversal import with_blocks, with_new_points
from verifier.designs.names import STEPS
from verifier.designs.structure import Partition, find_resolution, td_groups
from verifier.designs.transversals import search_transversals
from verifier.game.bits import minimal_sets
from verifier.game.board import Board
from verifier.game.errors import InputError, LimitReached
from verifier.runtime.limits import Limits

_MOST_TRANSVERSALS = 200_000


def derive(board: Board, step: str, limits: Limits) -> Board:
    """
    >>> derive(Board.from_blocks(["ax", "ay", "bx", "by"]), "close", Limits()).named_blocks()[-2:]
    [['a', 'b', 'u1'], ['x', 'y', 'u1']]
    """
    match step.partition("="):
        case "add-groups", "", "":
            derived = with_blocks(board, _groups(board))
        case "close", "", "":
            filled = with_blocks(board, _groups(board))
            derived = with_new_points(
                filled, [range(len(board.blocks), len(filled.blocks))], _new_names(board, 1)
            )
        case "extend", "", "":
            classes = _resolution(board, limits.tick)
            derived = with_new_points(board, classes, _new_names(board, len(classes)))
        case "remove-group", "", "":
            derived = _without(board, _groups(board)[-1], board.blocks)
        case "remove-class", "", "":
            removed = set(_parallel_class(board, limits.tick))
            derived = _without(board, (), (block for i, block in enumerate(board.blocks) if i not in removed))
        case "remove-point", "=", name:
            if name not in board.points:
                raise InputError(f"the board has no point {name!r}")
            point = board.points.index(name)
            derived = _without(board, [point], (block for block in board.blocks if point not in block))
        case "dual", "", "":
            derived = _dual(board)
        case "neighbourhoods", "", "":
            derived = graphs.neighbourhoods(board, are_closed=True)
        case "open-neighbourhoods", "", "":
            derived = graphs.neighbourhoods(board, are_closed=False)
        case "copies", "=", graph:
            derived = graphs.copies(board, graph)
        case "transversals", "", "":
            derived = _transversals(board)
        case _:
            raise InputError(f"unknown step {step!r}: use one of {STEPS}")
    return replace(
        derived,
        name=f"{board.name or 'the board'} after {step}",
        note=board.note,
        game=derived.game or board.game,
        covers="one design" if board.covers == "one design" else "this board",
    )


def _groups(board: Board) -> Partition:
    if groups := td_groups(board):
        return groups
    raise InputError(f"{board.name or 'the board'} is not a transversal design, so it has no groups")


def _resolution(board: Board, tick: Callable[[], None]) -> Partition:
    classes, decided = find_resolution(board, tick)
    if classes:
        return classes
    if decided:
        raise InputError(f"{board.name or 'the board'} is not resolvable")
    raise LimitReached("the search for a resolution gave up; if you know one, list the blocks class by class")


def _parallel_class(board: Board, tick: Callable[[], None]) -> Iterable[int]:
    """The last class of a resolution, so that the rest stays resolvable; or else any class."""
    from verifier.designs._native import MAX_ITEMS, exact_covers

    if classes := find_resolution(board, tick)[0]:
        return classes[-1]
    if len(board.points) > MAX_ITEMS:
        raise InputError(f"the search for a parallel class takes at most {MAX_ITEMS:,} points")
    for found in exact_covers(len(board.points), board.blocks, 1, 2**63, tick)[0]:
        return found
    raise InputError(f"{board.name or 'the board'} has no parallel class")


def _new_names(board: Board, number: int) -> list[str]:
    return list(islice((name for i in count(1) if (name := f"u{i}") not in board.points), number))


def _without(board: Board, points: Collection[int], blocks: Iterable[tuple[int, ...]]) -> Board:
    kept = [name for point, name in enumerate(board.points) if point not in points]
    return Board.from_blocks([[board.points[p] for p in block if p not in points] for block in blocks], kept)


def _transversals(board: Board) -> Board:
    if not board.blocks:
        raise InputError("the board has no block, so the empty set meets them all")
    found = list(
        islice(filter(None, search_transversals(minimal_sets(board.masks()))), _MOST_TRANSVERSALS + 1)
    )
    if len(found) > _MOST_TRANSVERSALS:
        raise InputError(f"there are over {_MOST_TRANSVERSALS:,} minimal transversals, too many for a board")
    return Board.from_masks(board.points, sorted(found))


def _dual(board: Board) -> Board:
    through: list[list[int]] = [[] for _ in board.points]
    for position, block in enumerate(board.blocks):
        for point in block:
            through[point].append(position)
    if [] in through:
        raise InputError(f"the point {board.points[through.index([])]!r} is in no block, so there is no dual")
    return Board(tuple(str(i + 1) for i in range(len(board.blocks))), tuple(map(tuple, through)))
