"""The facts that a claims file may expect, and the values that each can take.

A value that no board could have would make "for none" true of every board, so it is refused.
"""

import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

from verifier.game.conventions import GAMES
from verifier.game.errors import InputError
from verifier.game.outcome import fits_depth, parse_claim

Reader = Callable[[Any], object]


def _typed(kind: type, wanted: str, pattern: str = ".*") -> Reader:
    def read(value: object) -> object:
        if type(value) is not kind or not re.fullmatch(pattern, str(value)):
            raise InputError(f"it must be {wanted}")
        return value

    return read


def _fraction(value: object) -> str:
    try:
        return str(Fraction(str(value)))
    except (ValueError, ZeroDivisionError):
        raise InputError('it must be a fraction such as "5/8"') from None


def _outcome(game: str | None, depth: int | None) -> Reader:
    def read(value: object) -> str:
        outcome = parse_claim(str(value), game)[0]
        if not fits_depth(outcome, depth):
            raise InputError(
                "with a depth the outcome is first or not-within-depth, and only then the latter"
            )
        # Until a board gives the game, a player's name must stay, to be held against that game.
        return str(outcome) if game else str(value).lower()

    return read


_FLAG, _COUNT = _typed(bool, "true or false"), _typed(int, "a whole number", r"\d+")
_PARAMETER_FACTS = {
    **dict.fromkeys(("admissible", "above_maker_bound", "below_breaker_bound"), _FLAG),
    "v_mod_k(k-1)": _COUNT,
}


def parameter_facts(facts: object) -> dict[str, Any]:
    return _read(facts, _PARAMETER_FACTS)


def board_facts(facts: object, game: str | None, depth: int | None) -> dict[str, Any]:
    """The facts, with each value spelled as it will be computed."""
    of_a_move: dict[str, Reader] = {
        **dict.fromkeys(("fork", "blocks", "score_optimizing"), _FLAG),
        "outcome": _outcome(game, depth),
        "weight": _fraction,
        "threats": _COUNT,
    }

    def moves(table: Any) -> dict[str, Any]:
        names = table if isinstance(table, Mapping) else ()
        return _read(table, dict.fromkeys(names, lambda each: _read(each, of_a_move)))

    readers: dict[str, Reader] = {
        **{name: _outcome(name, depth) for name in GAMES},
        **dict.fromkeys(("points", "blocks", "automorphisms"), _COUNT),
        **dict.fromkeys(("linear", "resolvable", "atomic", "transitive", "erdos_selfridge", "beck"), _FLAG),
        "design": _typed(
            str, 'as "BIBD(7,3,1)", "TD(4,5)" or "none"', r"none|BIBD\(\d+,\d+,\d+\)|TD\(\d+,\d+\)"
        ),
        "score": _fraction,
        "same_as": _typed(str, "a board's name or file"),
        "audit": _typed(str, '"holds" or a kind of refutation'),
        "move": moves,
    }
    return _read(facts, readers)


def _read(facts: object, readers: Mapping[str, Reader]) -> dict[str, Any]:
    if not isinstance(facts, Mapping) or not facts:
        raise InputError(f"{facts!r} must be a table of one or more facts")
    values = {}
    for key, value in facts.items():
        if key not in readers:
            raise InputError(f"unknown fact {key!r}: use one of {', '.join(readers)}")
        try:
            values[key] = readers[key](value)
        except InputError as error:
            raise InputError(f"{key} = {value!r}: {error}") from None
    return values
