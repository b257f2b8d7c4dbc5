"""The `solve` command."""

from typing import Annotated

from typer import Option

from verifier.cli import options
from verifier.cli.progress import progress
from verifier.cli.solved import report_solved


def run(
    board: options.BoardArgument,
    game: options.GameName = None,
    moves: options.Moves = None,
    depth: options.Depth = None,
    turns: options.Turns = None,
    score_optimizing: options.ScoreOptimizing = None,
    shortest: Annotated[
        bool,
        Option(
            "--shortest", help="Prove a win within d moves, and none within d-1; or count Breaker's moves."
        ),
    ] = False,
    all_moves: Annotated[
        bool, Option("--all-moves", help="Also solve the position after each legal move.")
    ] = False,
    engine: options.Engine = "auto",
    output: options.CertificateOutput = None,
    derive: options.Derive = None,
    format: options.Format = None,
    timeout: options.Timeout = None,
    memory: options.Memory = None,
    jobs: options.Jobs = 1,
    as_json: options.Json = False,
) -> None:
    """Decide who wins, and check the proof."""
    from verifier.api.solve import solve

    with progress() as show:
        result = solve(
            board,
            game,
            moves=moves,
            depth=depth,
            turns=turns,
            score_optimizing=score_optimizing,
            shortest=shortest,
            all_moves=all_moves,
            engine=engine,
            derive=derive,
            format=format,
            timeout=timeout,
            memory=memory,
            jobs=jobs,
            progress=show,
        )
    report_solved(result, output, as_json, shortest, all_moves)
