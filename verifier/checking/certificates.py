"""Checking a game's certificate, and holding it against the user's own question."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from verifier import checker, exact_checker, family_checker
from verifier.checking import answers, exact, monotone
from verifier.checking.joining import JoinedCertificate
from verifier.checking.matching import with_second_family
from verifier.checking.replaying import OWN_BOARD, PYTHON, CertificateLike, Replayed
from verifier.game.asked import Asked
from verifier.game.conventions import GENERAL
from verifier.game.errors import InputError, InvalidCertificate, LimitReached
from verifier.game.hooks import Displayed
from verifier.game.outcome import Outcome, parse_claim
from verifier.game.position import PosedBoard, Question
from verifier.game.query import Query
from verifier.posing.boards import BoardLike, posed_from
from verifier.posing.questions import AnyQuestion, pose_any
from verifier.proof.certificate import Certificate, lines_of, stored_path
from verifier.proof.mending import as_written
from verifier.proof.volumes import WorkProof
from verifier.runtime.archives import GZIP_DAMAGE
from verifier.runtime.limits import Limits
from verifier.runtime.saving import DISK_FULL
from verifier.variations.rules import Variation

FAMILY, EXACT = "tictacproof-family", "tictacproof-exact"  # the first words of their certificates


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


def replay(
    certificate: CertificateLike,
    question: AnyQuestion | None,
    limits: Limits,
    verified: bool = False,
    checker: str | None = None,
) -> Replayed:
    certificate = _unjoined(certificate)
    with refusals(), limits.enforced():
        is_exact, path = _is_exact(certificate), stored_path(certificate)
        if is_exact and not isinstance(question, Question):
            return exact.replay(path, question, checker, verified, limits)
        if not is_exact and not isinstance(question, Variation):
            return monotone.replay(path, question, checker, verified, limits)
        assert question
        raise InvalidCertificate(f"it is about {question_of(certificate).title}, not {question.title}")


def check_against(
    certificate: CertificateLike,
    question: AnyQuestion | None,
    limits: Limits,
    claimed: Outcome | None = None,
    verified: bool = False,
    checker: str | None = None,
) -> CheckResult:
    start = time.perf_counter()
    found = replay(certificate, question, limits, verified, checker)
    with limits.enforced():
        statement = found.statement()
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
        statement,
        found.positions,
        seconds,
        renamed,
        checker=found.checker,
        asked=question.asked(OWN_BOARD) if question else found.proved,
    )


def received(certificate: CertificateLike, limits: Limits) -> CertificateLike:
    """A file from outside, as the checkers can take it."""
    if is_folder(certificate := _unjoined(certificate)):
        return WorkProof.finished_in(Path(certificate))
    with refusals(), limits.enforced():
        return certificate if isinstance(certificate, WorkProof) else as_written(certificate, limits)


def received_whole(certificate: CertificateLike, limits: Limits) -> CertificateLike:
    """For those who read all its lemmas: a long run's proof is then joined."""
    proof = received(certificate, limits)
    return JoinedCertificate(proof) if isinstance(proof, WorkProof) else proof


def is_folder(certificate: CertificateLike) -> bool:
    """A proof that we have just made is never one, and asking for its path could unpack it."""
    return not isinstance(certificate, Certificate) and os.path.isdir(certificate)


def _unjoined(certificate: CertificateLike) -> CertificateLike:
    return certificate.proof if isinstance(certificate, JoinedCertificate) else certificate


def question_of(certificate: CertificateLike) -> AnyQuestion:
    """What a certificate says it is about."""
    with refusals():
        path = stored_path(certificate := _unjoined(certificate))
        return exact.question_of(path) if _is_exact(certificate) else monotone.question_of(path)


def _is_exact(certificate: CertificateLike) -> bool:
    if (word := first_word(certificate)) == FAMILY:
        raise InvalidCertificate("it lists the designs of a family, and is about no game")
    return word == EXACT


def first_word(certificate: CertificateLike) -> str:
    try:
        return b"".join(next(lines_of(certificate), b"")[:100].split()[:1]).decode(errors="replace")
    except GZIP_DAMAGE:  # the checker will say what is wrong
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
