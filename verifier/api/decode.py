"""`decode`: an outside SAT solver's answer to `encode --to dimacs`, as a checked certificate."""

import os
from collections.abc import Callable, Iterable
from dataclasses import replace

from verifier.engines.formulas import tree_formula_of
from verifier.engines.proving import prove
from verifier.engines.sat.formula import prove_from_model
from verifier.formats.decoding import parse_file
from verifier.game.query import MovesLike, Query, StepsLike, steps_in
from verifier.posing.boards import BoardLike
from verifier.posing.questions import pose_monotone
from verifier.proof.residual import Residual
from verifier.runtime.limits import Limits
from verifier.solving.answering import SolveResult, certify
from verifier.solving.models import listed_literals, read_model, require_model


def decode(
    board: BoardLike,
    game: str | None = None,
    *,
    model: str | os.PathLike[str] | Iterable[int],
    moves: MovesLike = None,
    depth: int | None = None,
    turns: str | None = None,
    second_sets: BoardLike | None = None,
    derive: StepsLike = None,
    format: str | None = None,
    timeout: float | None = None,
    memory: int | str | None = None,
    progress: Callable[[str], None] | None = None,
) -> SolveResult:
    """Pose the question as for `encode`. `model` is a file of the solver's output, or the true literals."""
    limits = Limits.of(timeout, memory, 1, progress)
    with limits.enforced():
        loaded, question, asked = pose_monotone(
            board, Query(game, moves, depth, turns, None, second_sets, format, steps_in(derive)), limits
        )
        formula = tree_formula_of(Residual.at(question.game, "first", "win", question.depth))
        if isinstance(model, str | os.PathLike):
            literals = parse_file(model, lambda text: read_model(text, formula.count))
        else:
            literals = listed_literals(model)
        require_model(literals, formula)
    result = certify(
        question,
        lambda: prove(
            question, lambda attack, out, _: prove_from_model(attack, formula, literals, out, limits), limits
        ),
        "model",
        limits,
    )
    return replace(result, board=loaded, asked=asked)
