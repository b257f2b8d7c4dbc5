"""The symmetry of residuals, from igraph, for the engines that are written in Python."""

from functools import cached_property

from verifier.designs.isomorphism import Colourings, automorphism_generators, canonical_labelling, orbits_on
from verifier.game.bits import image, points_of
from verifier.game.polling import polled
from verifier.proof.residual import Residual

_FEWEST_POINTS = 10  # below this, a search is quicker than a labelling
_MOST_OPENINGS = 200


def labels_of(residual: Residual) -> dict[int, int]:
    points = points_of(residual.points)
    index = {point: i for i, point in enumerate(points)}
    families = [[image(s, index) for s in sets] for sets in (residual.mine, residual.theirs)]
    return dict(zip(points, canonical_labelling(len(points), families), strict=True))


def labels_if_large(residual: Residual) -> dict[int, int] | None:
    return labels_of(residual) if residual.points.bit_count() >= _FEWEST_POINTS else None


def some_automorphisms(n: int, sets: list[int], most: int) -> list[tuple[int, ...]]:
    """The whole group, or a subgroup if it has more than `most` elements. The identity comes first.

    >>> [len(some_automorphisms(4, [0b1111], most)) for most in (1, 23, 24)]
    [1, 6, 24]
    """
    group, generators = [tuple(range(n))], list[tuple[int, ...]]()
    for candidate in automorphism_generators(n, [sets]):
        larger, known = list(group), set(group)
        for element in polled(larger):  # it grows as we go
            fresh = {tuple(map(g.__getitem__, element)) for g in (*generators, candidate)} - known
            larger += sorted(fresh)
            known |= fresh
            if len(larger) > most:
                return group
        group, generators = larger, [*generators, candidate]
    return group


class PositionForms:
    """Positions of one game, up to its automorphisms."""

    def __init__(self, root: Residual) -> None:
        self._root, self._points = root, points_of(root.points)

    @cached_property
    def _colourings(self) -> Colourings:
        index = {point: i for i, point in enumerate(self._points)}
        return Colourings(len(index), [[image(s, index) for s in sets] for sets in self._root[3:]])

    @cached_property
    def is_useful(self) -> bool:
        return len(self._points) >= _FEWEST_POINTS and self._colourings.has_symmetry()

    def of(self, x: int, o: int) -> tuple[object, dict[int, int]]:
        """A form that only isomorphic positions share, and labels that match their points."""
        form, labels = self._colourings.canonical([(x >> p & 1) + 2 * (o >> p & 1) for p in self._points])
        return form, dict(zip(self._points, labels, strict=True))


def openings(root: Residual, turns: list[bool]) -> dict[tuple[int, ...], list[int]]:
    """For the first few moves, the lowest free point of each orbit of the position's automorphisms."""
    found: dict[tuple[int, ...], list[int]] = {}
    plays: list[tuple[int, ...]] = [()]
    points = root.points
    idle = [1 << p for p in range(points.bit_length()) if not points >> p & 1]
    for play in plays:  # it grows as we go, level by level
        if len(play) >= len(turns) or len(found) >= _MOST_OPENINGS:
            break
        stones = [
            [1 << p for p, turn in zip(play, turns, strict=False) if turn == side] for side in (True, False)
        ]
        generators = automorphism_generators(
            root.points.bit_length(), [root.mine, root.theirs, *stones, idle]
        )
        free = [p for p in points_of(root.points) if p not in play]
        representatives = [orbit[0] for orbit in orbits_on(free, generators)]
        if len(representatives) < len(free):
            found[play] = representatives
            plays += [(*play, p) for p in representatives]
    return found
