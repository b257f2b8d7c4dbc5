"""Block lists: one block to a row. `points: …` declares the points, and `design 2` starts another board."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import pairwise

from verifier.formats.evidence import designs_by_line, is_design
from verifier.formats.grid import Grid, Quoted
from verifier.formats.readers import compact
from verifier.formats.text import (
    Line,
    Reading,
    Row,
    Source,
    board_of,
    fault,
    quoted,
    row_of,
    second_spellings,
    shown,
)
from verifier.game.board import Board
from verifier.game.polling import polled

_HEADING = re.compile(r"^[ \t]*+(?:[#%] *+)?design *+#?\d++ *+:?[ \t,;]*+$", re.IGNORECASE | re.MULTILINE)
_DECLARATION = re.compile(r"points\s*:(.*)", re.IGNORECASE)
_INSIST = "or give --format blocks to take it as it stands"
_NO_POINT = re.compile(
    r".*[:=\[\]{}].*|\(.*[^)]|[^(]*\)|.*[.\\]|[-*•] .*|NaN|nan|N/?A|n/a|null|NULL|None", re.DOTALL
)
_COMMENT = re.compile(r"(?:#|%|//)\s|\s(?:#|%|//)[^\W\d]")


def fits(grid: Grid) -> bool:
    """Any grid is a block list. But one word to a line, or one line of words, is seldom meant as one."""
    return grid.is_listed or not compact.is_sure(grid)


def read(grid: Grid) -> Reading:
    if grid.is_guess and not grid.is_object and (designs := designs_by_line(grid.rows, board_of)):
        return Reading("block lists, one design to a line", designs)
    return Reading("a block list", [cache(partial(_board, grid))])


def has_paragraphs(grid: Grid) -> bool:
    """Designs one below another are also one board with all their blocks."""
    first, *others = _paragraphs(grid.rows)
    return bool(others) and is_design(first)


def read_paragraphs(grid: Grid) -> Reading:
    parts = _paragraphs(grid.rows)
    designs = [partial(_board, grid.with_rows(rows)) for rows in parts]
    is_rival = grid.is_guess and not all(map(is_design, parts[:4]))
    return Reading("block lists, with an empty line between boards", designs, is_rival=is_rival)


def _paragraphs(rows: list[Row]) -> list[list[Row]]:
    cuts = [0, *(at for at in range(1, len(rows)) if rows[at].number > rows[at - 1].number + 1), len(rows)]
    return [rows[start:end] for start, end in pairwise(cuts)]


def _board(grid: Grid) -> Board:
    if grid.is_guess and _is_padding("-1", grid):
        raise fault(grid.line_of("-1"), f"-1 may only end or fill the row: remove it, {_INSIST}")
    if grid.is_object:
        return Board.from_blocks([[n for n in row.names if n or isinstance(n, Quoted)] for row in grid.rows])
    rows = grid.rows
    if gaps := [row for row in rows if "" in row.names]:
        if grid.is_guess:
            raise fault(
                gaps[0].number, f"a cell is empty, so a point may be missing: close the gap, {_INSIST}"
            )
        rows = [Row(number, list(filter(None, names))) for number, names in rows]
    for name, cause in _slips(grid) if grid.is_guess else ():
        raise fault(grid.line_of(name), f"{cause}, {_INSIST}")
    return board_of([Row(number, list(map(str, names))) for number, names in polled(rows)], grid.points)


def _is_padding(name: str, grid: Grid) -> bool:
    """It stands only at the ends of rows, and is the only negative number."""
    if name not in grid.names or sum(other.startswith("-") for other in grid.names) > 1:
        return False
    return all(set(names[names.index(name) :]) == {name} for _, names in grid.rows if name in names)


def _slips(grid: Grid) -> Iterator[tuple[str, str]]:
    """A block list has no redundancy, so only its names can show that something went wrong."""
    starts = {row.names[0] for row in grid.rows if row.names}
    for name, times in polled(grid.names.items()):
        if not (isinstance(name, Quoted) or name.isdigit()):
            is_sign = all(unicodedata.category(c)[0] in "PZ" or c in "+<>^`|~$" for c in name)
            if is_sign or _NO_POINT.fullmatch(name):
                yield name, f"{shown(name)} does not look like a point: remove it"
            is_marked = name[0] in "#%" and times == 1 and (name in starts or not grid.is_sheet)
            if is_marked or _COMMENT.search(name):
                yield (
                    name,
                    f"{shown(name)} may be a comment: write a comment as '# text' on a line of its own",
                )
    yield from second_spellings(grid.names)


def sections_of(source: Source) -> list[Source]:
    """The text of each board, if `design` or `points:` lines mark the file as a block list."""
    headings = list(_HEADING.finditer(source.text)) if "design" in source.text.lower() else []
    if not headings:
        return [source] * declares_points(source)
    sections, line = [], source.first_line
    for start, end in pairwise([0, *(at for each in headings for at in each.span()), len(source.text)]):
        sections.append(replace(source, text=source.text[start:end], first_line=line))
        line += sections[-1].text.count("\n")
    before, *rest = sections[::2]
    if all(each[0].strip()[0] in "#%" for each in headings) and source.has_any("[{("):
        return []  # comments in another format
    return [before] * bool(before.lines) + rest


def note_on(source: Source, remark: str) -> str:
    is_cut_short = "\n# Not a complete list" in "\n" + source.text
    description = "Read as a block list" + " (which says that it is not a complete list)" * is_cut_short
    return "; ".join(filter(None, [description, remark])) + "."


def declares_points(source: Source) -> bool:
    if "points" not in source.text.lower() or not source.lines:
        return False
    return bool(_DECLARATION.fullmatch(source.lines[0].text)) and not source.has_any("[{")


def declared(source: Source) -> Board:
    (number, first), *lines = source.lines
    return board_of([row_of(line) for line in polled(lines)], row_of(Line(number, first.partition(":")[2])))


def write(board: Board, declare: bool) -> str:
    """Declaring the points keeps their order and the isolated ones, and rules out every other reading."""
    names = [quoted(name) for name in board.points]
    names = [f'"{name}"' if name.lower().startswith("design") else name for name in names]
    lines = [" ".join(["points:", *names])] if declare else []
    lines += [" ".join(names[point] for point in block) for block in board.blocks]
    return "".join(line + "\n" for line in lines)


def catalogue_entry(number: int, board: Board, comment: str) -> str:
    return f"design {number}\n# {comment}\n{write(board, declare=True)}\n"
