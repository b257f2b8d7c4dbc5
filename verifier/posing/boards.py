"""Loading boards: from names, files, catalogues and Python objects."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence, Set, ValuesView
from dataclasses import fields, replace
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, cast

from verifier.designs.construct.standard import construct, require_possible
from verifier.designs.enumerate.stored import STORED, recounted
from verifier.designs.existence import coverage_of
from verifier.designs.instances import instances_folder, own_or_shipped
from verifier.designs.names import KNOWN_NAMES, Name, looks_like_a_name, parse_name
from verifier.game.board import Board
from verifier.game.errors import InputError
from verifier.game.outcome import count_of
from verifier.game.position import PosedBoard, Question
from verifier.game.query import StepsLike, steps_in
from verifier.runtime.limits import Limits

if TYPE_CHECKING:
    from verifier.formats.reading import Entry

# Arrays, sparse matrices, data frames and networkx graphs are accepted too.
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


def derived(board: Board, steps: StepsLike, limits: Limits) -> Board:
    for step in steps_in(steps):
        from verifier.designs.construct.derived import derive

        if isinstance(board, PosedBoard):
            raise InputError(
                f"{board.name} poses a question, which a derived board would lose: convert it first"
            )
        try:
            board = derive(board, step, limits)
        except InputError as error:
            is_named = not board.name or board.name in str(error)
            raise InputError(str(error) if is_named else f"{board.name}: {error}") from None
    return board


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
    return board, entry.question


def boards_from(source: BoardsLike, format: str | None, limits: Limits) -> Iterator[Board]:
    """Each board keeps the question that its file poses."""
    if isinstance(source, str | os.PathLike):
        place, number = _split(source)
        if number is None and isinstance(place, str):
            return iter(_all_boards(place, _entries(place, format), limits))
        if number is None and isinstance(place, Name) and not place.is_one_board:
            require_possible(place)
            return _classes(place, limits)
    elif _is_a_list(source):
        members: list[Any] = list(cast(Iterable[Any], source))
        if any(map(_is_a_board, members)):
            # Every entry is opened now, so that a mistyped one stops the work before it starts.
            return chain.from_iterable([boards_from(member, format, limits) for member in members])
        source = members
    return iter([posed_from(cast(BoardLike, source), format, limits)])


def sources_in(source: BoardsLike) -> list[BoardLike]:
    """The entries of a list of boards. Anything else, such as a list of blocks, is one board."""
    if not _is_a_list(source):
        return [cast(BoardLike, source)]
    members: list[Any] = list(cast(Iterable[Any], source))
    return members if any(map(_is_a_board, members)) else [members]


def _from_object(source: Board | Iterable[Iterable[object]], format: str | None) -> Board:
    if isinstance(source, Board):
        return source
    from verifier.formats.objects import board_of_object

    source = list(source) if isinstance(source, Iterator) else source
    if _is_a_list(source) and source and all(_is_a_board(b) and not isinstance(b, list) for b in source):
        raise InputError("this is a list of boards, where one board is needed")
    return board_of_object(source, format)


def _is_a_list(source: object) -> bool:
    """Of blocks or of boards. Iterating over a graph, a dictionary or a data frame gives only its keys."""
    return isinstance(source, Sequence | Set | Iterator | ValuesView) and not isinstance(source, str | bytes)


def _is_a_board(member: object) -> bool:
    """Whether a member of a list is a whole board. "ab" and [(0, 1), (0, 2)] are blocks."""
    if isinstance(member, str):
        is_file = os.path.isfile(member) and not member.isalnum()
        return is_file or looks_like_a_name(member) or bool(_NAME_OR_FILE.fullmatch(member))
    if isinstance(member, list):
        return bool(member) and all(isinstance(block, list) for block in member)
    return isinstance(member, Board | os.PathLike) or hasattr(member, "adjacency")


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
        hint += f". For that complete graph, write complete:{path[1:]}" * bool(re.fullmatch(r"[Kk]\d+", path))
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
            faults.append(error)
    if faults and len(entries) > 1:
        heading = f"{path}: {len(faults):,} of its {len(entries):,} designs cannot be read:"
        raise InputError(
            "\n  ".join(
                [heading, *map(str, faults[:_MOST_FAULTS_NAMED]), *["…"] * (len(faults) > _MOST_FAULTS_NAMED)]
            )
        )
    if faults:
        raise faults[0]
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
