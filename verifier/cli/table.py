"""The `table` command."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from verifier.cli import options
from verifier.cli.output import ExitCode, emit, report, save_or_show, tell
from verifier.cli.progress import progress
from verifier.game.conventions import MAKER_BREAKER, TIC_TAC_TOE
from verifier.game.schedule import ALTERNATING
from verifier.runtime.saving import ending_of


def run(
    boards: Annotated[
        list[str], Argument(metavar="BOARD", help="Names or files. td:4,3..8 is a range.", show_default=False)
    ],
    games: Annotated[
        list[str] | None,
        Option(
            "--game",
            metavar="GAME",
            help=f"May be repeated. Default: the board's own, or {MAKER_BREAKER} and {TIC_TAC_TOE}.",
        ),
    ] = None,
    to: Annotated[
        str | None,
        Option("--to", metavar="FORM", help="text, csv, markdown or latex. Default: by the ending of -o."),
    ] = None,
    out: Annotated[
        Path | None,
        Option("--out", metavar="DIR", help="Keep the certificates here, and link to them. A rerun resumes."),
    ] = None,
    every_class: Annotated[
        bool, Option("--every-class", help="Solve all designs with the parameters, and not just one.")
    ] = False,
    turns: Annotated[
        list[str] | None,
        Option("--turns", metavar="XOO(XO)", help="Who moves when, or a bias such as 2:1. May be repeated."),
    ] = None,
    patience: Annotated[
        float, Option("--patience", metavar="SECONDS", help="Leave a cell unknown after this long.")
    ] = 60,
    output: options.Output = None,
    derive: options.Derive = None,
    format: options.Format = None,
    timeout: options.Timeout = None,
    memory: options.Memory = None,
    jobs: options.Jobs = 1,
    as_json: options.Json = False,
) -> None:
    """Make a table for a paper: boards down, games across."""
    from verifier.studies.tabulating import table
    from verifier.views.tables import writer_of

    write = writer_of(
        to or {".tex": "latex", ".csv": "csv", ".md": "markdown"}.get(ending_of(output), "text")
    )
    with progress() as show:
        result = table(
            boards, games or None, out=out, every_class=every_class, turns=turns,
            patience=patience, derive=derive, format=format, timeout=timeout, memory=memory, jobs=jobs,
            progress=show,
        )  # fmt: skip
    for row in result.rows:
        for game, cell in row.cells.items():
            tell(cell.reason and f"{row.board}, {game}: {cell.reason}")
    code = ExitCode.YES if result.complete else ExitCode.UNKNOWN
    if not (output or as_json):
        emit(write(result))
        raise SystemExit(code)
    is_saved = output and save_or_show(write(result), output)
    data = {
        "games": result.games,
        "turns": result.turns or [ALTERNATING.spell()],
        "moves_played": [],
        "rows": [{**vars(row), "outcomes": row.outcomes} for row in result.rows],
        "complete": result.complete,
    }
    report(as_json, data, [f"Wrote {output}."] if is_saved else str(result).split("\n"), code)
