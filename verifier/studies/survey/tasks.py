"""Solving one design of a survey, whole on one worker or in parts on many."""

import hashlib
import time
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from verifier.engines import parts, registry
from verifier.engines.proving import prove
from verifier.game.errors import InputError, LimitReached
from verifier.game.position import Question
from verifier.posing.questions import AnyQuestion
from verifier.proof.certificate import is_whole
from verifier.runtime.folders import own_file
from verifier.runtime.limits import Limits
from verifier.runtime.progress import Status
from verifier.runtime.saving import replacing
from verifier.runtime.workers import Workers
from verifier.solving import answering as solving
from verifier.solving.answering import SolveResult, answer
from verifier.studies.survey.folder import SurveyFolder, SurveyRow


class Task(NamedTuple):
    row: SurveyRow
    question: AnyQuestion

    @property
    def fingerprint(self) -> str:
        """The same for the same question, in every version."""
        return hashlib.sha256(ascii(self.question.identity()).encode()).hexdigest()[:32]


class Allowance(NamedTuple):
    """What a worker is told. A deadline would mean nothing on another machine's clock."""

    engine: str
    seconds: float
    memory: int

    def limits(self) -> Limits:
        return Limits(time.monotonic() + self.seconds, self.memory)


class Solved(NamedTuple):
    """The row and its gzipped certificate, or the reason why there is none."""

    row: SurveyRow
    packed: bytes
    reason: str


def solve_whole(allowance: Allowance, task: Task) -> Solved:
    return _packed(task.row, answer(task.question, allowance.engine, allowance.limits()))


def _packed(row: SurveyRow, result: SolveResult) -> Solved:
    if not result.certificate:
        return Solved(row, b"", result.reason)
    row = replace(
        row,
        outcome=result.outcome,
        solve_seconds=round(result.solve_seconds, 4),
        check_seconds=round(result.check_seconds, 4),
        positions=result.positions,
        certificate=f"certificates/{row.number}.cert.gz",
        bytes=result.certificate.size,
        sha256=result.certificate.sha256(),
    )
    return Solved(row, result.certificate.gzipped(), "")


def _solve_part(allowance: Allowance, part: parts.Part) -> bytes | LimitReached:
    try:
        return parts.prove_part(part, registry.load(allowance.engine), allowance.limits()).gzipped()
    except LimitReached as error:  # returned, so that the rest of the batch is still solved and kept
        return error


def solve_in_parts(
    task: Task, turns: int, allowance: Allowance, workers: Workers, folder: SurveyFolder, limits: Limits
) -> Solved:
    question = task.question
    if not isinstance(question, Question):
        raise InputError(f"{question.title} cannot be split")
    shelf = folder.parts_of(task.row)
    shelf.mkdir(exist_ok=True)

    def solve(batch: list[parts.Part]) -> dict[parts.Part, Path]:
        paths = {part: shelf / f"{parts.name_of(part)}.cert.gz" for part in batch}
        missing = [part for part in batch if not is_whole(paths[part])]
        failures = []
        for solved, (part, packed) in enumerate(workers.run(partial(_solve_part, allowance), missing), 1):
            if isinstance(packed, LimitReached):
                failures.append(packed)
                continue
            with replacing(own_file(paths[part])) as stream:
                stream.write(packed)
            status = f"{task.row.design}: part {solved:,} of {len(missing):,} in this round"
            limits.tick(Status(status, solved, len(missing)))
        if failures:
            raise failures[0]
        return paths

    engine = partial(parts.decide, turns=turns, solve=solve)
    return _packed(
        task.row, solving.certify(question, lambda: prove(question, engine, limits), allowance.engine, limits)
    )
