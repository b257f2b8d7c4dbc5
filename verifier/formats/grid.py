"""Dividing a text into a grid of cells, once. Empty cells, and the line of each row, are kept."""

import csv
import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, groupby

from verifier.formats.text import QUOTED, Line, Row, Source, fault, unquoted, without_comments
from verifier.game.polling import polled

_SHEETS = (".csv", ".tsv", ".tab")
_DELIMITERS = "\t|;,&"  # the first wins a tie, since a cell holds a comma more often than a tab
_SAMPLE = 200
# A quote opens a name only at its start, so that x' and x'' are plain names. A pair such as (0, 1) is one.
_TOKEN = re.compile(rf"""(?:{QUOTED})(?![^\s,;|&])|(?:\([^()]{{0,40}}\)|[^\s,;|&])++|[\t,;|&]""")
_IS_INTRICATE = re.compile(r"""["'(]""")
_SEPARATOR = re.compile(r"[\s,;|&]+")
# A dash after a number ends a label only if a list follows: `1 - 2` is an edge.
_LABEL = re.compile(
    r"\s*+(?:(\w+(?: \d+)?) ?[:=]|\(?([A-Za-z]*\d+)(?:[.)]| -(?=\s+[^\s,;]++[\s,;]++[^-]))(?=\s)|\[(\d+),\])"
    r"[ \t]*+[,;]?"
)
_RULE = re.compile(r"[\s|+:]*+[-=]{3}[-=\s|+:]*|\s*\\hline\s*")
_HEADS_OF_R = re.compile(r"(?:\s*+\[,\d+\])+\s*")
# In a spreadsheet `#3` and `Player #3` are names, and `# three` is a comment.
_COMMENT_IN_A_SHEET = re.compile(
    r'("[^"]*+")|^ *+(?:#|%|//)(?:[#%/ ].*|[^,;\t\n]*+$)|[ \t](?:#|%|//) .*', re.M
)


class Quoted(str):
    """A cell that stood in quotes, and is therefore one name whatever it holds."""


@dataclass(frozen=True)
class Grid:
    """Rows of cells. An empty cell is "", and those at the end of a row are left out.

    `is_table`: a delimiter, not blanks, divided the cells. `is_sheet`: a spreadsheet wrote them.
    `is_tabbed`: tabs did, in a file that is no spreadsheet.
    `is_listed`: brackets or Python's lists gave the rows, so that no row is a margin. `is_object`: it was
    Python's, so that each name is meant as it stands. `has_sets`: the rows have no order.
    `is_guess`: the user named no format, so that a reader weighs whether it was meant.
    `heads` and `labels` name the columns and the rows, and `points` are declared. `is_ruled`: a line is
    drawn under the first row. `empty_lines` hold delimiters and nothing else.
    """

    rows: list[Row]
    is_table: bool = False
    is_sheet: bool = False
    is_tabbed: bool = False
    is_listed: bool = False
    is_object: bool = False
    has_sets: bool = False
    is_guess: bool = True
    is_ruled: bool = False
    heads: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    points: Row | None = None
    empty_lines: tuple[int, ...] = ()

    @cached_property
    def names(self) -> Counter[str]:
        """How many cells hold each name."""
        names = Counter(chain.from_iterable(row.names for row in polled(self.rows)))
        del names[""]
        return names

    def with_rows(self, rows: list[Row]) -> "Grid":
        return replace(self, rows=rows)

    def line_of(self, name: str) -> int:
        return next(number for number, names in self.rows if name in names)


def grid_of(source: Source) -> Grid:
    r"""
    >>> [row.names for row in grid_of(Source('B1: a,,"b c"\nB2: d,e,\n')).rows]
    [['a', '', 'b c'], ['d', 'e']]
    """
    is_sheet = source.ending in _SHEETS
    lines, is_ruled = _without_rules(
        (_lines_of_a_sheet if is_sheet else _lines)(source.text, source.first_line)
    )
    lines, labels = _without_labels(lines)
    if delimiter := _delimiter(lines, is_sheet):
        divide = _cells_of_a_sheet if is_sheet else _cells
        rows = [Row(line.number, divide(line, delimiter)) for line in polled(lines)]
    else:
        rows = [Row(line.number, words_of(line.text, line.number)) for line in polled(lines)]
        if len(rows) > 2 and lines[0].text[:1] == " " and all(line.text[:1] != " " for line in lines[1:]):
            rows[0] = _with_corner(rows[0], rows[1:])
    is_tabbed = delimiter == "\t" and not is_sheet
    grid = Grid(
        [], bool(delimiter), is_sheet, is_tabbed, is_guess=source.guessed, is_ruled=is_ruled, labels=labels
    )
    return filled(grid, rows)


def filled(grid: Grid, rows: list[Row]) -> Grid:
    """With these rows, less the empty rows and the empty columns around them."""
    kept = [row for row in map(without_padding, rows) if row.names]
    if not any(row.names[0] for row in kept):
        indent = min((next(at for at, name in enumerate(names) if name) for _, names in kept), default=0)
        kept = [Row(number, names[indent:]) for number, names in kept]
    return replace(grid, rows=kept, empty_lines=tuple(row.number for row in rows if not row.names))


