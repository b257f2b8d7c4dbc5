"""A board's automorphism group, from those of its connected parts.

BLISS writes each generator out on every point, which for thousands of small parts takes gigabytes.
"""

from collections import defaultdict
from math import factorial

from verifier.designs import isomorphism
from verifier.game.bits import image, mask_of
from verifier.game.board import Board
from verifier.game.polling import polled

Cycles = list[list[int]]
Form = tuple[int, tuple[int, ...]]


def group_of(board: Board) -> tuple[int, list[Cycles]]:
    """The order, and generators.

    >>> group_of(Board.from_blocks(["ab", "cd", "ef"]))
    (48, [[[0, 1]], [[0, 2], [1, 3]], [[0, 2, 4], [1, 3, 5]]])
    """
    parts = _connected_parts(board)
    # For each class of parts, their points, listed so that equal places correspond.
    copies: defaultdict[Form, list[list[int]]] = defaultdict(list)
    first: dict[Form, tuple[list[int], list[int]]] = {}
    for points, sets in parts:
        labels = isomorphism.canonical_labelling(len(points), [sets]) if parts[1:] else range(len(points))
        form = len(points), tuple(sorted(image(s, labels) for s in sets))
        copies[form].append([point for _, point in sorted(zip(labels, points, strict=True))])
        first.setdefault(form, (points, sets))
    order, generators = 1, []
    for form, (points, sets) in first.items():
        count = len(copies[form])
        order *= isomorphism.automorphism_count(len(points), [sets]) ** count * factorial(count)
        for move in isomorphism.automorphism_generators(len(points), [sets]):
            generators.append([[points[p] for p in cycle] for cycle in isomorphism.cycles_of(move)])
        # A swap and a rotation generate every order of the copies.
        for moved in sorted({min(2, count), count} - {1}):
            generators.append(sorted(map(list, zip(*copies[form][:moved], strict=True))))
    return order, generators


def _connected_parts(board: Board) -> list[tuple[list[int], list[int]]]:
    """Each part's points, and its blocks as masks over them."""
    import igraph

    joins = list({(block[0], point) for block in polled(board.blocks) for point in block[1:]})
    found = igraph.Graph(len(board.points), joins).connected_components()
    parts: list[tuple[list[int], list[int]]] = [(points, []) for points in found]
    place = {point: i for points, _ in parts for i, point in enumerate(points)}
    part_of = found.membership
    for block in board.blocks:
        parts[part_of[block[0]]][1].append(mask_of(place[point] for point in block))
    return parts
