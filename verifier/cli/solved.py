"""The report of `solve` and `decode`."""

from pathlib import Path
from typing import TYPE_CHECKING

from verifier.cli.output import ExitCode, report, save_proof, tell
from verifier.game.asked import question_keys
from verifier.game.outcome import Outcome, count_of, in_words
from verifier.game.quoting import quoted
from verifier.runtime.saving import is_replaceable, unused_name
from verifier.views.terminal import table

if TYPE_CHECKING:
    from verifier.posing.moves import MoveValue
    from verifier.solving.answering import SolveResult


def report_solved(
    result: "SolveResult", output: Path | None, as_json: bool, shortest: bool = False, all_moves: bool = False
) -> None:
    tell(result.board.note)
    size = f"{count_of(len(result.board.points), 'point')}, {count_of(len(result.board.blocks), 'block')}"
    lines = [f"{result.asked} ({size})", f"{result}."]
    if shortest and result.outcome is Outcome.FIRST and result.depth:
        lines[-1] = f"{result}, and no sooner."
    if shortest and result.outcome is Outcome.SECOND and result.breaker_moves is None and not result.reason:
        lines.append("Her moves were not counted.")
    if result.breaker_moves == 0:
        lines.append("She has no set left to meet.")
    elif result.breaker_moves is not None:
        lines.append(
            f"She meets every set within {count_of(result.breaker_moves, 'move')}, and no sooner. "
            "That rests on a second checked proof, and on our list of the minimal transversals."
        )
    saved = kept = None
    if result.certificate:
        saved = output and save_proof(result.certificate, output)
        lines.append(
            f"The checker accepted the proof: {count_of(result.positions, 'position')}, solved in "
            f"{result.solve_seconds:.2f} s by {result.engine}, checked in {result.check_seconds:.2f} s."
        )
        lines.append(f"Certificate: {saved}" if saved else "Add -o FILE to keep the certificate.")
    if result.unchecked_proof and output and is_replaceable(output):
        kept = save_proof(result.unchecked_proof, unused_name(output.parent, "unchecked", output.name))
        lines.append(
            f"The proof is unchecked, and shows nothing until `tictacproof check` accepts it: {kept}"
        )
    elif result.unchecked_proof:
        lines.append("With -o FILE, such a proof is kept for a later check.")
    if result.moves:
        lines += [
            "",
            *table([("move", "then", "weight", "notes"), *(_move_row(m, result.game) for m in result.moves)]),
        ]
    data: dict[str, object] = {
        **question_keys(result.asked),
        "outcome": result.outcome,
        "checked": result.checked,
        "engine": result.engine,
        "depth": result.depth,
        "breaker_moves": result.breaker_moves,
        "solve_seconds": result.solve_seconds,
        "check_seconds": result.check_seconds,
        "positions": result.positions,
        "certificate": saved,
        "unchecked_proof": kept,
        "proof_bytes": proof.size if (proof := result.certificate or result.unchecked_proof) else None,
        "reason": result.reason or None,
    }
    if all_moves:
        data["moves"] = [{key: v for key, v in vars(m).items() if key != "certificate"} for m in result.moves]
    settled = result.checked and all(value.certificate for value in result.moves)
    report(as_json, data, lines, ExitCode.YES if settled else ExitCode.UNKNOWN)


def _move_row(value: "MoveValue", game: str) -> tuple[str, ...]:
    notes = [
        f"{'fork' if value.fork else 'threat'} at {', '.join(map(quoted, value.threats))}"
        if value.threats
        else "",
        "blocks a win" if value.blocks else "",
        "score-optimizing" if value.score_optimizing else "",
    ]
    weight = "" if value.weight is None else str(value.weight)
    return quoted(value.move), in_words(value.outcome, game), weight, "; ".join(filter(None, notes))
