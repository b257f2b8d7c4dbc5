"""Solving: an engine finds a proof, and nothing is an outcome until the checker has accepted it."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from verifier import engines
from verifier.api.boards import BoardLike
from verifier.api.checking import check_against
from verifier.api.posing import MovesLike, pose
from verifier.engines.proving import prove
from verifier.game.board import Board
from verifier.game.errors import EngineError, InvalidCertificate, LimitReached
from verifier.game.limits import Limits
from verifier.game.outcome import Outcome, in_words
from verifier.game.position import Question
from verifier.proof.certificate import Certificate, claims_of


@dataclass(frozen=True)
class SolveResult:
    """A checked answer, or `Outcome.UNKNOWN` with the `reason` and no certificate.

    `depth` is the depth that was asked about or, with `shortest`, the length of the shortest win.
    """

    outcome: Outcome
    board: Board
    game: str
    engine: str
    certificate: Certificate | None = None
    depth: int | None = None
    solve_seconds: float = 0
    check_seconds: float = 0
    positions: int = 0
    reason: str = ""

    @property
    def checked(self) -> bool:
        return self.certificate is not None

    def __str__(self) -> str:
        return in_words(self.outcome, self.game, self.depth) + (f": {self.reason}" if self.reason else "")


def solve(
    board: BoardLike,
    game: str | None = None,
    *,
    moves: MovesLike = None,
    depth: int | None = None,
    turns: str | None = None,
    second_sets: BoardLike | None = None,
    shortest: bool = False,
    engine: str = "auto",
    format: str | None = None,
    timeout: float | None = None,
    memory: int | str | None = None,
    jobs: int = 1,
    progress: Callable[[str], None] | None = None,
) -> SolveResult:
    """Decide a game, Tic-Tac-Toe unless another is named, and check the proof.

    `second_sets` gives the second player winning sets of her own. `memory` is a size such as "2G".

    >>> print(solve("3x3"), solve("3x3", "maker-breaker", shortest=True), sep="; ")
    Ophelia draws; Maker wins within 4 moves
    """
    limits = Limits.of(timeout, memory, jobs, progress)
    loaded, question = pose(board, game, moves, depth, turns, second_sets, format)
    return answer(question, engine, limits, shortest, loaded)


def answer(
    question: Question, engine: str, limits: Limits, shortest: bool = False, board: Board | None = None
) -> SolveResult:
    name = engines.choose(engine)
    decide = engines.load(name)
    board, kind = board or question.game.board(), question.game.kind
    start = time.perf_counter()
    try:
        certificate = prove(question, decide, limits, shortest)
        seconds = time.perf_counter() - start
        checked = check_against(certificate, question, limits)
    except (LimitReached, RecursionError) as error:
        reason = str(error) if isinstance(error, LimitReached) else "the game is too long for this engine"
        seconds = time.perf_counter() - start
        return SolveResult(Outcome.UNKNOWN, board, kind, name, None, question.depth, seconds, reason=reason)
    except InvalidCertificate as error:
        raise EngineError(f"the checker refused the {name} engine's proof, so there is no outcome: {error}") from None
    depth = question.depth
    if shortest and checked.outcome is Outcome.FIRST:
        depth = _shortest_depth(certificate)
    return SolveResult(
        checked.outcome, board, kind, name, certificate, depth, seconds, checked.check_seconds, checked.positions
    )


def _shortest_depth(certificate: Certificate) -> int:
    budgets = {(claim.player, claim.goal): claim.budget for claim in claims_of(certificate)}
    depth = budgets["first", "win"]
    if depth is None or (depth > 0 and budgets.get(("second", "hold")) != depth - 1):
        raise EngineError("the proof does not show that its win is the shortest")
    return depth
