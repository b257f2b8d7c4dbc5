"""Outcomes, and the words that each game has for them."""

from enum import StrEnum

from verifier.game.errors import InputError

TIC_TAC_TOE = "tic-tac-toe"
MAKER_BREAKER = "maker-breaker"
GENERAL = "general"
VARIATIONS = ("misere", "wild", "wild-misere", "quantum", "quantum-complete")


class Outcome(StrEnum):
    FIRST = "first"
    SECOND = "second"
    DRAW = "draw"
    NOT_WITHIN_DEPTH = "not-within-depth"
    UNKNOWN = "unknown"


# A player's name in a claim also says which game is meant.
_CLAIMS: dict[str, tuple[Outcome, str | None]] = {
    "first": (Outcome.FIRST, None),
    "second": (Outcome.SECOND, None),
    "draw": (Outcome.DRAW, None),
    "not-within-depth": (Outcome.NOT_WITHIN_DEPTH, None),
    "xeno": (Outcome.FIRST, TIC_TAC_TOE),
    "maker": (Outcome.FIRST, MAKER_BREAKER),
    "breaker": (Outcome.SECOND, MAKER_BREAKER),
}


def parse_claim(claim: str, game: str | None) -> tuple[Outcome, str | None]:
    """The outcome that a claim names, and the game that it is about, if either argument says.

    >>> parse_claim("Breaker", None)
    (<Outcome.SECOND: 'second'>, 'maker-breaker')
    """
    if claim.lower() not in _CLAIMS:
        raise InputError(f"unknown claim {claim!r}: use one of {', '.join(_CLAIMS)}")
    outcome, implied = _CLAIMS[claim.lower()]
    if game and implied and (game == MAKER_BREAKER) != (implied == MAKER_BREAKER):
        raise InputError(f"{claim!r} is a player of {implied}, not of {game}: claim first, second or draw")
    if game == MAKER_BREAKER and outcome is Outcome.DRAW:
        raise InputError("maker-breaker has no draw: claim maker or breaker")
    return outcome, game or implied


def fits_depth(outcome: Outcome, depth: int | None) -> bool:
    """With a depth the answer is `first` or `not-within-depth`, and the latter needs one."""
    return outcome is Outcome.FIRST or (outcome is Outcome.NOT_WITHIN_DEPTH) == (depth is not None)


def player_names(kind: str) -> tuple[str, str]:
    return ("Maker", "Breaker") if kind == MAKER_BREAKER else ("Xeno", "Ophelia")


def count_of(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def in_words(outcome: Outcome, kind: str, depth: int | None = None) -> str:
    """
    >>> in_words(Outcome.NOT_WITHIN_DEPTH, "maker-breaker", 3)
    'Maker has no win within 3 moves'
    """
    first, second = player_names(kind)
    within = "" if depth is None else f" within {count_of(depth, 'move')}"
    return {
        Outcome.FIRST: f"{first} wins{within}",
        Outcome.SECOND: f"{second} wins",
        Outcome.DRAW: f"{second} draws",
        Outcome.NOT_WITHIN_DEPTH: f"{first} has no win{within or ' within the depth'}",
        Outcome.UNKNOWN: "Unknown",
    }[outcome]
