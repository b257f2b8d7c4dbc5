"""The boards that `each` makes of a board: one from every class, with some points kept in place.

Two changed boards are in one class if an isomorphism between them fixes each kept point. A fact that names
only those points is then the same on both, so one of them is enough.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from verifier.designs.isomorphism import canonical_form
from verifier.designs.structure import td_groups
from verifier.game.board import Board
from verifier.game.errors import InputError
from verifier.runtime.limits import Limits

_CHANGES = ("remove-blocks", "add-groups", "remove-points", "shrink-points")


def parse_change(change: str) -> tuple[str, int]:
    if not (match := re.fullmatch(rf"({'|'.join(_CHANGES)})=([0-9]{{1,4}})", change)):
        raise InputError(f"unknown change {change!r}: use {', '.join(f'{kind}=N' for kind in _CHANGES)}")
    return match[1], int(match[2])


def changed_boards(
    board: Board, change: str, kept: Collection[str], by_labels: bool, limits: Limits
) -> list[Board]:
    """No point of `kept` is removed. With `by_labels`, only equal boards are in one class.

    >>> path = Board.from_blocks(["ab", "bc", "cd"])
    >>> [len(changed_boards(path, "remove-blocks=1", kept, False, Limits())) for kept in ([], ["a"])]
    [2, 3]
    """

    def class_of(changed: Board) -> object:
        if by_labels:
            return changed.points, tuple(sorted(changed.masks()))
        marks = [[1 << changed.points.index(point)] for point in kept]
        return canonical_form(len(changed.points), [changed.masks(), *marks])

    kind, times = parse_change(change)
    groups = td_groups(board) if kind == "add-groups" else ()
    if groups is None:
        raise InputError(f"{board.name} has no groups")
    boards = [board]
    for _ in range(times):
        classes: dict[object, Board] = {}
        for changed in (each for before in boards for each in _once(before, kind, groups, kept)):
            limits.tick()
            classes.setdefault(class_of(changed), changed)
        boards = list(classes.values())
    return [replace(b, name=f"{board.name} after {change}, class {i}") for i, b in enumerate(boards, 1)]


def _once(board: Board, kind: str, groups: Iterable[Iterable[int]], kept: Collection[str]) -> Iterator[Board]:
    """`remove-points` takes a point's blocks away too; `shrink-points` leaves those blocks smaller."""
    blocks = board.blocks
    if kind == "remove-blocks":
        yield from (replace(board, blocks=blocks[:i] + blocks[i + 1 :]) for i in range(len(blocks)))
    elif kind == "add-groups":
        yield from (replace(board, blocks=(*blocks, g)) for g in map(tuple, groups) if g not in blocks)
    else:
        for gone in (i for i, name in enumerate(board.points) if name not in kept):
            left = (block for block in blocks if kind == "shrink-points" or gone not in block)
            yield replace(
                board,
                points=board.points[:gone] + board.points[gone + 1 :],
                blocks=tuple(tuple(p - (p > gone) for p in block if p != gone) for block in left),
            )
