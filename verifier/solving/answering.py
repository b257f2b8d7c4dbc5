"""Solving: an engine finds a proof, and nothing is an outcome until the checker has accepted it."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

from verifier.checking.certificates import replay
from verifier.checking.joining import JoinedCertificate
from verifier.designs.existence import why_impossible
from verifier.designs.names import name_in
from verifier.engines import registry
from verifier.engines.proving import prove
from verifier.game.asked import Asked
from verifier.game.board import Board
from verifier.game.conventions import TIC_TAC_TOE
from verifier.game.errors import EngineError, InputError, InvalidCertificate, LimitReached
from verifier.game.hooks import Displayed
from verifier.game.outcome import Outcome, count_of
from verifier.game.position import Question
from verifier.game.query import Query
from verifier.posing.boards import BoardLike
from verifier.posing.moves import MoveValue
from verifier.posing.questions import AnyQuestion
from verifier.proof.certificate import Certificate
from verifier.proof.parser import claims_of
from verifier.runtime.limits import Limits
from verifier.solving.estimates import Estimate


@dataclass(frozen=True)
class SolveResult(Displayed):
    """A checked answer, or `Outcome.UNKNOWN` with the `reason` and no certificate.

    `asked` is the whole question. `depth` is its depth or, with `shortest`, the length of the shortest win.
    `unchecked_proof` is a finished proof whose check a limit cut short. It shows nothing until it is checked.
    With `shortest`, `breaker_moves` is how many more a winning Breaker needs to meet every set; if that
    could not be counted, `reason` says why.

    With `unknown`, `positions` counts those that were searched, and `estimate` is a guess of what the whole
    would take, where samples gave one. A run with a `work` folder says which share of the proof is `done`,
    and whether it `resumed` an earlier sitting.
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
    proof_bytes: int | None = None
    estimate: Estimate | None = None
    work: Path | None = None
    done: float | None = None
    resumed: bool = False
    asked: Asked = field(kw_only=True)

    def outlook(self) -> list[str]:
        """For a run that is not finished: how far it has come, and what the whole may take."""
        if self.done == 1:
            lines = [f"The whole proof is found, and is kept in {self.work}. Its check is not finished."]
        elif self.done is not None:
            lines = [f"{self.done:.1%} of the proof is found, and is kept in {self.work}."]
        else:
            lines = [f"It searched {count_of(self.positions, 'position')}."] * bool(self.positions)
        return [*lines, self.estimate.in_words(self.asked)] if self.estimate and self.done != 1 else lines

    @property
    def checked(self) -> bool:
        return self.certificate is not None

    def __str__(self) -> str:
        verdict = replace(self.asked, depth=self.depth).verdict(self.outcome)
        return f"{verdict}: {self.reason}" if self.reason else verdict


def unknown_for(question: AnyQuestion, engine: str) -> SolveResult:
    board, asked = question.board(), question.asked("")
    return SolveResult(Outcome.UNKNOWN, board, question.kind, engine, depth=question.depth, asked=asked)


def with_breaker_moves(result: SolveResult, question: Question, engine: str, limits: Limits) -> SolveResult:
    from verifier.solving.hitting import as_breakers_race, bounded_engine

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


def require_within_reach(board: BoardLike, query: Query, engine: str) -> None:
    """Refuse before it is built a design whose name shows that the kernel will refuse it.

    Moves and a depth leave fewer sets, and in Maker-Breaker Beck's bound needs no kernel.
    """
    is_plain = replace(query, game=query.game or TIC_TAC_TOE, format=None) == Query(TIC_TAC_TOE)
    if is_plain and engine in ("auto", "search"):
        name = name_in(board)
        if name and not why_impossible(name) and registry.choose(engine) == "search":
            from verifier.engines.search import require_room

            require_room(0, 2 * name.fewest_sets)


def answer(question: AnyQuestion, engine: str, limits: Limits, shortest: bool = False) -> SolveResult:
    if not isinstance(question, Question):
        if shortest:
            raise InputError(f"{question.title} has no shortest win")
        if engine not in ("auto", "exact"):
            raise InputError(f"{question.title} has one engine, which is exact: leave out --engine")
        from verifier.variations import search

        return certify(question, lambda: search.prove(question, limits), "exact", limits)
    loaded = registry.load(engine)
    result = certify(
        question, lambda: prove(question, loaded, limits, shortest), registry.choose(engine), limits
    )
    result = replace(result, engine=registry.credit(engine, loaded))
    if shortest and result.certificate and result.outcome is Outcome.FIRST:
        return replace(result, depth=_shortest_depth(result.certificate))
    return result


def certify(
    question: AnyQuestion, find_proof: Callable[[], Certificate], engine: str, limits: Limits
) -> SolveResult:
    """The only way from a proof to an outcome."""
    unknown = unknown_for(question, engine)
    start, certificate, seconds = time.perf_counter(), None, 0.0
    try:
        with limits.enforced():
            certificate = find_proof()
        seconds = time.perf_counter() - start
        checked = replay(certificate, question, limits)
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
            proof_bytes=_size_of(certificate),
        )
    except InvalidCertificate as error:
        raise EngineError(
            f"the checker refused the {engine} engine's proof, so there is no outcome: {error}"
        ) from None
    return replace(
        unknown,
        outcome=checked.answer,
        certificate=certificate,
        solve_seconds=seconds,
        check_seconds=time.perf_counter() - start - seconds,
        positions=checked.positions,
        proof_bytes=_size_of(certificate),
    )


def _size_of(certificate: Certificate) -> int | None:
    """A long run knows its own, and to count it would take a pass over the whole proof."""
    return None if isinstance(certificate, JoinedCertificate) else certificate.size


def _shortest_depth(certificate: Certificate) -> int:
    budgets = {(claim.player, claim.goal): claim.budget for claim in claims_of(certificate)}
    depth = budgets["first", "win"]
    if depth is None or (depth > 0 and budgets.get(("second", "hold")) != depth - 1):
        raise EngineError("the proof does not show that its win is the shortest")
    return depth
