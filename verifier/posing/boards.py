"""Loading boards: from names, files, catalogues and Python objects."""

import os
import re
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import fields, replace
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, cast

from verifier.designs.construct.standard import construct, require_possible
from verifier.designs.enumerate.stored import STORED, recounted
from verifier.designs.existence import coverage_of
from verifier.designs.instances import instances_folder, own_or_shipped
from verifier.designs.names import KNOWN_NAMES, Name, looks_like_a_name, parse_name
from verifier.game.board import Board
from verifier.game.errors import InputError, ReadingWarning
from verifier.game.outcome import count_of
from verifier.game.position import PosedBoard, Question
from verifier.runtime.limits import Limits

if TYPE_CHECKING:
    from verifier.formats.reading import Entry

# A networkx graph is accepted too.
BoardLike = str | os.PathLike[str] | Board | Iterable[Iterable[object]]
BoardsLike = BoardLike | Iterable[BoardLike]

_MOST_FAULTS_NAMED = 10
# So that a mistyped name or a missing file is reported as one, and not read as a block of characters.
_NAME_OR_FILE = re.compile(r"[A-Za-z]{2,}:\d.*|.+\.[A-Za-z]\w+(?:#\d+)?")


def board_from(source: BoardLike, format: str | None, limits: Limits | None) -> Board:
    return load_source(source, format, limits)[0]


def posed_from(source: BoardLike, format: str | None, limits: Limits | None) -> Board:
    """As `board_from`, for a board on which a question is still to be posed."""
    return _with_question(*load_source(source, format, limits))


def _with_question(board: Board, question: Question | None) -> Board:
    return PosedBoard(**vars(board), question=question) if question else board


def load_source(
    source: BoardLike, format: str | None = None, limits: Limits | None = None
) -> tuple[Board, Question | None]:
    """A board, and the question that its file poses if that is a `.pg` file."""
    if isinstance(source, PosedBoard):
        return Board(**{f.name: getattr(source, f.name) for f in fields(Board)}), source.question
    if not isinstance(source, str | os.PathLike):
        return _from_object(source, format), None
    limits = limits or Limits()
    place, number = _split(source)
    if isinstance(place, Name):
        if number is None:
            return construct(place, limits), None
        classes = list(islice(_classes(place, limits, recount=False), number or None))
        _require_member(str(place), number, len(classes))
        return classes[-1], None
    entries = _entries(place, format)
    if number is None and len(entries) > 1:
        _all_boards(place, entries, limits)
        raise InputError(
            f"{place}: this is a catalogue of {len(entries):,} designs; pick one, as in {place}#1. "
            + entries[0].note
        )
    _require_member(place, 1 if number is None else number, len(entries))
    board, entry = _board(place, entries, number or 1), entries[(number or 1) - 1]
    _warn(place, [entry])
    return board, entry.question


def boards_from(source: BoardsLike, format: str | None, limits: Limits) -> Iterator[Board]:
    """Each board keeps the question that its file poses."""
    if isinstance(source, str | os.PathLike):
        place, number = _split(source)
        if number is None and isinstance(place, str):
            entries = _entries(place, format)
            boards = _all_boards(place, entries, limits)
            _warn(place, entries)
            return iter(boards)
        if number is None and isinstance(place, Name) and not place.is_one_board:
            require_possible(place)
            return _classes(place, limits)
    elif isinstance(source, Iterable) and not _is_keyed(source):
        members: list[Any] = list(source)
        if any(map(_is_a_board, members)):
            # Every entry is opened now, so that a mistyped one stops the work before it starts.
            return chain.from_iterable([boards_from(member, format, limits) for member in members])
        source = members
    return iter([posed_from(cast(BoardLike, source), format, limits)])


def sources_in(source: BoardsLike) -> list[BoardLike]:
    """The entries of a list of boards. Anything else, such as a list of blocks, is one board."""
    if isinstance(source, str) or not isinstance(source, Iterable) or _is_keyed(source):
        return [cast(BoardLike, source)]
    members: list[Any] = list(source)
    return members if any(map(_is_a_board, members)) else [members]


def _from_object(source: Board | Iterable[Iterable[object]], format: str | None) -> Board:
    if isinstance(source, Board):
        return source
    if hasattr(source, "adjacency"):
        from verifier.formats.graphs import from_networkx

        return from_networkx(source, format)
    if isinstance(source, dict):
        raise InputError("a dictionary is not a board: give its blocks as a list")
    if hasattr(source, "columns"):
        raise InputError(
            "a data frame is not a board: give its blocks as a list, as in frame.values.tolist()"
        )
    blocks = list(source) if isinstance(source, Iterable) else source
    if (
        isinstance(blocks, list)
        and blocks
        and all(_is_a_board(b) and not isinstance(b, list) for b in blocks)
    ):
        raise InputError("this is a list of boards, where one board is needed")
    return Board.from_blocks(blocks)


