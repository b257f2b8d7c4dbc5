"""A scene as SVG. Names only ever become text nodes."""

from xml.etree import ElementTree

from verifier.views.figures.scene import COLOURS, LETTER_WIDTH, Disc, Label, Path, Pen, Scene
from verifier.views.wording import visible, width_of

_PIXELS = 56  # to a unit


def as_svg(scene: Scene) -> str:
    width, height = _pixels(scene.width), _pixels(scene.height)
    root = ElementTree.Element(
        "svg",
        {
            "xmlns": "http://www.w3.org/2000/svg",
            "width": width,
            "height": height,
            "viewBox": f"0 0 {width} {height}",
            "role": "img",
            "font-family": "Helvetica, Arial, sans-serif",
            "text-anchor": "middle",
            "stroke-linejoin": "round",
        },
    )
    ElementTree.SubElement(root, "title").text = scene.description
    # The colours are for white paper, which a dark notebook would not supply.
    ElementTree.SubElement(root, "rect", width=width, height=height, fill=_colour("paper"))
    for shape in scene.shapes:
        match shape:
            case Path(places, pen):
                points = " ".join(f"{_pixels(x)},{_pixels(y)}" for x, y in places)
                ElementTree.SubElement(
                    root, "polygon" if pen.fill else "polyline", _paint(pen), points=points
                )
            case Disc((x, y), radius, pen):
                ElementTree.SubElement(
                    root, "circle", _paint(pen), cx=_pixels(x), cy=_pixels(y), r=_pixels(radius)
                )
            case Label((x, y), text, size, room, colour):
                words = visible(scene.names[text]) if isinstance(text, int) else text
                size = min(size, room / (LETTER_WIDTH * max(1, width_of(words))))
                style = {"font-size": _pixels(size), "fill": _colour(colour)}
                ElementTree.SubElement(
                    root, "text", style, x=_pixels(x), y=_pixels(y + 0.35 * size)
                ).text = words
    ElementTree.indent(root, "")
    return ElementTree.tostring(root, encoding="unicode") + "\n"


def _pixels(length: float) -> str:
    return f"{round(length * _PIXELS, 2):g}"


def _colour(name: str) -> str:
    return f"#{COLOURS[name]}" if name else "none"


def _paint(pen: Pen) -> dict[str, str]:
    stroke = {"stroke": _colour(pen.line), "stroke-width": _pixels(pen.width)} if pen.line else {}
    return {"fill": _colour(pen.fill), **stroke, **({"stroke-dasharray": "6 4"} if pen.dashed else {})}
