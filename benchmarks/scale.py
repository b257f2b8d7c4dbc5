"""usage: scale.py growth|long

growth: time and memory as boards grow.  long: the longest proofs, on one thread and on two.
"""

import sys

from common import heading, row, solved

GROWTH = ["sts:15", "sts:63", "sts:127", "sts:255", "td:4,7", "td:4,16", "td:4,32", "td:4,64"]
LONG = [("td:5,7", "maker-breaker"), ("cube:4,3", "tic-tac-toe"), ("mnk:7,7,5", "maker-breaker")]


def measure(board: str, game: str, jobs: int) -> None:
    result = solved(board, "--game", game, "--jobs", str(jobs), "--timeout", "900")
    seconds = (f"{result[key]:.2f}" for key in ("solve_seconds", "check_seconds"))
    size = f"{result['bytes'] / 1000:,.0f}"
    row(
        f"`{board}`",
        game,
        jobs,
        result["outcome"],
        *seconds,
        f"{result['positions']:,}",
        size,
        f"{result['megabytes']:.0f}",
    )


def main(which: str) -> None:
    heading("Board", "Game", "Jobs", "Outcome", "Solve s", "Check s", "Positions", "Proof kB", "Peak MB")
    if which == "growth":
        cases = [(board, game, 1) for game in ("maker-breaker", "tic-tac-toe") for board in GROWTH]
    else:
        cases = [(board, game, jobs) for board, game in LONG for jobs in (1, 2)]
    for case in cases:
        measure(*case)


if __name__ == "__main__":
    if sys.argv[1:] not in (["growth"], ["long"]):
        sys.exit(__doc__)
    main(sys.argv[1])
