"""What each use of a SAT or CP-SAT solver contributes: its share of the time, and what is lost without it."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from statistics import geometric_mean
from typing import Any, NamedTuple
from unittest.mock import patch

from common import heading, row, shuffled
from game_encodings import cpsat as cpsat_model
from game_encodings.incremental import Incremental
from game_encodings.moves import MoveFormula
from game_encodings.pairing import PairingFinder
from pysat.solvers import Cadical195

import verifier
from verifier.engines.crediting import Engine
from verifier.engines.proving import prove
from verifier.engines.registry import load
from verifier.engines.sat import engine as sat
from verifier.engines.static import engine as static
from verifier.game.query import Query
from verifier.posing.questions import pose
from verifier.runtime.limits import Limits
from verifier.solving.answering import certify

PATIENCE = 20
Case = tuple[str, str]
MB, TTT = "maker-breaker", "tic-tac-toe"
FOR_SAT = [
    ("td:4,4", MB),
    ("td:4,5", MB),
    ("td:4,5", TTT),
    ("affine:5", MB),
    ("mnk:5,5,4", TTT),
    ("mnk:6,6,5", MB),
]
FOR_AUTO = [
    (name, MB) for name in ("mnk:19,19,9", "mnk:25,25,9", "cube:7,3+cube:7,3", "mnk:7,7,5", "mnk:10,5,5")
]


class Use(NamedTuple):
    """`caller` is the method whose calls of `solver` are timed."""

    name: str
    cases: list[Case]
    engine: Engine
    without: Engine
    caller: tuple[Any, str]
    solver: tuple[Any, str]


def portfolio_without(name: str) -> Engine:
    def decide(*arguments: Any) -> Any:
        with patch.dict(static.METHODS):
            del static.METHODS[name]
            return load("auto")(*arguments)

    return decide


SAT, CADICAL, CPSAT = (Incremental, "solve"), (Cadical195, "solve_limited"), (cpsat_model, "solve_watched")
USES = [
    Use(
        "`sat`: choosing moves",
        FOR_SAT,
        sat.decide,
        partial(sat.decide, cores=False),
        (MoveFormula, "allows"),
        SAT,
    ),
    Use(
        "`sat`: pairings",
        FOR_SAT,
        sat.decide,
        partial(sat.decide, pairings=False),
        (PairingFinder, "find"),
        SAT,
    ),
    Use("`auto`: `sat:pairing`", FOR_AUTO, load("auto"), portfolio_without("sat:pairing"), CADICAL, CADICAL),
    Use("`auto`: `cpsat:cover`", FOR_AUTO, load("auto"), portfolio_without("cpsat:cover"), CPSAT, CPSAT),
]


@contextmanager
def solver_time(use: Use) -> Iterator[list[float]]:
    spent, inside = [0.0], [False]

    def clocked(solve: Callable[..., Any], *arguments: Any) -> Any:
        start = time.process_time()
        try:
            return solve(*arguments)
        finally:
            spent[0] += inside[0] * (time.process_time() - start)

    def marked(call: Callable[..., Any], *arguments: Any) -> Any:
        inside[0] = True
        try:
            return call(*arguments)
        finally:
            inside[0] = False

    def wrapped(place: tuple[Any, str], wrapper: Callable[..., Any]) -> Any:
        inner = getattr(*place)
        return patch.object(*place, lambda *arguments, **named: wrapper(partial(inner, **named), *arguments))

    with wrapped(use.solver, clocked), wrapped(use.caller, marked):
        yield spent


def seconds(case: Case, engine: Engine) -> float | None:
    """Processor time to find a proof that the checker then accepts."""
    board = verifier.load_board([line.split() for line in shuffled(case[0], 1).splitlines()])
    question, limits, start = pose(board, Query(case[1])), Limits.of(PATIENCE), time.process_time()
    found = []

    def find() -> verifier.Certificate:
        certificate = prove(question, engine, limits)
        found.append(time.process_time() - start)
        return certificate

    return found[0] if certify(question, find, "", limits).checked else None


def contributions() -> None:
    heading("Use", "Its share of the time", "Time without it, mean", "Slowed most", "Sped up most", "Lost")
    for use in USES:
        with solver_time(use) as spent:
            clocked = sum(seconds(case, use.engine) or PATIENCE for case in use.cases)
        times = {
            "`{}`, {}".format(*case): (seconds(case, use.engine), seconds(case, use.without))
            for case in use.cases
        }
        ratios = {board: off / on for board, (on, off) in times.items() if on and off}
        lost = "; ".join(board for board, (on, off) in times.items() if on and not off)
        ends = (
            "{1}: {0:.2f}".format(*end((ratio, board) for board, ratio in ratios.items()))
            for end in (max, min)
        )
        row(
            use.name,
            f"{spent[0] / clocked:.0%}",
            f"{geometric_mean(ratios.values()):.2f}",
            *ends,
            lost or "None",
        )


if __name__ == "__main__":
    contributions()
