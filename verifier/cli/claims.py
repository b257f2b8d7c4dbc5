"""The `claims` command."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from verifier.cli import options
from verifier.cli.output import ExitCode, report, tell
from verifier.cli.progress import progress


def run(
    file: Annotated[
        Path | None, Argument(metavar="FILE", help="A claims file. Default: our own ledger.")
    ] = None,
    full: Annotated[bool, Option("--full", help="Include the evidence that takes long.")] = False,
    only: Annotated[
        list[str] | None, Option("--only", metavar="ID", help="This claim, with its evidence.")
    ] = None,
    evidence: Annotated[
        bool, Option("--evidence", help="Show exactly what was checked for each claim.")
    ] = False,
    fresh: Annotated[bool, Option("--fresh", help="Solve afresh, without the stored certificates.")] = False,
    save: Annotated[
        bool, Option("--save", help="Solve afresh, and store the certificates below the file's folder.")
    ] = False,
    save_under: Annotated[
        Path | None, Option("--save-under", metavar="DIR", help="As --save, and allow this folder too.")
    ] = None,
    engine: Annotated[
        str | None,
        Option("--engine", metavar="E", help="Solve with this engine, such as qbf:COMMAND, not the file's."),
    ] = None,
    markdown: Annotated[bool, Option("--markdown", help="Print a Markdown page.")] = False,
    timeout: options.Timeout = None,
    memory: options.Memory = None,
    jobs: options.AllJobs = None,
    as_json: options.Json = False,
) -> None:
    """Check a ledger of claims; by default, those of "Tic-Tac-Toe on Designs"."""
    from verifier.studies.claims import report as ledger
    from verifier.studies.claims import running as study

    with progress() as show:
        result = study.claims(
            file,
            only=only or (),
            full=full,
            fresh=fresh,
            save=save,
            save_under=save_under,
            engine=engine,
            timeout=timeout,
            memory=memory,
            jobs=jobs,
            progress=show,
        )
    tell(result.reason)
    if markdown:
        lines = ledger.as_markdown(result.title, result.claims).split("\n")
    else:
        lines = ledger.as_lines(result.claims, evidence or bool(only))
    code = ExitCode.NO if not result.as_recorded else ExitCode.YES if result.complete else ExitCode.UNKNOWN
    report(as_json, asdict(result), lines, code)
