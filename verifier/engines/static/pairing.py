"""A pairing by SAT. The fewer pairs are on offer, the sooner the solver finds one, so the offer widens."""

from collections.abc import Iterator
from itertools import islice

from game_encodings.cover import Part, as_clauses
from game_encodings.incremental import solve_in_slices

from verifier.engines.static.pairs import Incidence
from verifier.game.polling import poll, polled
from verifier.runtime.limits import Limits

_CONFLICTS_OF_A_SLICE = 2000
_BREADTHS = (1, 2, 4)
# A missing pairing is often a pigeonhole problem, which no SAT solver refutes. Larger boards get longer.
_SETS_FOR_A_SLICE = 8


def find(board: Incidence, may_move: bool, limits: Limits) -> Iterator[list[Part] | None]:
    for breadth in _BREADTHS:
        parts = board.best_pairs(breadth) + (board.single_points() if may_move else [])
        clauses = as_clauses(parts, len(board.sets), poll).clauses
        slices = 1 + len(board.sets) // _SETS_FOR_A_SLICE
        for model in islice(solve_in_slices(polled(clauses), _CONFLICTS_OF_A_SLICE), slices):
            limits.tick(f"SAT: choosing among {len(parts):,} pairs")
            if model is not None:
                chosen = set(model)
                yield [part for variable, part in enumerate(parts, 1) if variable in chosen]
                return
            yield None
    yield None
