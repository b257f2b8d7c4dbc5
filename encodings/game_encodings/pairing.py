"""Pairings by incremental SAT: one solver serves every position of a game, through assumptions."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations, count

from game_encodings.formula import Tick, no_tick
from game_encodings.incremental import Incremental

Offer = Callable[[tuple[int, ...]], Iterable[tuple[int, ...]]]

_CONFLICTS = 300  # a missing pairing is often a pigeonhole problem, and not worth proving


def _all_pairs(s: tuple[int, ...]) -> Iterable[tuple[int, ...]]:
    return combinations(s, 2)


class PairingFinder:
    """`offer` gives the pairs that a set may use, each in order. By default it may use any."""

    def __init__(self, tick: Tick = no_tick, offer: Offer = _all_pairs) -> None:
        self._solver, self._tick, self._offer = Incremental(), tick, offer
        self._fresh = count(1)
        self._may_move = next(self._fresh)
        self._selectors: dict[tuple[int, ...], int] = {}
        self._parts: dict[tuple[int, ...], int] = {}
        self._using: defaultdict[int | None, list[int]] = defaultdict(list)

    def find(
        self, sets: Sequence[tuple[int, ...]], may_move: bool, tick: Callable[[], None] | None = None
    ) -> list[tuple[int, ...]] | None:
        """Disjoint pairs, and with `may_move` at most one single point, such that each set contains one.

        None means that the solver found none within its budget. With `tick`, which may raise, it goes on
        until it knows. The points of each set are in order.
        """
        assumptions = [self._may_move if may_move else -self._may_move, *map(self._selector, sets)]
        found = self._solver.solve(assumptions, _CONFLICTS)
        while found is None and tick:
            tick()
            found = self._solver.solve(assumptions, 100 * _CONFLICTS)
        if not found:
            return None
        model = self._solver.model()
        used: dict[tuple[int, ...], None] = {}
        for s in sets:
            inside = [part for part in self._parts_of(s) if model[self._parts[part] - 1] > 0]
            if not any(part in used for part in inside):
                used[inside[0]] = None
        return list(used)

    def _selector(self, s: tuple[int, ...]) -> int:
        if s not in self._selectors:
            self._tick()
            self._selectors[s] = next(self._fresh)
            self._solver.add([-self._selectors[s], *map(self._part, self._parts_of(s))])
        return self._selectors[s]

    def _part(self, part: tuple[int, ...]) -> int:
        if part not in self._parts:
            chosen = self._parts[part] = next(self._fresh)
            # None stands for the move itself, which only one single point can use.
            for resource in (*part, None)[:2]:
                for rival in self._using[resource]:
                    self._solver.add([-chosen, -rival])
                self._using[resource].append(chosen)
            if len(part) == 1:
                self._solver.add([-chosen, self._may_move])
        return self._parts[part]

    def _parts_of(self, s: tuple[int, ...]) -> list[tuple[int, ...]]:
        return [*combinations(s, 1), *self._offer(s)]
