"""A row that holds no name is easily overlooked, so every reader meets all such scraps."""

from itertools import product

import pytest

import verifier
from verifier.formats.table import READ_NAMES

SCRAPS = ["", "''", '""', "'' ''", '"",""', "1", "0 1", "a", "[]", "points:"]


@pytest.mark.parametrize("format", [None, *READ_NAMES])
def test_a_scrap_is_read_or_refused(format, tmp_path):
    for name, lines in product(("board", "board.csv"), product(SCRAPS, repeat=2)):
        (tmp_path / name).write_text("\n".join(lines))
        try:
            boards = list(verifier.load_boards(tmp_path / name, format))
        except verifier.InputError as error:
            assert name in str(error), lines
        else:
            assert boards and all(block for board in boards for block in board.blocks), lines
