"""The `check` command."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from verifier.cli import options
from verifier.cli.output import ExitCode, report
from verifier.cli.progress import progress
from verifier.game.asked import fields_of
from verifier.game.errors import InvalidCertificate, LimitReached
from verifier.game.outcome import Outcome
from verifier.game.quoting import quoted
from verifier.runtime.limits import Limits

_LONGEST_LINE = 20_000


def run(
    certificates: Annotated[
        list[Path],
        Argument(metavar="CERT", help="Certificate files, or a survey's folder.", show_default=False),
    ],
    board: Annotated[
        str | None,
        Option(
            "--board",
            metavar="BOARD",
            help="Require this board, or a relabelled copy. For a folder, a catalogue.",
        ),
    ] = None,
    game: options.GameName = None,
    moves: options.Moves = None,
    depth: options.Depth = None,
    turns: options.Turns = None,
    score_optimizing: options.ScoreOptimizing = None,
    claim: Annotated[
        str | None, Option("--claim", metavar="OUTCOME", help=f"Require {options.CLAIMS}.")
    ] = None,
    family: Annotated[
        str | None, Option("--family", metavar="FAMILY", help="Require a proof about all of this family.")
    ] = None,
    checker: Annotated[
        str | None,
        Option("--checker", metavar="NAME", help="native (the default, but for tiny files), python or lean."),
    ] = None,
    verified: Annotated[
        bool, Option("--verified", help="Also run the checker that is proved sound in Lean.")
    ] = False,
    derive: options.Derive = None,
    format: options.Format = None,
    timeout: options.Timeout = None,
    memory: options.Memory = None,
    jobs: options.Jobs = 1,
    as_json: options.Json = False,
) -> None:
    """Replay certificates, and hold them against your own board, game and claim.

    Once you give any part of a question, the rest takes its default: the empty board, alternating
    turns, and for a claim that names no game, the board's own or Tic-Tac-Toe.
    """
    from verifier.api.check import check
    from verifier.posing.boards import boards_from

    limits = Limits.of(timeout, memory)
    # Standard input can be read only once.
    source: Any = board
    if board == "-":
        boards = list(boards_from(board, format, limits))
        source = boards if boards[1:] else boards[0]
    rows: list[dict[str, object]] = []
    lines: list[str] = []
    codes = set()
    for path in certificates:
        name = quoted(str(path))
        lines += [""] * bool(lines)
        try:
            with progress() as show:
                result = check(
                    path,
                    source,
                    game=game,
                    moves=moves,
                    depth=depth,
                    turns=turns,
                    score_optimizing=score_optimizing,
                    claim=claim,
                    family=family,
                    checker=checker,
                    verified=verified,
                    derive=derive,
                    format=format,
                    timeout=limits.timeout_left,
                    memory=memory,
                    jobs=jobs,
                    progress=show,
                )
        except (InvalidCertificate, LimitReached) as error:
            refused = isinstance(error, InvalidCertificate)
            codes.add(ExitCode.NO if refused else ExitCode.UNKNOWN)
            rows.append({"file": str(path), "valid": False, "outcome": Outcome.UNKNOWN, "reason": str(error)})
            lines.append(f"{name}: {'REFUSED' if refused else 'NOT CHECKED'}: {error}")
            continue
        rows.append(
            {"file": str(path), **fields_of(result), "verified": verified or result.checker == "lean"}
        )
        if not rows[-1].get("complete", True):
            codes.add(ExitCode.UNKNOWN)
        by_both = verified and result.checker != "lean"
        first_line = f"{name}: valid{', by both checkers' * by_both}"
        if asked := result.asked:
            first_line += f", for {asked.heading}"
            if result.outcome is not Outcome.UNKNOWN:  # the designs of a survey may differ
                first_line += f". {asked.verdict(result.outcome)}."
        lines += [first_line, *map(_shortened, result.statement.split("\n"))]
        if result.mapping:
            pairs = (f"{quoted(old)} is {quoted(new)}" for old, new in result.mapping.items())
            lines.append(f"on your board: {', '.join(pairs)}")
    outcomes = {row["outcome"] for row in rows}
    summary = {
        "valid": all(row["valid"] for row in rows),
        "outcome": outcomes.pop() if len(outcomes) == 1 else None,
    }
    data = {**(rows[0] if len(rows) == 1 else summary), "certificates": rows}
    report(as_json, data, lines, min(codes, default=ExitCode.YES))


def _shortened(line: str) -> str:
    """The sets of a large board would push the verdict off the screen."""
    if len(line) <= _LONGEST_LINE:
        return line
    return f"{line[: _LONGEST_LINE // 20]} … (--json has the rest, and --board compares it with your own)"
