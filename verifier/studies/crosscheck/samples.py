"""Seeded random questions, each close to the edge between two outcomes."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from verifier.game.bits import points_of
from verifier.game.board import Board
from verifier.game.conventions import MAKER_BREAKER, TIC_TAC_TOE
from verifier.game.errors import InputError
from verifier.game.position import Question
from verifier.game.query import Query
from verifier.posing.questions import pose
from verifier.runtime.limits import Limits
from verifier.studies.crosscheck import sharpness
from verifier.studies.crosscheck.edge import Grower

# For each number of points, the changes that are tried on a board. A point more triples the cost of one.
_STEPS = {7: 100, 8: 150, 9: 150, 10: 100, 11: 40, 12: 12}
# The sizes from which a board's sets are drawn. Small sets make forced moves, and large ones long games.
_SMALL = [(3,), (3,), (3, 3, 4), (2, 3, 3, 3, 4)]
_LARGE = [(3, 4, 4), (4,), (4,)]
_ANY = [*_SMALL, *_LARGE, (2, 3, 4, 4, 5)]


class _Aim(NamedTuple):
    first_wins: bool
    measure: sharpness.Measure
    set_sizes: Sequence[tuple[int, ...]]


_AIMS = [
    _Aim(False, sharpness.few_good_moves, _ANY),
    _Aim(False, sharpness.few_good_moves, _LARGE),
    _Aim(False, sharpness.light_good_moves, _ANY),
    _Aim(False, sharpness.distant_good_moves, _SMALL),  # large sets leave no point distant
    _Aim(False, sharpness.misleading_potential, _ANY),
    _Aim(True, sharpness.few_good_moves, _ANY),
    _Aim(True, sharpness.light_good_moves, _ANY),
    _Aim(True, sharpness.misleading_potential, _ANY),
]


class Samples:
    """With `varied`, the depth and the opening moves vary too, where the user left them open."""

    def __init__(self, query: Query, varied: bool) -> None:
        self._varies_depth, self._varies_moves = (
            varied and query.depth is None,
            varied and query.moves is None,
        )
        # Posed now, so that a bad option is refused before any solver has run.
        self.blanks = list(_blanks(query))

    def draw(self, number: int, seed: int, limits: Limits) -> Iterator[Question]:
        """Each question is grown when it is wanted. A larger `number` only adds questions at the end."""
        rng = random.Random(seed)
        for aim in islice(_aims_in_rounds(rng), number):
            blank = self._vary(rng.choice(self.blanks), rng)
            grower = Grower(blank, rng.choice(aim.set_sizes), rng, limits, symmetric=rng.random() < 0.15)
            yield grower.grow(aim.first_wins, aim.measure, _STEPS[len(blank.game.names)])

    def _vary(self, blank: Question, rng: random.Random) -> Question:
        if self._varies_depth:
            blank = replace(blank, depth=rng.choice([None, None, None, 3, 4, 5]))
        for _ in range(rng.choice([0, 0, 1, 2]) if self._varies_moves else 0):
            blank = replace(blank, game=blank.game.after(rng.choice(points_of(blank.game.free))))
        return blank


def _aims_in_rounds(rng: random.Random) -> Iterator[_Aim]:
    while True:
        yield from rng.sample(_AIMS, len(_AIMS))


def _blanks(query: Query) -> Iterator[Question]:
    """The user's question in each game, on each number of points that has room for his moves."""
    for kind in [query.game] if query.game else [TIC_TAC_TOE, MAKER_BREAKER]:
        for size in _STEPS:
            board = Board(tuple(str(point + 1) for point in range(size)), (tuple(range(size)),))
            try:
                yield pose(board, replace(query, game=kind))
            except InputError:
                if size == max(_STEPS):
                    raise
