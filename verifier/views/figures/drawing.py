"""A position as a scene: its points, and whatever shows its winning sets."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from verifier.designs.layout import Square, layout_of
from verifier.game.bits import mask_of, points_of, union
from verifier.game.conventions import GAMES, player_names
from verifier.game.position import Game
from verifier.proof.residual import Residual, threats
from verifier.views.figures.geometry import Place, geometry_of
from verifier.views.figures.scene import WIDTH, Disc, Label, Path, Pen, Scene, Shape, box, flowed, framed
from verifier.views.wording import holdings, pair_label, title

_RADIUS = 0.46
_SMALL_CELL = 0.56
_MOST_SETS_SHOWN = 60
_MOST_SQUARES_SHOWN = 8


def scene_of(game: Game, played: Sequence[int] = (), pairs: Sequence[tuple[int, int]] = ()) -> Scene:
    """The points of `played` are numbered, and those of each pair share a letter."""
    return _Drawing(game, played, pairs).scene()


class _Drawing:
    def __init__(self, game: Game, played: Sequence[int], pairs: Sequence[tuple[int, int]]) -> None:
        self.game, self.layout = game, layout_of(game)
        self.geometry = geometry_of(self.layout)
        self.numbers = {point: number for number, point in enumerate(played, 1)}
        self.letters = {point: pair_label(i) for i, pair in enumerate(pairs) for point in pair}
        self.sides = ("x", set(game.first), game.x, game.o), ("o", set(game.second), game.o, game.x)
        self.sets = list(dict.fromkeys(game.first + game.second))
        self.completed = union(s for _, sets, own, _ in self.sides for s in sets if not s & ~own)

    def scene(self) -> Scene:
        game, layout = self.game, self.layout
        parts = [framed([*self._ground(), *self._points()])]
        if layout.tile:
            cells = [(x, y) for y, row in enumerate(layout.tile) for x, mark in enumerate(row) if mark == "#"]
            parts.append(framed([box((x * 0.4, y * 0.4), 0.4, 0.4, Pen("soft", "band")) for x, y in cells]))
        squares = [*map(self._latin_square, layout.squares), *self._parallel_classes()]
        if len(squares) > _MOST_SQUARES_SHOWN:
            squares[_MOST_SQUARES_SHOWN:] = [_note(f"and {len(squares) - _MOST_SQUARES_SHOWN} more")]
        if squares:
            parts.append(flowed(squares, WIDTH, 0.2))
        elif self.sets and layout.kind in ("list", "groups"):
            parts.append(self._cards())
        description = ". ".join(filter(None, [title(game, layout), holdings(game)]))
        return flowed(parts, WIDTH)._replace(names=game.names, description=description)

    def _state(self, points: int) -> str:
        """`x` or `o` for the player who has started a live set, or else `open` or `dead`."""
        live = [
            (mark, points & own)
            for mark, sets, own, other in self.sides
            if points in sets and not points & other
        ]
        return next((mark for mark, held in live if held), "open" if live else "dead")

    def _owner(self, point: int) -> str:
        return "x" if self.game.x >> point & 1 else "o" if self.game.o >> point & 1 else ""

    @cached_property
    def _threats(self) -> dict[str, int]:
        if self.game.is_over or (self.game.kind in GAMES and not GAMES[self.game.kind].monotone):
            return {}
        live = Residual.at(self.game, "first", "win")
        return {"x": threats(live.mine), "o": threats(live.theirs)}

    def _ground(self) -> Iterator[Shape]:
        """What lies under the points."""
        places, curves, cells, borders = self.geometry
        yield from (Path(cell, Pen("soft", "paper")) for cell in cells)
        # Only Breaker has sides of her own: in Tic-Tac-Toe both players go from top to bottom.
        colours = "xxoo" if not self.game.second else ["ink"] * 2
        yield from (Path(side, Pen(c, width=0.1)) for side, c in zip(borders, colours, strict=False))
        for points, path in sorted(curves, key=lambda curve: self._state(mask_of(curve.points)) != "dead"):
            state = self._state(mask_of(points))
            colour = {"open": "soft", "dead": "faint"}.get(state, state)
            yield Path(path, Pen(colour, width=0.06 if state in ("x", "o") else 0.03))
        for row in self.layout.panels[0] if self.layout.kind == "groups" else ():
            ends = [places[row[0]], places[row[-1]]]
            yield from (Disc(end, 0.55, Pen(fill="band")) for end in ends)
            yield Path(ends, Pen("band", width=1.1))

    def _points(self) -> Iterator[Shape]:
        for point, place in self.geometry.places.items():
            owner, is_completed = self._owner(point), self.completed >> point & 1
            fill = owner if is_completed else f"{owner}wash" if owner else "paper"
            if self.layout.kind == "grid":
                yield box(place, 1, 1, Pen("soft", fill))
            elif owner or self.layout.kind != "hex":
                yield Disc(place, _RADIUS, Pen(owner or "soft", fill))
            if owner:
                yield from self._marked(point, place, "paper" if is_completed else owner)
            else:
                yield Label(place, point, 0.32, 0.72)
            rings = [mark for mark, points in self._threats.items() if points >> point & 1]
            yield from (
                Disc(place, 0.4 - 0.07 * i, Pen(mark, "", 0.05, True)) for i, mark in enumerate(rings)
            )
        for point, letter in self.letters.items():
            x, y = self.geometry.places[point]
            yield Disc((x + 0.31, y - 0.31), 0.17, Pen(fill="pair"))
            yield Label((x + 0.31, y - 0.31), letter, 0.24, 0.28, "paper")

    def _marked(self, point: int, place: Place, colour: str) -> Iterator[Shape]:
        (x, y), pen, reach = place, Pen(colour, width=0.06), 0.15
        middle = y - 0.13
        if self._owner(point) == "x":
            for way in (reach, -reach):
                yield Path([(x - way, middle - reach), (x + way, middle + reach)], pen)
        else:
            yield Disc((x, middle), reach + 0.01, pen)
        yield Label((x, y + 0.24), point, 0.24, 0.56, colour)
        if point in self.numbers:
            yield Label((x + 0.3, y - 0.03), str(self.numbers[point]), 0.2, 0.22, colour)

    def _chip(self, point: int, place: Place, state: str = "open") -> Iterator[Shape]:
        """A point's name, on a square if it is X's and on a disc if it is O's."""
        owner = self._owner(point)
        pen = Pen(fill="faint" if state == "dead" else owner)
        if owner:
            yield box(place, 0.42, 0.42, pen) if owner == "x" else Disc(place, 0.23, pen)
        yield Label(place, point, 0.26, 0.42, "paper" if owner else "faint" if state == "dead" else "ink")

    def _cell(self, place: Place, width: float, state: str) -> Path:
        pen = Pen(state, f"{state}wash") if state in ("x", "o") else Pen("faint", "paper")
        return box(place, width - 0.04, _SMALL_CELL - 0.04, pen)

    def _latin_square(self, square: Square) -> Scene:
        shapes: list[Shape] = []
        for i, (row, column) in enumerate(zip(square.rows, square.columns, strict=True), 1):
            shapes += [*self._chip(row, (0, i * _SMALL_CELL)), *self._chip(column, (i * _SMALL_CELL, 0))]
            through = [s for s in self.sets if s >> row & 1]
            for j, entry in enumerate(square.cells[i - 1], 1):
                state = self._state(next(s for s in through if s >> entry & 1))
                place = j * _SMALL_CELL, i * _SMALL_CELL
                shapes += [self._cell(place, _SMALL_CELL, state), *self._chip(entry, place, state)]
        return framed(shapes)

    def _parallel_classes(self) -> Iterator[Scene]:
        """For each class that has no curves, a copy of the grid in which a line's cells share a number."""
        if self.layout.kind != "plane":
            return
        grid = self.layout.panels[0]
        cells = {point: (x, y) for y, row in enumerate(grid) for x, point in enumerate(row)}
        near = mask_of(cells)
        left = sorted(set(self.sets) - {mask_of(curve.points) for curve in self.geometry.curves})
        while left:
            parallels = [line for line in left if line == left[0] or not line & left[0] & near]
            shapes = [
                shape
                for point in points_of(left[0] & ~near)
                for shape in self._chip(point, ((len(grid) - 1) * _SMALL_CELL / 2, -_SMALL_CELL))
            ]
            for number, point in enumerate(grid[0], 1):
                line = next(line for line in parallels if line >> point & 1)
                state = self._state(line)
                for x, y in map(cells.__getitem__, points_of(line & near)):
                    place = x * _SMALL_CELL, y * _SMALL_CELL
                    shapes.append(self._cell(place, _SMALL_CELL, state))
                    shapes.append(
                        Label(place, str(number), 0.26, 0.42, "faint" if state == "dead" else "ink")
                    )
            yield framed(shapes)
            left = [line for line in left if line not in parallels]

    def _cards(self) -> Scene:
        shown = self.sets
        if len(shown) > _MOST_SETS_SHOWN:  # those nearest to completion
            shown = sorted(shown, key=lambda s: (self._state(s) == "dead", (s & self.game.free).bit_count()))
        cards = []
        for points in shown[:_MOST_SETS_SHOWN]:
            state, size = self._state(points), points.bit_count()
            shapes: list[Shape] = [self._cell(((size - 1) * 0.25, 0), size * 0.5 + 0.12, state)]
            for i, point in enumerate(points_of(points)):
                shapes += self._chip(point, (i * 0.5, 0), state)
            owners = [
                name
                for name, side in zip(player_names(self.game.kind), self.sides, strict=True)
                if points in side[1]
            ]
            if self.game.second and len(owners) == 1:
                shapes.append(Label(((size - 1) * 0.25, 0.42), f"{owners[0]} only", 0.2, 1.3, "soft"))
            cards.append(framed(shapes))
        if more := len(shown[_MOST_SETS_SHOWN:]):
            cards.append(_note(f"and {more:,} more"))
        return flowed(cards, WIDTH, -0.1)


def _note(words: str) -> Scene:
    return framed([Label((0, 0), words, 0.3, 2.4, "soft")])
