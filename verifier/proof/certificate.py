"""A finished certificate."""

import hashlib
import io
import os
import shutil
import tempfile
import weakref
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import IO

from verifier.game import hooks
from verifier.game.polling import polled
from verifier.proof.strategy import Strategy
from verifier.runtime.archives import GZIP_DAMAGE, gunzipped, gzipping
from verifier.runtime.saving import named_in_errors, replacing


class Scratch:
    """A temporary file that lives as long as this object."""

    def __init__(self) -> None:
        descriptor, name = tempfile.mkstemp(prefix="tictacproof-", suffix=".cert")
        os.close(descriptor)
        self.path = Path(name)
        self._removal = weakref.finalize(self, _remove, self.path, os.getpid())

    def keep(self) -> None:
        self._removal.detach()


def _remove(path: Path, owner: int) -> None:
    if os.getpid() == owner:  # a forked child must leave its parent's file alone
        with suppress(FileNotFoundError, PermissionError):  # on Windows, a reader may still have it open
            path.unlink()


class Certificate:
    """A proof in the format of docs/certificates.md. It is path-like, and is gone unless it is saved."""

    def __init__(self, scratch: Scratch, unpacked_size: int | None = None) -> None:
        """`unpacked_size` is given if the scratch file is gzipped."""
        self._scratch, self._unpacked_size = scratch, unpacked_size

    def __fspath__(self) -> str:
        return str((self._scratch if self._unpacked_size is None else self._unpacked).path)

    @cached_property
    def _unpacked(self) -> Scratch:
        """A program that opens a certificate reads plain text. Our own readers use `stored_path`."""
        plain = Scratch()
        with named_in_errors(plain.path), plain.path.open("wb") as target:
            self._copy(target)
        return plain

    def __repr__(self) -> str:
        return f"<Certificate of {self.size:,} bytes>"

    def __reduce__(self) -> tuple[object, ...]:
        return certificate_of, (self._scratch.path.read_bytes(), self._unpacked_size)

    @property
    def size(self) -> int:
        """Its length in bytes, uncompressed."""
        return self._unpacked_size or self._scratch.path.stat().st_size

    def text(self) -> str:
        self._copy(plain := io.BytesIO())
        return plain.getvalue().decode()

    def sha256(self) -> str:
        with self._scratch.path.open("rb") as file:
            return hashlib.file_digest(gunzipped(file), "sha256").hexdigest()

    def strategy(self, player: str) -> Strategy:
        """Check it, and give its strategy for `first`, `second` or a player such as `breaker`."""
        found: Strategy = hooks.strategy_of(self, player)
        return found

    def gzipped(self) -> bytes:
        self._copy_gzipped(packed := io.BytesIO())
        return packed.getvalue()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write it to `path`, gzipped if that ends in `.gz`."""
        copy = self._copy_gzipped if os.fspath(path).endswith(".gz") else self._copy
        with replacing(path) as target:
            copy(target)

    def _copy(self, target: IO[bytes]) -> None:
        with self._scratch.path.open("rb") as file:
            shutil.copyfileobj(gunzipped(file), target)

    def _copy_gzipped(self, target: IO[bytes]) -> None:
        if self._unpacked_size is not None:
            with self._scratch.path.open("rb") as packed:
                return shutil.copyfileobj(packed, target)
        with gzipping(target, 9 if self.size < 1 << 18 else 5) as packing:
            self._copy(packing)


def stored_path(certificate: str | os.PathLike[str]) -> str | os.PathLike[str]:
    """The file as it lies on the disk, plain or gzipped. It lasts only as long as `certificate` does."""
    return certificate._scratch.path if isinstance(certificate, Certificate) else certificate


def kept_path(certificate: Certificate) -> Path:
    """Its temporary file, which from now on outlives the program."""
    certificate._scratch.keep()
    return certificate._scratch.path


def is_whole(path: str | os.PathLike[str]) -> bool:
    """Whether a file is there and reads to its `end` line. That says nothing of its proof."""
    try:
        return list(deque(lines_of(path), maxlen=1)) == [b"end\n"]
    except (OSError, *GZIP_DAMAGE):
        return False


def certificate_of(content: bytes, unpacked_size: int | None = None) -> Certificate:
    scratch = Scratch()
    with named_in_errors(scratch.path):
        scratch.path.write_bytes(content)
    return Certificate(scratch, unpacked_size)


def lines_of(path: str | os.PathLike[str]) -> Iterator[bytes]:
    """The lines of a certificate file, plain or gzipped."""
    with open(stored_path(path), "rb") as file:
        yield from polled(gunzipped(file))
