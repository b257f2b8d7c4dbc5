"""Solving: an engine finds a proof, and nothing is an outcome until the checker has accepted it."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from verifier import engines
from verifier.api.boards import BoardLike
from verifier.api.calculi import AnyQuestion, calculus
from verifier.api.checking import check_against
from verifier.api.moves import MoveValue
from verifier.api.questions import pose_any, unposed
from verifier.designs.existence import why_impossible
from verifier.designs.names import name_in
from verifier.game.asked import Asked
from verifier.game.board import Board
from verifier.game.conventions import MAKER_BREAKER, TIC_TAC_TOE
from verifier.game.display import Displayed
from verifier.game.errors import EngineError, InputError, InvalidCertificate, LimitReached
from verifier.game.outcome import Outcome
from verifier.game.position import Question
from verifier.game.query import MovesLike, Query
from verifier.proof.certificate import Certificate
from verifier.proof.parser import claims_of
from verifier.proof.writer import NEWEST_VERSION
from verifier.runtime.limits import Limits


@dataclass(frozen=True)
class SolveResult(Displayed):
    """A checked answer, or `Outcome.UNKNOWN` with the `reason` and no certificate.

    `asked` is the whole question. `depth` is its depth or, with `shortest`, the length of the shortest win.
    `unchecked_proof` is a finished proof whose check a limit cut short. It shows nothing until it is checked.
    With `shortest`, `breaker_moves` is how many more a winning Breaker needs to meet every set; if that
    could not be counted, `reason` says why.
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
    moves: tuple[MoveValue, ...] = ()
    unchecked_proof: Certificate | None = None
    breaker_moves: int | None = None
    asked: Asked = field(kw_only=True)

    @property
    def checked(self) -> bool:
        return self.certificate is not None

    def __str__(self) -> str:
        verdict = replace(self.asked, depth=self.depth).verdict(self.outcome)
        return f"{verdict}: {self.reason}" if self.reason else verdict


def solve(
    board: BoardLike,
    game: str | None = None,
    *,
    moves: MovesLike = None,
    depth: int | None = None,
    turns: str | None = None,
    second_sets: BoardLike | None = None,
    score_optimizing: str | None = None,
    shortest: bool = False,
    all_moves: bool = False,
    engine: str = "auto",
    format: str | None = None,
    timeout: float | None = None,
    memory: int | str | None = None,
    jobs: int = 1,
    certificate_version: int = NEWEST_VERSION,
    progress: Callable[[str], None] | None = None,
) -> SolveResult:
    """Decide a game, by default the board's own or else Tic-Tac-Toe, and check the proof.

    `second_sets` gives the second player winning sets of her own. `all_moves` also solves the position
    after each legal move. `memory` is a size such as "2G". `certificate_version=1` suits older checkers.

    >>> print(solve("3x3"), solve("3x3", "maker-breaker", shortest=True), sep="; ")
    Ophelia draws; Maker wins within 4 moves
    """
    limits = Limits.of(timeout, memory, jobs, progress)
    if type(certificate_version) is not int or not 1 <= certificate_version <= NEWEST_VERSION:
        raise InputError(f"the certificate version is 1 or {NEWEST_VERSION}, not {certificate_version!r}")
    query = Query(game, moves, depth, turns, score_optimizing, second_sets, format)
    try:
        _require_within_reach(board, query, engine)
        loaded, question, asked = pose_any(board, query, limits)
    except LimitReached as error:  # some designs are found by search
        asked, reason = unposed(board, query), f"{error} before the board was built"
        nothing = Board((), (), asked.board)
        return SolveResult(
            Outcome.UNKNOWN, nothing, asked.game, engine, None, depth, reason=reason, asked=asked
        )
    result = replace(
        answer(question, engine, limits, shortest, certificate_version), board=loaded, asked=asked
    )
    values = []
    for value, after in calculus(question.calculus).successors(question) if all_moves else ():
        if limits.seconds_left > 0:
            solved = answer(after, engine, limits, version=certificate_version)
            value = replace(value, outcome=solved.outcome, certificate=solved.certificate)
        values.append(value)
    # Last, since the count may use all the time that is left.
    if (
        shortest
        and isinstance(question, Question)
        and (question.kind, result.outcome) == (MAKER_BREAKER, Outcome.SECOND)
    ):
        result = _with_breaker_moves(result, question, engine, limits)
    return replace(result, moves=tuple(values))


