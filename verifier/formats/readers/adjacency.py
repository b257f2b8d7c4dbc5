"""Graphs as lists of edges or of neighbours, as networkx and House of Graphs write them."""

import re
from functools import partial

from verifier.formats.text import Line, Reading, Row, Source, board_of, fault, natural_key, row_of, shown
from verifier.game.board import Board
from verifier.game.polling import polled

_HEADER_OF_NETWORKX = re.compile(r"#.*\n# GMT .*\n#")
_DATA = re.compile(r" \{(?:'.*)?\}$")  # an edge's attributes
_DASHED = re.compile(r"^(\w+) *--? *(\w+)$")
_TITLE_OF_SHOWG = re.compile(r"Graph \d+, order \d+\.")
_NEIGHBOURS = re.compile(r"[^\s:]+ *:")


def are_marked_edges(source: Source) -> bool:
    if "-" in source.text and source.lines and all(_DASHED.match(text) for _, text in source.lines):
        return True
    return " {" in source.text and all(re.fullmatch(r"\S+ \S+ \{(?:'.*)?\}", t) for _, t in source.lines[:9])


def read_edges(source: Source) -> Reading:
    """What follows the two ends of an edge is its weight or its attributes."""
    rows = [row_of(Line(n, _DASHED.sub(r"\1 \2", _DATA.sub("", text)))) for n, text in polled(source.lines)]
    for number, names in rows:
        if len(names) < 2 or not all(re.fullmatch(r"[-+.\deE]+", name) for name in names[2:]):
            raise fault(number, "an edge is two vertices, and perhaps a weight")
    return Reading("an edge list", [partial(board_of, [Row(number, names[:2]) for number, names in rows])])


def are_marked_lists(source: Source) -> bool:
    has_header = _HEADER_OF_NETWORKX.match(source.text) or _TITLE_OF_SHOWG.match(source.text[:99].lstrip())
    return bool(has_header) or (source.ending == ".lst" and fits_lists(source))


def fits_lists(source: Source) -> bool:
    """Whether each line is `v: …`, and each of its names lists v in turn."""
    if ":" not in source.text or not all(_NEIGHBOURS.match(text) for _, text in source.lines):
        return False
    rows = _graphs(source)[0] if source.lines else []
    arcs = {(names[0], other) for _, names in rows for other in names[1:]}
    return bool(arcs) and all(one != other and (other, one) in arcs for one, other in arcs)


def read_lists(source: Source) -> Reading:
    designs = [partial(_graph, rows) for rows in _graphs(source)]
    return Reading(
        "lists of neighbours, with each edge as a block",
        designs,
        is_rival=source.guessed and not are_marked_lists(source),
    )


def _graphs(source: Source) -> list[list[Row]]:
    """A vertex that has a second line starts another graph."""
    graphs: list[dict[str, Row]] = [{}]
    is_multiline = any(_DATA.search(text) for _, text in source.lines)
    last = Row(0, [])
    is_showg = any(_TITLE_OF_SHOWG.match(text) for _, text in source.lines[:1])
    for number, text in polled(source.lines):
        if is_showg and _TITLE_OF_SHOWG.match(text):
            continue
        names = row_of(Line(number, re.sub(r"^([^\s:]+) *:", r"\1 ", _DATA.sub("", text)))).names
        # Under a vertex and its degree networkx gives each neighbour a line. showg folds long lines.
        if (is_multiline and _DATA.search(text)) or (is_showg and ":" not in text):
            last.names.extend(names)
        elif names:
            graphs += [{}] * (names[0] in graphs[-1])
            last = graphs[-1][names[0]] = Row(number, names[:1] if is_multiline else names)
    return [list(graph.values()) for graph in graphs]


def _graph(rows: list[Row]) -> Board:
    edges: dict[frozenset[str], Row] = {}
    for number, (vertex, *others) in rows:
        if vertex in others:
            raise fault(number, f"{shown(vertex)} has a loop, which is not a pair of points")
        for other in others:
            edges.setdefault(frozenset((vertex, other)), Row(number, [vertex, other]))
    return board_of(
        list(edges.values()), Row(1, sorted({n for row in rows for n in row.names}, key=natural_key))
    )
