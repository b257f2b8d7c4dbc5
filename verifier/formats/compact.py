"""Compact words, in which one character is one point: `123,456,789`, or triples run together."""

import re
from functools import partial

from verifier.formats import latex
from verifier.formats.text import Reading, Row, board_of, fault, rows_of, shown, without_comments
from verifier.game.board import Board


def read(text: str) -> Reading:
    """
    >>> read("abc ade").designs[0]().named_blocks()
    [['a', 'b', 'c'], ['a', 'd', 'e']]
    """
    text = without_comments(text)
    text = re.sub(r"(?m)^.*=|[\[\]{}]|\.[ \t]*$", " ", latex.plain(text) if latex.is_latex(text) else text)
    words = [Row(number, list(word)) for number, names in rows_of(text) for word in names]
    return Reading("compact words, one character to a point", [partial(_board, words)])


def read_triples(text: str) -> Reading:
    """One triple system to a line, as in Pottonen's lists."""
    return Reading("triples run together", [partial(triples_in, row) for row in rows_of(text)])


def triples_in(row: Row) -> Board:
    letters = "".join(row.names)
    if len(letters) % 3:
        raise fault(row.number, f"{len(letters)} characters do not divide into triples")
    return _board([Row(row.number, list(letters[i : i + 3])) for i in range(0, len(letters), 3)])


def _board(words: list[Row]) -> Board:
    for number, characters in words:
        for character in characters:
            if not character.isalnum() and character != "∞":
                raise fault(
                    number, f"{shown(character)} in {shown(''.join(characters))} is not a letter or a digit"
                )
    return board_of(words)
