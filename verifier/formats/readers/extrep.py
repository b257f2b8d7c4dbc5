"""The XML external representation of designs, as GAP writes it and DesignTheory.org publishes it."""

import re
from dataclasses import dataclass, field
from functools import partial
from xml.parsers import expat

from verifier.formats.text import Reading, Row, Source, board_of, counted_points, fault
from verifier.game.board import Board


@dataclass
class _Element:
    line: int
    tag: str
    attributes: dict[str, str]
    children: list["_Element"] = field(default_factory=list)
    text: str = ""

    def all(self, tag: str) -> list["_Element"]:
        return [child for child in self.children if child.tag == tag]


def is_marked(source: Source) -> bool:
    return bool(re.match(r'(?s)\s*<(?:[?!]|[A-Za-z].*(?:</|/>|="))', source.text))


def read(source: Source) -> Reading:
    root = _tree(source.text)
    # Designs also appear inside others, as resolutions; only the outer ones are the file's own.
    holders = [root, *root.all("designs")]
    designs = (
        [root] if root.tag == "block_design" else [d for each in holders for d in each.all("block_design")]
    )
    if not designs:
        raise fault(root.line, "this XML has no block_design element")
    promised = root.attributes.get("no_designs", "unknown")
    if promised not in ("unknown", str(len(designs))):
        raise fault(root.line, f"no_designs is {promised}, but the file has {len(designs)}")
    return Reading("ext-rep XML", [partial(_design, design) for design in designs])


def _design(design: _Element) -> Board:
    lists = design.all("blocks")
    if len(lists) != 1:
        raise fault(design.line, "a block_design needs one blocks element")
    for parent, tag in [(lists[0], "block"), *((block, "z") for block in lists[0].children)]:
        if parent.text.strip() or parent.all(tag) != parent.children:
            raise fault(parent.line, f"{parent.tag} may hold only {tag} elements")
    blocks = [Row(block.line, [z.text.strip() for z in block.children]) for block in lists[0].children]
    if design.attributes.get("b", str(len(blocks))) != str(len(blocks)):
        raise fault(design.line, f"b is {design.attributes['b']}, but the design has {len(blocks)} blocks")
    return board_of(blocks, counted_points(design.line, design.attributes.get("v", ""), 0))


def _tree(text: str) -> _Element:
    """Built by hand, since ElementTree forgets the lines."""
    parser = expat.ParserCreate("utf-8")
    stack = [_Element(1, "", {})]
    content = text.lstrip()
    skipped = text.count("\n", 0, len(text) - len(content))

    def start(tag: str, attributes: dict[str, str]) -> None:
        stack.append(_Element(parser.CurrentLineNumber + skipped, tag.rpartition(":")[2], attributes))
        stack[-2].children.append(stack[-1])

    def characters(data: str) -> None:
        stack[-1].text += data.strip() and data

    def refuse_entity(*_: object) -> None:
        raise fault(parser.CurrentLineNumber + skipped, "entity declarations are not read")

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _: stack.pop()
    parser.CharacterDataHandler = characters
    parser.EntityDeclHandler = refuse_entity
    try:
        parser.Parse(content.encode(), True)
    except expat.ExpatError as error:
        raise fault(error.lineno + skipped, f"malformed XML: {expat.ErrorString(error.code)}") from None
    return stack[0].children[0]
