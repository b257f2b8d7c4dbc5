"""A cover by tiles and pairs, by CP-SAT.

One model with every tile is too hard for it. So each round keeps most of the tiles chosen so far, finds new
ones in what they leave, and has CP-SAT choose among those so that the sets lack as few points as possible.
"""

import random
from collections.abc import Iterator, Sequence

from game_encodings.cover import Part

from verifier.engines.static.pairs import Incidence
from verifier.engines.static.tiles import find_tiles
from verifier.game.bits import mask_of, points_of, union
from verifier.runtime.limits import Limits

_TRIES_OF_A_ROUND = 30
_EFFORT_OF_A_ROUND = 0.5  # in CP-SAT's deterministic seconds
_PARTS_SET_FREE = 2
_TRIES_FOR_A_FIRST_TILE = 100
_POINTS_FOR_A_VAIN_ROUND = 8  # it gives up after so many rounds in a row that gain nothing
_VAIN_ROUNDS_NEARBY = 1


class Finder:
    def __init__(self, start: Incidence, limits: Limits) -> None:
        self._limits = limits
        self._tiles: list[list[int]] = []  # of the best cover of the last position, each as its sets

    def thoroughly(self, board: Incidence, may_move: bool) -> Iterator[list[Part] | None]:
        rng = random.Random(0)
        if find_tiles(board, _TRIES_FOR_A_FIRST_TILE, rng, self._limits):  # pairs alone are for SAT
            yield from self._improve(board, may_move, [], len(board.through) // _POINTS_FOR_A_VAIN_ROUND, rng)

    def nearby(self, board: Incidence, may_move: bool) -> Iterator[list[Part] | None]:
        """CP-SAT cannot go on from an earlier solve, but most of the last position's tiles still serve."""
        parts = []
        for tile in self._tiles:
            left = {number: cut for cut in tile for number, s in enumerate(board.sets) if not cut & ~s}
            if 0 < len(points := points_of(union(left.values()))) < 2 * len(left):
                parts.append(Part(tuple(points), tuple(sorted(left))))
        return self._improve(board, may_move, parts, _VAIN_ROUNDS_NEARBY, random.Random(0))

    def _improve(
        self, board: Incidence, may_move: bool, chosen: list[Part], patience: int, rng: random.Random
    ) -> Iterator[list[Part] | None]:
        from game_encodings.cpsat import best_cover

        from verifier.runtime.cpsat_errors import cpsat_errors

        limits, least_lack, vain_rounds = self._limits, 2 * len(board.sets) + 1, 0
        while vain_rounds <= patience:
            rng.shuffle(chosen)
            freed, kept = chosen[:_PARTS_SET_FREE], chosen[_PARTS_SET_FREE:]
            rest = _left_by(kept, board)
            tiles = find_tiles(rest, _TRIES_OF_A_ROUND, rng, limits)
            has_move = may_move and all(part.points[1:] for part in kept)
            offer = [*freed, *tiles, *rest.shared_pairs(), *(rest.single_points() if has_move else [])]
            held = {number for part in kept for number in part.holds}
            needs = [0 if number in held else 2 for number in range(len(board.sets))]
            with cpsat_errors():
                found = best_cover(rest.members, needs, offer, _EFFORT_OF_A_ROUND, limits.tick)
            vain_rounds += 1
            if found and found.lack <= least_lack:
                vain_rounds *= found.lack == least_lack
                chosen, least_lack = kept + found.parts, found.lack
                self._tiles = [board.cut_to(part) for part in chosen if part.points[2:]]
                if not found.lack:
                    yield [*chosen, *found.own_pairs]
                    return
                if found.lack > len(board.through):  # tiles could never save so many
                    return
            limits.tick(f"CP-SAT: the best cover so far lacks {least_lack:,} points")
            yield None


def _left_by(parts: Sequence[Part], board: Incidence) -> Incidence:
    """The sets keep their numbers, and those that are held become empty."""
    used = union(mask_of(part.points) for part in parts)
    held = {number for part in parts for number in part.holds}
    return Incidence(tuple(0 if number in held else s & ~used for number, s in enumerate(board.sets)))
