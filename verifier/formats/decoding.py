"""From the bytes of a file to text: archives, encodings and line ends."""

import io
import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, NamedTuple, TypeVar

from verifier.formats.text import fault, line_at
from verifier.game.errors import InputError
from verifier.runtime.archives import files_in, gunzipped, is_gzipped, is_zipped, open_zip, unpacking

Parsed = TypeVar("Parsed")
MOST_BYTES = 256 << 20
_TOO_MUCH = f"it holds more than {MOST_BYTES >> 20} MB of text"
_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_MAY_PASS_FOR_TEXT = ".pdf", ".rtf", ".pkl", ".pickle"


class Text(NamedTuple):
    """`name` is that of the file inside any packing. `remark` tells of a guessed encoding."""

    name: str
    content: str
    remark: str


def parse_file(path: str | os.PathLike[str], parse: Callable[[str], Parsed]) -> Parsed:
    """Parse one plain text file, and name it in any error."""
    name = os.fspath(path)
    try:
        return parse(decoded(name, Path(path).read_bytes()).content)
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror}") from None
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def texts_in(name: str, stream: IO[bytes]) -> list[Text]:
    """The text of a file, or of each file in an archive."""
    file: io.BufferedReader = io.BufferedReader(io.BytesIO(_bounded(stream)))
    with unpacking("the archive"):
        if is_zipped(file):
            members = list(_members(file))
        else:
            members = [(name.removesuffix(".gz") if is_gzipped(file) else name, _bounded(gunzipped(file)))]
    return [decoded(*member) for member in members]


def decoded(name: str, data: bytes) -> Text:
    r"""
    >>> decoded("fano.txt", "α β\r\n".encode("utf-16")).content
    'α β\n'
    """
    import chardet

    encoding = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=MOST_BYTES)["encoding"]
    if encoding is None or name.lower().endswith(_MAY_PASS_FOR_TEXT):
        raise InputError(
            "this is not plain text in UTF-8, UTF-16, UTF-32 or Windows-1252: "
            "unpack it, or save the blocks as CSV or plain text"
        )
    text = data.decode(encoding, "replace")
    remark = "not UTF-8, so taken as Windows-1252" * encoding.endswith("1252")
    if remark and not data.decode(errors="ignore").isascii():  # whole UTF-8 characters beside broken ones
        sound = data.decode(errors="replace").partition("\ufffd")[0]
        raise fault(sound.count("\n") + 1, "these bytes are not valid utf-8")
    text = re.sub("[\r\x0c\x85\u2028\u2029](?:(?<=\r)\r{0,9}\n)?", "\n", text.removesuffix("\x1a"))
    text = re.sub("[\ufeff\u200b\u200e\u200f\u2060]", "", text)  # invisible, and pasted in by accident
    if control := re.search("[\x00-\x08\x0e-\x1f\x7f\ufffd]", text):
        raise fault(line_at(control), f"this is not plain text: it has the character U+{ord(control[0]):04X}")
    return Text(name, text, remark)


def _members(file: IO[bytes]) -> Iterator[tuple[str, bytes]]:
    with open_zip(file) as archive:
        if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
            raise InputError(_TOO_MUCH)
        if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
            raise InputError("this is a spreadsheet or an office document: save it as CSV or plain text")
        for member in files_in(archive):
            with archive.open(member) as stream:
                yield member.filename, _bounded(stream)


def _bounded(stream: IO[bytes]) -> bytes:
    data = stream.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise InputError(_TOO_MUCH)
    return data
