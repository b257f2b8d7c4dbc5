"""Blocks in brackets or braces, from Python, Sage, GAP, Magma, JSON or LaTeX."""

import re
from functools import cache, lru_cache, partial
from itertools import islice

from verifier.formats import latex
from verifier.formats.evidence import designs_by_line
from verifier.formats.grid import Grid
from verifier.formats.kinds import WORDY, kind_of
from verifier.formats.nesting import Atom, Group, Node, PlainLists, is_word, names_in, parse, spelled
from verifier.formats.text import (
    MOST_INCIDENCES,
    Reading,
    Row,
    Source,
    board_of,
    fault,
    second_spellings,
    shown,
    without_comments,
    without_continuations,
)
from verifier.game.board import Board

_POINT_SET = re.compile(r"\s*(?:[XVP]|[Pp]oints|[Vv]ertices)\s*(?::?=|:)\s*[\[{]\s*[^\s\[{]")
_MOST_SQUARES = 32
_WRAPPERS = ("set", "Set", "frozenset", "list", "array", "matrix", "Matrix")
_WRAPPED_NAME = re.compile(r"(?:np|numpy)\.\w+")  # as in np.int64(1)
_LABEL = re.compile(r"(?m)^(?:[^\[\]{}\n\"']*?(?::=|[=:])|[ \t]*+\d+ +- )")


def fits(source: Source) -> bool:
    return source.has_any("[{(") and "[,1]" not in source.bare  # which R prints above a matrix


def read(source: Source) -> Reading:
    description, groups, points = _parsed(source)
    holders = _designs(groups)
    # Unless an outer bracket says that the blocks belong together, each line may hold a design.
    is_loose = len(holders) == 1 and len(groups) > 1 and source.guessed
    if is_loose and (catalogue := designs_by_line(blocks_in(holders[0].members), board_of)):
        return Reading(f"{description}, one design to a line", catalogue)
    return Reading(
        description, [cache(partial(_design, holder, points, source.guessed)) for holder in holders]
    )


def grid_of(source: Source) -> Grid | None:
    """A row for each innermost list, since it may be a matrix or a square. None for a large catalogue."""
    _, groups, points = _parsed(source)
    holders = _designs(groups)
    if points or not 0 < len(holders) <= _MOST_SQUARES:
        return None
    rows = [row for holder in holders for row in blocks_in(holder.members)]
    is_one_list = len(groups) == len(rows) == 1 and holders[0] is not groups[0]
    is_one_list = is_one_list and all(len(name) > 2 for name in rows[0].names)  # perhaps compact words
    return (
        Grid(rows, is_listed=not is_one_list, is_guess=source.guessed)
        if all(r.names for r in rows or [Row(0, [])])
        else None
    )


@lru_cache(1)
def _parsed(source: Source) -> tuple[str, list[Group], Row | None]:
    """What it is called, its outermost brackets, and the points if the first of them declares those."""
    text = without_comments(source.text)
    is_latex = latex.is_latex(text)
    plain = latex.plain(text) if is_latex else without_continuations(text)
    groups = outer_groups("\n" * (source.first_line - 1) + plain)
    description = "blocks in LaTeX" if is_latex else "blocks in brackets"
    if len(groups) > 1 and _POINT_SET.match(plain, title_end(plain)):
        return description, groups[1:], blocks_in([groups[0]])[0]
    return description, groups, None


def title_end(text: str) -> int:
    """Where the data starts. A line of words, with no bracket to make it a block, is a title."""
    end = 0
    for line in islice(re.finditer(r"\s*+([^\[{\n]++)\n|.", text, re.DOTALL), 4):
        words = (line[1] or "").split()
        if (
            not any(kind_of(word) in WORDY and not word.startswith("mod") for word in words)
            or words[0][0] == "("
        ):
            break
        if line[1].count("(") != line[1].count(")") or not text[line.end() :].strip():
            break
        end = line.end()
    return end


def _design(holder: Group, points: Row | None, is_guess: bool) -> Board:
    board = board_of(blocks_in(holder.members), points)
    for _, cause in second_spellings(board.points if is_guess and not points else ()):
        raise fault(holder.line, f"{cause}, or give --format brackets to take it as it stands")
    return board


def outer_groups(text: str) -> list[Group]:
    """The outermost brackets. Between them may stand only labels, such as `B1 =`, and punctuation."""
    start = title_end(text)
    data = _LABEL.sub("", text[start:]).replace("{@", "{").replace("@}", "}")
    nodes = _unwrapped(parse(data, text.count("\n", 0, start) + 1))
    groups = []
    for at, node in enumerate(nodes):
        if isinstance(node, Group):
            groups.append(node)
        elif not (
            is_word(node, ".", "=", ":=", "and", "return")
            or re.fullmatch(r"\w+:|\d+\.", node.text)
            or any(is_word(following, "=", ":=") for following in nodes[at + 1 : at + 2])
        ):
            raise fault(node.line, f"{shown(node.text)} stands outside the brackets")
    return groups


def blocks_in(nodes: list[Node]) -> list[Row]:
    rows, written_out = [], 0
    for node in nodes:
        if isinstance(node, Atom):
            raise fault(node.line, f"{shown(node.text)} stands among the blocks, but is not in one")
        if inner := [
            member for member in node.members if isinstance(member, Group) and member.bracket != "("
        ]:
            raise fault(inner[0].line, f"{shown(spelled(inner[0]))} is nested too deeply to be a point")
        rows.append(Row(node.line, names_in(node)))
        written_out += len(rows[-1].names) - len(node.members)
        if written_out > MOST_INCIDENCES:
            raise fault(node.line, f"the ranges would hold more than {MOST_INCIDENCES:,} points in all")
    return rows


def _unwrapped(nodes: list[Node]) -> list[Node]:
    """`frozenset({1, 2})` is `{1, 2}`."""
    plain: list[Node] = []
    for node in nodes:
        if isinstance(node, Group) and not isinstance(node, PlainLists):
            members = _unwrapped(node.members)
            if plain and _is_wrapper(plain[-1]) and node.bracket == "(" and len(members) == 1:
                plain[-1] = members[0]
                continue
            node = Group(node.line, node.bracket, members)
        plain.append(node)
    return plain


def _is_wrapper(node: Node) -> bool:
    return is_word(node, *_WRAPPERS) or (isinstance(node, Atom) and bool(_WRAPPED_NAME.fullmatch(node.text)))


def _depth(node: Node, tuples_are_points: bool) -> int:
    if isinstance(node, Atom) or (tuples_are_points and node.bracket == "("):
        return 0
    if isinstance(node, PlainLists):
        return 2
    return 1 + max((_depth(member, tuples_are_points) for member in node.members), default=0)


def _designs(groups: list[Group]) -> list[Group]:
    """One group for each design. Round brackets are points only if other brackets are left for the blocks."""
    if not groups:
        return []
    depth = max(_depth(group, tuples_are_points=True) for group in groups)
    if depth == 0 or (depth == 1 and len(groups) == 1):
        depth = max(_depth(group, tuples_are_points=False) for group in groups)
    if depth == 1:
        return [Group(groups[0].line, "[", list(groups))]
    designs = groups[0].members if depth > 2 and len(groups) == 1 else groups
    for design in designs:
        if isinstance(design, Atom):
            raise fault(design.line, f"{shown(design.text)} stands among the designs, but is not in one")
    return [design for design in designs if isinstance(design, Group)]
