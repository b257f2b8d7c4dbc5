"""The readers, and the readings of a text or a grid that are worth weighing."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from verifier.formats.choosing import Candidate
from verifier.formats.compounds import DIVISIONS, is_one_word, suggested_divisions
from verifier.formats.grid import Grid, grid_of
from verifier.formats.margins import Cut, cut_off, suggested_cuts
from verifier.formats.readers import (
    adjacency,
    arrays,
    base_blocks,
    blocks,
    brackets,
    columns,
    compact,
    dimacs,
    extrep,
    field_book,
    gap,
    graeco_latin,
    graph6,
    graph_files,
    hgr,
    hif,
    incidence,
    json_boards,
    latin,
    pg,
)
from verifier.formats.table import Format
from verifier.formats.text import Reading, Source
from verifier.game.errors import InputError

Input = TypeVar("Input", Source, Grid)


class Reader(NamedTuple, Generic[Input]):
    """`is_marked`: the file says that it has this format. `fits`: it has this format's shape."""

    read: Callable[[Input], Reading]
    is_marked: Callable[[Input], bool] = lambda _: False
    fits: Callable[[Input], bool] = lambda _: False


TEXT_READERS: dict[str, Reader[Source]] = {
    "pg": Reader(pg.read, pg.is_marked),
    "graphml": Reader(graph_files.read_graphml, graph_files.is_graphml),
    "xml": Reader(extrep.read, extrep.is_marked),
    "gml": Reader(graph_files.read_gml, graph_files.is_gml),
    "hif": Reader(hif.read, hif.is_marked),
    "json": Reader(json_boards.read, json_boards.is_marked),
    "gap": Reader(gap.read, gap.is_marked),
    "pace": Reader(dimacs.read_hitting_sets, dimacs.is_hitting_sets),
    "dimacs": Reader(dimacs.read_graph, dimacs.is_graph),
    "hgr": Reader(hgr.read, hgr.is_marked, hgr.fits),
    "graph6": Reader(graph6.read, graph6.is_marked, graph6.fits),
    "adjacency": Reader(adjacency.read_lists, adjacency.are_marked_lists, adjacency.fits_lists),
    "edges": Reader(adjacency.read_edges, adjacency.are_marked_edges),
    "base-blocks": Reader(base_blocks.read, base_blocks.is_marked, base_blocks.fits),
}
GRID_READERS: dict[str, Reader[Grid]] = {
    "blocks": Reader(blocks.read, fits=blocks.fits),
    "paragraphs": Reader(blocks.read_paragraphs, fits=blocks.has_paragraphs),
    "field-book": Reader(field_book.read, field_book.is_marked),
    "incidence": Reader(incidence.read, fits=incidence.fits),
    "transposed": Reader(incidence.read_transposed, fits=incidence.fits_transposed),
    "adjacency-matrix": Reader(incidence.read_adjacency, fits=incidence.fits_adjacency),
    "latin": Reader(latin.read, fits=latin.fits),
    "mols": Reader(latin.read_together, fits=latin.fits_together),
    "graeco-latin": Reader(graeco_latin.read, fits=graeco_latin.fits),
    "array": Reader(arrays.read, arrays.is_marked, arrays.fits),
    "triples": Reader(compact.read_triples, fits=compact.fits_triples),
    "columns": Reader(columns.read, fits=columns.fits),
    "compact": Reader(compact.read, fits=compact.fits),
}
_ENDINGS = {".pg": "pg", ".xml": "xml", ".hif": "hif", ".hgr": "hgr", ".oa": "array", ".gml": "gml"}
_ENDINGS |= {".graphml": "graphml", ".adjlist": "adjacency", ".edgelist": "edges"}
_ENDINGS |= dict.fromkeys((".g6", ".s6", ".graph6", ".sparse6"), "graph6")


def of_text(source: Source, format: Format | None) -> list[Candidate]:
    if not format:
        marked = (name for name, reader in TEXT_READERS.items() if reader.is_marked(source))
        name = next(marked, None) or _ENDINGS.get(source.ending)
        format = Format(name) if name else None
    if format and format.name in TEXT_READERS:
        if set(format.words) - {"bipartite"}:
            raise InputError(f"the format {format.name} has no cells, so it takes no +{format.words[0]}")
        return [
            Candidate(format, partial(TEXT_READERS[format.name].read, replace(source, words=format.words)))
        ]
    name = format and format.name
    fitting = [] if format else [name for name, reader in TEXT_READERS.items() if reader.fits(source)]
    others = [Candidate(Format(name), partial(TEXT_READERS[name].read, source)) for name in fitting]
    if name == "brackets" or (name != "blocks" and brackets.fits(source)):
        return _of_brackets(source, format) + others
    return of_grid(grid_of(source), format) + others


