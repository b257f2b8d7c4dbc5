"""A pairing by SAT. The fewer pairs are on offer, the sooner the solver finds one, so the offer widens."""

from collections.abc import Iterator
from functools import cache, cached_property
from itertools import combinations, islice

from game_encodings.cover import Part, as_clauses
from game_encodings.incremental import solve_in_slices
from game_encodings.pairing import PairingFinder

from verifier.engines.static.pairs import Incidence
from verifier.game.polling import poll, polled
from verifier.runtime.limits import Limits

_CONFLICTS_OF_A_SLICE = 2000
_BREADTHS = (1, 2, 4)
# A missing pairing is often a pigeonhole problem, which no SAT solver refutes. Larger boards get longer.
_SETS_FOR_A_SLICE = 8
_BREADTH_NEARBY = 1
_SMALL_SET = 4  # it offers all its pairs


class Finder:
    def __init__(self, start: Incidence, limits: Limits) -> None:
        self._start, self._limits = start, limits

    def thoroughly(self, board: Incidence, may_move: bool) -> Iterator[list[Part] | None]:
        for breadth in _BREADTHS:
            parts = board.best_pairs(breadth) + (board.single_points() if may_move else [])
            clauses = as_clauses(parts, len(board.sets), poll).clauses
            slices = 1 + len(board.sets) // _SETS_FOR_A_SLICE
            for model in islice(solve_in_slices(polled(clauses), _CONFLICTS_OF_A_SLICE), slices):
                self._limits.tick(f"SAT: choosing among {len(parts):,} pairs")
                if model is not None:
                    chosen = set(model)
                    yield [part for variable, part in enumerate(parts, 1) if variable in chosen]
                    return
                yield None
        yield None

    def nearby(self, board: Incidence, may_move: bool) -> Iterator[list[Part] | None]:
        found = self._solver.find(list(map(tuple, board.members)), may_move)
        yield None if found is None else [board.part(*points) for points in found]

    @cached_property
    def _solver(self) -> PairingFinder:
        """One for all positions, so it keeps its learnt clauses and starts from its last pairing."""
        best = {part.points for part in self._start.best_pairs(_BREADTH_NEARBY)}

        @cache
        def offer(points: tuple[int, ...]) -> list[tuple[int, ...]]:
            pairs: list[tuple[int, ...]] = list(combinations(points, 2))
            return pairs if len(points) <= _SMALL_SET else [pair for pair in pairs if pair in best]

        return PairingFinder(poll, offer)