def _is_keyed(source: object) -> bool:
    """Iterating over a graph, a dictionary or a data frame gives only its keys."""
    return isinstance(source, dict) or hasattr(source, "adjacency") or hasattr(source, "columns")


def _is_a_board(member: object) -> bool:
    """Whether a member of a list is a whole board. "ab" and [(0, 1), (0, 2)] are blocks."""
    if isinstance(member, str):
        is_file = os.path.isfile(member) and not member.isalnum()
        return is_file or looks_like_a_name(member) or bool(_NAME_OR_FILE.fullmatch(member))
    if isinstance(member, list):
        return bool(member) and all(isinstance(block, list) for block in member)
    return isinstance(member, Board | os.PathLike) or hasattr(member, "adjacency")


def _warn(path: str, entries: list["Entry"]) -> None:
    from verifier.formats.reading import display_name

    for doubt in dict.fromkeys(doubt for entry in entries for doubt in entry.doubts):
        warnings.warn(f"{display_name(path)}: {doubt}", ReadingWarning, stacklevel=2)


def _split(source: str | os.PathLike[str]) -> tuple[Name | str, int | None]:
    """The name or path, and the number after a `#`. A file whose own name ends that way is taken whole."""
    text, number = os.fsdecode(source), None
    if "\0" in text:
        raise InputError("a file's name cannot hold a NUL character")
    if (pick := re.fullmatch(r"(.+)#([0-9]{1,9})", text)) and not os.path.exists(text):
        text, number = pick[1], int(pick[2])
    try:
        name = parse_name(text) if isinstance(source, str) else None
    except InputError:
        if not os.path.exists(text):
            raise
        name = None
    return name or text, number


def _entries(path: str, format: str | None) -> list["Entry"]:
    from verifier.formats.reading import read_file

    path = own_or_shipped(path)
    if path != "-" and not os.path.exists(path):
        grid = re.fullmatch(r"(\d+)[x×](\d+)", path)
        hint = f". For K in a row on that grid, write mnk:{grid[1]},{grid[2]},K" if grid else ""
        raise InputError(f"{path}: there is no such file, and it is not a name like {KNOWN_NAMES}{hint}")
    return read_file(path, format)


def _require_member(place: str, number: int, count: int) -> None:
    if not 1 <= number <= count:
        raise InputError(f"{place} has {count_of(count, 'design')}, counted from 1, so there is no #{number}")


def _board(path: str, entries: list["Entry"], number: int) -> Board:
    from verifier.formats.reading import display_name, located

    name = display_name(path) + f"#{number}" * (len(entries) > 1)
    with located(name):
        return replace(entries[number - 1].board(), name=name, note=entries[number - 1].note)


def _all_boards(path: str, entries: list["Entry"], limits: Limits) -> list[Board]:
    """A faulty design stops the reading before any is used, and all the faulty ones are named."""
    boards, faults = [], []
    for number in range(1, len(entries) + 1):
        limits.tick()
        try:
            boards.append(_with_question(_board(path, entries, number), entries[number - 1].question))
        except InputError as error:
            faults.append(str(error))
    if faults and len(entries) > 1:
        heading = f"{path}: {len(faults):,} of its {len(entries):,} designs cannot be read:"
        raise InputError(
            "\n  ".join([heading, *faults[:_MOST_FAULTS_NAMED], *["…"] * (len(faults) > _MOST_FAULTS_NAMED)])
        )
    if faults:
        raise InputError(faults[0])
    return boards


def _classes(name: Name, limits: Limits, recount: bool = True) -> Iterator[Board]:
    from verifier.designs.enumerate.census import checked
    from verifier.designs.enumerate.families import search_family

    require_possible(name)
    boards: Iterable[Board]
    if catalogue := STORED.get(name):
        boards = (entry.board() for entry in _entries(str(instances_folder() / catalogue.file), None))
        boards = recounted(name, boards, limits) if recount else boards
        note = f"From instances/{catalogue.file}, which is complete by {catalogue.authority}."
    else:
        boards, note = (board for board, _ in checked(search_family(name, limits))), ""
    covers, classes = coverage_of(name)
    for number, board in enumerate(boards, 1):
        yield replace(board, name=f"{name}#{number}", note=note, covers=covers, classes=classes)
