"""What the checks of both kinds of game share."""

import os
from collections.abc import Callable, Sequence
from typing import NamedTuple

from verifier.game.asked import Asked
from verifier.game.outcome import Outcome
from verifier.runtime.archives import is_gzipped

CertificateLike = str | os.PathLike[str]


CHECKERS = NATIVE, PYTHON, LEAN = "native", "python", "lean"


OWN_BOARD = "its own board"
_BYTES_WORTH_A_PROGRAM = 1000


def is_tiny(certificate: CertificateLike) -> bool:
    """Whether starting a native checker would take longer than the check in Python."""
    with open(certificate, "rb") as file:
        return os.path.getsize(certificate) < _BYTES_WORTH_A_PROGRAM and not is_gzipped(file)


class Replayed(NamedTuple):
    """`answer` is to the question that was asked. `whole` is to `proved`, the certificate's own question.

    `mapping` gives the asked point for each of the certificate's, and `checker` is the one that ran.
    `statement` spells out the whole board, so it is made only for a report that shows it.
    """

    answer: Outcome
    whole: Outcome
    proved: Asked
    names: Sequence[str]
    statement: Callable[[], str]
    positions: int
    mapping: Sequence[int]
    checker: str
