"""A strategy as a CP-SAT model, grown from counterexamples.

Positions are integers. The model has a Boolean for each one that it knows: "the strategy gets here".
A position that is not expanded yet is assumed to be fine. Where a solution gets to such a position it
has no answer for that line of play; the position is expanded, and the model is solved again.
"""

import math
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import NamedTuple

from ortools.sat.python import cp_model

from game_encodings.cover import CoverChoice, Part


class Options(NamedTuple):
    """What the strategy must do in a position: reach `every` one of `successors`, or else any one.

    So a won position is `every` of none, and a lost one is any of none. Likely moves come first.
    """

    every: bool
    successors: Sequence[int]
    size: int = 1


class InvalidModel(Exception):
    """CP-SAT refused a model or its parameters, which is a fault of the caller's."""


class Undecided(Exception):
    """CP-SAT stopped without a full answer. The message says why."""


def require_valid(solver: cp_model.CpSolver, status: object) -> None:
    if status == cp_model.MODEL_INVALID:
        raise InvalidModel(f"CP-SAT refused the model as invalid: {solver.solution_info()}")


def require_decided(solver: cp_model.CpSolver, status: object) -> None:
    """No caller gives CP-SAT a time limit: the clock is watched from outside, and raises its own error."""
    if status in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
        return
    if math.isfinite(solver.parameters.max_deterministic_time):
        raise Undecided("CP-SAT used up its fixed effort")
    raise Undecided("CP-SAT stopped by itself before it had finished, and not at a limit of ours")


def solve_watched(solver: cp_model.CpSolver, model: cp_model.CpModel, tick: Callable[[], object]) -> object:
    """The solver's status. It runs in a thread, so that signals and `tick`, which may raise, can stop it."""
    with ThreadPoolExecutor(1) as thread:
        solving = thread.submit(solver.solve, model)
        try:
            while wait([solving], 0.02).not_done:
                tick()
        finally:
            while not solving.done():
                solver.stop_search()
                wait([solving], 0.01)
    require_valid(solver, solving.result())
    return solving.result()


def _solver(effort: float) -> cp_model.CpSolver:
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1  # so that the same input gives the same answer
    solver.parameters.max_deterministic_time = max(0, effort)
    solver.parameters.catch_sigint_signal = False
    return solver


class Cover(NamedTuple):
    """With no `lack` of points, the parts and the pairs hold every set."""

    parts: list[Part]
    own_pairs: list[Part]
    lack: int


def best_cover(
    sets: Sequence[Sequence[int]],
    needs: Sequence[int],
    offer: Sequence[Part],
    effort: float,
    tick: Callable[[], object],
) -> Cover | None:
    """The choice from `offer` that leaves the sets the fewest points short, as far as `effort` goes."""
    model = cp_model.CpModel()
    lacks = [model.new_int_var(0, need, "") for need in needs]
    choice = CoverChoice(model, sets, offer, [need - lack for need, lack in zip(needs, lacks, strict=True)])
    model.minimize(sum(lacks))
    solver = _solver(effort)
    solver.parameters.cp_model_presolve = False
    solver.parameters.cp_model_probing_level = 0
    solver.parameters.symmetry_level = 0
    solver.parameters.linearization_level = 2
    solver.parameters.add_lp_constraints_lazily = False
    solver.parameters.cut_level = 0
    solver.parameters.search_branching = solver.parameters.LP_SEARCH
    if solve_watched(solver, model, tick) not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        return None
    return Cover(choice.parts(solver), choice.own_pairs(solver), round(solver.objective_value))


class StrategyModel:
    """`options` describes an acyclic game. `tick` is called now and then, and may raise.

    `effort` limits all the solves together, in CP-SAT's deterministic seconds.
    """

    def __init__(
        self,
        root: int,
        options: Callable[[int], Options],
        tick: Callable[[], object],
        effort: float = math.inf,
    ) -> None:
        self._root, self._options, self._tick, self._effort = root, options, tick, effort
        self._model = cp_model.CpModel()
        self._reached: dict[int, cp_model.IntVar] = {}
        self._expanded: dict[int, Options] = {}
        self._model.add_bool_or([self._variable(root)])

    def solve(self, smallest: bool = False) -> set[int] | None:
        """The positions of a strategy, of the least total size if asked; or None if there is none."""
        counterexamples = [self._root]
        while True:
            self._grow(counterexamples, follow=not smallest)
            solver = self._solve_once(smallest)
            if solver is None:
                return None
            strategy = self._follow(solver)
            counterexamples = sorted(strategy.difference(self._expanded))
            if not counterexamples:
                return strategy

    def _variable(self, position: int) -> cp_model.IntVar:
        if position not in self._reached:
            self._reached[position] = self._model.new_bool_var("")
        return self._reached[position]

    def _grow(self, positions: list[int], follow: bool) -> None:
        """Expand these positions and, to save rounds, the likeliest play for two more turns."""
        for _ in range(3 if follow else 1):
            later: list[int] = []
            for position in positions:
                if position in self._expanded:
                    continue
                every, successors, _ = self._expanded[position] = self._options(position)
                here, there = self._variable(position), [self._variable(s) for s in successors]
                for clause in [[v] for v in there] if every else [there]:
                    self._model.add_bool_or([~here, *clause])
                later += successors if every else successors[:1]
            positions = later

    def _solve_once(self, smallest: bool) -> cp_model.CpSolver | None:
        solver = _solver(self._effort)
        self._tick()
        if smallest:
            # An unexpanded position has size at least 1, so an optimum that needs none is a true optimum.
            sizes = [self._expanded[p].size if p in self._expanded else 1 for p in self._reached]
            self._model.minimize(cp_model.LinearExpr.weighted_sum(list(self._reached.values()), sizes))
            solver.parameters.optimize_with_core = True
        else:
            # Marking all that can be marked leaves the choice among good moves to their order.
            self._model.clear_objective()  # type: ignore[no-untyped-call]
            solver.parameters.initial_polarity = solver.parameters.POLARITY_TRUE
            solver.parameters.cp_model_presolve = False
            solver.parameters.cp_model_probing_level = 0
            solver.parameters.linearization_level = 0
            solver.parameters.symmetry_level = 0
        status = solve_watched(solver, self._model, self._tick)
        self._effort -= solver.deterministic_time
        require_decided(solver, status)
        return solver if status == cp_model.OPTIMAL else None

    def _follow(self, solver: cp_model.CpSolver) -> set[int]:
        strategy, pending = set(), [self._root]
        while pending:
            position = pending.pop()
            if position not in strategy and position in self._expanded:
                every, successors, _ = self._expanded[position]
                marked = (s for s in successors if solver.boolean_value(self._reached[s]))
                pending += successors if every else [next(marked)]
            strategy.add(position)
        return strategy
