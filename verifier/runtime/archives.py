"""A damaged archive is bad input, whichever library finds the damage."""

from collections.abc import Iterator
from contextlib import contextmanager

from verifier.game.errors import Error, InputError


@contextmanager
def unpacking(what: str) -> Iterator[None]:
    """Put only the reading inside. Each decompressor has its own exceptions, and zipfile passes them on."""
    try:
        yield
    except (Error, MemoryError):
        raise
    except Exception as error:
        raise InputError(f"{what} cannot be unpacked: {str(error) or 'it is cut off'}") from None
