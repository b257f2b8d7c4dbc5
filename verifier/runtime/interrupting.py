"""Stopping a user's own Python function at a limit. It does not poll, and may not survive pickling."""

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import copy_context
from threading import Event, Thread, get_ident

from verifier.game.errors import LimitReached
from verifier.game.polling import poll


@contextmanager
def interrupting() -> Iterator[None]:
    """A second thread polls, and raises in this one as Ctrl-C would. A call into C must return first."""
    is_over, target = Event(), ctypes.c_ulong(get_ident())
    reached: list[LimitReached] = []

    def watch() -> None:
        try:
            while not is_over.wait(0.02):
                poll()
        except LimitReached as limit:
            reached.append(limit)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(target, ctypes.py_object(LimitReached))

    (watcher := Thread(target=copy_context().run, args=(watch,), daemon=True)).start()
    try:
        try:
            yield
        finally:
            is_over.set()
            watcher.join()
    finally:
        if reached:  # only a class can be sent to another thread, and this has the message
            raise reached[0] from None
