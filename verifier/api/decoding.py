"""An outside SAT solver's answer to `encode --to dimacs`, as a checked certificate."""

import os
import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from game_encodings.formula import Formula

from verifier.api.boards import BoardLike
from verifier.api.questions import pose_monotone
from verifier.api.solving import SolveResult, certify
from verifier.engines.formulas import tree_formula_of
from verifier.engines.proving import prove
from verifier.engines.sat.formula import prove_from_model
from verifier.formats.decoding import parse_file
from verifier.formats.text import fault, shown
from verifier.game.errors import InputError
from verifier.game.query import MovesLike, Query
from verifier.proof.residual import Residual
from verifier.runtime.limits import Limits

_NO_MODEL = {
    "UNSAT": "the solver says that the formula is unsatisfiable. That has no model and proves nothing by "
    "itself: for a certificate that there is no such win, use solve --engine sat:formula",
    "UNKNOWN": "the solver gave up, so there is no model, and nothing is known of the formula",
}
_STATUSES = {
    "SAT": "SAT",
    "UNSAT": "UNSAT",
    "UNKNOWN": "UNKNOWN",
    "INDET": "UNKNOWN",
    "INDETERMINATE": "UNKNOWN",
}


def decode(
    board: BoardLike,
    game: str | None = None,
    *,
    model: str | os.PathLike[str] | Iterable[int],
    moves: MovesLike = None,
    depth: int | None = None,
    turns: str | None = None,
    second_sets: BoardLike | None = None,
    format: str | None = None,
    timeout: float | None = None,
    memory: int | str | None = None,
    progress: Callable[[str], None] | None = None,
) -> SolveResult:
    """Pose the question as for `encode`. `model` is a file of the solver's output, or the true literals."""
    limits = Limits.of(timeout, memory, 1, progress)
    with limits.enforced():
        loaded, question, asked = pose_monotone(
            board, Query(game, moves, depth, turns, None, second_sets, format), limits
        )
        literals = parse_file(model, _read_model) if isinstance(model, str | os.PathLike) else _listed(model)
        formula = tree_formula_of(Residual.at(question.game, "first", "win", question.depth))
        _require_model(literals, formula)
    result = certify(
        question,
        lambda: prove(
            question, lambda attack, out, _: prove_from_model(attack, formula, literals, out, limits), limits
        ),
        "model",
        limits,
    )
    return replace(result, board=loaded, asked=asked)


def _listed(model: object) -> set[int]:
    literals: list[Any] = (
        list(model) if isinstance(model, Iterable) and not isinstance(model, bytes) else [None]
    )
    if not all(isinstance(literal, int) for literal in literals):
        raise InputError("a model is the name of a file, or a list of whole numbers")
    return set(literals) - {0}


def _read_model(text: str) -> set[int]:
    """The `s` and `v` lines of the SAT competition, or MiniSat's result file."""
    status, literals = None, []
    for number, line in enumerate(text.splitlines(), 1):
        words = line.split()
        said = " ".join(words[words[:1] == ["s"] :]).replace("SATISFIABLE", "SAT")
        if said in _STATUSES:
            status = _STATUSES[said]
        elif words[:2] == ["p", "cnf"]:
            raise fault(number, "this is a formula, not a solver's answer to one")
        elif words[:1] == ["v"] or (status and re.match(r"\s*-?\d", line)):
            for word in words[words[0] == "v" :]:
                if not re.fullmatch(r"-?[0-9]{1,12}", word):
                    raise fault(number, f"{shown(word)} is no literal: the model is damaged or cut off")
                literals.append(int(word))
    if status in _NO_MODEL:
        raise InputError(_NO_MODEL[status])
    if not literals:
        raise InputError(
            "there is no model here: it needs the solver's `v` lines, which some print only on request"
        )
    if 0 not in literals:
        raise InputError("the model is cut off: its last `v` line does not end in 0")
    if 0 in literals[:-1]:
        raise InputError("there is more than one model here: keep the one for this question")
    return set(literals[:-1])


def _require_model(literals: set[int], formula: Formula) -> None:
    advice = "give decode the very board and options that encode had"
    if both := [literal for literal in literals if literal > 0 and -literal in literals]:
        raise InputError(f"the model makes the variable {min(both)} both true and false")
    if (most := max(map(abs, literals), default=0)) > max(formula.count, 1):
        raise InputError(
            f"this is a model of another formula, with {most:,} variables and not {formula.count:,}: {advice}"
        )
    for number, clause in enumerate(formula.clauses, 1):
        if literals.isdisjoint(clause):
            raise InputError(
                f"this is a model of another formula, since it fails clause {number:,} of this one: {advice}"
            )
