"""Limits on a long computation, and the way it reports progress."""

import contextlib
import math
import re
import resource
import signal
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from types import FrameType

import psutil

from verifier.game.errors import InputError, LimitReached

DEFAULT_MEMORY = 4 << 30
MOST_MEMORY = 1 << 60
# A smaller bare number may be meant as gigabytes, and a larger one as kilobytes or bytes.
_FEWEST_BARE_MEGABYTES, _MOST_BARE_MEGABYTES = 256, 99_999
_ADDRESS_SPACE = 1 << 42  # well within what a 64-bit process may map
_WATCH_SECONDS = 0.02  # of processor time
_UNWIND_SECONDS = 0.5  # left in peace after a limit was raised, for the handlers on its way out


@dataclass(frozen=True)
class Limits:
    """A deadline on the monotonic clock, a number of bytes, a number of cores, and a progress callback."""

    deadline: float = math.inf
    memory: int = DEFAULT_MEMORY
    jobs: int = 1
    progress: Callable[[str], None] | None = None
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
        """Raise `LimitReached` if time or memory has run out. The memory of process `child` counts too."""
        if self.seconds_left <= 0:
            raise LimitReached("the time limit was reached")
        if _resident_bytes() + (_resident_bytes(child) if child else 0) - self._held_before > self.memory:
            raise LimitReached("the memory limit was reached")
        if status and self.progress:
            self.progress(status)

    @contextlib.contextmanager
    def enforced(self) -> Iterator[None]:
        """Tick on a timer, so that the limits hold in code that never asks, igraph's included.

        `LimitReached` may then be raised anywhere in the block, as Ctrl-C may. Python gives signals to the
        main thread only, so in another thread, or beside a profiler that uses this timer, only calls of
        `tick` count.
        """
        self.tick()
        is_free = signal.getsignal(signal.SIGPROF) in (signal.SIG_DFL, _on_timer)
        if not is_free or threading.current_thread() is not threading.main_thread():
            yield
            return
        depth = len(_enforced)
        try:
            _enforced.append(self)
            if not depth:
                # The handler stays, since a last signal may still be on its way, and by default it kills.
                signal.signal(signal.SIGPROF, _on_timer)
                signal.siginterrupt(signal.SIGPROF, False)
                signal.setitimer(signal.ITIMER_PROF, _WATCH_SECONDS, _WATCH_SECONDS)
            yield
        finally:
            del _enforced[depth:]
            if not depth:
                signal.setitimer(signal.ITIMER_PROF, 0)


_enforced: list[Limits] = []


def _on_timer(_: int, frame: FrameType | None) -> None:
    try:
        for limits in _enforced:
            limits.tick()
    except LimitReached:
        # A library whose import is cut short stays broken, and a limit raised while one of these
        # blocks is entered or left would leave it in force.
        files = [f.f_code.co_filename for f, _ in traceback.walk_stack(frame)]
        if files[0] not in (__file__, contextlib.__file__) and not any("importlib._" in f for f in files):
            signal.setitimer(signal.ITIMER_PROF, _UNWIND_SECONDS, _WATCH_SECONDS)
            raise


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


def address_space_left() -> int:
    """What `ulimit -v` leaves, which counts the pages that are set aside and never used."""
    most = resource.getrlimit(resource.RLIMIT_AS)[0]
    return (
        _ADDRESS_SPACE
        if most == resource.RLIM_INFINITY
        else max(0, most - psutil.Process().memory_info().vms)
    )


def _resident_bytes(process: int | None = None) -> int:
    try:
        return psutil.Process(process).memory_info().rss
    except psutil.NoSuchProcess:
        return 0