def without_padding(row: Row) -> Row:
    while row.names and not row.names[-1] and not isinstance(row.names[-1], Quoted):
        row.names.pop()
    return row


def words_of(text: str, line: int) -> list[str]:
    """
    >>> words_of('''1, "a b";x' (0, 1)''', 1)
    ['1', 'a b', "x'", '(0,1)']
    """
    if not _IS_INTRICATE.search(text):
        return _SEPARATOR.sub(" ", text).split()
    return [_name(token, line) for token in _TOKEN.findall(text) if token not in _DELIMITERS]


def _name(token: str, line: int) -> str:
    if token[0] == "(":
        return "".join(token.split())
    return token if (name := unquoted(token, line)) == token else name and Quoted(name)


def _lines(text: str, first: int) -> list[Line]:
    lines = without_comments(text, after_a_delimiter=False).split("\n")
    return [Line(number, line.rstrip(" ")) for number, line in enumerate(lines, first) if line.strip()]


def _lines_of_a_sheet(text: str, first: int) -> list[Line]:
    if "#" in text or "%" in text or "//" in text:
        text = _COMMENT_IN_A_SHEET.sub(r"\1", text)
    if '"' not in text:
        return [Line(number, line) for number, line in enumerate(text.split("\n"), first) if line.strip()]
    lines, number = [], first
    for record in re.findall(r'(?:(?<![^\s,;])(?:"[^"]*+")++|.)*+\n?', text):  # a cell may hold line breaks
        lines += [Line(number, record.removesuffix("\n"))] * bool(record.strip())
        number += record.count("\n")
    return lines


def _without_rules(lines: list[Line]) -> tuple[list[Line], bool]:
    """What Markdown, R and LaTeX draw around a table. Also whether a line stands under the first row."""
    heads = [line for line in lines if line.text[-1] == "]" and _HEADS_OF_R.fullmatch(line.text)]
    if heads[1:]:
        raise fault(heads[1].number, "R has printed this matrix in several pieces: save it with write.csv")
    kept = [
        line for line in lines if line.text[-1].isdigit() or not (line in heads or _RULE.fullmatch(line.text))
    ]
    return kept, len(kept) > 1 and kept[0] is lines[0] and kept[1] is not lines[1] and "|" in lines[1].text


def _without_labels(lines: list[Line]) -> tuple[list[Line], tuple[str, ...]]:
    """Labels such as `B1:` or `7.`, if every line has one below any title."""
    start = next((at for at, line in enumerate(lines[:5]) if _LABEL.match(line.text)), None)
    if start is None or not _LABEL.match(lines[-1].text):
        return lines, ()
    found = [match for line in lines[start:] if (match := _LABEL.match(line.text))]
    if len(found) < len(lines) - start:
        return lines, ()
    rest = [Line(line.number, line.text[m.end() :]) for line, m in zip(lines[start:], found, strict=True)]
    return lines[:start] + rest, tuple(match[match.lastindex or 0] for match in found)


def _delimiter(lines: list[Line], is_sheet: bool) -> str:
    """The one that most lines have."""
    signs = [sign for sign in _DELIMITERS if not (is_sheet and sign in "|&")]
    has_sign = (line.text for line in lines if any(map(line.text.__contains__, signs)))
    counts: Counter[str] = Counter()
    for text, _ in zip(has_sign, range(_SAMPLE), strict=False):
        if is_sheet:
            bare = re.sub(r'"[^"]*"', "x", text)
        else:
            bare = "".join(t if t in _DELIMITERS else "x" for t in _TOKEN.findall(text.strip())).rstrip(",;")
        # A tab beside another delimiter only pads the cell.
        counts.update(set(re.sub(r"(?<=[^\t,;|][,;|])\t(?=[^\t,;|])|\t(?=[,;|])", "", bare)))
    return max(signs, key=counts.__getitem__) if any(counts[sign] for sign in signs) else ""


def _cells_of_a_sheet(line: Line, delimiter: str) -> list[str]:
    cells = line.text.split(delimiter)
    if '"' in line.text:
        try:
            (cells,) = csv.reader([line.text], delimiter=delimiter, skipinitialspace=True, strict=True)
        except csv.Error:
            raise fault(line.number, "the quotation marks do not enclose a cell") from None
    return [cell.strip() for cell in cells]


def _cells(line: Line, delimiter: str) -> list[str]:
    if not _IS_INTRICATE.search(line.text):
        return [cell.strip(" \t,;") for cell in line.text.split(delimiter)]
    cells = [""]
    for divides, run in groupby(_TOKEN.findall(line.text), delimiter.__eq__):
        tokens = [token for token in run if divides or token != "\t"]
        if divides:
            cells += [""] * len(tokens)
        elif tokens:
            cells[-1] = _name(tokens[0], line.number) if len(tokens) == 1 else " ".join(tokens).strip(" ,;")
    return cells


def _with_corner(first: Row, body: list[Row]) -> Row:
    """A printed table leaves blanks above its index."""
    is_shorter = all(len(row.names) == len(first.names) + 1 for row in body)
    is_apart = set(first.names).isdisjoint(name for row in body for name in row.names)
    counts = first.names == list(map(str, range(len(first.names))))
    return Row(first.number, ["", *first.names]) if is_shorter and (is_apart or counts) else first
