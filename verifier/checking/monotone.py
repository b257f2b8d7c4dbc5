"""Checking the certificates of the games in which an extra point never hurts."""

import os
from collections.abc import Sequence
from dataclasses import replace

from verifier import checker
from verifier.checking import answers, native, parallel, volumes
from verifier.checking.joining import JoinedCertificate
from verifier.checking.matching import find_mapping, for_checker
from verifier.checking.replaying import LEAN, NATIVE, OWN_BOARD, PYTHON, CertificateLike, Replayed, is_tiny
from verifier.checking.verified import lean_report, require_agreement, verdict_of
from verifier.game.asked import Asked
from verifier.game.bits import points_of
from verifier.game.conventions import GENERAL
from verifier.game.outcome import Outcome
from verifier.game.position import Game, Question, kind_of
from verifier.game.schedule import Schedule
from verifier.proof.certificate import stored_path
from verifier.proof.volumes import WorkProof
from verifier.runtime.limits import Limits
from verifier.runtime.workers import can_start_processes

_BYTES_WORTH_SHARING = 200_000  # below it, starting the processes takes longer than the check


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
        if proved != question.game:
            checker.require_same_game(for_checker(proved), for_checker(question.game), mapping)
    folder = certificate if isinstance(certificate, WorkProof) else None
    wanted_checker = wanted_checker or (PYTHON if not folder and is_tiny(certificate) else NATIVE)
    if wanted_checker == LEAN:
        verdict = verdict_of(lean_report(certificate, limits), header, "Lean")
    elif wanted_checker == PYTHON:
        whole = JoinedCertificate(folder) if folder else certificate
        verdict = _check_in_python(stored_path(whole), limits)
    elif folder:
        verdict = volumes.check(folder, header, limits)
    else:
        verdict = native.check(certificate, header, limits)
    if verified and wanted_checker != LEAN:
        require_agreement(lean_report(certificate, limits), verdict)
    answer = Outcome(verdict.outcome)
    if question:
        verdict = answers.read_as(verdict, question.kind)
        checker.require_same_game(verdict.game, for_checker(question.game), mapping)
        answer = answers.answer_to(verdict, question.depth)
    game, outcome = verdict.game, Outcome(verdict.outcome)

    def statement() -> str:
        whole = checker.describe(verdict)
        return whole.removesuffix(", 0 positions") if wanted_checker == LEAN else whole  # it counts none

    return Replayed(
        answer, outcome, _proved(verdict), game.names, statement, verdict.positions, mapping, wanted_checker
    )


def _proved(verdict: checker.Verdict) -> Asked:
    game = verdict.game
    x, o = (tuple(game.names[point] for point in points_of(held)) for held in (game.x, game.o))
    depth = answers.depth_held(verdict) if verdict.outcome == Outcome.NOT_WITHIN_DEPTH else None
    return Asked(OWN_BOARD, game.kind, (), Schedule.parse(game.turns).spell(), depth, x_holds=x, o_holds=o)


def _check_in_python(certificate: CertificateLike, limits: Limits) -> checker.Verdict:
    is_shared = os.path.getsize(certificate) > _BYTES_WORTH_SHARING and can_start_processes()
    jobs = limits.jobs if is_shared else 1
    own = replace(limits, memory=limits.memory // jobs)
    with own.enforced():
        return parallel.check(certificate, jobs, own.tick, own.memory)
