"""Writing a file so that a failure never damages what was there."""

import errno
import os
import re
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from itertools import count
from pathlib import Path
from typing import IO

from verifier.game.errors import InputError
from verifier.runtime.archives import gzipping
from verifier.runtime.system import descriptor_of

DISK_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
DRAFT = re.compile(r"\..+\.[0-9]+-[0-9]+\.part")  # the name of a file while it is being written


def require_writable(path: str | os.PathLike[str]) -> None:
    """Refuse a bad destination before a long computation, not after it."""
    target = Path(path)
    if is_standard_output(target):
        return
    if target.is_dir():
        raise InputError(f"cannot write {target}: it is a folder")
    if not target.parent.is_dir():
        raise InputError(f"cannot write {target}: the folder {target.parent} does not exist")
    if target.exists() and not os.access(target, os.W_OK):
        raise InputError(f"cannot write {target}: permission denied")
    if is_replaceable(target) and not os.access(folder := target.resolve().parent, os.W_OK):
        raise InputError(f"cannot write {target}: permission denied in {folder}")


def is_replaceable(path: str | os.PathLike[str]) -> bool:
    """A pipe, a device or an open stream cannot be swapped for a new file."""
    return descriptor_of(path) is None and (os.path.isfile(path) or not os.path.exists(path))


def unused_name(folder: Path, prefix: str, name: str) -> Path:
    """For a file that the user did not name, and that must therefore replace nothing."""
    paths = (folder / f"{prefix}{f'-{number}' * (number > 1)}-{name}" for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))


@contextmanager
def named_in_errors(path: str | os.PathLike[str]) -> Iterator[None]:
    """A failed write, as on a full disk, does not say which file it was to."""
    try:
        yield
    except OSError as error:
        if error.errno and not error.filename:
            error.filename = os.fspath(path)
        raise


@contextmanager
def adding_to_errors(words: str) -> Iterator[None]:
    """For a result that must be told even if it cannot be written."""
    try:
        yield
    except OSError as error:
        error.strerror = f"{error.strerror}. {words}"
        raise


def cause_of(error: OSError) -> str:
    where = f"{os.fsdecode(error.filename)}: " if error.filename else ""
    return f"{where}{error.strerror or error}"


def ending_of(path: Path | None) -> str:
    """The ending that names a file's form, which compression does not change.

    >>> ending_of(Path("proof.TEX.gz")), ending_of(None)
    ('.tex', '')
    """
    return Path(str(path).removesuffix(".gz")).suffix.lower() if path else ""


def is_standard_output(path: str | os.PathLike[str]) -> bool:
    return descriptor_of(path) == 1


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[IO[bytes]]:
    """A stream whose content takes the place of `path` once it is whole and on disk.

    A symbolic link is followed. Another hard link keeps the old content, since writing in place could
    leave both names with half a file. What cannot be replaced is written through.
    """
    require_writable(path)
    if not is_replaceable(path):
        descriptor = descriptor_of(path)
        sys.stdout.flush()
        with named_in_errors(path), open(path if descriptor is None else os.dup(descriptor), "wb") as stream:
            yield stream
        return
    target = Path(path).resolve()
    draft = target.with_name(f".{target.name[:50]}.{os.getpid()}-{secrets.randbits(48)}.part")
    try:
        with named_in_errors(path):
            with draft.open("xb") as stream:
                if target.exists():
                    shutil.copymode(target, draft)
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def saving(path: str | os.PathLike[str]) -> Iterator[IO[bytes]]:
    """As `replacing`, and gzipped if the name ends in `.gz`."""
    is_packed = os.fspath(path).endswith(".gz")
    with replacing(path) as file, gzipping(file, 6) if is_packed else nullcontext(file) as stream:
        yield stream


def save_text(path: str | os.PathLike[str], text: str) -> None:
    with saving(path) as stream:
        stream.write(text.encode())
