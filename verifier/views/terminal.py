"""Users' text, made safe for a terminal."""

from collections.abc import Sequence


def printable(text: str) -> str:
    r"""Spell out control characters, so that a point's name cannot move the cursor or change colours.

    >>> printable("α₂ \x1b[31m")
    'α₂ \\x1b[31m'
    """
    return "".join(c if c.isprintable() or c == "\n" else repr(c)[1:-1] for c in text)


def quoted(name: str) -> str:
    """A point's name, in quotes if it could be misread in a list."""
    return name if name.replace("_", "").isalnum() else repr(name)


def table(rows: Sequence[Sequence[str]]) -> str:
    """Left-aligned columns.

    >>> print(table([("move", "then"), ("5", "draw")]))
    move  then
    5     draw
    """
    cells = [[printable(cell).replace("\n", "\\n") for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)
