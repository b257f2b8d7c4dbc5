"""Base blocks to develop cyclically: `{0,1,4},{0,2,7} mod 13`."""

import re
from functools import partial

from verifier.designs.construct.differences import develop
from verifier.formats import latex
from verifier.formats.compounds import DIVISIONS
from verifier.formats.grid import grid_of
from verifier.formats.nesting import Group, Node
from verifier.formats.readers.brackets import blocks_in, outer_groups, title_end
from verifier.formats.text import (
    MOST_INCIDENCES,
    Reading,
    Row,
    Source,
    board_of,
    fault,
    line_at,
    shown,
    without_comments,
)
from verifier.game.board import Board
from verifier.game.errors import InputError

_MODULUS = re.compile(r"\(\s*mod(?:ulo)? *(\d+) *\)|(?<![A-Za-z])mod(?:ulo)? *(\d+)(?!\w)", re.IGNORECASE)
_FIXED = re.compile(r"(?:∞|inf(?:ty|inity)?|oo)_?(\d*)", re.IGNORECASE)


def is_marked(source: Source) -> bool:
    """In a title, as in "Developed mod 7", the modulus may only say where the blocks below came from."""
    return fits(source) and fits(Source(source.text[title_end(source.text) :]))


def fits(source: Source) -> bool:
    return "mod" in source.bare.lower() and bool(
        _MODULUS.search(re.sub(r"\\[pb]?mod *\{?", "mod ", source.bare))
    )


def read(source: Source) -> Reading:
    """A point is a residue, a residue with a level such as `3_1`, or a fixed point such as `∞` or `inf2`.

    >>> read(Source("{∞,0,2} mod 4")).designs[0]().named_blocks()
    [['∞', '0', '2'], ['∞', '1', '3']]
    """
    text = without_comments(source.text)
    text = latex.plain(text) if "\\" in text else text
    found = list(_MODULUS.finditer(text))
    if not found:
        raise InputError("base blocks need a modulus, as in {0,1,3} mod 7")
    moduli = [match[1] or match[2] for match in found]
    for match, modulus in zip(found, moduli, strict=True):
        if modulus != moduli[0]:
            raise fault(line_at(match), f"one design has one modulus, but here are {moduli[0]} and {modulus}")
        if len(modulus) > 6 or not int(modulus):
            raise fault(line_at(match), f"the modulus must be from 1 to 999,999, not {shown(modulus)}")
    bases = _bases(_MODULUS.sub(" ", text))
    return Reading(f"base blocks, developed mod {moduli[0]}", [partial(_developed, bases, int(moduli[0]))])


def _bases(text: str) -> list[Row]:
    if not re.search(r"[\[{(]", text):
        start = title_end(text)
        grid = grid_of(Source(text[start:], first_line=text.count("\n", 0, start) + 1))
        has_parts = any(" " in name for name in grid.names)
        return DIVISIONS["parts" if has_parts else "words"](grid).rows
    nodes: list[Node] = list(outer_groups(text))
    if (
        len(nodes) == 1
        and isinstance(nodes[0], Group)
        and any(isinstance(m, Group) for m in nodes[0].members)
    ):
        nodes = nodes[0].members
    return blocks_in(nodes)


def _developed(bases: list[Row], modulus: int) -> Board:
    def shifted(name: str, shift: int) -> str:
        if fixed := _FIXED.fullmatch(name):
            return f"∞{fixed[1]}"
        residue, mark, level = name.partition("_")
        return f"{(int(residue) + shift) % modulus}{mark}{level}"

    if not bases:
        raise InputError("there is a modulus but no base block")
    if modulus * sum(len(base.names) for base in bases) > MOST_INCIDENCES:
        raise InputError(f"the developed blocks would hold more than {MOST_INCIDENCES:,} points in all")
    for number, names in bases:
        for name in names:
            if not _FIXED.fullmatch(name) and not re.fullmatch(r"-?[0-9]{1,9}(_\w+)?", name):
                raise fault(number, f"{shown(name)} is neither a residue nor ∞")
    return board_of(
        [Row(number, list(b)) for number, names in bases for b in develop(names, modulus, shifted)]
    )
