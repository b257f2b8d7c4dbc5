"""Reading a file of boards, in whatever format it has."""

import gc
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace
from functools import partial

from verifier.formats import candidates, spreadsheets
from verifier.formats.choosing import Candidate, choose
from verifier.formats.decoding import Text, texts_in
from verifier.formats.foreign import refuse_text
from verifier.formats.grid import Grid
from verifier.formats.readers import blocks
from verifier.formats.table import Format
from verifier.formats.text import Source, fault, line_at, numbered_lines
from verifier.game.board import Board
from verifier.game.errors import InputError
from verifier.game.position import Question

_PROMPTS = ("sage:", "gap>", ">>>")


@dataclass(frozen=True)
class Entry:
    """One design of a file. `board()` raises InputError, without the file's name, if this one is faulty."""

    board: Callable[[], Board]
    note: str
    question: Question | None = None


@contextmanager
def _without_collection() -> Iterator[None]:
    """Reading makes millions of objects and no cycles, and Python would search them again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def read_file(path: str, format: str | None) -> list[Entry]:
    """The designs of a file, or of standard input if the path is `-`."""
    if format is not None:
        Format.parse(format)
    with located(display_name(path)):
        try:
            if path.lower().endswith(spreadsheets.ENDINGS):
                parts = [(name, partial(read_grid, grid)) for name, grid in spreadsheets.grids_in(path)]
            else:
                with nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb") as stream:
                    parts = [(text.name, partial(read_text, text)) for text in texts_in(path, stream)]
        except OSError as error:
            raise InputError(error.strerror or str(error)) from None
        entries = []
        for name, read in parts:
            with located(name if len(parts) > 1 else ""):
                entries += read(format)
        if not entries:
            raise InputError("there is no board here")
    return entries


@_without_collection()
def read_text(text: Text, format: str | None) -> list[Entry]:
    source = Source(_without_wrapping(text.content), text.name, not format)
    wanted = None if format is None else Format.parse(format)
    if not wanted:
        refuse_text(source.text, source.ending)
    is_list = not wanted or wanted.name in candidates.GRID_READERS
    if not (sections := blocks.sections_of(source) if is_list else []):
        return _entries(candidates.of_text(source, wanted), text.remark)
    note = blocks.note_on(source, text.remark)
    return [Entry(partial(_section, section, wanted), note) for section in sections]


@_without_collection()
def read_grid(grid: Grid, format: str | None) -> list[Entry]:
    wanted = None if format is None else Format.parse(format)
    return _entries(candidates.of_grid(replace(grid, is_guess=not wanted), wanted))


@_without_collection()
def _section(section: Source, format: Format | None) -> Board:
    """One design of a catalogue. Its points, once declared, leave only a block list."""
    if blocks.declares_points(section):
        return _with_points(partial(blocks.declared, section), "a block list")
    first, *others = _entries(candidates.of_text(section, format))
    if others:
        raise fault(section.lines[0].number, f"there are {len(others) + 1} boards under one 'design' line")
    return first.board()


def _entries(found: list[Candidate], remark: str = "") -> list[Entry]:
    chosen = choose(found)
    reading = chosen.reading
    note = "; ".join(filter(None, [f"Read as {chosen.description}", remark])) + "."
    return [
        Entry(partial(_with_points, each, reading.description), note, reading.question)
        for each in reading.designs
    ]


def display_name(path: str) -> str:
    return "standard input" if path == "-" else path


@contextmanager
def located(where: str) -> Iterator[None]:
    """Put a place before the message of any InputError."""
    try:
        yield
    except InputError as error:
        raise type(error)(f"{where}: {error}" if where else str(error)) from None


@_without_collection()
def _with_points(design: Callable[[], Board], description: str) -> Board:
    try:
        board = design()
        if not board.points:
            raise InputError("the board is empty: it has no points")
    except InputError as error:
        raise InputError(f"{error} (read as {re.split('[,(]', description)[0].strip()})") from None
    return board


def _without_wrapping(text: str) -> str:
    """Blank what comes along with pasting: `sep=;`, Markdown's fences, and the prompt of Sage or GAP."""
    if "#" in text and (
        error := re.search(r"#(?<![^\s,;]#)(?:N/A|DIV/0!|NAME\?|(?:NULL|NUM|REF|VALUE)!)", text)
    ):
        raise fault(line_at(error), f"{error[0]} is a spreadsheet's error, not a point")
    if not any(sign in text for sign in (*_PROMPTS, "sep=", "```")):
        return text
    commands = [
        line for line in numbered_lines(text) if line.text.startswith(_PROMPTS) and line.text not in _PROMPTS
    ]
    if len(commands) > 1:
        raise fault(commands[1].number, "this is a transcript with several commands: save just one output")
    return re.sub(r"(?m)\Asep=.$|^```\w* *$|^[ \t]*(?:sage:|gap>|>>>).*", "", text)
