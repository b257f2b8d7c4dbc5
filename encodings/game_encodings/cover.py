"""A defence that needs no search: disjoint parts, such that each of the attacker's sets is held by one."""

from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from game_encodings.formula import Formula, Tick, no_tick

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel, CpSolver, IntVar, LinearExprT


class Part(NamedTuple):
    """On these points the defender stops the sets with these numbers. A single point is her one free move."""

    points: tuple[int, ...]
    holds: tuple[int, ...]


def as_clauses(parts: Sequence[Part], set_count: int, tick: Tick = no_tick) -> Formula:
    """The variable i + 1 says that part i is chosen."""
    f = Formula(tick)
    holders: list[list[int]] = [[] for _ in range(set_count)]
    users: defaultdict[int | None, list[int]] = defaultdict(list)
    for part in parts:
        chosen = f.variable()
        for number in part.holds:
            holders[number].append(chosen)
        for resource in _resources(part):
            users[resource].append(chosen)
    for clause in holders:
        f.add(*clause)
    for rivals in users.values():
        f.at_most_one(rivals)
    return f


def _resources(part: Part) -> tuple[int | None, ...]:
    """None stands for the move itself."""
    return part.points if part.points[1:] else (*part.points, None)


class CoverChoice:
    """Adds to a CP-SAT model: each set is held by a chosen part, or has `needs` points to itself.

    A need of 2 makes a defence. Giving points to sets, in place of listing each set's pairs, leaves a
    matching, which the LP solves.
    """

    def __init__(
        self,
        model: "CpModel",
        sets: Sequence[Sequence[int]],
        parts: Sequence[Part],
        needs: Sequence["LinearExprT"],
    ) -> None:
        from ortools.sat.python.cp_model import LinearExpr

        self._chosen = {part: model.new_bool_var("") for part in parts}
        self._own = [{point: model.new_bool_var("") for point in s} for s in sets]
        holders: list[list[IntVar]] = [[] for _ in sets]
        users: defaultdict[int | None, list[IntVar]] = defaultdict(list)
        for part, chosen in self._chosen.items():
            for number in part.holds:
                holders[number].append(chosen)
            for resource in _resources(part):
                users[resource].append(chosen)
        for own, held, need in zip(self._own, holders, needs, strict=True):
            model.add(2 * LinearExpr.sum(held) + LinearExpr.sum(list(own.values())) >= need)
            for point, chosen in own.items():
                users[point].append(chosen)
        for rivals in users.values():
            model.add_at_most_one(rivals)

    def parts(self, solver: "CpSolver") -> list[Part]:
        return [part for part, chosen in self._chosen.items() if solver.boolean_value(chosen)]

    def own_pairs(self, solver: "CpSolver") -> list[Part]:
        """For the sets that no chosen part holds."""
        held = {number for part in self.parts(solver) for number in part.holds}
        given = ([p for p in own if solver.boolean_value(own[p])] for own in self._own)
        return [Part((own[0], own[1]), (n,)) for n, own in enumerate(given) if own[1:] and n not in held]
