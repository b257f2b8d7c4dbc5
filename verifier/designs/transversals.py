"""The minimal sets that meet every block, by the search of Murakami and Uno."""

from collections.abc import Iterator, Sequence

from verifier.game.bits import lowest, points_of
from verifier.game.polling import poll


def search_transversals(sets: Sequence[int]) -> Iterator[int | None]:
    """Each chosen point must stay the only one in some set. A step that finds nothing gives None.

    >>> sorted(filter(None, search_transversals((0b011, 0b110))))
    [2, 5]
    """
    through: dict[int, int] = {}
    for number, mask in enumerate(sets):
        for point in points_of(mask):
            through[point] = through.get(point, 0) | 1 << number
    pending = [(0, -1, (1 << len(sets)) - 1, list[int]())]
    while pending:
        poll()
        chosen, allowed, unmet, met_only_by = pending.pop()
        yield None if unmet else chosen
        for point in points_of(sets[lowest(unmet)] & allowed) if unmet else ():
            allowed &= ~(1 << point)
            if all(still := [own & ~through[point] for own in met_only_by]):
                pending.append(
                    (chosen | 1 << point, allowed, unmet & ~through[point], [*still, unmet & through[point]])
                )