def _with_breaker_moves(result: SolveResult, question: Question, engine: str, limits: Limits) -> SolveResult:
    from verifier.api.hitting import as_breakers_race, bounded_engine
    from verifier.engines.proving import prove

    try:
        with limits.enforced():
            race = as_breakers_race(question, engine, limits)
    except LimitReached as error:
        return replace(result, reason=f"her moves are not counted, since {error}")
    if 0 in race.game.first:
        return replace(result, breaker_moves=0)
    counted = certify(
        race, lambda: prove(race, bounded_engine(engine), limits, shortest=True), engine, limits
    )
    if not counted.certificate:
        return replace(result, reason=f"her moves are not counted, since {counted.reason}")
    if counted.outcome is not Outcome.FIRST:
        raise EngineError("Breaker wins, and yet fills no transversal, so there is no outcome")
    return replace(result, breaker_moves=_shortest_depth(counted.certificate))


def _require_within_reach(board: BoardLike, query: Query, engine: str) -> None:
    """Refuse before it is built a design whose name shows that the kernel will refuse it.

    Moves and a depth leave fewer sets, and in Maker-Breaker Beck's bound needs no kernel.
    """
    is_plain = replace(query, game=query.game or TIC_TAC_TOE, format=None) == Query(TIC_TAC_TOE)
    if is_plain and engine in ("auto", "search"):
        name = name_in(board)
        if name and not why_impossible(name) and engines.choose(engine) == "search":
            from verifier.engines.search import require_room

            require_room(0, 2 * name.fewest_sets)


def answer(
    question: AnyQuestion, engine: str, limits: Limits, shortest: bool = False, version: int = NEWEST_VERSION
) -> SolveResult:
    credit, find_proof = calculus(question.calculus).prover(question, engine, shortest, version, limits)
    result = replace(certify(question, find_proof, credit(), limits), engine=credit())
    if shortest and result.certificate and result.outcome is Outcome.FIRST:
        return replace(result, depth=_shortest_depth(result.certificate))
    return result


def certify(
    question: AnyQuestion, find_proof: Callable[[], Certificate], engine: str, limits: Limits
) -> SolveResult:
    """The only way from a proof to an outcome."""
    unknown = SolveResult(
        Outcome.UNKNOWN,
        question.board(),
        question.kind,
        engine,
        depth=question.depth,
        asked=question.asked(""),
    )
    start, certificate, seconds = time.perf_counter(), None, 0.0
    try:
        with limits.enforced():
            certificate = find_proof()
        seconds = time.perf_counter() - start
        checked = check_against(certificate, question, limits)
    except (LimitReached, RecursionError, MemoryError) as error:
        reasons = {RecursionError: "the game is too long for this engine", MemoryError: "memory ran out"}
        reason, spent = reasons.get(type(error), str(error)), time.perf_counter() - start
        if certificate is None:
            return replace(unknown, solve_seconds=spent, reason=reason)
        return replace(
            unknown,
            solve_seconds=seconds,
            check_seconds=spent - seconds,
            reason=f"{reason} during the check of a finished proof",
            unchecked_proof=certificate,
        )
    except InvalidCertificate as error:
        raise EngineError(
            f"the checker refused the {engine} engine's proof, so there is no outcome: {error}"
        ) from None
    return replace(
        unknown,
        outcome=checked.outcome,
        certificate=certificate,
        solve_seconds=seconds,
        check_seconds=checked.check_seconds,
        positions=checked.positions,
    )


def _shortest_depth(certificate: Certificate) -> int:
    budgets = {(claim.player, claim.goal): claim.budget for claim in claims_of(certificate)}
    depth = budgets["first", "win"]
    if depth is None or (depth > 0 and budgets.get(("second", "hold")) != depth - 1):
        raise EngineError("the proof does not show that its win is the shortest")
    return depth
