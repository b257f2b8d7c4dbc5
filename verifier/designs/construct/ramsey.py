"""The boards of van der Waerden's and Ramsey's theorems."""

from itertools import combinations

from verifier.game.board import Board
from verifier.game.errors import InputError
from verifier.game.polling import polled


def progressions(size: int, length: int) -> Board:
    """
    >>> progressions(5, 3).named_blocks()
    [['1', '2', '3'], ['2', '3', '4'], ['3', '4', '5'], ['1', '3', '5']]
    """
    steps = range(1, (size - 1) // (length - 1) + 1) if length > 1 else [1]
    blocks = (
        tuple(range(first, first + step * length, step))
        for step in polled(steps)
        for first in range(size - step * (length - 1))
    )
    return Board(tuple(str(number + 1) for number in range(size)), tuple(blocks))


def cliques(order: int, size: int) -> Board:
    """A point is an edge of the complete graph, named by its ends: `12`, or `1.10` in a large graph."""
    if min(order, size) < 2:
        raise InputError("a graph and a clique need at least 2 vertices to have an edge")
    index = {edge: i for i, edge in enumerate(combinations(range(1, order + 1), 2))}
    blocks = (
        tuple(map(index.__getitem__, combinations(c, 2)))
        for c in polled(combinations(range(1, order + 1), min(size, order + 1)))
    )
    return Board(tuple(("." if order > 9 else "").join(map(str, edge)) for edge in index), tuple(blocks))
