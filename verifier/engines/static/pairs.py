"""Which pairs are worth offering to a solver, and whether a board has room for a static defence at all."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import combinations

from game_encodings.cover import Part

from verifier.game.bits import mask_of, points_of, union
from verifier.game.polling import polled
from verifier.proof.residual import Sets

POINTS_PER_SET = 1.5  # in the best tile that we know, the 3×3 grid of rows and columns
_MOST_POINTS_OF_A_SET = 24  # a set has quadratically many pairs, so a larger one offers its busiest points'


class Incidence:
    """`through` has the sets through each point, as a mask of their numbers."""

    def __init__(self, sets: Sets) -> None:
        self.sets, self.members = sets, [points_of(s) for s in sets]
        self.through: defaultdict[int, int] = defaultdict(int)
        for number, points in enumerate(polled(self.members)):
            for point in points:
                self.through[point] |= 1 << number

    def best_pairs(self, breadth: int) -> list[Part]:
        """From each set, `breadth` paths through its points. On a grid, the first joins neighbours."""
        lines = self._lines()
        near: defaultdict[int, int] = defaultdict(int)
        # A short line cannot tell its own points apart, but the paths of the lines that cross it can.
        for paths in (1, 1, breadth):
            chosen = {pair for n in polled(lines) for pair in self._paths(n, lines[n], near, paths)}
            near = defaultdict(int)
            for a, b in chosen:
                near[a] |= 1 << b
                near[b] |= 1 << a
        return [self.part(a, b) for a, b in sorted(chosen)]

    def shared_pairs(self) -> list[Part]:
        pairs = {pair for number in range(len(self.sets)) for pair in self._pairs(number)}
        return [part for a, b in sorted(pairs) if (part := self.part(a, b)).holds[1:]]

    def part(self, *points: int) -> Part:
        """A pair or a single point, with all the sets that it holds."""
        return Part(points, tuple(points_of(self.through[points[0]] & self.through[points[-1]])))

    def cut_to(self, part: Part) -> list[int]:
        """The sets that it holds, less their points outside it."""
        return [self.sets[number] & mask_of(part.points) for number in part.holds]

    def _pairs(self, number: int) -> Iterator[tuple[int, int]]:
        busiest = sorted(self.members[number], key=lambda p: -self.through[p].bit_count())
        return combinations(sorted(busiest[:_MOST_POINTS_OF_A_SET]), 2)

    def _lines(self) -> dict[int, int]:
        """For each set, those that it is joined to by shared pairs. On a grid, they make up a whole line."""
        through, lines = self.through, dict[int, int]()
        for first in range(len(self.sets)):
            line, fresh = 0, (first not in lines) << first
            while fresh:
                line |= fresh
                fresh = (
                    union(through[a] & through[b] for n in points_of(fresh) for a, b in self._pairs(n))
                    & ~line
                )
            lines |= dict.fromkeys(points_of(line), line)
        return lines

    def _paths(
        self, number: int, line: int, near: Mapping[int, int], breadth: int
    ) -> Iterator[tuple[int, int]]:
        """Two points are close if the sets of their line seldom hold one without the other."""

        def distance(pair: tuple[int, int]) -> tuple[float, int]:
            one, other = self.through[pair[0]], self.through[pair[1]]
            likeness = (one & other).bit_count() / ((one | other) & line).bit_count()
            return -likeness, -(near[pair[0]] & near[pair[1]]).bit_count()

        unused = sorted(self._pairs(number), key=distance)
        for _ in range(breadth):
            far_end = {point: point for point in self.members[number]}  # of each stretch of the path so far
            for a, b in unused[:]:
                if a in far_end and b in far_end and far_end[a] != b:
                    one, other = far_end.pop(a), far_end.pop(b)
                    far_end[one], far_end[other] = other, one
                    unused.remove((a, b))
                    yield a, b

    def single_points(self) -> list[Part]:
        return list(map(self.part, self.through))

    def has_room(self, points_per_set: float, moves: int) -> bool:
        """Whether the points can pay for the sets, where a set costs that much or its share of a pair.

        With 2 points to a set, False proves that there is no pairing, even after that many moves of hers.
        """
        sets_through = cache(lambda a, b: (self.through[a] & self.through[b]).bit_count())
        degrees = sorted((sets.bit_count() for sets in self.through.values()), reverse=True)
        room = union(self.sets).bit_count() + points_per_set * sum(degrees[:moves]) + 1e-6
        for points in polled(self.members):
            shared = (sets_through(a, b) for a, b in combinations(points, 2))
            most = max(shared, default=1) if len(points) <= _MOST_POINTS_OF_A_SET else degrees[0]
            if (room := room - min(points_per_set, 2 / most)) < 0:
                return False
        return True
