"""Weights, threats and forks, and the score-optimizing rule of "Tic-Tac-Toe on Designs", Section 1.4."""

from collections.abc import Iterable

from verifier.game.bits import points_of, union


def completing(sets: Iterable[int], own: int, other: int) -> int:
    """The free points that complete one of `sets` for the holder of `own`."""
    return union(s & ~own for s in sets if not s & other and (s & ~own).bit_count() == 1)


def scaled_weights(sets: Iterable[int], x: int, o: int) -> tuple[dict[int, int], int]:
    """The weight of each free point that has one, as a multiple of 1/scale, and that scale."""
    live = [s & ~x for s in sets if not s & o]
    scale = 1 << max(map(int.bit_count, live), default=0)
    weights: dict[int, int] = {}
    for s in live:
        for point in points_of(s):
            weights[point] = weights.get(point, 0) + (scale >> s.bit_count())
    return weights, scale


def optimizing_moves(
    first: tuple[int, ...], second: tuple[int, ...], x: int, o: int, free: int, x_moves: bool
) -> list[int]:
    """Win if you can, else block a win, else take a point of greatest weight in the first player's sets."""
    wins, blocks = completing(first, x, o), completing(second, o, x)
    if not x_moves:
        wins, blocks = blocks, wins
    if wins or blocks:
        return points_of(wins or blocks)
    weights, _ = scaled_weights(first, x, o)
    most = max(weights.values(), default=0)
    return [point for point in points_of(free) if weights.get(point, 0) == most]
