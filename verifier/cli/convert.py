"""The `convert` command."""

from typing import Annotated

from typer import Option

from verifier.cli import options
from verifier.cli.output import emit, report, tell
from verifier.formats.table import WRITE_NAMES
from verifier.runtime.limits import Limits
from verifier.runtime.saving import save_text


def run(
    board: options.BoardArgument,
    to: Annotated[str, Option("--to", metavar="FORMAT", help=f"{', '.join(WRITE_NAMES)}.")] = "blocks",
    steps: Annotated[
        list[str] | None,
        Option(
            "--derive",
            metavar="STEP",
            help="First change the board: add-groups, close, extend, remove-group, remove-class, "
            "remove-point=NAME, dual or neighbourhoods. May be given several times.",
        ),
    ] = None,
    output: options.Output = None,
    format: options.Format = None,
    timeout: options.Timeout = None,
    memory: options.Memory = None,
    as_json: options.Json = False,
) -> None:
    """Write a board in another format, or derive a new board from it."""
    from verifier.api import designs
    from verifier.posing.boards import load_source

    with (limits := Limits.of(timeout, memory)).enforced():
        loaded, question = load_source(board, format, limits)
        tell(loaded.note)
        if steps:
            loaded, question = (
                designs.derive(loaded, *steps, timeout=limits.timeout_left, memory=memory),
                None,
            )
        if question and to != "pg":
            tell("Only Black's winning sets are kept: this format has no turns and no stones.")
        text = designs.converted(loaded, question, to)
    if output:
        save_text(output, text)
    if as_json or output:
        data = {"format": to, "file": str(output) if output else None, "text": None if output else text}
        report(as_json, data, [f"Wrote {loaded.name} to {output}."])
    else:
        emit(text)
