"""What a cell with several words in it may be: one point, several points, or a whole block."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from verifier.formats.grid import Grid, Quoted, words_of
from verifier.formats.text import Row
from verifier.game.polling import polled

_SEVERAL = re.compile(r"[^\s,;|&][\s,;|&]+[^\s,;|&]")
_WORD = re.compile(r"[^\W\d_]{2}")
_SAMPLE = 2000


def suggested_divisions(grid: Grid) -> list[str]:
    """Which of `cells`, `parts` and `words` are plausible. A grid with no such cell needs no choice."""
    rows = grid.rows[:_SAMPLE]
    is_one_column = all(len(row.names) == 1 for row in rows[len(rows) > 1 :])  # below any title
    if not (grid.is_table or (is_one_column and not grid.is_listed)):
        return ["cells"]
    compounds = {
        name for name in polled(grid.names) if not name.isalnum() and _is_compound(name, is_one_column)
    }
    if not compounds:
        has_gaps = any("" in row.names[1:] for row in rows)  # blanks may only line the columns up
        return ["cells", "words"] if has_gaps and grid.is_tabbed else ["cells"]
    if is_one_column and not any(row.names[1:] and grid.is_table for row in rows):
        return ["parts"]
    divided = [row for row in grid.rows if row.names[1:]]
    is_all = all(compounds.issuperset(filter(None, row.names)) for row in divided)
    # Names come back in other blocks. Blocks do not, but their words do.
    recur = any(grid.names[name] > 1 for name in compounds)
    wordless = [name for name in compounds if not _WORD.search(name)]
    inner = [name for row in divided[:_SAMPLE] for name in row.names if name in compounds]
    words = Counter(word for name in set(inner) for word in re.findall(r"\w+", name))
    shared = sum(times > 1 for times in words.values())
    are_blocks = is_all and (not recur or shared > 1)
    are_lists = not recur and 2 * len(inner) >= len(divided[:_SAMPLE]) and shared > 0
    if grid.is_sheet:
        has_rival = all(any(set(name) & set(",;") for name in row.names) for row in rows)
        are_lists = are_lists or has_rival or any(re.fullmatch(r"[\d\s,;]+", name) for name in wordless)
        plausible = {
            "cells": not (is_all and wordless and not recur),
            "parts": are_blocks,
            "words": are_lists and not is_all,
        }
    else:
        plausible = {
            "cells": recur or not wordless,
            "parts": bool(inner) and (bool(wordless) or are_blocks),
            "words": not is_all,
        }
    return [division for division, is_plausible in plausible.items() if is_plausible]


def is_one_word(name: str) -> bool:
    return name.isalnum() or not _is_compound(name, False)


def _is_compound(name: str, is_one_column: bool) -> bool:
    """A spreadsheet with a block in each cell saves it in quotes, so there they make no name."""
    return bool(_SEVERAL.search(name)) and (is_one_column or not isinstance(name, Quoted)) and name[0] != "("


def _words(cell: str, line: int, is_one_column: bool) -> list[str]:
    return words_of(cell.strip("[]{}"), line) if _is_compound(cell, is_one_column) else [cell] * bool(cell)


def _as_words(grid: Grid) -> Grid:
    rows = [Row(n, [w for cell in cells for w in _words(cell, n, False)]) for n, cells in polled(grid.rows)]
    return replace(grid, rows=[row for row in rows if row.names], is_table=False)


def _as_parts(grid: Grid) -> Grid:
    rows = []
    for number, cells in polled(grid.rows):
        if grid.is_table or len(cells) == 1:
            rows += [Row(number, _words(cell, number, len(cells) == 1)) for cell in cells if cell]
        else:
            rows.append(Row(number, cells))
    return replace(grid, rows=[row for row in rows if row.names], is_table=False, labels=())


DIVISIONS: dict[str, Callable[[Grid], Grid]] = {
    "cells": lambda grid: grid,
    "parts": _as_parts,
    "words": _as_words,
}
