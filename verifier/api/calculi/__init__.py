"""The one dispatch between the two kinds of game. Each kind is a module here with the same functions."""

import os
from collections.abc import Callable, Iterator, Sequence
from importlib import import_module
from typing import Any, NamedTuple, Protocol

from verifier.api.moves import MoveValue
from verifier.game.asked import Asked
from verifier.game.board import Board
from verifier.game.outcome import Outcome
from verifier.game.position import Question
from verifier.game.query import EXACT, MONOTONE, Query
from verifier.proof.certificate import Certificate
from verifier.runtime.limits import Limits
from verifier.variations.rules import Variation

AnyQuestion = Question | Variation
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


class Calculus(Protocol):
    """Each `question` is of the module's own type."""

    def pose(self, board: Board, posed: Question | None, query: Query, limits: Limits) -> AnyQuestion: ...
    def successors(self, question: Any) -> Iterator[tuple[MoveValue, AnyQuestion]]:
        """Each legal move, with all but its outcome, and the question after it."""

    def prover(
        self, question: Any, engine: str, shortest: bool, version: int, limits: Limits
    ) -> tuple[Callable[[], str], Callable[[], Certificate]]:
        """Two functions: one names the engine that answered, and the other finds an unchecked proof.

        The format of the proof has no later version than `version`.
        """

    def question_of(self, certificate: CertificateLike) -> AnyQuestion:
        """What a certificate says it is about."""

    def replay(
        self,
        certificate: CertificateLike,
        question: Any,
        wanted_checker: str | None,
        verified: bool,
        limits: Limits,
    ) -> Replayed:
        """Check it and, if there is a question, hold it against that."""


def calculus(name: str) -> Calculus:
    module: Any = import_module({MONOTONE: ".monotone", EXACT: ".exact"}[name], __name__)
    return module  # type: ignore[no-any-return]
