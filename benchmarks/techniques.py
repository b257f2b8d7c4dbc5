"""usage: techniques.py [SEED]

What each technique of the search engine is worth: the time and the proof without it, over those with it.
"""

import sys
import time
from collections.abc import Callable
from statistics import geometric_mean
from typing import Any, NamedTuple
from unittest.mock import patch

from common import heading, row, shuffled

import verifier
from verifier.engines import search

CASES = [
    *((name, "tic-tac-toe") for name in ("td:4,5", "td:4,7#2", "mnk:5,5,4", "td:4,17")),
    *((name, "maker-breaker") for name in ("cube:4,3", "mnk:7,4,4", "mnk:7,7,5", "td:6,8", "hex:6")),
]
TIMEOUT = 3


class Cost(NamedTuple):
    seconds: float
    proof_bytes: int | None  # none if the time ran out


def cost(blocks: list[list[str]], game: str, switches: dict[str, bool]) -> Cost:
    """Only the engine's processor time counts, but the proof is checked all the same."""
    decide: Callable[..., Any] = search.decide
    seconds = 0.0

    def timed(*arguments: Any) -> Any:
        nonlocal seconds
        start = time.process_time()
        try:
            return decide(*arguments, **switches)
        finally:
            seconds += time.process_time() - start

    with patch.object(search, "decide", timed):
        proof = verifier.solve(blocks, game, engine="search", timeout=TIMEOUT).certificate
    return Cost(seconds, proof.size) if proof else Cost(TIMEOUT, None)


def main(seed: int) -> None:
    boards = [([line.split() for line in shuffled(name, seed).splitlines()], game) for name, game in CASES]
    heading("Switch", "Time", "Most", "On", "Proof", "Timeouts")
    for technique in search.TECHNIQUES:
        # Each pair runs back to back, because the speed of a machine drifts.
        pairs = [(cost(*board, {technique: False}), cost(*board, {})) for board in boards]
        times = [off.seconds / on.seconds for off, on in pairs]
        sizes = [off.proof_bytes / on.proof_bytes for off, on in pairs if off.proof_bytes and on.proof_bytes]
        row(
            f"`{technique}`",
            f"{geometric_mean(times):.2f}",
            f"{max(times):,.1f}",
            f"`{CASES[times.index(max(times))][0]}`",
            f"{geometric_mean(sizes):.2f}",
            len(times) - len(sizes),
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1)
