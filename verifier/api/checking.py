"""Checking a game's certificate, and holding it against the user's own question."""

import gzip
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from verifier import checker, exact_checker, family_checker
from verifier.api import answers
from verifier.api.boards import BoardLike, posed_from
from verifier.api.calculi import OWN_BOARD, PYTHON, AnyQuestion, CertificateLike, calculus
from verifier.api.matching import with_second_family
from verifier.api.questions import pose_any
from verifier.game.asked import Asked
from verifier.game.conventions import GENERAL
from verifier.game.display import Displayed
from verifier.game.errors import InputError, InvalidCertificate, LimitReached
from verifier.game.outcome import Outcome, parse_claim
from verifier.game.position import PosedBoard, Question
from verifier.game.query import EXACT, MONOTONE, Query
from verifier.proof.certificate import lines_of, stored_path
from verifier.proof.mending import as_written
from verifier.runtime.limits import Limits
from verifier.runtime.saving import DISK_FULL

FAMILY = "tictacproof-family"


@dataclass(frozen=True)
class CheckResult(Displayed):
    """An accepted certificate. One that is not accepted raises `InvalidCertificate`.

    `mapping` sends the certificate's point names to the board's, when the two differ. `checker` names the
    one that ran: `native`, `python` or `lean`. Lean's counts no positions, so they are then 0.
    `asked` is the question that `outcome` answers; None only for a family or a folder with no one question.
    """

    outcome: Outcome
    game: str
    statement: str
    positions: int
    check_seconds: float
    mapping: dict[str, str] | None = None
    valid: bool = True
    checker: str = PYTHON
    asked: Asked | None = field(kw_only=True)


def check_game(
    certificate: CertificateLike,
    board: BoardLike | None,
    query: Query,
    claim: str | None,
    limits: Limits,
    verified: bool = False,
    checker: str | None = None,
) -> CheckResult:
    """`certificate` has been `received`."""
    claimed, game = parse_claim(claim, query.game) if claim is not None else (None, query.game)
    if claimed is Outcome.NOT_WITHIN_DEPTH and query.depth is None and board is None:
        raise InputError("a claim of not-within-depth needs the depth")
    if replace(query, format=None) == Query() and board is None and claim is None:
        return check_against(certificate, None, limits, None, verified, checker)
    with limits.enforced():
        proved = question_of(certificate)
        source = proved.board() if board is None else posed_from(board, query.format, limits)
        # Where nothing is asserted about the game or its outcome, it is the certificate's, and is printed.
        has_own_game = isinstance(source, PosedBoard) or source.game
        is_open = not (game or claim or has_own_game) and query.second_sets is None
        if is_open and proved.kind != GENERAL:
            game = proved.kind
        _, question, asked = pose_any(source, replace(query, game=game), limits)
        if is_open and not game and isinstance(proved, Question) and isinstance(question, Question):
            question = replace(question, game=with_second_family(question.game, proved.game))
    result = check_against(certificate, question, limits, claimed, verified, checker)
    return replace(
        result, asked=replace(asked, board=OWN_BOARD if board is None else asked.board, game=result.game)
    )


def check_against(
    certificate: CertificateLike,
    question: AnyQuestion | None,
    limits: Limits,
    claimed: Outcome | None = None,
    verified: bool = False,
    checker: str | None = None,
) -> CheckResult:
    start = time.perf_counter()
    with refusals(), limits.enforced():
        name = _calculus_of(certificate)
        if question and name != question.calculus:
            raise InvalidCertificate(f"it is about {question_of(certificate).title}, not {question.title}")
        found = calculus(name).replay(stored_path(certificate), question, checker, verified, limits)
    if claimed is not None and question:
        answers.require_claim(claimed, found.answer, found.whole, found.proved.game, question.depth)
    names = (
        {old: question.names[new] for old, new in zip(found.names, found.mapping, strict=True)}
        if question
        else {}
    )
    renamed = names if any(old != new for old, new in names.items()) else None
    seconds = time.perf_counter() - start
    return CheckResult(
        found.answer,
        found.proved.game,
        found.statement,
        found.positions,
        seconds,
        renamed,
        checker=found.checker,
        asked=question.asked(OWN_BOARD) if question else found.proved,
    )


def received(certificate: CertificateLike, limits: Limits) -> CertificateLike:
    """A file from outside, as the checkers can take it."""
    with refusals(), limits.enforced():
        return as_written(certificate, limits)


def question_of(certificate: CertificateLike) -> AnyQuestion:
    """What a certificate says it is about."""
    with refusals():
        return calculus(_calculus_of(certificate)).question_of(stored_path(certificate))


def _calculus_of(certificate: CertificateLike) -> str:
    if (word := first_word(certificate)) == FAMILY:
        raise InvalidCertificate("it lists the designs of a family, and is about no game")
    return EXACT if word == EXACT else MONOTONE


def first_word(certificate: CertificateLike) -> str:
    try:
        return b"".join(next(lines_of(certificate), b"")[:100].split()[:1]).decode(errors="replace")
    except (EOFError, zlib.error, gzip.BadGzipFile):  # the checker will say what is wrong
        return ""


@contextmanager
def refusals() -> Iterator[None]:
    """Turn the checkers' exceptions into ours. Running out of anything is never success."""
    try:
        yield
    except (checker.Invalid, exact_checker.Invalid, family_checker.Invalid) as error:
        raise InvalidCertificate(str(error)) from None
    except (MemoryError, RecursionError, ChildProcessError) as error:
        raise LimitReached(f"the check could not finish: {str(error) or 'out of memory'}") from None
    except OSError as error:
        if error.errno in DISK_FULL:
            raise
        raise InputError(f"cannot read {error.filename or 'the certificate'}: {error.strerror}") from None
