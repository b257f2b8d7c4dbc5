"""How a long loop in any layer keeps the limits: it calls `poll`, or runs over `polled`."""

from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from time import monotonic
from typing import TypeVar

Item = TypeVar("Item")
_SECONDS_BETWEEN_TESTS = 0.01  # reading a process's memory costs far more than reading the clock


class Watch:
    """`test` raises `LimitReached` at a limit. It takes the bytes in use, or 0 to measure them itself."""

    def __init__(self, test: Callable[[int], None], deadline: float) -> None:
        self.test, self.deadline, self.due = test, deadline, monotonic() + _SECONDS_BETWEEN_TESTS


WATCH: ContextVar[Watch | None] = ContextVar("watch", default=None)  # each thread has its own


def poll() -> None:
    """Raise `LimitReached` if the limits in force on this thread have run out."""
    if (watch := WATCH.get()) and (now := monotonic()) >= watch.due:
        watch.test(0)
        watch.due = now + _SECONDS_BETWEEN_TESTS


def polled(items: Iterable[Item]) -> Iterator[Item]:
    for item in items:
        poll()
        yield item
