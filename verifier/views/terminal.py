"""Users' text, made safe for a terminal, for Markdown and for a spreadsheet."""

import re
from collections.abc import Sequence


def printable(text: str) -> str:
    r"""Spell out control characters, so that a name cannot start a line, move the cursor or change colours.

    >>> printable("α₂ \x1b[31m\n")
    'α₂ \\x1b[31m\\n'
    """
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


def in_markdown(text: str) -> str:
    return re.sub(r"([\\`*_<>\[\]|&$~#])", r"\\\1", " ".join(text.split()))


def in_spreadsheet(cell: object) -> object:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip()[:1] in tuple("=+-@") else cell


def table(rows: Sequence[Sequence[str]]) -> list[str]:
    """Left-aligned columns.

    >>> print(*table([("move", "then"), ("5", "draw")]), sep="\\n")
    move  then
    5     draw
    """
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in cells]
