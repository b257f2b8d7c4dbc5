"""The shapes that a figure is made of, and their arrangement."""

from collections.abc import Iterable
from typing import NamedTuple

from verifier.views.figures.geometry import Place

COLOURS = {
    "paper": "FFFFFF",
    "ink": "1F2430",
    "soft": "616878",
    "faint": "CFCCC4",
    "band": "F1EFE9",
    "x": "1D5FC2",
    "o": "BF4A0B",
    "xwash": "E3EDFC",
    "owash": "FDEBDC",
    "pair": "1B7A4B",
    "caption": "2B3040",
}
WIDTH, TALLEST = 12, 18  # of a page. Parts stand side by side up to this width
LETTER_WIDTH = 0.62  # of a font's size, on the wide side
_GAP = 0.5
_MARGIN = 0.12


class Pen(NamedTuple):
    """`line` and `fill` are keys of `COLOURS`, or empty for none."""

    line: str = ""
    fill: str = ""
    width: float = 0.02
    dashed: bool = False


class Path(NamedTuple):
    """It is closed if it is filled."""

    places: list[Place]
    pen: Pen


class Disc(NamedTuple):
    place: Place
    radius: float
    pen: Pen


class Label(NamedTuple):
    """Centred on its place, and shrunk to fit `room`. `text` is a point, for its name, or plain words."""

    place: Place
    text: int | str
    size: float
    room: float
    colour: str = "ink"


Shape = Path | Disc | Label


class Scene(NamedTuple):
    """The shapes lie between (0, 0) and (`width`, `height`), the last on top."""

    shapes: list[Shape]
    width: float
    height: float
    names: tuple[str, ...] = ()
    description: str = ""


def box(centre: Place, width: float, height: float, pen: Pen) -> Path:
    corners = (-1, -1), (1, -1), (1, 1), (-1, 1)
    return Path([(centre[0] + x * width / 2, centre[1] + y * height / 2) for x, y in corners], pen)


def framed(shapes: list[Shape]) -> Scene:
    xs, ys = zip(*([corner for shape in shapes for corner in _extent(shape)] or [(0, 0)]), strict=True)
    moved = _shifted(shapes, _MARGIN - min(xs), _MARGIN - min(ys))
    return Scene(moved, max(xs) - min(xs) + 2 * _MARGIN, max(ys) - min(ys) + 2 * _MARGIN)


def flowed(parts: Iterable[Scene], width: float, gap: float = _GAP) -> Scene:
    """Side by side as far as `width` allows, in centred rows."""

    def length(row: list[Scene]) -> float:
        return sum(part.width + gap for part in row) - gap

    rows: list[list[Scene]] = []
    for part in parts:
        if not rows or length([*rows[-1], part]) > width:
            rows.append([])
        rows[-1].append(part)
    shapes, top, widest = [], 0.0, max(map(length, rows))
    for row in rows:
        left, height = (widest - length(row)) / 2, max(part.height for part in row)
        for part in row:
            shapes += _shifted(part.shapes, left, top + (height - part.height) / 2)
            left += part.width + gap
        top += height + gap
    return Scene(shapes, widest, top - gap)


def _extent(shape: Shape) -> list[Place]:
    if isinstance(shape, Path):
        return shape.places
    across, down = (shape.radius,) * 2 if isinstance(shape, Disc) else (shape.room / 2, shape.size / 2)
    return [(shape.place[0] + way * across, shape.place[1] + way * down) for way in (1, -1)]


def _shifted(shapes: list[Shape], across: float, down: float) -> list[Shape]:
    return [
        shape._replace(places=[(x + across, y + down) for x, y in shape.places])
        if isinstance(shape, Path)
        else shape._replace(place=(shape.place[0] + across, shape.place[1] + down))
        for shape in shapes
    ]
