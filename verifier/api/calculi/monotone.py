"""Tic-Tac-Toe, Maker-Breaker and unequal families: the games in which an extra point never hurts."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial

from verifier import checker, engines
from verifier.api import answers, native_check, parallel_check
from verifier.api.boards import board_from
from verifier.api.calculi import LEAN, NATIVE, OWN_BOARD, PYTHON, CertificateLike, Replayed
from verifier.api.matching import find_mapping, for_checker
from verifier.api.moves import MoveValue
from verifier.api.verified import lean_report, require_agreement, verdict_of
from verifier.engines.proving import prove
from verifier.game.asked import Asked
from verifier.game.bits import points_of
from verifier.game.board import Board
from verifier.game.conventions import GENERAL, TIC_TAC_TOE
from verifier.game.errors import InputError
from verifier.game.outcome import Outcome
from verifier.game.position import Game, Question, kind_of
from verifier.game.query import Query, split_moves
from verifier.game.schedule import Schedule
from verifier.game.scoring import completing, optimizing_moves, scaled_weights
from verifier.proof.certificate import Certificate
from verifier.runtime.limits import Limits
from verifier.runtime.workers import can_start_processes

# Below these sizes, starting the process takes longer than the check in Python.
_BYTES_WORTH_A_PROGRAM = 1000
_BYTES_WORTH_SHARING = 200_000


def pose(board: Board, posed: Question | None, query: Query, limits: Limits) -> Question:
    """A `.pg` file poses a question of its own; each part of the query overrules its part of that."""
    if query.second_sets is None:
        start = Game.on(board, query.game or TIC_TAC_TOE)
    elif query.game:
        raise InputError("give either a game or the second player's sets, not both")
    else:
        start = Game.between(board, board_from(query.second_sets, query.format, limits))
    if posed:
        rules = start if query.game or query.second_sets is not None else posed.game
        start = replace(rules, x=posed.game.x, o=posed.game.o, turns=posed.game.turns)
    if query.turns is not None:
        start = replace(start, turns=Schedule.parse(query.turns))
    position = start.after_moves(split_moves(query.moves, start.names))
    depth = query.depth
    if depth is None and posed and posed.depth is not None:
        depth = max(0, posed.depth - (position.x & ~start.x).bit_count())
    return Question(position, depth)


def successors(question: Question) -> Iterator[tuple[MoveValue, Question]]:
    game = question.game
    first = game.turns.x_moves
    weights, scale = scaled_weights(game.first, game.x, game.o)
    optimizing = optimizing_moves(game.first, game.second, game.x, game.o, game.free, first)
    dangers = completing(game.second, game.o, game.x) if first else completing(game.first, game.x, game.o)
    for point in () if game.is_over else points_of(game.free):
        after = game.after(point)
        threats = (
            completing(game.first, after.x, after.o) if first else completing(game.second, after.o, after.x)
        )
        value = MoveValue(
            game.names[point],
            weight=Fraction(weights.get(point, 0), scale),
            threats=tuple(game.named(threats)),
            fork=threats.bit_count() > 1,
            blocks=bool(dangers >> point & 1),
            score_optimizing=point in optimizing,
        )
        yield value, question.after(point)


def prover(
    question: Question, engine: str, shortest: bool, version: int, limits: Limits
) -> tuple[Callable[[], str], Callable[[], Certificate]]:
    loaded = engines.load(engine)
    return partial(engines.credit, engine, loaded), partial(
        prove, question, loaded, limits, shortest, version
    )


def question_of(certificate: CertificateLike) -> Question:
    return Question(_game_of(checker.read_game(certificate)))


def _game_of(game: checker.Game) -> Game:
    return Game(game.kind, game.names, game.first, game.second, game.x, game.o, Schedule.parse(game.turns))


def replay(
    certificate: CertificateLike,
    question: Question | None,
    wanted_checker: str | None,
    verified: bool,
    limits: Limits,
) -> Replayed:
    header = checker.read_game(certificate)
    mapping: Sequence[int] = ()
    if question:
        # A proof of the wrong thing is refused before the long replay, and the replayed header after it.
        proved = _game_of(header)
        if proved.kind == GENERAL and question.kind == kind_of(proved.first, proved.second):
            proved = replace(proved, kind=question.kind)
        mapping = find_mapping(proved, question.game)
        checker.require_same_game(for_checker(proved), for_checker(question.game), mapping)
    wanted_checker = wanted_checker or (PYTHON if _is_tiny(certificate) else NATIVE)
    if wanted_checker == LEAN:
        verdict = verdict_of(lean_report(certificate, limits), header, "Lean")
    elif wanted_checker == PYTHON:
        verdict = _check_in_python(certificate, limits)
    else:
        verdict = native_check.check(certificate, header, limits)
    if verified and wanted_checker != LEAN:
        require_agreement(lean_report(certificate, limits), verdict)
    answer = Outcome(verdict.outcome)
    if question:
        verdict = answers.read_as(verdict, question.kind)
        checker.require_same_game(verdict.game, for_checker(question.game), mapping)
        answer = answers.answer_to(verdict, question.depth)
    game, whole, statement = verdict.game, Outcome(verdict.outcome), checker.describe(verdict)
    if wanted_checker == LEAN:
        statement = statement.removesuffix(", 0 positions")  # it counts none
    return Replayed(
        answer, whole, _proved(verdict), game.names, statement, verdict.positions, mapping, wanted_checker
    )


def _proved(verdict: checker.Verdict) -> Asked:
    game = verdict.game
    x, o = (tuple(game.names[point] for point in points_of(held)) for held in (game.x, game.o))
    depth = answers.depth_held(verdict) if verdict.outcome == Outcome.NOT_WITHIN_DEPTH else None
    return Asked(OWN_BOARD, game.kind, (), Schedule.parse(game.turns).spell(), depth, x_holds=x, o_holds=o)


def _is_tiny(certificate: CertificateLike) -> bool:
    with open(certificate, "rb") as file:
        start = file.read(_BYTES_WORTH_A_PROGRAM)
    return len(start) < _BYTES_WORTH_A_PROGRAM and not start.startswith(b"\x1f\x8b")


def _check_in_python(certificate: CertificateLike, limits: Limits) -> checker.Verdict:
    is_shared = os.path.getsize(certificate) > _BYTES_WORTH_SHARING and can_start_processes()
    jobs = limits.jobs if is_shared else 1
    own = replace(limits, memory=limits.memory // jobs)
    with own.enforced():
        return parallel_check.check(certificate, jobs, own.tick, own.memory)
