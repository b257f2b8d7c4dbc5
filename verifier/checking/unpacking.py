"""A certificate's text, for the checkers that are programs of their own and read no gzip."""

import gzip
import io
import zlib
from collections.abc import Iterator

from verifier import checker

CHUNK = 1 << 20


def unpacked(file: io.FileIO | io.BufferedReader) -> Iterator[bytes]:
    """A checker accepts only at the end of its input, which comes only once the checksum is tested."""
    line = 1
    try:
        with gzip.GzipFile(fileobj=file) as packed:
            while chunk := packed.read1(CHUNK):
                line += chunk.count(b"\n")
                yield chunk
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise checker.Invalid(f"line {line}: bad gzip data: {error}") from None
