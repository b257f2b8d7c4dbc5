"""Checking a certificate, and holding it against the user's own question."""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from verifier import checker
from verifier.api.boards import BoardLike
from verifier.api.posing import MovesLike, pose
from verifier.game.bits import points_of
from verifier.game.board import Board
from verifier.game.errors import InputError, InvalidCertificate, LimitReached
from verifier.game.limits import Limits
from verifier.game.outcome import GENERAL, TIC_TAC_TOE, Outcome, in_words, parse_claim
from verifier.game.position import Game, Question
from verifier.game.schedule import Schedule

CertificateLike = str | os.PathLike[str]


@dataclass(frozen=True)
class CheckResult:
    """An accepted certificate. One that is not accepted raises `InvalidCertificate`.

    `mapping` sends the certificate's point names to the board's, when the two differ.
    """

    outcome: Outcome
    game: str
    statement: str
    positions: int
    check_seconds: float
    mapping: dict[str, str] | None = None
    valid: bool = True


def check(
    certificate: CertificateLike,
    board: BoardLike | None = None,
    *,
    game: str | None = None,
    moves: MovesLike = None,
    depth: int | None = None,
    turns: str | None = None,
    second_sets: BoardLike | None = None,
    claim: str | None = None,
    verified: bool = False,
    format: str | None = None,
    timeout: float | None = None,
    memory: int | str | None = None,
    jobs: int = 1,
    progress: Callable[[str], None] | None = None,
) -> CheckResult:
    """Replay a certificate, and test that it answers the question that the other arguments pose.

    Once any part of a question is given, the parts that are not take their usual defaults: the empty
    board, alternating turns, and for a claim that names no game, Tic-Tac-Toe.
    """
    limits = Limits.of(timeout, memory, jobs, progress)
    claimed, game = parse_claim(claim, game) if claim else (None, game)
    if claimed is Outcome.NOT_WITHIN_DEPTH and depth is None and board is None:
        raise InputError("a claim of not-within-depth needs the depth")
    question = None
    if any(part is not None for part in (board, game, moves, depth, turns, second_sets, claim)):
        proved = game_of(certificate)
        if board is None:
            board = proved.board()
            if proved.kind == GENERAL and not game and second_sets is None:
                second_sets = Board(proved.names, tuple(tuple(points_of(s)) for s in proved.second))
        elif not (game or claim) and second_sets is None and proved.kind not in (GENERAL, TIC_TAC_TOE):
            game = proved.kind
        question = pose(board, game, moves, depth, turns, second_sets, format)[1]
    result = check_against(certificate, question, limits, claimed)
    if verified:
        from verifier.api.verified import check_verified

        check_verified(certificate, limits)
    return result


def check_against(
    certificate: CertificateLike, question: Question | None, limits: Limits, claimed: Outcome | None = None
) -> CheckResult:
    start = time.perf_counter()
    depth = question.depth if question else None
    names = None
    with refusals():
        if question:
            # A proof of the wrong thing is refused before the long replay, and the replayed header after it.
            proved = game_of(certificate)
            mapping = _find_mapping(proved, question.game)
            checker.require_same_game(_for_checker(proved), _for_checker(question.game), mapping)
            names = {old: question.game.names[new] for old, new in zip(proved.names, mapping, strict=True)}
        verdict = checker.check(certificate, limits.jobs, lambda n: limits.tick(f"checking: {n:,} positions"))
        if question:
            checker.require_same_game(verdict.game, _for_checker(question.game), mapping)
        outcome = Outcome(checker.answer(verdict, depth))
        # With a depth, Breaker's win and a draw still mean what they say.
        if claimed is not None and claimed is not outcome and (claimed is Outcome.FIRST or claimed != verdict.outcome):
            found, wanted = in_words(outcome, verdict.game.kind, depth), in_words(claimed, verdict.game.kind)
            raise InvalidCertificate(f"it proves that {found}, not that {wanted}")
    renamed = names if names and any(old != new for old, new in names.items()) else None
    seconds = time.perf_counter() - start
    return CheckResult(outcome, verdict.game.kind, checker.describe(verdict), verdict.positions, seconds, renamed)


@contextmanager
def refusals() -> Iterator[None]:
    """Turn the checker's exceptions into ours. Running out of anything is never success."""
    try:
        yield
    except checker.Invalid as error:
        raise InvalidCertificate(str(error)) from None
    except (MemoryError, RecursionError, ChildProcessError) as error:
        raise LimitReached(f"the check could not finish: {error or 'out of memory'}") from None
    except OSError as error:
        raise InputError(f"cannot read {error.filename or 'the certificate'}: {error.strerror}") from None


def game_of(certificate: CertificateLike) -> Game:
    """The game that a certificate says it is about."""
    with refusals():
        game = checker.read_game(certificate)
    return Game(game.kind, game.names, game.first, game.second, game.x, game.o, Schedule.parse(game.turns))


def _for_checker(game: Game) -> checker.Game:
    return checker.Game(game.kind, game.names, game.first, game.second, game.x, game.o, game.turns.spell())


def _find_mapping(proved: Game, asked: Game) -> Sequence[int]:
    """A guess at which point is which; the checker tests it. Equal names are tried first."""
    size = len(proved.names)
    index = {name: i for i, name in enumerate(asked.names)}
    by_name = [index[name] for name in proved.names] if set(proved.names) == set(index) else list(range(size))
    try:
        checker.require_same_game(_for_checker(proved), _for_checker(asked), by_name)
    except checker.Invalid:
        if size == len(asked.names):
            from verifier.designs.isomorphism import find_isomorphism

            # Matching the board alone lets the checker name the part that really differs.
            for parts in (4, 1):
                if found := find_isomorphism(size, _families(proved)[:parts], _families(asked)[:parts]):
                    return found
    return by_name


def _families(game: Game) -> list[list[int]]:
    stones = [[1 << point for point in points_of(held)] for held in (game.x, game.o)]
    return [sorted(set(game.first)), sorted(set(game.second)), *stones]
