"""The boards of Harary's game: every placement of one polyomino."""

from itertools import product

from verifier.designs.construct.grids import cell_names
from verifier.game.board import Board
from verifier.game.errors import InputError
from verifier.game.polling import polled

SHAPES = {
    **{f"I{size}": "#" * size for size in range(1, 7)},
    **dict.fromkeys(["L3", "V3"], "## #."),
    **{"L4": "### #..", "O4": "## ##", "T4": "### .#.", "S4": ".## ##.", "Z4": "##. .##"},
    **{"F5": ".## ##. .#.", "L5": "#### #...", "N5": "###. ..##", "P5": "### ##.", "T5": "### .#. .#."},
    **{"U5": "### #.#", "V5": "### #.. #..", "W5": "#.. ##. .##", "X5": ".#. ### .#.", "Y5": "#### .#.."},
    **{"Z5": "##. .#. .##", "Snaky": "####. ...##"},
}


def placements(shape: str, columns: int, rows: int) -> Board:
    """Turned or reflected. The cells are named as those of `mnk`."""
    if (picture := SHAPES.get(shape.capitalize())) is None:
        raise InputError(f"unknown shape {shape.capitalize()!r}: use one of {', '.join(SHAPES)}")
    cells = [(x, y) for y, row in enumerate(picture.split()) for x, mark in enumerate(row) if mark == "#"]
    blocks = set()
    for across, down, is_turned in product((1, -1), (1, -1), (False, True)):
        xs, ys = zip(*((across * x, down * y)[:: -1 if is_turned else 1] for x, y in cells), strict=True)
        for left, top in polled(product(range(-min(xs), columns - max(xs)), range(-min(ys), rows - max(ys)))):
            blocks.add(tuple(sorted((top + y) * columns + left + x for x, y in zip(xs, ys, strict=True))))
    return Board(cell_names(columns, rows), tuple(sorted(blocks)))
