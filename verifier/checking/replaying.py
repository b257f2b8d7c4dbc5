"""What the checks of both kinds of game share."""

import os
from collections.abc import Sequence
from typing import NamedTuple

from verifier.game.asked import Asked
from verifier.game.outcome import Outcome

CertificateLike = str | os.PathLike[str]


CHECKERS = NATIVE, PYTHON, LEAN = "native", "python", "lean"


OWN_BOARD = "its own board"


class Replayed(NamedTuple):
    """`answer` is to the question that was asked. `whole` is to `proved`, the certificate's own question.

    `mapping` gives the asked point for each of the certificate's, and `checker` is the one that ran.
    """

    answer: Outcome
    whole: Outcome
    proved: Asked
    names: Sequence[str]
    statement: str
    positions: int
    mapping: Sequence[int]
    checker: str
