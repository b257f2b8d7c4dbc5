"""nauty's graph6 and sparse6, one graph to a line. Each edge is a block, and vertices count from 0."""

import re
from functools import partial

from verifier.formats.graphs import from_networkx
from verifier.formats.text import MOST_POINTS, Line, Reading, Source, fault, numbered_lines, repeats, shown
from verifier.game.board import Board

_HEADER = re.compile(r"\A>>(?:graph|sparse)6<<")
_GRAPH = re.compile(r"(:?)(~~[?-~]{6}|~[?-~]{3}|[?-}])([?-~]*)")
_SAMPLE = 100


def is_marked(source: Source) -> bool:
    """Without the header, each line must have the length that it states, and not all be compact words."""
    if _HEADER.match(source.text.lstrip()):
        return True
    return fits(source) and any(not text.isalnum() or repeats(text) for _, text in source.lines[:_SAMPLE])


def fits(source: Source) -> bool:
    lines = source.lines[:_SAMPLE]
    # `[a]` or `{ab}` has the length of a graph only by chance.
    are_brackets = all(text[0] in "[{" and text[-1] in "]}" for _, text in lines)
    return (
        bool(lines)
        and not are_brackets
        and all(len(text) > 1 and _order(text) is not None for _, text in lines)
    )


def read(source: Source) -> Reading:
    lines = [Line(number, _HEADER.sub("", text)) for number, text in numbered_lines(source.text)]
    designs = [partial(_graph, line) for line in lines if line.text and not line.text.startswith("#")]
    return Reading("graph6 or sparse6, with each edge as a block", designs)


def _order(text: str) -> int | None:
    """The number of vertices, if the text is well formed. networkx would make them all before we saw it."""
    if not (parts := _GRAPH.fullmatch(text)):
        return None
    is_sparse, size, edges = parts.groups()
    order = 0
    for character in size[{1: 0, 4: 1, 8: 2}[len(size)] :]:
        order = 64 * order + ord(character) - 63
    padding = 6 * len(edges) - order * (order - 1) // 2
    return order if is_sparse or (0 <= padding < 6 and (ord(text[-1]) - 63) % 2**padding == 0) else None


def _graph(line: Line) -> Board:
    import networkx

    order = _order(line.text)
    if order is None:
        raise fault(line.number, f"{shown(line.text)} is neither graph6 nor sparse6: is it cut short?")
    if order > MOST_POINTS:
        raise fault(line.number, f"the graph has {order:,} vertices, and at most {MOST_POINTS:,} are read")
    parse = networkx.from_sparse6_bytes if line.text.startswith(":") else networkx.from_graph6_bytes
    graph = parse(line.text.encode())
    for vertex in networkx.nodes_with_selfloops(graph):
        raise fault(line.number, f"vertex {vertex} has a loop, which is not a pair of points")
    return from_networkx(graph, "edges")
