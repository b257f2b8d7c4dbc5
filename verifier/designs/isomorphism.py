"""Isomorphism of families of sets, given as bit masks over the same points, by igraph's BLISS.

A map must take each family to its own counterpart, and a repeated set counts as often as it occurs.
"""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any

from verifier.game.bits import image, points_of
from verifier.game.errors import EngineError
from verifier.game.polling import poll
from verifier.runtime.apart import call_apart
from verifier.runtime.limits import watch_in_force

Families = Sequence[Sequence[int]]
Permutation = tuple[int, ...]

# Split the largest of the best-connected cells. Canonical labels depend on this choice.
_SPLITTING = "flm"
# BLISS cannot poll. Below these sizes it was seen to take at most 0.3 s, and its generators fit in 100 MB.
_MOST_INCIDENCES_HERE, _MOST_POINTS_HERE = 1200, 1000


def automorphism_generators(n: int, families: Families) -> list[Permutation]:
    """Permutations of the points that generate the automorphism group.

    >>> automorphism_generators(3, [[0b011, 0b110]])
    [(2, 1, 0)]
    """
    if _may_overrun(n, families):
        return call_apart(automorphism_generators, n, families)
    graph, colours = _incidence_graph(n, families)
    return [tuple(g[:n]) for g in _bliss(graph.automorphism_group, colours)] if n else []


def automorphism_count(n: int, families: Families) -> int:
    """
    >>> automorphism_count(4, [[0b0011, 0b1100]]), automorphism_count(4, [[0b0011, 0b1100], [0b0001]])
    (8, 2)
    """
    if _may_overrun(n, families):
        return call_apart(automorphism_count, n, families)
    graph, colours = _incidence_graph(n, families)
    return int(_bliss(graph.count_automorphisms, colours)) if n else 1


def canonical_labelling(n: int, families: Families) -> Permutation:
    """A new label for each point, such that isomorphic inputs become equal."""
    if not n:
        return ()
    if _may_overrun(n, families):
        return call_apart(canonical_labelling, n, families)
    graph, colours = _incidence_graph(n, families)
    # igraph 1.0 inverted this permutation, but every version applies its own in the right way.
    graph.vs["old"] = range(len(colours))
    canonical = graph.permute_vertices(_bliss(graph.canonical_permutation, colours))
    labels = [0] * n
    for label, point in enumerate(old for old in canonical.vs["old"] if old < n):
        labels[point] = label
    return tuple(labels)


def canonical_form(n: int, families: Families) -> tuple[tuple[int, ...], ...]:
    """Equal for two inputs on n points exactly when they are isomorphic."""
    return _relabelled(families, canonical_labelling(n, families))


def find_isomorphism(n: int, families: Families, other_families: Families) -> Permutation | None:
    """A map of the points that takes `families` to `other_families`, or None if there is none.

    >>> find_isomorphism(3, [[0b011, 0b001]], [[0b110, 0b100]])
    (2, 1, 0)
    """
    if _set_sizes(families) != _set_sizes(other_families):
        return None
    mine, theirs = canonical_labelling(n, families), canonical_labelling(n, other_families)
    if _relabelled(families, mine) != _relabelled(other_families, theirs):
        return None
    their_point = {label: point for point, label in enumerate(theirs)}
    mapping = tuple(their_point[label] for label in mine)
    if _relabelled(families, mapping) != _relabelled(other_families, range(n)):
        raise EngineError("the isomorphism that was found failed its test")
    return mapping


class Colourings:
    """The ways of giving each point of one board the colour 0, 1 or 2."""

    def __init__(self, n: int, families: Families) -> None:
        self._graph, colours = _incidence_graph(n, families)
        self._graph.vs["old"] = range(len(colours))
        self._n, self._set_colours = n, [colour + 2 for colour in colours[n:]]
        self._is_apart = _may_overrun(n, families)

    def has_symmetry(self) -> bool:
        if self._is_apart and watch_in_force().in_force:
            return call_apart(self.has_symmetry)
        return bool(_bliss(self._graph.automorphism_group, [0] * self._n + self._set_colours))

    def canonical(self, point_colours: list[int]) -> tuple[object, list[int]]:
        """A form that is equal just for isomorphic colourings, and each point's label in it."""
        if self._is_apart and watch_in_force().in_force:
            return call_apart(self.canonical, point_colours)
        colours = point_colours + self._set_colours
        relabelled = self._graph.permute_vertices(_bliss(self._graph.canonical_permutation, colours))
        order = relabelled.vs["old"]
        labels = sorted(range(len(order)), key=order.__getitem__)
        form = tuple([colours[old] for old in order]), frozenset(relabelled.get_edgelist())
        return form, labels[: self._n]


def cycles_of(permutation: Permutation) -> list[list[int]]:
    """
    >>> cycles_of((2, 1, 0))
    [[0, 2]]
    """
    cycles, seen = [], set()
    for first, point in enumerate(permutation):
        if point != first and first not in seen:
            cycle = [first]
            while permutation[cycle[-1]] != first:
                cycle.append(permutation[cycle[-1]])
            seen.update(cycle)
            cycles.append(cycle)
    return cycles


def orbits_on(points: Sequence[int], generators: Sequence[Permutation]) -> list[tuple[int, ...]]:
    """
    >>> orbits_on(range(3), [(2, 1, 0)])
    [(0, 2), (1,)]
    """
    orbits = []
    seen: set[int] = set()
    for point in points:
        if point not in seen:
            reached = [point]
            seen.add(point)
            for p in reached:  # it grows as we go
                fresh = {g[p] for g in generators} - seen
                seen |= fresh
                reached += fresh
            orbits.append(tuple(sorted(set(reached).intersection(points))))
    return orbits


def _may_overrun(n: int, families: Families) -> bool:
    watch = watch_in_force()
    if watch.seconds_left < math.inf:
        return n + sum(sum(map(int.bit_count, family)) for family in families) > _MOST_INCIDENCES_HERE
    return n > _MOST_POINTS_HERE and bool(watch.in_force)


def _bliss(method: Any, colours: list[int]) -> Any:
    poll()
    try:
        return method(sh=_SPLITTING, color=colours)
    except SystemError as error:
        # igraph runs signal handlers, but wraps what they raise, as on Ctrl-C.
        raise error.__cause__ or error from None


def _relabelled(families: Families, labels: Sequence[int]) -> tuple[tuple[int, ...], ...]:
    return tuple(tuple(sorted(image(mask, labels) for mask in family)) for family in families)


def _set_sizes(families: Families) -> list[list[int]]:
    return [sorted(mask.bit_count() for mask in family) for family in families]


def _incidence_graph(n: int, families: Families) -> tuple[Any, list[int]]:
    """One vertex for each distinct set, so that no automorphism of the graph fixes every point."""
    import igraph

    counts = [Counter(family) for family in families]
    sets = list(dict.fromkeys(mask for family in families for mask in family))
    kinds = [tuple(count[mask] for count in counts) for mask in sets]
    colour = {kind: rank for rank, kind in enumerate(sorted(set(kinds)), 1)}
    edges = [(point, vertex) for vertex, mask in enumerate(sets, n) for point in points_of(mask)]
    return igraph.Graph(n + len(sets), edges), [0] * n + [colour[kind] for kind in kinds]
