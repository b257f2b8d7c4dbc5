"""The `audit` command."""

from pathlib import Path
from typing import Annotated

from typer import Option

from verifier.cli import options
from verifier.cli.output import ExitCode, report, save_proof
from verifier.cli.progress import progress
from verifier.game.asked import fields_of


def run(
    board: options.BoardArgument,
    claim: Annotated[str, Option("--claim", metavar="OUTCOME", help=f"The claim: {options.CLAIMS}.")],
    game: options.GameName = None,
    moves: options.Moves = None,
    depth: options.Depth = None,
    turns: options.Turns = None,
    pairing: Annotated[
        Path | None,
        Option("--pairing", metavar="FILE", help="Pairs of points, or a grid of matching labels."),
    ] = None,
    cases: Annotated[
        Path | None,
        Option("--cases", metavar="FILE", help="One play to a line, ending in the claimant's move."),
    ] = None,
    policy: Annotated[
        str | None,
        Option("--policy", metavar="P", help="score-optimizing, steiner-scissors or transversal-scissors."),
    ] = None,
    tie_break: Annotated[
        str, Option("--tie-break", metavar="every|best", help="Which of the policy's choices must succeed.")
    ] = "every",
    player: Annotated[
        str | None, Option("--player", metavar="CMD", help="A program that answers JSON lines with moves.")
    ] = None,
    strict: Annotated[
        bool, Option("--strict", help="Refuse a row that only search can finish, and a false lemma.")
    ] = False,
    patience: options.Patience = 10,
    engine: options.Engine = "auto",
    output: options.CertificateOutput = None,
    derive: options.Derive = None,
    format: options.Format = None,
    timeout: options.Timeout = None,
    memory: options.Memory = None,
    jobs: options.Jobs = 1,
    as_json: options.Json = False,
) -> None:
    """Test a claimed outcome, alone or with the claimant's strategy.

    A sound strategy becomes a certificate. An unsound one gets the play that beats it, or its missing
    case. docs/audit.md describes the files.
    """
    from verifier.studies.audit import auditing as study
    from verifier.studies.audit.report import audit_lines

    with progress() as show:
        result = study.audit(
            board,
            game,
            claim=claim,
            moves=moves,
            depth=depth,
            turns=turns,
            pairing=pairing,
            cases=cases,
            policy=policy,
            tie_break=tie_break,
            player=player,
            strict=strict,
            patience=patience,
            engine=engine,
            derive=derive,
            format=format,
            timeout=timeout,
            memory=memory,
            jobs=jobs,
            progress=show,
        )
    lines = audit_lines(result, bool(pairing or cases or policy or player))
    saved = save_proof(result.certificate, output) if output and result.certificate else None
    lines += [f"Certificate: {saved}"] if saved else []
    data = {**fields_of(result), "certificate": saved}
    report(
        as_json, data, lines, {True: ExitCode.YES, False: ExitCode.NO, None: ExitCode.UNKNOWN}[result.holds]
    )
