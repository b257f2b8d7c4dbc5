"""Where a SAT pairing first ends a line of play on a large board, and where the kernel does.

Maker takes one of his 12 heaviest points at random, and Breaker her heaviest. One solver serves the line.
"""

import random
import time

from common import heading, row, shuffled

import verifier
from verifier.engines.static.pairing import Finder
from verifier.engines.static.pairs import Incidence
from verifier.game.bits import points_of
from verifier.game.schedule import ALTERNATING
from verifier.proof.bounds import weigh
from verifier.proof.residual import Residual
from verifier.runtime.limits import Limits

BOARDS = ["mnk:15,15,8", "mnk:16,16,8", "mnk:12,12,7", "mnk:10,10,6", "polyomino:snaky,8,8"]
KERNEL_SECONDS, MOST_ROUNDS = 1, 12


def heaviest_first(hold: Residual) -> list[int]:
    weights = weigh(hold.theirs).of
    return sorted(weights, key=weights.__getitem__, reverse=True)


def compare(name: str) -> None:
    sets = verifier.load_board([line.split() for line in shuffled(name, 1).splitlines()]).masks()
    hold, rng = Residual("win", None, ALTERNATING, sets, ()).dual(), random.Random(0)
    finder, kernel_round = Finder(Incidence(sets), Limits()), None
    for rounds in range(1, MOST_ROUNDS + 1):
        hold = hold.after(rng.choice(heaviest_first(hold)[:12]))
        hold = hold.after(heaviest_first(hold)[0]).tidied()
        start = time.process_time()
        pairs = next(finder.nearby(Incidence(hold.theirs), may_move=False))
        sat_seconds = time.process_time() - start
        blocks = list(map(points_of, hold.theirs))
        result = verifier.solve(blocks, "maker-breaker", engine="search", timeout=KERNEL_SECONDS)
        kernel_round = kernel_round or (rounds if result.checked else None)
        if pairs:
            return row(f"`{name}`", kernel_round, rounds, f"{sat_seconds:.3f}", f"{result.solve_seconds:.3f}")
    return row(f"`{name}`", kernel_round, "None", "", "")


if __name__ == "__main__":
    heading("Board", "Kernel's round", "SAT's round", "SAT s", "Kernel s there")
    for board in BOARDS:
        compare(board)
