"""A scene as a TikZ picture to \\input. It defines nothing outside itself."""

from verifier.views.figures.geometry import Place
from verifier.views.figures.scene import COLOURS, TALLEST, WIDTH, Disc, Label, Path, Pen, Scene
from verifier.views.printed.latex import latex_notation, running_text

_FONT_SIZE = 0.3515  # 10pt, in centimetres
_MACROS = r"""\def\text{\mbox}
\def\within#1#2{\sbox0{\normalfont\fontsize{10}{10}\selectfont#2}%
  \ifdim\wd0>#1 \resizebox{#1}{!}{\usebox0}\else\usebox0\fi}"""


def as_tikz(scene: Scene) -> str:
    """A unit is a centimetre, or less if the picture would not fit on a page."""
    unit = min(1, WIDTH / scene.width, TALLEST / scene.height)
    notation = latex_notation(scene.names)

    def options(pen: Pen) -> str:
        stroke = [f"draw=ttp{pen.line}", f"line width={pen.width * unit:.3f}cm"] * bool(pen.line)
        return ", ".join(stroke + [f"fill=ttp{pen.fill}"] * bool(pen.fill) + ["dashed"] * pen.dashed)

    lines = [
        r"% \input this, after \usepackage{tikz}.",
        rf"\begin{{tikzpicture}}[x={unit:.4f}cm, y=-{unit:.4f}cm, line join=round, inner sep=0pt]",
        *(rf"\definecolor{{ttp{name}}}{{HTML}}{{{value}}}" for name, value in COLOURS.items()),
        _MACROS,
        rf"\useasboundingbox (0,0) rectangle {_at((scene.width, scene.height))};",
    ]
    for shape in scene.shapes:
        match shape:
            case Path(places, pen):
                route = " -- ".join([*map(_at, places), *["cycle"] * bool(pen.fill)])
                lines.append(rf"\path[{options(pen)}] {route};")
            case Disc(place, radius, pen):
                lines.append(rf"\path[{options(pen)}] {_at(place)} circle[radius={radius * unit:.3f}cm];")
            case Label(place, text, size, room, colour):
                words = notation.point(text) if isinstance(text, int) else running_text(text)
                fitted = rf"\within{{{room / size * _FONT_SIZE:.3f}cm}}{{{words}}}"
                style = f"text=ttp{colour}, scale={size * unit / _FONT_SIZE:.3f}"
                lines.append(rf"\node[{style}] at {_at(place)} {{{fitted}}};")
    return "\n".join([*lines, r"\end{tikzpicture}%", ""])


def _at(place: Place) -> str:
    return f"({round(place[0], 3):g},{round(place[1], 3):g})"
