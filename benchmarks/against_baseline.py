"""usage: against_baseline.py [SEED]

The search engine, with its proof written, beside plain_search.cpp, on one thread each, in processor time.
It runs with the best vector instructions that the processor has, and then with AVX2 alone.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import geometric_mean, median
from unittest.mock import patch

from common import heading, row, shuffled, solved, timed

from verifier.engines import proving, search
from verifier.game.query import Query
from verifier.posing.questions import pose
from verifier.runtime.limits import Limits

BASELINE = Path(__file__).with_name("plain_search.cpp")
CASES = [
    *((name, "tic-tac-toe") for name in ("td:4,5", "td:4,8", "td:4,9")),
    *((f"td:4,7#{number}", "tic-tac-toe") for number in range(1, 8)),
    *((f"bibd:25,4,1#{number}", "tic-tac-toe") for number in (17, 18)),  # the rigid ones
    *((name, "maker-breaker") for name in ("td:6,8", "cube:4,3")),
]


def baseline_seconds(program: Path, game: str, board: str, outcome: str) -> float:
    """Its better mode. The one that suits the outcome goes first; the other is stopped once it has lost."""
    best = 1800.0
    for flags in (["--deepen"], []) if outcome == "first" else ([], ["--deepen"]):
        run = timed(program, game, *flags, stdin=board, timeout=1.5 * best + 0.2)
        if run.code == 0:
            assert run.output.strip() == outcome, f"the baseline says {run.output}"
            best = min(best, run.user_seconds)
    return best


def proving_seconds(board: str, game: str, instructions: str) -> float:
    """The median of three runs."""
    question = pose([line.split() for line in board.splitlines()], Query(game))
    times = []
    with patch.dict(os.environ, TICTACPROOF_PORTABLE=instructions):
        for _ in range(3):
            start = time.process_time()
            proving.prove(question, search.decide, Limits())
            times.append(time.process_time() - start)
    return median(times)


def main(seed: int) -> None:
    ratios: dict[str, list[float]] = {"": [], "avx2": []}
    heading("Board", "Game", "Outcome", "Baseline s", "Solve s", "Ratio", "AVX2 s", "Ratio", "Proof kB")
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "plain_search")
        subprocess.run(["g++", "-O3", "-march=native", "-o", program, BASELINE], check=True)
        for name, game in CASES:
            board = shuffled(name, seed)
            checked = solved("-", "--format", "blocks", "--game", game, "--engine", "search", stdin=board)
            theirs = baseline_seconds(program, game, board, checked["outcome"])
            cells = [f"`{name}`", game, checked["outcome"], f"{theirs:.2f}"]
            for instructions, found in ratios.items():
                ours = proving_seconds(board, game, instructions)
                found.append(theirs / ours)
                cells += [f"{ours:.3f}", f"{found[-1]:.1f}"]
            row(*cells, f"{checked['bytes'] / 1000:,.0f}")
    print()
    for instructions, found in ratios.items():
        print(f"{instructions or 'best'}: geometric mean {geometric_mean(found):.1f}, least {min(found):.1f}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1)
