"""Files under a line `p KIND vertices lines`: DIMACS graphs, and the graphs and hitting sets of PACE."""

import re
from functools import partial

from verifier.formats.text import Reading, Row, Source, board_of, counted_points, fault, row_of
from verifier.game.errors import InputError
from verifier.game.polling import polled

_HITTING_SETS = re.compile(r"p\s+hs\s+([0-9]+)\s+([0-9]+)")
_GRAPH = re.compile(r"p\s+(?:edges?|col|ds|tw|td|tdp|cep)\s+([0-9]+)\s+([0-9]+)")
_COMMENT = re.compile(r"c\b")


def _header(source: Source, pattern: re.Pattern[str]) -> re.Match[str] | None:
    if not re.search(r"(?m)^[ \t]*p[ \t]", source.text):
        return None
    return pattern.fullmatch(next((text for _, text in source.lines if not _COMMENT.match(text)), ""))


def is_hitting_sets(source: Source) -> bool:
    return bool(_header(source, _HITTING_SETS))


def is_graph(source: Source) -> bool:
    return bool(_header(source, _GRAPH))


def _parts(source: Source, pattern: re.Pattern[str], example: str) -> tuple[Row, str, list[Row]]:
    """The points, the number of lines that is promised, and the lines."""
    if not (header := _header(source, pattern)):
        raise InputError(f"the header '{example}' is missing")
    first, *lines = (line for line in source.lines if not _COMMENT.match(line.text))
    return counted_points(first.number, header[1], 1), header[2], [row_of(line) for line in polled(lines)]


def read_hitting_sets(source: Source) -> Reading:
    points, count, sets = _parts(source, _HITTING_SETS, "p hs points sets")
    if count != str(len(sets)):
        raise fault(points.number, f"the header promises {count} sets, but {len(sets)} lines follow")
    return Reading("a PACE hitting-set instance", [partial(board_of, sets, points)])


def read_graph(source: Source) -> Reading:
    """Some files list each edge in both directions, and count it once or twice. `n` lines give weights."""
    points, count, rows = _parts(source, _GRAPH, "p edge vertices edges")
    arcs = [Row(n, names[1:3] if names[:1] == ["e"] else names) for n, names in rows if names[:1] != ["n"]]
    for number, names in arcs:
        if len(names) != 2:
            raise fault(number, "an edge is two vertices")
    edges = list({frozenset(arc.names): arc for arc in reversed(arcs)}.values())
    if count not in (str(len(arcs)), str(len(edges))):
        raise fault(points.number, f"the header promises {count} edges, but {len(arcs)} follow")
    return Reading("a DIMACS graph, with each edge as a block", [partial(board_of, sorted(edges), points)])