def _of_brackets(source: Source, format: Format | None) -> list[Candidate]:
    """Brackets that hold all the data decide, unless they are round: those may also name points."""
    listed = Candidate(Format("brackets"), partial(brackets.read, source))
    if format and format.name == "brackets":
        return [listed]
    try:
        grid = brackets.grid_of(source)
    except InputError:
        return [listed] * (not format) + _of_cells_or_none(source, format)
    if format:
        return of_grid(grid, format) if grid and not format.words else of_grid(grid_of(source), format)
    found = [
        listed,
        *(each for each in (of_grid(grid, None) if grid else ()) if each.format.name != "blocks"),
    ]
    if grid and found[1:] and not grid.is_listed and not blocks.fits(grid):
        del found[0]
    if not source.has_any("[{"):
        is_a_point = max(grid_of(source).names.values(), default=0) > 1
        found += _of_cells_or_none(source, None) if is_a_point else []
    return found


def _of_cells_or_none(source: Source, format: Format | None) -> list[Candidate]:
    try:
        return of_grid(grid_of(source), format)
    except InputError:
        if format:
            raise
        return []


def of_grid(grid: Grid, format: Format | None) -> list[Candidate]:
    if not grid.rows:
        raise InputError("there is no board here: the file has no data")
    if not format:
        marked = next((name for name, reader in GRID_READERS.items() if reader.is_marked(grid)), None)
        return (not marked and _suggested(grid, GRID_READERS)) or [_candidate(marked or "blocks", Cut(grid))]
    name = {"brackets": "blocks"}.get(format.name, format.name)
    if name not in GRID_READERS:
        raise InputError(f"the format {name} is for a text file, not for a table or a Python object")
    division = next((word for word in format.words if word in DIVISIONS), None) or _plain_division(grid)
    body = cut_off(DIVISIONS[division](grid), format.words)
    if not body.names or not _has_enough(name, body):
        raise InputError(f"a row is empty once the margins of {format} are left out")
    stated = _candidate(name, Cut(body, format.words, is_marked=True))
    if format.words or name == "blocks" or stated.boards:
        return [stated]
    # The user has named the format, and may still have labels or a title around it.
    return [each for each in _suggested(replace(grid, is_guess=True), [name]) if each.boards] or [stated]


def _plain_division(grid: Grid) -> str:
    """What a format with no word for it means."""
    is_whole = grid.is_sheet or grid.is_listed or not grid.is_table or all(map(is_one_word, grid.names))
    return "cells" if is_whole else "words"


def _suggested(grid: Grid, names: Iterable[str]) -> list[Candidate]:
    found: list[Candidate] = []
    plain = _plain_division(grid)
    for division in suggested_divisions(grid):
        divided = DIVISIONS[division](grid)
        is_plain = division == plain
        own: list[tuple[Cut, Candidate]] = []
        for cut in suggested_cuts(divided):
            # A design accounts for the whole grid, so nothing more of it is a margin.
            if not any(set(less.words) < set(cut.words) and each.is_whole_design for less, each in own):
                shown = cut._replace(words=(*[division] * (not is_plain), *cut.words))
                # A last column that spoils a matrix or an array is likelier its labels, or misprinted.
                readers = [name for name in names if name == "blocks" or "notes" not in cut.words]
                readers = [name for name in readers if _has_enough(name, cut.grid)]
                own += [
                    (cut, _candidate(name, shown)) for name in readers if GRID_READERS[name].fits(cut.grid)
                ]
        found += [each for _, each in own]
    return found


def _has_enough(name: str, grid: Grid) -> bool:
    """Only a matrix of ticks may have an empty row. A block list reports one itself."""
    return name in ("blocks", "incidence", "transposed", "adjacency-matrix") or all(
        r.names for r in grid.rows
    )


def _candidate(name: str, cut: Cut) -> Candidate:
    return Candidate(
        Format(name, cut.words), partial(GRID_READERS[name].read, cut.grid), cut.is_doubtful, cut.is_marked
    )
