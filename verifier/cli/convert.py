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
    steps: options.Derive = None,
    output: options.Output = None,
    format: options.Format = None,
    timeout: options.Timeout = None,
    memory: options.Memory = None,
    as_json: options.Json = False,
) -> None:
    """Write a board in another format, or derive a new board from it."""
    from verifier.api import designs
    from verifier.posing.boards import derived, load_source

    with (limits := Limits.of(timeout, memory)).enforced():
        loaded, question = load_source(board, format, limits)
        tell(loaded.note)
        if question and (steps or to != "pg"):
            tell("Only Black's winning sets are kept, and not the file's turns and stones.")
        if steps:
            loaded, question = derived(loaded, steps, limits), None
        text = designs.converted(loaded, question, to)
    if output:
        save_text(output, text)
    if as_json or output:
        data = {"format": to, "file": str(output) if output else None, "text": None if output else text}
        report(as_json, data, [f"Wrote {loaded.name} to {output}."])
    else:
        emit(text)
