"""Misère, wild, quantum and score-optimizing play: the games that are proved on exact positions."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from verifier import exact_checker
from verifier.api.calculi import LEAN, OWN_BOARD, PYTHON, CertificateLike, Replayed
from verifier.api.moves import MoveValue
from verifier.api.verified import lean_report
from verifier.game.board import Board
from verifier.game.conventions import TIC_TAC_TOE
from verifier.game.errors import InputError
from verifier.game.outcome import Outcome
from verifier.game.position import Question
from verifier.game.query import Query, split_moves
from verifier.game.schedule import Schedule
from verifier.proof.certificate import Certificate
from verifier.runtime.limits import Limits
from verifier.variations import checking
from verifier.variations.rules import Variation

question_of = checking.variation_of


def pose(board: Board, posed: Question | None, query: Query, limits: Limits) -> Variation:
    schedule = Schedule.parse("(XO)" if query.turns is None else query.turns)
    question = Variation(
        query.game or TIC_TAC_TOE, board.points, board.masks(), schedule, query.score_optimizing or "none"
    )
    if query.depth is not None or query.second_sets is not None or posed:
        raise InputError(f"{question.title} takes no depth, second family or .pg file")
    for number, word in enumerate(split_moves(query.moves, board.points), 1):
        position = question.position()
        if position.result:
            raise InputError(f"move {number} ({word!r}) comes after the game has ended")
        legal = [move for move, _ in position.options(free_choice=True)]
        spellings = {
            m._replace(points=m.points[::way]).spell(board.points): m for m in legal for way in (1, -1)
        }
        if word not in spellings:
            examples = ", ".join(move.spell(board.points) for move in legal[:3])
            raise InputError(f"move {number} ({word!r}) is not legal there; legal moves include {examples}")
        question = replace(question, moves=(*question.moves, spellings[word]))
    return question


def successors(question: Variation) -> Iterator[tuple[MoveValue, Variation]]:
    position = question.position()
    for move, _ in () if position.result else position.options():
        yield MoveValue(move.spell(question.names)), replace(question, moves=(*question.moves, move))


def prover(
    question: Variation, engine: str, shortest: bool, version: int, limits: Limits
) -> tuple[Callable[[], str], Callable[[], Certificate]]:
    if shortest or engine not in ("auto", "exact"):
        raise InputError(f"{question.title} has one engine, and no shortest win")
    from verifier.variations.search import prove

    return lambda: "exact", partial(prove, question, limits)


def replay(
    certificate: CertificateLike,
    question: Variation | None,
    wanted_checker: str | None,
    verified: bool,
    limits: Limits,
) -> Replayed:
    verdict, mapping = checking.replay(certificate, question, limits)
    if verified or wanted_checker == LEAN:
        lean_report(certificate, limits)  # it says that it has no proof for this game
    game, outcome, statement = verdict.game, Outcome(verdict.outcome), exact_checker.describe(verdict)
    proved = checking.variation_from(game).asked(OWN_BOARD)
    return Replayed(outcome, outcome, proved, game.names, statement, verdict.positions, mapping, PYTHON)
