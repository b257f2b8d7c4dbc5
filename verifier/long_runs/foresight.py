"""A run with no work folder that does not finish still says how far it got, and what the whole may take."""

import re
from contextlib import suppress
from dataclasses import replace

from verifier.engines import registry
from verifier.game.asked import Asked
from verifier.game.errors import InputError, LimitReached
from verifier.game.position import Question
from verifier.posing.questions import AnyQuestion
from verifier.proof.residual import Residual
from verifier.runtime.limits import Limits
from verifier.solving.answering import SolveResult, answer, unknown_for
from verifier.solving.estimates import Estimate

_ESTIMATE_SECONDS = 10
# After a limit or Ctrl-C. A long timeout sets a share of itself aside for more.
_LAST_SECONDS, _LAST_SHARE, _MOST_LAST_SECONDS = 0.3, 0.02, 5
_SEARCHED = re.compile(r"(?:searching|writing).*: ([0-9,]+) positions")


def only_estimated(question: AnyQuestion, engine: str, limits: Limits) -> SolveResult:
    """It samples for nearly all of a timeout, if there is one."""
    if not isinstance(question, Question):
        raise InputError(f"{question.title} has no estimate")
    if registry.choose(engine) != "search":
        raise InputError("an estimate is for the search engine: leave out --engine")
    seconds = _ESTIMATE_SECONDS if limits.deadline == float("inf") else 0.75 * limits.seconds_left
    guess = _estimate(question, seconds, limits)
    reason = "only samples were taken" if guess else "no sampled line of play could be settled in the time"
    return replace(unknown_for(question, "search"), estimate=guess, reason=reason)


def answer_or_foresee(
    question: AnyQuestion, asked: Asked, engine: str, limits: Limits, shortest: bool
) -> SolveResult:
    searched = 0
    reserve = min(_LAST_SHARE * limits.seconds_left, _MOST_LAST_SECONDS)

    def watch(status: str) -> None:
        nonlocal searched
        if found := _SEARCHED.fullmatch(status):
            searched = max(searched, int(found[1].replace(",", "")))
        if limits.progress:
            limits.progress(status)

    def foreseen(result: SolveResult, seconds: float) -> SolveResult:
        guess = _estimate(question, seconds, limits) if isinstance(question, Question) else None
        return replace(result, positions=searched, estimate=guess, asked=asked)

    try:
        result = answer(
            question, engine, replace(limits, deadline=limits.deadline - reserve, progress=watch), shortest
        )
    except KeyboardInterrupt as error:
        error.add_note(" ".join(foreseen(unknown_for(question, engine), _LAST_SECONDS).outlook()))
        raise
    if result.checked or result.unchecked_proof:
        return replace(result, asked=asked)
    return foreseen(result, _LAST_SECONDS + max(min(limits.seconds_left, reserve, result.solve_seconds), 0))


def _estimate(question: Question, seconds: float, limits: Limits) -> Estimate | None:
    from verifier.engines.portfolio import specialist_for
    from verifier.long_runs.estimating import estimate

    guess = None
    with suppress(LimitReached, MemoryError), Limits.of(1.3 * max(seconds, 0) + 0.05).enforced():
        guess = estimate(question, seconds, limits)
    if not guess:
        return None
    return replace(
        guess, other_engine=specialist_for(Residual.at(question.game, "first", "win", question.depth))
    )
