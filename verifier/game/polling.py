"""How a long loop in any layer keeps the limits: it calls `poll`, or runs over `polled`."""

from collections.abc import Iterable, Iterator
from contextvars import ContextVar
from time import monotonic
from typing import Protocol, TypeVar

Item = TypeVar("Item")


class Watch(Protocol):
    """Reading the memory in use costs far more than reading the clock, so `test` waits until it is `due`."""

    due: float

    def test(self) -> None: ...


WATCH: ContextVar[Watch | None] = ContextVar("watch", default=None)  # each thread has its own


def poll() -> None:
    """Raise `LimitReached` if the limits in force on this thread have run out."""
    if (watch := WATCH.get()) and monotonic() >= watch.due:
        watch.test()


def polled(items: Iterable[Item]) -> Iterator[Item]:
    watch = WATCH.get()
    for item in items:
        if watch and monotonic() >= watch.due:  # as `poll`, which would cost a call for each item
            watch.test()
        yield item
