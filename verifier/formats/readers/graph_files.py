"""GML and GraphML, through networkx. Each edge is a block, unless the graph is an incidence graph."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from verifier.formats.graphs import from_networkx, has_sides
from verifier.formats.text import Reading, Source
from verifier.game.errors import InputError, ReadingWarning

_TITLES = {"gml": "GML", "graphml": "GraphML"}


def is_gml(source: Source) -> bool:
    return bool(re.match(r"(?:\s*+(?:Creator|Version|#).*\n)*+\s*+graph\s*+\[\s*+[a-z]+\s", source.text))


def is_graphml(source: Source) -> bool:
    return bool(re.match(r"\s*<", source.text) and "<graphml" in source.text[:4096])


def read_gml(source: Source) -> Reading:
    def graphs() -> list[Any]:
        import networkx

        graph = networkx.parse_gml(source.text, label=None)
        labels = dict(graph.nodes(data="label"))
        is_labelled = len(set(map(str, labels.values()))) == len(labels) and None not in labels.values()
        return [networkx.relabel_nodes(graph, labels) if is_labelled else graph]

    return _reading("gml", graphs, source)


def read_graphml(source: Source) -> Reading:
    if "<!ENTITY" in source.text:
        raise InputError("entity declarations are not read")

    def graphs() -> list[Any]:
        from networkx.readwrite.graphml import GraphMLReader

        return list(GraphMLReader()(string=source.text.lstrip()))

    return _reading("graphml", graphs, source)


def _reading(name: str, parse: Callable[[], list[Any]], source: Source) -> Reading:
    try:
        graphs = parse()
    except MemoryError:
        raise
    except Exception as error:  # networkx passes on whatever a damaged file causes
        raise InputError(f"this is no sound {_TITLES[name]} graph: {error}") from None
    if source.guessed and any(has_sides(g) and not g.graph.get("incidence") for g in graphs):
        raise ReadingWarning(
            "it can be read in more than one way, so choose one:\n"
            f"--format {name} gives {len(graphs[0]):,} points and a block for each edge\n"
            f"--format {name}+bipartite gives a block for each node with bipartite=1"
        )
    format = "incidence" if source.words else None if source.guessed else "edges"
    description = "an incidence graph" if source.words else f"a {_TITLES[name]} graph"
    return Reading(description, [partial(from_networkx, graph, format) for graph in graphs])
