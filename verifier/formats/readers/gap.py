"""Block design records of GAP's DESIGN package."""

import json
import re
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from verifier.formats.nesting import Atom, Group, Node, is_word, names_in, parse, spelled
from verifier.formats.readers.brackets import blocks_in
from verifier.formats.text import (
    QUOTED,
    Reading,
    Row,
    Source,
    board_of,
    counted_points,
    fault,
    reads_back,
    without_continuations,
)
from verifier.game.board import Board
from verifier.game.errors import InputError


def is_marked(source: Source) -> bool:
    return source.has_any("(") and bool(re.search(r"\b(?:rec|BlockDesign)\s*\(", source.bare))


def read(source: Source) -> Reading:
    """
    >>> read(Source("rec( v := 4, blocks := [ [ 1 .. 3 ] ] )")).designs[0]().points
    ('1', '2', '3', '4')
    """
    nodes = parse(re.sub(rf"({QUOTED})|#.*", r"\1", without_continuations(source.text)))
    return Reading("GAP records", [partial(_design, *record) for record in _records(nodes)])


def write(board: Board) -> str:
    for name in board.points:
        if not reads_back(name):
            raise InputError(f"a GAP file cannot hold the point name {name!r}: convert to json instead")
    blocks = ",\n    ".join(map(str, sorted(sorted(point + 1 for point in block) for block in board.blocks)))
    names = json.dumps(board.points, ensure_ascii=False)
    return (
        f"design := rec(\n  isBlockDesign := true,\n  v := {len(board.points)},\n"
        f"  blocks := [\n    {blocks} ],\n  pointNames := {names} );\n"
    )


def _records(nodes: list[Node]) -> Iterator[tuple[int, dict[str, Node]]]:
    """The outermost records, each with the first part of every field's value."""
    for before, node in pairwise([Atom(1, ""), *nodes]):
        if isinstance(node, Atom):
            continue
        members = node.members
        if is_word(before, "rec"):
            names = [at for at in range(1, len(members) - 1) if is_word(members[at], ":=")]
            fields = {spelled(members[at - 1]): members[at + 1] for at in names}
            for at, following in pairwise([*names, len(members) + 1]):
                if spelled(members[at - 1]) in ("v", "blocks", "pointNames") and following != at + 3:
                    raise fault(
                        members[at].line, f"the field {spelled(members[at - 1])} must be one plain value"
                    )
            yield node.line, fields
        elif is_word(before, "BlockDesign"):
            if len(members) != 2:
                raise fault(node.line, "BlockDesign is read only with v and all the blocks, and no group")
            yield node.line, {"v": members[0], "blocks": members[1]}
        elif node.bracket == "[" and any(is_word(member, "rec", "BlockDesign") for member in members):
            for member in members:
                if isinstance(member, Atom) and not is_word(member, "rec", "BlockDesign"):
                    raise fault(member.line, f"{member.text!r} stands among the records, but is not one")
            yield from _records(members)


def _design(line: int, fields: dict[str, Node]) -> Board:
    blocks, count, names = fields.get("blocks"), fields.get("v"), fields.get("pointNames")
    if not isinstance(blocks, Group) or count is None:
        raise fault(line, "this record is not a block design: it needs the fields v and blocks")
    board = board_of(blocks_in(blocks.members), counted_points(count.line, spelled(count), 1))
    if not isinstance(names, Group):
        return board
    # Names such as VectorSpace(GF(2), …) are GAP's objects, so the points keep their numbers.
    has_calls = any(isinstance(name, Group) and name.bracket == "(" for name in names.members)
    if has_calls and len(names.members) > len(board.points):
        return board
    points = board_of([], Row(names.line, names_in(names))).points
    if len(points) != len(board.points):
        raise fault(names.line, f"pointNames has {len(points)} names, but v is {len(board.points)}")
    return Board(points, board.blocks)
