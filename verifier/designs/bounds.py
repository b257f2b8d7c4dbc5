"""The two counting bounds on Maker-Breaker. A repeated block counts once, as it does in play."""

from dataclasses import dataclass
from fractions import Fraction

from verifier.designs.structure import is_linear, pair_counts
from verifier.game.board import Board


@dataclass(frozen=True)
class Bound:
    """A score, the threshold that it is compared with, and whether the comparison decides the game."""

    score: Fraction
    threshold: Fraction
    decides: bool


def erdos_selfridge(board: Board) -> Bound:
    """Breaker wins, and Ophelia draws, if the score is below 1 after Maker's best first move.

    >>> erdos_selfridge(Board.from_blocks(["123", "345"]))
    Bound(score=Fraction(1, 2), threshold=Fraction(1, 1), decides=True)
    """
    blocks = _distinct(board).blocks
    largest = max(map(len, blocks), default=0)
    gains = [0] * len(board.points)
    for block in blocks:
        for point in block:
            gains[point] += 1 << largest - len(block)
    score = _score(board) + Fraction(max(gains, default=0), 1 << largest)
    return Bound(score, Fraction(1), score < 1)


def beck(board: Board) -> Bound:
    """Maker wins if the score exceeds v·Δ/8, where no two points share more than Δ blocks."""
    distinct = _distinct(board)
    shared = 1 if is_linear(distinct) else max(pair_counts(distinct.blocks).values())
    score, threshold = _score(board), Fraction(len(board.points) * shared, 8)
    return Bound(score, threshold, score > threshold)


def _distinct(board: Board) -> Board:
    return Board(board.points, tuple({tuple(sorted(block)) for block in board.blocks}))


def _score(board: Board) -> Fraction:
    return sum((Fraction(1, 1 << len(block)) for block in _distinct(board).blocks), Fraction(0))
