"""Reading a file of boards, in whatever format it has."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from verifier.formats import (
    base_blocks,
    blocks,
    brackets,
    columns,
    compact,
    extrep,
    gap,
    hgr,
    hif,
    incidence,
    json_boards,
    latin,
    pg,
)
from verifier.formats.decoding import Text, texts_in
from verifier.formats.detection import detected_format, marked_format
from verifier.formats.text import Reading, content_lines, fault, line_at, numbered_lines, rows_of, shown
from verifier.formats.titles import without_title
from verifier.game.board import Board
from verifier.game.errors import InputError
from verifier.game.position import Question

_READERS: dict[str, Callable[[str], Reading]] = {
    "blocks": blocks.read,
    "brackets": brackets.read,
    "compact": compact.read,
    "base-blocks": base_blocks.read,
    "columns": columns.read,
    "triples": compact.read_triples,
    "incidence": incidence.read,
    "latin": partial(latin.read, together=False),
    "mols": partial(latin.read, together=True),
    "array": lambda text: latin.read_array(rows_of(text)),
    "gap": gap.read,
    "xml": extrep.read,
    "hgr": hgr.read,
    "hif": hif.read,
    "json": json_boards.read,
}
# Where the format is only our guess, these readers weigh what else the text might mean.
_GUESSING_READERS: dict[str, Callable[[str], Reading]] = {
    "blocks": partial(blocks.read, wary=True),
    "brackets": partial(brackets.read, other_meanings=True),
}
FORMATS = (*_READERS, "pg")
_NEVER_TITLED = ("blocks", "compact", "gap", "xml", "hif", "json", "pg")


@dataclass(frozen=True)
class Entry:
    """One design of a file. `board()` raises InputError, without the file's name, if this one is faulty."""

    board: Callable[[], Board]
    note: str
    question: Question | None = None


def read_file(path: str, format: str | None) -> list[Entry]:
    """The designs of a file, or of standard input if the path is `-`."""
    if format is not None and format not in FORMATS:
        raise InputError(f"unknown format {format!r}: use one of {', '.join(FORMATS)}")
    with located(display_name(path)):
        try:
            if path == "-":
                texts = texts_in("", sys.stdin.buffer)
            else:
                with open(path, "rb") as stream:
                    texts = texts_in(path, stream)
        except OSError as error:
            raise InputError(error.strerror or str(error)) from None
        entries = []
        for text in texts:
            with located(text.name if len(texts) > 1 else ""):
                entries += read_text(text, format)
        if not entries:
            raise InputError("there is no board here")
    return entries


def read_text(text: Text, format: str | None) -> list[Entry]:
    content, remarks = _without_wrapping(text.content), [text.remark]
    chosen = format or marked_format(text.name, content)
    if chosen == "pg":
        question = pg.read(content)
        return [Entry(question.game.board, "Read as a .pg file, with Black as the first player.", question)]
    if not chosen and '"' in content and _is_one_quoted_column(content):
        content = content.replace('"', " ")
        remarks.append("the quotes around each line dropped")
    if chosen not in _NEVER_TITLED:
        content, title = without_title(content)
        remarks += [f"line {line.number}, {shown(line.text)}, taken as a title" for line in title]
    chosen = chosen or marked_format("", content) or detected_format(content)
    reading = (_READERS if format else _READERS | _GUESSING_READERS)[chosen](content)
    note = "; ".join(filter(None, [f"Read as {reading.description}", *remarks])) + "."
    return [Entry(partial(_with_points, design, reading.description), note) for design in reading.designs]


def display_name(path: str) -> str:
    return "standard input" if path == "-" else path


@contextmanager
def located(where: str) -> Iterator[None]:
    """Put a place before the message of any InputError."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{where}: {error}" if where else str(error)) from None


def _with_points(design: Callable[[], Board], description: str) -> Board:
    try:
        board = design()
        if not board.points:
            raise InputError("the board is empty: it has no points")
    except InputError as error:
        raise InputError(f"{error} (read as {re.split('[,(]', description)[0].strip()})") from None
    return board


def _is_one_quoted_column(text: str) -> bool:
    """A spreadsheet with a whole block in each cell saves it so. It would be one point to a block."""
    lines = [line.text.strip() for line in content_lines(text)]
    cells = [line for line in lines if re.fullmatch(r'"[^"]*[^"\s,;][\s,;]+[^"\s,;][^"]*"', line)]
    return 2 * len(cells) > len(lines) > 1 and sum(line.count('"') for line in lines) == 2 * len(cells)


def _without_wrapping(text: str) -> str:
    """Blank what comes along with pasting: `sep=;`, Markdown's fences, and the prompt of Sage or GAP."""
    if error := re.search(r"(?<![^\s,;])#(?:N/A|DIV/0!|NAME\?|(?:NULL|NUM|REF|VALUE)!)", text):
        raise fault(line_at(error), f"{error[0]} is a spreadsheet's error, not a point")
    prompts = [line for line in numbered_lines(text) if line.text.startswith(("sage:", "gap>", ">>>"))]
    commands = [line for line in prompts if line.text not in ("sage:", "gap>", ">>>")]
    if len(commands) > 1:
        raise fault(commands[1].number, "this is a transcript with several commands: save just one output")
    return re.sub(r"(?m)\Asep=.$|^```\w* *$|^[ \t]*(?:sage:|gap>|>>>).*", "", text)
