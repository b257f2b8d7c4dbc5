"""Undoing what mail and editors do to a certificate. Only the result is checked, so this is not trusted."""

import codecs
import os
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from functools import partial
from typing import IO

from verifier.game.errors import InputError, LimitReached
from verifier.proof.certificate import Certificate, Scratch
from verifier.runtime.archives import GZIP_DAMAGE, files_in, gunzipped, is_zipped, open_zip, unpacking
from verifier.runtime.limits import Limits
from verifier.runtime.saving import named_in_errors

_CHUNK = 1 << 20
_MEMORY_PER_BYTE_OF_A_LINE = 24  # the checkers split a line into words in one step, which no limit can cut


def as_written(path: str | os.PathLike[str], limits: Limits) -> str | os.PathLike[str]:
    """The file itself or, if it is zipped, has a byte-order mark or ends oddly, a mended copy."""
    if isinstance(path, Certificate):
        return path
    if os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path)):
        raise InputError(f"{os.fspath(path)} is read more than once, so it must be a file, not a pipe")
    with open(path, "rb") as file:
        if is_zipped(file):
            return _mended(_chunks(path, limits))
    with suppress(*GZIP_DAMAGE):  # the checker will say what is wrong, and where
        if _needs_mending(_chunks(path, limits)):
            return _mended(_chunks(path, limits))
    return path


def _chunks(path: str | os.PathLike[str], limits: Limits) -> Iterator[bytes]:
    with open(path, "rb") as stored, ExitStack() as stack:
        file: IO[bytes] = stored
        if is_zipped(stored):
            stack.enter_context(unpacking(f"the zip archive {os.fspath(path)}"))
            if len(members := files_in(archive := open_zip(stored))) != 1:
                raise InputError(
                    f"{os.fspath(path)} holds {len(members):,} files: unpack it, and name the certificates"
                )
            file = stack.enter_context(archive.open(members[0]))
        line = 0
        for chunk in iter(partial(gunzipped(file).read, _CHUNK), b""):
            limits.tick()
            first, last = chunk.find(b"\n"), chunk.rfind(b"\n")
            if (
                line := line + (len(chunk) if first < 0 else first)
            ) * _MEMORY_PER_BYTE_OF_A_LINE > limits.memory:
                raise LimitReached(f"a line of over {line:,} bytes is too long for the memory limit")
            line = line if last < 0 else len(chunk) - last
            yield chunk


def _needs_mending(chunks: Iterator[bytes]) -> bool:
    head = tail = next(chunks, b"")
    for chunk in chunks:
        tail = tail[-16:] + chunk
    # A file that is cut off stays as it is, for the checker to say so.
    ends_oddly = tail.rstrip()[-3:] in (b"end", b"") and not tail.endswith((b"end\n", b"end\r\n"))
    return head.startswith(codecs.BOM_UTF8) or ends_oddly


def _mended(chunks: Iterator[bytes]) -> Certificate:
    scratch = Scratch()
    with named_in_errors(scratch.path), scratch.path.open("wb") as copy:
        end = 0
        for chunk in chunks:
            chunk = chunk if copy.tell() else chunk.removeprefix(codecs.BOM_UTF8)
            end = copy.tell() + len(chunk.rstrip()) if chunk.strip() else end
            copy.write(chunk)
        copy.seek(end)
        copy.truncate()
        copy.write(b"\n" * bool(end))
    return Certificate(scratch)
