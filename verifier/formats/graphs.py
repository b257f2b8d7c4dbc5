"""Boards to and from networkx."""

from typing import Any

from verifier.game.board import Board
from verifier.game.errors import InputError, ReadingWarning


def to_networkx(board: Board) -> Any:
    """The incidence graph, marked as one so that it is read back as one."""
    import networkx

    graph: Any = networkx.Graph(name=board.name, incidence=True)
    graph.add_nodes_from(board.points, bipartite=0)
    graph.add_nodes_from(range(len(board.blocks)), bipartite=1)
    graph.add_edges_from((name, i) for i, block in enumerate(board.named_blocks()) for name in block)
    return graph


def has_sides(graph: Any) -> bool:
    return len(graph) > 0 and all(side in (0, 1) for _, side in graph.nodes(data="bipartite"))


def from_networkx(graph: Any, format: str | None) -> Board:
    """With the format `edges` each edge is a block; with `incidence` each node with `bipartite=1` is."""
    if graph.is_directed():
        raise InputError("this graph is directed, and a board's blocks have no direction")
    sides, is_sided = dict(graph.nodes(data="bipartite")), has_sides(graph)
    if format is None and is_sided and not graph.graph.get("incidence"):
        raise ReadingWarning(
            "this bipartite graph could be an incidence graph (format='incidence') "
            "or a board whose blocks are its edges (format='edges')"
        )
    if format == "edges" or (format is None and not is_sided):
        return Board.from_blocks(graph.edges(), graph.nodes, graph.name)
    if format not in (None, "incidence"):
        raise InputError(f"a graph's format is 'edges' or 'incidence', not {format!r}")
    if not is_sided or any(sides[one] == sides[other] for one, other in graph.edges()):
        raise InputError(
            "in an incidence graph each edge joins a point (bipartite=0) and a block (bipartite=1)"
        )
    blocks = [list(graph[node]) for node, side in sides.items() if side]
    return Board.from_blocks(blocks, [node for node, side in sides.items() if not side], graph.name)
