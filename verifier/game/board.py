"""A board: named points and blocks."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from numbers import Real
from typing import Literal

from verifier.game.bits import mask_of, points_of
from verifier.game.errors import InputError
from verifier.game.hooks import Displayed
from verifier.game.polling import polled

Covers = Literal["this board", "one design", "the only class", "every class"]


@dataclass(frozen=True)
class Board(Displayed):
    """A hypergraph. Blocks hold indices into `points`, and may repeat.

    `name` says where the board came from. `note` is what a user should know about the way it was
    read or chosen. `game` is the board's own, as Maker-Breaker is for Hex: it is played unless another
    is named. `covers` says whether it stands for a family of designs, which has `classes` if that is known.
    """

    points: tuple[str, ...]
    blocks: tuple[tuple[int, ...], ...]
    name: str = field(default="", compare=False)
    note: str = field(default="", compare=False)
    game: str | None = field(default=None, compare=False, repr=False, kw_only=True)
    covers: Covers = field(default="this board", compare=False, repr=False, kw_only=True)
    classes: int | None = field(default=None, compare=False, repr=False, kw_only=True)

    def __post_init__(self) -> None:
        if len(set(self.points)) < len(self.points):
            twice = Counter(self.points).most_common(1)[0][0]
            raise InputError(f"two points are named {twice!r}")
        for number, block in enumerate(polled(self.blocks), 1):
            if not block:
                raise InputError(f"block {number} is empty")
            if min(block) < 0 or max(block) >= len(self.points):
                raise InputError(f"block {number} has a point that is not on the board")
            if len(set(block)) < len(block):
                twice = self.points[Counter(block).most_common(1)[0][0]]
                raise InputError(f"block {number} has the point {twice!r} twice")

    @classmethod
    def from_blocks(
        cls, blocks: Iterable[Iterable[object]], points: Iterable[object] | None = None, name: str = ""
    ) -> "Board":
        """Build a board from blocks of names. Give `points` to fix their order or add isolated ones.

        Objects that are equal, or that print alike, are one point. It is named as the first of them prints.

        >>> Board.from_blocks([[1, 2], "2x"]).named_blocks()
        [['1', '2'], ['2', 'x']]
        """
        known: dict[object, str] = {}
        try:
            declared = None if points is None else names_in(points, known)
            named = [names_in(block, known) for block in blocks]
        except TypeError:
            raise InputError("a board must be a list of blocks, and each block a list of points") from None
        names = tuple(
            dict.fromkeys(point for block in named for point in block) if declared is None else declared
        )
        index = {point: i for i, point in enumerate(names)}
        try:
            return cls(names, tuple(tuple(map(index.__getitem__, block)) for block in named), name)
        except KeyError as error:
            point = error.args[0]
            number = next(number for number, block in enumerate(named, 1) if point in block)
            raise InputError(f"block {number} has the point {point!r}, which is not declared") from None

    @classmethod
    def from_masks(cls, points: tuple[str, ...], sets: Iterable[int]) -> "Board":
        return cls(points, tuple(tuple(points_of(s)) for s in sets))

    def named_blocks(self) -> list[list[str]]:
        return [[self.points[point] for point in block] for block in self.blocks]

    def masks(self) -> tuple[int, ...]:
        """The blocks as bit masks."""
        return tuple(mask_of(block) for block in self.blocks)


def is_missing(value: object) -> bool:
    """None, or one of the ways in which numpy and pandas say it."""
    is_special = type(value).__name__ in ("NAType", "NaTType", "MaskedConstant")
    return value is None or is_special or (isinstance(value, Real) and value != value)


def names_in(points: Iterable[object], known: dict[object, str]) -> list[str]:
    """`known` keeps the name of each object that has been met."""
    names = [p if type(p) is str else known.get(_identity(p)) or _new_name(p, known) for p in points]
    # A set of strings iterates in another order in each process, and certificates must not vary.
    return sorted(names) if isinstance(points, set | frozenset) else names


def _new_name(point: object, known: dict[object, str]) -> str:
    if is_missing(point):
        raise InputError(f"{point} is a missing value, not a point")
    return known.setdefault(_identity(point), str(point))


def _identity(point: object) -> object:
    """A key that is equal where the points are, even for those that cannot be hashed."""
    if isinstance(point, set):
        return frozenset(point)
    if isinstance(point, list | tuple):
        return isinstance(point, list), *map(_identity, point)
    if isinstance(point, dict):
        return dict, frozenset((key, _identity(value)) for key, value in point.items())
    return point if isinstance(point, Hashable) else str(point)


def matching_names(names: Sequence[str], others: Sequence[str]) -> list[int]:
    """Which of `others` each name is, if they are the same names; otherwise they pair off in order."""
    index = {name: i for i, name in enumerate(others)}
    return [index[name] for name in names] if set(names) == set(index) else list(range(len(names)))
