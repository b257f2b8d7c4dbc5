"""Graphs as boards whose blocks are edges, and the games that are played on a graph."""

import re
from itertools import combinations, pairwise, product

from verifier.game.board import Board
from verifier.game.conventions import MAKER_BREAKER
from verifier.game.errors import InputError
from verifier.game.polling import poll, polled

_MOST_COPIES = 200_000


def _numbered(order: int, edges: list[tuple[int, int]]) -> Board:
    return Board(tuple(str(vertex + 1) for vertex in range(order)), tuple(edges))


def complete(order: int) -> Board:
    return _numbered(order, list(combinations(range(order), 2)))


def path(order: int) -> Board:
    return _numbered(order, list(pairwise(range(order))))


def cycle(order: int) -> Board:
    if order < 3:
        raise InputError("a cycle has at least 3 vertices")
    return _numbered(order, [*pairwise(range(order)), (0, order - 1)])


def biclique(left: int, right: int) -> Board:
    return _numbered(left + right, list(product(range(left), range(left, left + right))))


def _edges(graph: Board) -> list[tuple[int, ...]]:
    """Each once. A block of one point is a vertex, and no edge."""
    for number, edge in enumerate(graph.blocks, 1):
        if len(edge) > 2:
            raise InputError(f"this step is for a graph, but block {number} has {len(edge)} points")
    return sorted({tuple(sorted(edge)) for edge in graph.blocks if len(edge) == 2})


def neighbourhoods(graph: Board, are_closed: bool) -> Board:
    """The domination game, or with open ones the total domination game. Dominator is Breaker."""
    sets = [{vertex} if are_closed else set() for vertex in range(len(graph.points))]
    for one, other in polled(_edges(graph)):
        sets[one].add(other)
        sets[other].add(one)
    if set() in sets:
        raise InputError(
            f"the vertex {graph.points[sets.index(set())]!r} has no neighbour to dominate it. "
            "`geng -d1` lists only graphs without such a vertex"
        )
    return Board(graph.points, tuple(tuple(sorted(each)) for each in sets), game=MAKER_BREAKER)


def copies(host: Board, spelled: str) -> Board:
    """The points are the host's edges, and the blocks its copies of a graph, induced or not.

    >>> copies(cycle(4), "P3").named_blocks()
    [['12', '14'], ['12', '23'], ['14', '34'], ['23', '34']]
    """
    from networkx import Graph
    from networkx.algorithms.isomorphism import GraphMatcher

    index, pattern = {edge: i for i, edge in enumerate(_edges(host))}, _edges(_pattern(spelled))
    if not pattern:
        raise InputError(f"{spelled} has no edge, so its copies would be empty")
    matcher, found = GraphMatcher(Graph(list(index)), Graph(pattern)), set[tuple[int, ...]]()
    # The matcher asks this at each step, even while it finds nothing.
    matcher.semantic_feasibility = _polling
    for image in matcher.subgraph_monomorphisms_iter():
        place = {vertex: at for at, vertex in image.items()}
        found.add(tuple(sorted(index[tuple(sorted(map(place.__getitem__, edge)))] for edge in pattern)))
        if len(found) > _MOST_COPIES:
            raise InputError(f"there are over {_MOST_COPIES:,} copies of {spelled}, too many for a board")
    joint = "." if any(len(name) != 1 for name in host.points) else ""
    return Board(tuple(joint.join(host.points[end] for end in edge) for edge in index), tuple(sorted(found)))


def _polling(*_: object) -> bool:
    poll()
    return True


def _pattern(spelled: str) -> Board:
    if match := re.fullmatch(r"([KPC])_?([0-9]{1,2})|K_?\{?([0-9]{1,2}),([0-9]{1,2})\}?", spelled.upper()):
        if match[1]:
            return {"K": complete, "P": path, "C": cycle}[match[1]](int(match[2]))
        return biclique(int(match[3]), int(match[4]))
    if re.fullmatch(r"\w+-\w+(?:, *\w+-\w+)*", spelled):
        return Board.from_blocks(edge.strip().split("-") for edge in spelled.split(","))
    raise InputError(
        f"unknown graph {spelled!r}: write K4, K2,3, P4 (on 4 vertices), C5, or edges such as a-b,b-c"
    )
