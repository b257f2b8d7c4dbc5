"""The `minimize` command."""

from typing import Annotated

from typer import Argument, Option

from verifier.cli import options
from verifier.cli.output import ExitCode, report, save_or_show
from verifier.cli.progress import progress
from verifier.game.errors import InputError
from verifier.game.outcome import count_of


def run(
    board: options.BoardArgument,
    keep: Annotated[
        list[str],
        Option("--keep", metavar="GAME=OUTCOME", help="Such as maker-breaker=maker. Give one or more."),
    ],
    more: Annotated[list[str] | None, Argument(hidden=True, metavar="GAME=OUTCOME")] = None,
    by: Annotated[str, Option("--by", metavar="blocks|points", help="What to have fewest of.")] = "blocks",
    output: options.Output = None,
    derive: options.Derive = None,
    format: options.Format = None,
    timeout: options.Timeout = None,
    memory: options.Memory = None,
    jobs: options.Jobs = 1,
    as_json: options.Json = False,
) -> None:
    """Find the smallest sub-board that has the given outcomes."""
    from verifier.formats.writing import block_list
    from verifier.studies import minimize as study

    pairs = [word.partition("=")[::2] for word in keep + (more or [])]
    if not all(outcome for _, outcome in pairs) or len(dict(pairs)) < len(pairs):
        raise InputError("write --keep GAME=OUTCOME, once for each game, such as --keep tic-tac-toe=draw")
    with progress() as show:
        result = study.minimize(
            board,
            dict(pairs),
            by=by,
            derive=derive,
            format=format,
            timeout=timeout,
            memory=memory,
            jobs=jobs,
            progress=show,
        )
    found = result.board
    text = "No sub-board has these outcomes." if result.minimal else f"Unknown: {result.reason}."
    if found:
        size = f"{count_of(len(found.blocks), 'block')} on {count_of(len(found.points), 'point')}"
        text = f"# {size}; " + (
            f"no sub-board has fewer {by}" if result.minimal else f"NOT KNOWN TO BE MINIMAL: {result.reason}"
        )
        if not (output and save_or_show(f"{text}\n{block_list(found)}", output)):
            text += "\n" + block_list(found).rstrip("\n")
    data = {
        "found": found is not None,
        "minimal": result.minimal,
        "points": len(found.points) if found else None,
        "blocks": len(found.blocks) if found else None,
        "board": found.named_blocks() if found else None,
        "tried": result.tried,
        "reason": result.reason or None,
    }
    report(
        as_json,
        data,
        text.split("\n"),
        ExitCode.UNKNOWN if not result.minimal else ExitCode.YES if found else ExitCode.NO,
    )
