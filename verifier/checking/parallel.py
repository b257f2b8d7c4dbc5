"""Checking one certificate with several processes, each of which replays a share of the lemmas."""

import os
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, wait
from contextlib import ExitStack
from typing import Any, NamedTuple

from verifier import checker
from verifier.runtime.limits import MOST_MEMORY, Limits
from verifier.runtime.progress import Status
from verifier.runtime.workers import process_pool


class Share(NamedTuple):
    positions: int
    digest: str


class _WorkerRefusal(Exception):
    """Carries a worker's reason past our own replay, which would add its line number to an Invalid."""


def replay_share(source: str | bytes, share: int, jobs: int, memory: int = MOST_MEMORY) -> Share:
    with Limits(memory=memory).enforced(), checker.replaying(source) as replay:
        replay.replay_share(share, jobs)
    return Share(replay.positions, replay.digest.hexdigest())


def check(
    source: checker.Source,
    jobs: int = 1,
    tick: Callable[[Status], None] = lambda _: None,
    memory_each: int = MOST_MEMORY,
) -> checker.Verdict:
    """As `checker.check`, in `jobs` processes, each of which keeps every statement until it is forgotten.

    A dead worker raises ChildProcessError, which means no verdict.
    """
    whole = source if isinstance(source, bytes) else os.path.realpath(source)
    size = len(whole) if isinstance(whole, bytes) else os.path.getsize(source)
    others: list[Future[Share]] = []

    def poll(positions: int) -> None:
        for other in filter(Future.done, others):
            _result_of(other)
        stream: Any = replay.lines
        read = getattr(stream, "fileobj", stream).tell()  # of a gzipped file, the packed bytes
        tick(Status(f"checking: {'about ' * (jobs > 1)}{positions * jobs:,} positions", read, size))

    try:
        with ExitStack() as cleanup:
            if jobs > 1:
                pool = cleanup.enter_context(process_pool(jobs - 1))
                others += [
                    pool.submit(replay_share, whole, share, jobs, memory_each) for share in range(1, jobs)
                ]
            with checker.replaying(source, poll) as replay:
                game, claims = replay.replay_share(0, jobs)
                while wait(others, checker.TICK_SECONDS).not_done:
                    poll(replay.positions)
            shares = list(map(_result_of, others))
    except _WorkerRefusal as refusal:
        raise checker.Invalid(str(refusal)) from None
    if any(share.digest != replay.digest.hexdigest() for share in shares):
        raise checker.Invalid("the file changed while it was being checked")
    positions = replay.positions + sum(share.positions for share in shares)
    return checker.Verdict(game, claims, checker.outcome_of(game, claims), replay.lemma_count, positions)


def _result_of(other: Future[Share]) -> Share:
    try:
        return other.result()
    except checker.Invalid as error:
        raise _WorkerRefusal(error) from None
    except BrokenExecutor:
        raise ChildProcessError("a worker died") from None
