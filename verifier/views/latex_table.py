"""A table of results in LaTeX, in the style of Tables 2 and 3 of "Tic-Tac-Toe on Designs"."""

import re
from collections.abc import Mapping, Sequence
from itertools import groupby
from urllib.parse import quote

from verifier.game.conventions import GAMES
from verifier.game.outcome import Outcome
from verifier.views.printed.latex import typewritten
from verifier.views.table_cells import Column, TableCell, TableRow

# No mark is a letter, which would read as an exponent.
_DRAW = "="
_MARKS: dict[str | None, tuple[str, str]] = {
    "one design": (r"\dagger", "One design only; others with these parameters may differ."),
    "the only class": (r"\circ", "One design, which is known to be the only one."),
    "every class": (r"\ast", "Every isomorphism class was solved."),
}


def as_latex(table: Sequence[TableRow], heads: Mapping[str, Column]) -> str:
    """A row for each range, and a column for each player, which lists the values of n that go his way."""
    lines = []
    has_rest = {key: any(key in r.cells and not r.cells[key].counts for r in table) for key in heads}
    columns = [(key, side) for key in heads for side in ("first", "second", "unknown")[: 2 + has_rest[key]]]
    for (name, _), group in groupby(
        enumerate(table), lambda r: (r[1].series or r[1].board, r[1].series or r[0])
    ):
        rows = [row for _, row in group if row.exists]
        entries = []
        for key, side in columns:
            cells = [(row, row.cells[key]) for row in rows if key in row.cells]
            marked = [_entry(row, cell, side) for row, cell in cells if side in (_sides(cell) or ["unknown"])]
            entry = ("$n={}$" if marked and rows[0].series else "{}").format(",".join(marked))
            entries.append(entry if cells else "--")
        none = [rf"\multicolumn{{{len(columns)}}}{{c}}{{no such design}}"]
        lines.append(" & ".join([_latex_name(name), *(entries if rows else none)]) + r" \\")
    titles = (
        rf"\multicolumn{{{2 + has_rest[key]}}}{{|c}}{{{column._replace(game=column.game.title())}}}"
        for key, column in heads.items()
    )
    players = (
        dict(zip(("first", "second"), GAMES[heads[key].game].players, strict=True)).get(side, "Unknown")
        for key, side in columns
    )
    notes = _notes(table, heads)
    return "\n".join(
        [
            r"% \input this. With hyperref, each entry links to its certificate.",
            r"\providecommand{\href}[2]{#2}",
            r"\begin{tabular}{l" + "".join("|" + "c" * (2 + has_rest[key]) for key in heads) + "}",
            " & ".join(["", *titles]) + r" \\",
            " & ".join(["Board", *players]) + r" \\ \hline",
            *lines,
            r"\end{tabular}",
            *([r"\par\smallskip{\footnotesize", *notes, r"\par}"] if notes else []),
            "",
        ]
    )


def _notes(table: Sequence[TableRow], heads: Mapping[str, Column]) -> list[str]:
    cells = [cell for row in table for cell in row.cells.values()]
    notes = [
        f"${{}}^{{{mark}}}$ {words}"
        for covers, (mark, words) in _MARKS.items()
        if any(c.covers == covers for c in cells)
    ]
    notes += [f"${{}}^{{{_DRAW}}}$ A draw."] * any(Outcome.DRAW in cell.counts for cell in cells)
    notes += ["A fraction is the share of the classes."] * any(cell.outcome is None for cell in cells)
    if any(row.exists and len(row.cells) < len(heads) for row in table):
        notes.append("A dash marks a game that is not played on that board.")
    # Only values that the table holds: one between two ranges was never asked about.
    missing: dict[str, list[str]] = {}
    for row in table:
        if row.series and not row.exists:
            missing.setdefault(row.series, []).append(str(row.value))
    return notes + [
        f"There is no {_latex_name(series)} for $n={','.join(n)}$." for series, n in missing.items()
    ]


def _sides(cell: TableCell) -> set[str]:
    """A draw stands under the second player, as in the literature."""
    return {"first" if outcome == Outcome.FIRST else "second" for outcome in cell.counts}


def _entry(row: TableRow, cell: TableCell, side: str) -> str:
    outcomes = [o for o in cell.counts if (o == Outcome.FIRST) == (side == "first")]
    marks = [_DRAW] * (Outcome.DRAW in outcomes) + [
        mark for mark, _ in filter(None, [_MARKS.get(cell.covers)])
    ]
    entry = (
        str(row.value) if row.series else "?" if side == "unknown" else r"\surd"
    ) + f"^{{{''.join(marks)}}}"
    if cell.outcome is None:
        entry += rf"\,({'+'.join(str(cell.counts[o]) for o in outcomes)}/{sum(cell.counts.values())})"
    if cell.certificate:
        path = quote(cell.certificate).replace("%", r"\%").replace("~", r"\%7E")
        entry = rf"\mbox{{\href{{run:{path}}}{{${entry}$}}}}"
    return entry if row.series else f"${entry}$"


def _latex_name(name: str) -> str:
    if match := re.fullmatch(r"(affine|projective):(\d+|n)", name):
        return f"{match[1][0].upper()}G$(2,{match[2]})$"
    if match := re.fullmatch(r"([A-Z]+)(\([0-9n,]+\))", name):
        return f"{match[1]}${match[2]}$"
    return typewritten(name)
