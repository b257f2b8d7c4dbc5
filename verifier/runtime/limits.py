"""Limits on a long computation, and the way it reports progress."""

import math
import os
import re
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import psutil

from verifier.game.errors import InputError, LimitReached
from verifier.game.polling import WATCH
from verifier.runtime.address_space import guard_imports

DEFAULT_MEMORY = 4 << 30
MOST_MEMORY = 1 << 60
# A smaller bare number may be meant as gigabytes, and a larger one as kilobytes or bytes.
_FEWEST_BARE_MEGABYTES, _MOST_BARE_MEGABYTES = 256, 99_999
_SECONDS_BETWEEN_TESTS = 0.01
_UNWIND_SECONDS = 0.5  # polls rest after a limit was raised, so that its handlers can report what is known


@dataclass(frozen=True)
class Limits:
    """A deadline on the monotonic clock, a number of bytes, a number of cores, and a progress callback."""

    deadline: float = math.inf
    memory: int = DEFAULT_MEMORY
    jobs: int = 1
    progress: Callable[[str], None] | None = None
    engines: int = 1  # that hold their tables at the same time, each in an equal share of the memory
    # What the process held before this computation does not count against it.
    _held_before: int = field(default_factory=lambda: _resident_bytes(), repr=False)

    @staticmethod
    def of(
        timeout: float | None = None,
        memory: int | str | None = None,
        jobs: int = 1,
        progress: Callable[[str], None] | None = None,
    ) -> "Limits":
        """Limits that start now, from the values that a user gives."""
        if timeout is not None and not timeout > 0:
            raise InputError(f"the timeout must be a positive number of seconds, not {timeout}")
        if jobs < 1:
            raise InputError(f"the number of jobs must be at least 1, not {jobs}")
        deadline = math.inf if timeout is None else time.monotonic() + timeout
        return Limits(deadline, DEFAULT_MEMORY if memory is None else parse_memory(memory), jobs, progress)

    @property
    def seconds_left(self) -> float:
        return self.deadline - time.monotonic()

    @property
    def timeout_left(self) -> float:
        """The `timeout` to hand on to a public function, which takes only a positive one."""
        return max(self.seconds_left, 1e-9)

    def tick(self, status: str | None = None, child: int | None = None) -> None:
        """Raise `LimitReached` if these limits, or those in force, have run out.

        The memory of process `child` and its descendants counts too.
        """
        watch_in_force().test(self, child)
        if status and self.progress:
            self.progress(status)

    @contextmanager
    def enforced(self) -> Iterator[None]:
        """In the block, and on this thread, `poll` keeps these limits as well as those already in force."""
        self.tick()
        watch, before = watch_in_force(), WATCH.get()
        if not before:
            guard_imports()
        watch.in_force.append(self)
        WATCH.set(watch)
        try:
            yield
        finally:
            watch.in_force.pop()
            WATCH.set(before)
            if not before:
                watch.cleanup.close()


class _Watch:
    """The limits in force on a thread, and the `helper` process that lasts as long as they do."""

    def __init__(self) -> None:
        self.in_force: list[Limits] = []
        self.due, self.cleanup = 0.0, ExitStack()
        self.helper: Any = None

    @property
    def seconds_left(self) -> float:
        return min((limits.seconds_left for limits in self.in_force), default=math.inf)

    def test(self, also: Limits | None = None, child: int | None = None) -> None:
        others = {
            *(with_descendants(child) if child else ()),
            *([self.helper.process] if self.helper else ()),
        }
        held = _resident_bytes() + sum(map(_resident_bytes, others))
        now = time.monotonic()
        for limits in filter(None, [also, *self.in_force]):
            if now >= limits.deadline or held - limits._held_before > limits.memory:
                self.due = now + _UNWIND_SECONDS
                raise LimitReached(f"the {'time' if now >= limits.deadline else 'memory'} limit was reached")
        self.due = now + _SECONDS_BETWEEN_TESTS


def watch_in_force() -> _Watch:
    return watch if isinstance(watch := WATCH.get(), _Watch) else _Watch()


def parse_memory(size: int | str) -> int:
    """Bytes, from a size such as `2G` or `512MB`. A number needs a unit, unless it can only be megabytes.

    >>> parse_memory("1.5G"), parse_memory(512)
    (1610612736, 536870912)
    """
    match = re.fullmatch(r"(\d+(?:\.\d+)?) *(?:([KMGT])(?:I?B)?)?", str(size).strip().upper())
    if not match or not float(match[1]):
        raise InputError(f"{size!r} is not an amount of memory: write, for example, 512M or 4G")
    if not match[2] and not _FEWEST_BARE_MEGABYTES <= float(match[1]) <= _MOST_BARE_MEGABYTES:
        raise InputError(
            f"the memory limit {size} needs a unit, K, M, G or T: write, for example, 512M or 4G"
        )
    return int(min(float(match[1]) * 1024 ** ("KMGT".index(match[2] or "M") + 1), MOST_MEMORY))


def with_descendants(pid: int) -> list[psutil.Process]:
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        return [process, *process.children(recursive=True)]
    return []


_process = cache(psutil.Process)


def _resident_bytes(process: psutil.Process | None = None) -> int:
    with suppress(psutil.Error):
        return (process or _process(os.getpid())).memory_info().rss
    return 0
