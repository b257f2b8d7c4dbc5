"""Living under `ulimit -v`, which also counts the pages that are set aside and never used."""

import errno
import os
import re
import sys

from verifier.game.errors import Error
from verifier.runtime.system import most_address_space

_UNLIMITED = 1 << 42  # well within what a 64-bit process may map
# Without room to load, OR-Tools crashes and numpy's OpenBLAS exits with 1. They take 200 and 82 MB.
_ROOM_FOR_ORTOOLS, _ROOM_FOR_NUMPY = 320 << 20, 200 << 20


def address_space_left() -> int:
    import psutil  # which `--help` need not wait for

    most = most_address_space()
    return _UNLIMITED if most is None else max(0, most - psutil.Process().memory_info().vms)


class _RoomTest:
    """It sees each import, since libraries load numpy too. Those do without it, if they must."""

    @staticmethod
    def find_spec(name: str, *_: object) -> None:
        if name == "ortools" and address_space_left() < _ROOM_FOR_ORTOOLS:
            raise MemoryError
        if name == "numpy" and address_space_left() < _ROOM_FOR_NUMPY:
            raise ImportError("there is not enough memory to load numpy")


def guard_imports() -> None:
    if most_address_space() is not None and _RoomTest not in sys.meta_path:
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # it sets memory aside for each core
        sys.meta_path.insert(0, _RoomTest)


def is_lack_of_memory(error: Exception) -> bool:
    """Only Python's own allocations fail with a MemoryError."""
    if isinstance(error, MemoryError) or (isinstance(error, OSError) and error.errno == errno.ENOMEM):
        return True
    signs = "failed to map segment|cannot map zero-fill|can't start new thread|not enough memory|bad_alloc"
    return not isinstance(error, Error | OSError) and bool(re.search(signs, str(error), re.IGNORECASE))
