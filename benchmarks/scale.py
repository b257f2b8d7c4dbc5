"""usage: scale.py growth|lines|shuffles|threads

growth: time and memory as designs grow.  lines: the same for long thin boards.
shuffles: the size of a proof under five labellings.  threads: long runs, on one thread and on two.
"""

import sys
import time
from statistics import median
from typing import Any

from common import heading, row, shuffled, solved

from verifier.engines import proving, search
from verifier.game.query import Query
from verifier.posing.questions import pose
from verifier.runtime.limits import Limits

GROWTH = ["sts:15", "sts:63", "sts:255", "td:4,7", "td:4,16", "td:4,32", "td:4,64"]
SHUFFLED = [
    ("cube:4,3", "tic-tac-toe"),
    *((name, "maker-breaker") for name in ("td:5,7", "mnk:7,7,5", "polyomino:snaky,7,7", "cube:4,3")),
]
LONG = [("mnk:8,4,4", "tic-tac-toe"), ("mnk:8,7,5", "maker-breaker"), ("td:6,9", "maker-breaker")]


def costs(result: dict[str, Any]) -> list[str]:
    """The time is the user time of the whole command, with the check."""
    sizes = f"{result['bytes'] / 1000:,.0f}", f"{result['megabytes']:.0f}"
    return [result["outcome"], f"{result['user']:.2f}", *sizes]


def growth() -> None:
    heading("Board", "Game", "Outcome", "Time s", "Proof kB", "Peak MB")
    for game in ("maker-breaker", "tic-tac-toe"):
        for board in GROWTH:
            row(f"`{board}`", game, *costs(solved(board, "--game", game, "--timeout", "300")))


def lines() -> None:
    heading("Board", "Outcome", "Time s", "Proof kB", "Peak MB")
    for length in (100, 1000, 4000):
        row(f"`mnk:{length},1,3`", *costs(solved(f"mnk:{length},1,3", "--engine", "search")))
    for name, last in ("Open", ""), ("Closed", "a{0} end\n"):
        for rungs in (300, 1000, 2000):
            blocks = (
                "a0 b0\n" + "".join(f"a{i} a{i + 1} b{i + 1}\n" for i in range(rungs)) + last.format(rungs)
            )
            words = "-", "--format", "blocks", "--game", "maker-breaker", "--engine", "search"
            row(f"{name} ladder of {rungs:,}", *costs(solved(*words, stdin=blocks)))


def shuffles() -> None:
    heading("Board", "Game", "Least MB", "Most MB", "Ratio")
    for board, game in SHUFFLED:
        words = "-", "--format", "blocks", "--game", game
        sizes = [solved(*words, stdin=shuffled(board, seed))["bytes"] / 1e6 for seed in range(1, 6)]
        row(f"`{board}`", game, f"{min(sizes):.3f}", f"{max(sizes):.3f}", f"{max(sizes) / min(sizes):.2f}")


def proving_seconds(board: str, game: str, jobs: int) -> float:
    """Only the search and the writing are timed, so no outcome is reported."""
    start = time.perf_counter()
    proving.prove(pose(board, Query(game)), search.decide, Limits(jobs=jobs))
    return time.perf_counter() - start


def threads() -> None:
    """Threads take other paths on each run, so these are medians of three."""
    heading("Board", "Game", "One thread s", "Two threads s", "Ratio", "Range")
    for board, game in LONG:
        runs = [[proving_seconds(board, game, jobs) for jobs in (1, 2)] for _ in range(3)]
        one, two = map(median, zip(*runs, strict=True))
        least, _, most = sorted(a / b for a, b in runs)
        row(f"`{board}`", game, f"{one:.1f}", f"{two:.1f}", f"{one / two:.2f}", f"{least:.2f}–{most:.2f}")


if __name__ == "__main__":
    tables = {table.__name__: table for table in (growth, lines, shuffles, threads)}
    if len(sys.argv) != 2 or sys.argv[1] not in tables:
        sys.exit(__doc__)
    tables[sys.argv[1]]()
