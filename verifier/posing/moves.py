"""What a legal move does."""

from dataclasses import dataclass
from fractions import Fraction

from verifier.game.outcome import Outcome
from verifier.proof.certificate import Certificate


@dataclass(frozen=True)
class MoveValue:
    """The checked outcome after a move. The other fields are for Tic-Tac-Toe and Maker-Breaker.

    `weight` is the point's Erdős–Selfridge weight in the first player's sets. `threats` are the points
    with which the mover would then win, and two or more of them are a `fork`, or scissors.
    """

    move: str
    outcome: Outcome = Outcome.UNKNOWN
    certificate: Certificate | None = None
    weight: Fraction | None = None
    threats: tuple[str, ...] = ()
    fork: bool = False
    blocks: bool = False
    score_optimizing: bool = False
