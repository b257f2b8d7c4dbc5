"""Compact words, in which one character is one point: `123,456,789`, or triples run together."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import partial

from verifier.formats.evidence import designs_by_line, is_design, name_of_design
from verifier.formats.grid import Grid
from verifier.formats.readers.columns import are_long_words
from verifier.formats.text import Reading, Row, board_of, fault, repeats, shown, without_index
from verifier.game.board import Board

_SAMPLE = 1000


def fits(grid: Grid) -> bool:
    """One word to a line, one line of words, words that make designs, or blocks that would never meet."""
    rows = grid.rows[:_SAMPLE]
    words = [word.rstrip(".") for row in rows for word in row.names]
    if (
        grid.is_listed
        or not all(words)
        or not any(word[1:] for word in words)
        or 2 * sum(map(str.isalnum, words)) < len(words)
    ):
        return False
    if len(rows) == 1 or len(words) == len(rows):
        return True
    are_blocks = not repeats(words) and all(len(w) > 1 and w.isalnum() and not repeats(w) for w in words)
    if are_blocks and not all(re.fullmatch(r"[^\W\d]\d+", word) for word in words):
        return True
    if len(set(map(len, without_index(rows[0].names)))) > 1:
        return False
    return bool(designs_by_line(_words(rows[:8], numbered=True), _board)) or is_design(_words(rows))


def is_sure(grid: Grid) -> bool:
    """Whether the words can hardly be points: each would be a block alone, or all of them one block."""
    rows = grid.rows[:_SAMPLE]
    words = [word for row in rows for word in row.names]
    if len(rows) > 1:
        has_counts = len(rows[0].names) == 2 and all(set(word) <= {"0", "1"} for word in words[2:])
        are_words = len(words) <= len(rows) + has_counts and any(word[1:] for word in words)
        return are_words and repeats([character for word in words for character in word])
    characters = "".join(words)
    are_sorted = all(len(word) > 2 and word == "".join(sorted(set(word))) for word in words)
    comes_back = [times > 1 for times in Counter(characters).values()]
    are_dense = len(words) > 3 and 2 * sum(comes_back) > len(comes_back) and not any(map(repeats, words))
    is_one_case = characters.isalpha() and (characters.islower() or characters.isupper())
    return not grid.is_sheet and (are_sorted or (are_dense and (is_one_case or min(map(len, words)) > 2)))


def read(grid: Grid) -> Reading:
    """
    >>> read(Grid([Row(1, ["abc", "ade"])])).designs[0]().named_blocks()
    [['a', 'b', 'c'], ['a', 'd', 'e']]
    """
    description = "compact words, one character to a point"
    if designs := designs_by_line(_words(grid.rows, numbered=True), _board):
        return Reading(f"{description} and one design to a line", designs)
    return Reading(description, [partial(_board, _words(grid.rows))])


def _words(rows: Sequence[Row], numbered: bool = False) -> list[Row]:
    """A full stop may end the list."""
    lines = ((number, without_index(words) if numbered else words) for number, words in rows)
    return [Row(number, list(word.removesuffix("."))) for number, words in lines for word in words if word]


def _board(words: list[Row]) -> Board:
    for number, characters in words:
        if odd := [character for character in characters if not character.isalnum() and character != "∞"]:
            raise fault(number, f"{shown(odd[0])} in {shown(''.join(characters))} is not a letter or a digit")
    return board_of(words)


def fits_triples(grid: Grid) -> bool:
    """One triple system to a line, as in Pottonen's lists."""
    return are_long_words(grid.rows) and any(name_of_design(partial(_triples, row)) for row in grid.rows[:4])


def read_triples(grid: Grid) -> Reading:
    return Reading("triples run together", [partial(_triples, row) for row in grid.rows])


def _triples(row: Row) -> Board:
    letters = "".join(row.names)
    if len(letters) % 3:
        raise fault(row.number, f"{len(letters)} characters do not divide into triples")
    return _board([Row(row.number, list(letters[i : i + 3])) for i in range(0, len(letters), 3)])
