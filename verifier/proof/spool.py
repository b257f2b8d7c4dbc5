"""The temporary file that a proof is written to, as it is found."""

import shutil
from typing import IO

from verifier.proof.certificate import Certificate, Scratch
from verifier.runtime.archives import gzipping

# Compression would slow a short run down, and a long one would fill the disk without it.
_BYTES_WORTH_PACKING = 64 << 20


class Spool:
    """Plain text at first, and gzipped once it has grown large."""

    def __init__(self) -> None:
        self._scratch = Scratch()
        self._file = self._scratch.path.open("ab")
        self._packing: IO[bytes] | None = None
        self._size = 0
        self.path = self._scratch.path

    def write(self, text: bytes) -> None:
        self._size += len(text)
        if not self._packing and self._size > _BYTES_WORTH_PACKING:
            self._pack()
        (self._packing or self._file).write(text)

    def _pack(self) -> None:
        self._file.close()
        plain, self._scratch = self._scratch, Scratch()
        self.path = self._scratch.path
        self._file = self.path.open("ab")
        self._packing = gzipping(self._file, 1)
        with plain.path.open("rb") as source:
            shutil.copyfileobj(source, self._packing)

    def close(self) -> None:
        try:
            if self._packing:
                self._packing.close()
        finally:
            self._file.close()

    def finish(self) -> Certificate:
        self.close()
        return Certificate(self._scratch, self._size if self._packing else None)
