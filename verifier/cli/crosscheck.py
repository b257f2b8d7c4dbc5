"""The `crosscheck` command."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from verifier.cli import options
from verifier.cli.output import ExitCode, report
from verifier.cli.progress import progress
from verifier.game.outcome import count_of


def run(
    boards: Annotated[list[str] | None, Argument(metavar="BOARD", help=options.BOARD_HELP)] = None,
    game: options.GameName = None,
    moves: options.Moves = None,
    depth: options.Depth = None,
    turns: options.Turns = None,
    random: Annotated[
        int, Option("--random", metavar="N", help="Add N random boards of 7 to 12 points.")
    ] = 0,
    seed: Annotated[int, Option("--seed", metavar="S", help="The seed of the random boards.")] = 0,
    against: Annotated[str | None, Option("--against", metavar="CMD", help="Your own solver.")] = None,
    protocol: Annotated[
        str, Option("--protocol", metavar="plain|json", help="How to talk to CMD.")
    ] = "plain",
    engines: Annotated[
        str | None,
        Option("--engines", metavar="E,E", help="Default: search,sat,qbf,cpsat; with --against, search,sat."),
    ] = None,
    patience: options.Patience = 10,
    out: Annotated[Path, Option("--out", metavar="DIR", help="Where findings are saved.")] = Path("findings"),
    derive: options.Derive = None,
    format: options.Format = None,
    timeout: options.Timeout = None,
    memory: options.Memory = None,
    jobs: options.Jobs = 1,
    as_json: options.Json = False,
) -> None:
    """Hold the engines, and your own solver, against certified answers.

    With the plain protocol CMD gets the game's name as its last argument and one block to a line on
    standard input, and prints first, second or draw. The json protocol also carries positions, depths
    and moves: see docs/crosscheck.md. A failure is shrunk to a small board and saved with its proof.
    """
    from verifier.studies.crosscheck import running as study

    with progress() as show:
        result = study.crosscheck(
            *(boards or ()),
            game=game,
            moves=moves,
            depth=depth,
            turns=turns,
            random=random,
            seed=seed,
            against=against,
            protocol=protocol,
            engines=engines.split(",") if engines else None,
            patience=patience,
            out=out,
            derive=derive,
            format=format,
            timeout=timeout,
            memory=memory,
            jobs=jobs,
            progress=show,
        )
    outcomes = ", ".join(f"{number:,} {outcome}" for outcome, number in result.outcomes.items())
    lines = [f"{count_of(result.questions, 'question')}: {outcomes or 'none settled'}"]
    lines += [f"  {name}: {count_of(number, 'right answer')}" for name, number in result.answered.items()]
    lines += [f"Note: {note}." for note in result.notes]
    for finding in result.findings:
        lines.append(f"FOUND: {finding.solver} {finding.detail}")
        lines.append(f"  in {finding.question['game']}; the board and its proof are in {finding.folder}")
    code = ExitCode.NO if result.findings else ExitCode.YES if result.agreed else ExitCode.UNKNOWN
    lines += ["No disagreement."] if result.agreed else []
    report(as_json, {"agreed": result.agreed, **asdict(result)}, lines, code)
