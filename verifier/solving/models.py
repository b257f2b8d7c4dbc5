"""The model that an outside SAT solver printed."""

import re
from collections.abc import Iterable
from typing import Any

from game_encodings.formula import Formula

from verifier.formats.text import fault, shown
from verifier.game.errors import InputError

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


def listed_literals(model: object) -> set[int]:
    literals: list[Any] = (
        list(model) if isinstance(model, Iterable) and not isinstance(model, bytes) else [None]
    )
    if not all(isinstance(literal, int) for literal in literals):
        raise InputError("a model is the name of a file, or a list of whole numbers")
    return set(literals) - {0}


def read_model(text: str, variables: int) -> set[int]:
    """The `s` and `v` lines of the SAT competition, or bare literals. A whole model needs no last 0."""
    status, literals = None, []
    for number, line in enumerate(text.splitlines(), 1):
        words = line.split()
        said = " ".join(words[words[:1] == ["s"] :]).upper().replace("SATISFIABLE", "SAT")
        if said in _STATUSES:
            status = _STATUSES[said]
        elif words[:2] == ["p", "cnf"]:
            raise fault(number, "this is a formula, not a solver's answer to one")
        elif words[:1] == ["v"] or re.match(r"\s*-?\d" if status else r"[-\d\s]*\d\s*$", line):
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
    if 0 not in literals and set(map(abs, literals)) == set(range(1, variables + 1)):
        literals.append(0)
    if 0 not in literals:
        raise InputError("the model is cut off: its last `v` line does not end in 0")
    if 0 in literals[:-1]:
        raise InputError("there is more than one model here: keep the one for this question")
    return set(literals[:-1])


def require_model(literals: set[int], formula: Formula) -> None:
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
