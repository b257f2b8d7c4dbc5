"""Kramer and Mesner's method: a design with given automorphisms is a choice among orbits of blocks."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations, product
from math import comb
from queue import Empty, Queue
from typing import TYPE_CHECKING

from verifier.designs.construct.differences import Blocks
from verifier.designs.construct.fields import field, is_prime_power
from verifier.designs.enumerate.census import workers
from verifier.designs.isomorphism import Permutation
from verifier.designs.structure import pair_counts
from verifier.runtime.limits import Limits

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel, CpSolver, IntVar

MOST_CANDIDATES = 1_000_000
# In CP-SAT's deterministic seconds, so that a name means the same board on a slow machine.
_EFFORT_PER_GROUP, _EFFORT_IN_ALL = 3.0, 15.0
_MOST_ORBITS = 50_000


@dataclass(frozen=True)
class Problem:
    """Cover pairs `index` times with blocks of k out of v points: one from each group, if `transversal`."""

    v: int
    k: int
    index: int = 1
    simple: bool = False
    transversal: bool = False

    @property
    def candidate_count(self) -> int:
        return int((self.v // self.k) ** self.k) if self.transversal else comb(self.v, self.k)

    def candidates(self, size: int) -> Iterable[tuple[int, ...]]:
        if not self.transversal:
            return combinations(range(self.v), size)
        n = self.v // self.k
        groups = [range(start, start + n) for start in range(0, self.v, n)]
        return (block for chosen in combinations(groups, size) for block in product(*chosen))


@dataclass(frozen=True)
class OrbitMatrix:
    """The usable orbits of blocks, and how often each covers the pairs in each orbit of pairs."""

    rows: int
    orbits: list[Blocks]
    columns: list[dict[int, int]]


def orbit_matrix(problem: Problem, generators: Sequence[Permutation], limits: Limits) -> OrbitMatrix:
    row_of = {orbit[0]: row for row, orbit in enumerate(_orbits(problem.candidates(2), generators, limits))}
    orbits, columns = [], []
    for orbit in _orbits(problem.candidates(problem.k), generators, limits):
        counts = pair_counts(orbit)
        if max(counts.values()) <= problem.index:
            orbits.append(orbit)
            columns.append({row_of[pair]: count for pair, count in counts.items() if pair in row_of})
    return OrbitMatrix(len(row_of), orbits, columns)


def find_design(problem: Problem, limits: Limits) -> Blocks | None:
    """Try some likely groups, the largest first. None proves nothing."""
    if problem.candidate_count > MOST_CANDIDATES:
        return None
    effort = _EFFORT_IN_ALL
    for generators in _likely_groups(problem):
        matrix = orbit_matrix(problem, generators, limits)
        if len(matrix.orbits) > _MOST_ORBITS or effort <= 0:
            break
        model, uses, solver = _model(problem, matrix)
        solver.parameters.max_deterministic_time = _EFFORT_PER_GROUP
        for blocks in _solutions(model, uses, solver, matrix, limits):
            return blocks
        effort -= max(solver.response_proto.deterministic_time, 1)
    return None


def all_designs(problem: Problem, generators: Sequence[Permutation], limits: Limits) -> Iterator[Blocks]:
    """Every labelled design that the permutations preserve."""
    matrix = orbit_matrix(problem, generators, limits)
    model, uses, solver = _model(problem, matrix)
    solver.parameters.enumerate_all_solutions = True
    return _solutions(model, uses, solver, matrix, limits)


def _model(problem: Problem, matrix: OrbitMatrix) -> tuple["CpModel", list["IntVar"], "CpSolver"]:
    from ortools.sat.python import cp_model

    model = cp_model.CpModel()
    uses = [
        model.new_int_var(0, 1 if problem.simple else problem.index // max(column.values()), "")
        for column in matrix.columns
    ]
    rows: list[list[cp_model.LinearExprT]] = [[] for _ in range(matrix.rows)]
    for use, column in zip(uses, matrix.columns, strict=True):
        for row, count in column.items():
            rows[row].append(count * use)
    for terms in rows:
        model.add(cp_model.LinearExpr.sum(terms) == problem.index)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.catch_sigint_signal = False
    # A design's equations always have a fractional solution, so the effort goes to search alone.
    solver.parameters.linearization_level = 0
    solver.parameters.cp_model_presolve = False
    solver.parameters.cp_model_probing_level = 0
    solver.parameters.symmetry_level = 0
    return model, uses, solver


def _solutions(
    model: "CpModel", uses: list["IntVar"], solver: "CpSolver", matrix: OrbitMatrix, limits: Limits
) -> Iterator[Blocks]:
    """The solver runs in a thread, so that its solutions stream and Ctrl-C and the limits reach it."""
    from game_encodings.cpsat import require_decided, require_valid
    from ortools.sat.python import cp_model

    from verifier.runtime.cpsat_errors import cpsat_errors

    found: Queue[list[int] | None] = Queue(maxsize=64)

    class Collector(cp_model.CpSolverSolutionCallback):
        def on_solution_callback(self) -> None:
            found.put(list(self.response_proto.solution)[: len(uses)])

    def solve() -> None:
        try:
            status = solver.solve(model, Collector())
            with cpsat_errors():
                require_valid(solver, status)
                if solver.parameters.enumerate_all_solutions:
                    require_decided(solver, status)
        finally:
            found.put(None)

    with workers(limits) as (pool, _):
        solving = pool.submit(solve)
        try:
            while True:
                limits.tick()
                with suppress(Empty):
                    if (counts := found.get(timeout=0.05)) is None:
                        return solving.result()
                    chosen = zip(matrix.orbits, counts, strict=True)
                    yield sorted(block for orbit, count in chosen for block in orbit * count)
        finally:
            while not solving.done():
                solver.stop_search()
                with suppress(Empty):
                    found.get(timeout=0.01)


def _orbits(
    sets: Iterable[tuple[int, ...]], generators: Sequence[Permutation], limits: Limits
) -> Iterator[Blocks]:
    seen: set[tuple[int, ...]] = set()
    for number, first in enumerate(sets):
        if number % 4096 == 0:
            limits.tick("listing orbits of blocks")
        if first in seen:
            continue
        orbit = [first]
        seen.add(first)
        for member in orbit:
            for generator in generators:
                moved = tuple(sorted([generator[point] for point in member]))
                if moved not in seen:
                    seen.add(moved)
                    orbit.append(moved)
        yield orbit


def _likely_groups(problem: Problem) -> Iterator[list[Permutation]]:
    """Cyclic and elementary abelian groups that act freely, but for a few fixed points."""
    parts = problem.k if problem.transversal else 1
    size = problem.v // parts
    for order in range(size, 0, -1):
        fixed = size % order
        if fixed > (3 if problem.transversal else 1):
            continue
        actions = [[[(x + 1) % order for x in range(order)]]]
        if is_prime_power(order) and (gf := field(order)).prime < order:
            steps = [gf.prime**i for i in range(order.bit_length()) if gf.prime**i < order]
            actions.append([[gf.add(x, step) for x in range(order)] for step in steps])
        for action in actions:
            moves = [
                [x - x % order + shift[x % order] if x < size - fixed else x for x in range(size)]
                for shift in action
            ]
            yield [tuple(part * size + x for part in range(parts) for x in move) for move in moves]
