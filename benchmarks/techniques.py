"""usage: techniques.py [SWITCH...]

What each technique of the search engine is worth: the time and the proof without it, over those with it.
"""

import sys
import time
from collections.abc import Callable, Sequence
from statistics import geometric_mean, median
from typing import Any, NamedTuple
from unittest.mock import patch

from common import heading, row, shuffled

import verifier
from verifier.engines import search

TIC_TAC_TOE = ["td:4,7#2", "td:4,32", "cube:4,3", "td:5,7", "mnk:8,4,4", "polyomino:Y5,5,6"]
MAKER_BREAKER = [
    *("td:5,19", "td:6,64", "cube:4,3", "hex:6"),
    *("td:6,8", "td:7,11", "mnk:10,5,5", "mnk:9,9,6", "torus:6,6,5", "polyomino:snaky,8,7"),
    "mnk:6,6,5+mnk:6,6,5",
]
CASES = [
    *((name, "tic-tac-toe") for name in TIC_TAC_TOE),
    *((name, "maker-breaker") for name in MAKER_BREAKER),
]
SEEDS = (1, 2)
SLOWEST = 5  # a run is stopped at this ratio


class Cost(NamedTuple):
    seconds: float
    proof_bytes: int | None  # none if the time ran out


def cost(blocks: list[list[str]], game: str, switches: dict[str, bool], most_seconds: float = 600) -> Cost:
    """Only the engine's processor time counts, but the proof is checked all the same."""
    decide: Callable[..., Any] = search.decide
    seconds = 0.0

    def timed(residual: Any, out: Any, limits: Any) -> Any:
        nonlocal seconds
        start = time.process_time()

        def tick(*_: object) -> None:
            if time.process_time() - start + seconds > most_seconds:
                raise TimeoutError

        try:
            with patch.object(type(limits), "tick", tick):
                return decide(residual, out, limits, **switches)
        finally:
            seconds += time.process_time() - start

    try:
        with patch.object(search, "decide", timed):
            proof = verifier.solve(blocks, game, engine="search", jobs=1).certificate
    except TimeoutError:
        return Cost(most_seconds, None)
    assert proof
    return Cost(seconds, proof.size)


def ratios(
    name: str, game: str, seed: int, techniques: Sequence[str]
) -> dict[str, tuple[float, float | None]]:
    """Runs with all switches on are spread among the others, because the speed of a machine drifts."""
    blocks = [line.split() for line in shuffled(name, seed).splitlines()]
    with_all, found = [cost(blocks, game, {}) for _ in range(2)], {}
    for number, technique in enumerate(techniques):
        if number % 3 == 0:
            with_all.append(cost(blocks, game, {}))
        usual = median(one.seconds for one in with_all[-3:])
        seconds, size = cost(blocks, game, {technique: False}, SLOWEST * usual)
        found[technique] = min(seconds / usual, SLOWEST), size and size / (with_all[0].proof_bytes or size)
    return found


def main(techniques: Sequence[str]) -> None:
    measured = {case: [ratios(*case, seed, techniques) for seed in SEEDS] for case in CASES}
    heading("Switch", "Time", "Most", "On", "Proof", "Stopped")
    for technique in techniques:
        times = {case: geometric_mean(run[technique][0] for run in runs) for case, runs in measured.items()}
        sizes = [run[technique][1] for runs in measured.values() for run in runs]
        worst = max(times, key=times.__getitem__)
        row(
            f"`{technique}`",
            f"{geometric_mean(times.values()):.2f}",
            f"{times[worst]:.1f}",
            f"`{worst[0]}`",
            f"{geometric_mean(filter(None, sizes)):.2f}",
            sizes.count(None),
        )


if __name__ == "__main__":
    main(sys.argv[1:] or search.TECHNIQUES)
