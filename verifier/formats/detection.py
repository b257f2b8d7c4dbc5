"""Which format a text is in. docs/boards.md states these rules for users."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import PurePath

from verifier.formats import (
    base_blocks,
    blocks,
    columns,
    compact,
    gap,
    hgr,
    incidence,
    json_boards,
    latin,
    pg,
)
from verifier.formats.text import QUOTED, Row, content_lines, doubt, fault, line_at, row_of, without_comments
from verifier.game.errors import InputError

_ENDINGS = {".pg": "pg", ".hgr": "hgr", ".hif": "hif", ".xml": "xml"}


def marked_format(name: str, text: str) -> str | None:
    """A format that the file's ending or its keywords give away."""
    if ending := _ENDINGS.get(PurePath(name).suffix.lower()):
        return ending
    if header := re.search(r"(?m)^p +(cnf|wcnf|edge) +\d+ +\d+", text):
        raise fault(line_at(header), "this is a DIMACS formula or graph, not a board")
    headings = {heading.lower() for heading in re.findall(r"(?m)^\s*(#[A-Za-z]+)", text)}
    if len(headings & {*pg.SECTIONS, *pg.GRAPH_SECTIONS}) > 1:
        return "pg"
    if re.match(r"\s*<[?!]", text) or (re.match(r"\s*<[A-Za-z]", text) and re.search('</|/>|="', text)):
        return "xml"
    if json_boards.START.match(without_comments(text)):
        keys = set(re.findall(r'"(\w+)"\s*:', text))
        return (
            "hif" if "incidences" in keys or ("blocks" not in keys and keys & {"nodes", "edges"}) else "json"
        )
    if gap.START.search(_bare(text)):
        return "gap"
    return "hgr" if text.startswith("% names: [") else None


def detected_format(text: str) -> str:
    """The format of a text that has no title, and that no keyword marks."""
    lines = content_lines(text)
    if not lines:
        raise InputError("there is no board here: the file has no data")
    if blocks.has_directives(text) and not re.search(r"[\[{]", _bare(text)):
        return "blocks"
    if base_blocks.MODULUS.search(re.sub(r"\\[pb]?mod *\{?", "mod ", _bare(text))):
        return "base-blocks"
    if re.search(r"[\[{(]", _bare(text)):
        return "brackets"
    rows = [row_of(line) for line in lines]
    if not all(row.names for row in rows):
        return "blocks"
    if len(rows) == 1 and len(blocks.blocks_on(lines[0])) > 1:
        return "blocks"
    return _format_of_rows(rows, text)


def _bare(text: str) -> str:
    return re.sub(QUOTED, "", without_comments(text))


def _format_of_rows(rows: Sequence[Row], text: str) -> str:
    first = rows[0]
    if incidence.fits(rows):
        return "incidence"
    if latin.fits_words(rows):
        return "latin"
    if latin.fits_grids(rows):
        if len(rows) == 2:
            raise doubt(first.number, "a Latin square", "latin", "one block listed twice", "blocks")
        return "mols"
    if latin.fits_array(rows):
        return "array"
    if columns.is_one_to_a_line(rows):
        return "columns"
    if all(len(row.names) == 1 for row in rows):
        return _format_of_words(rows)
    if len(rows) == 1:
        if all(len(word) == 1 for word in first.names):
            raise doubt(first.number, "one block", "blocks", "blocks of one point each", "compact")
        if all(re.fullmatch(r"[^\W\d]\d+", word) for word in first.names):
            raise doubt(first.number, "one block", "blocks", "compact words", "compact")
        return "compact"
    if _is_hgr(rows, text):
        if len({len(row.names) for row in rows}) == 1 and not _repeats(first.names):
            raise doubt(first.number, "an hMETIS header", "hgr", "a block", "blocks")
        return "hgr"
    if _repeats(first.names) and columns.design_height(rows):
        return "columns"
    words = [word for row in rows for word in row.names]
    if not _repeats(words) and all(len(w) > 2 and w.isalnum() and not _repeats(w) for w in rows[-1].names):
        raise doubt(first.number, "disjoint blocks", "blocks", "compact words", "compact")
    return "blocks"


def _format_of_words(rows: Sequence[Row]) -> str:
    """For one word to a line. A word with a repeated character cannot be a block."""
    if 2 * sum(_repeats(row.names[0]) for row in rows) <= len(rows) - 1 or len(rows[0].names[0]) < 4:
        return "compact"
    if any(columns.is_design(partial(compact.triples_in, row)) for row in rows[:4]):
        return "triples"
    return "columns" if len(rows) > 1 else "compact"


def _repeats(names: Sequence[str]) -> bool:
    return len(set(names)) < len(names)


def _is_hgr(rows: Sequence[Row], text: str) -> bool:
    if len(rows[0].names) not in (2, 3):
        return False
    try:
        hgr.read(text)
    except InputError:
        return False
    return True
