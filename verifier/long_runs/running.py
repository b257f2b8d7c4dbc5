"""`solve --work`: one sitting of a long run, which ends in a checked outcome or says how far it came."""

import warnings
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from verifier.checking.joining import JoinedCertificate
from verifier.engines import registry
from verifier.engines.proving import prove
from verifier.game.asked import Asked
from verifier.game.errors import EngineError, InputError
from verifier.game.position import Question
from verifier.long_runs.closing import Closing
from verifier.long_runs.crew import Crew, crew_for
from verifier.long_runs.estimating import estimate_from
from verifier.long_runs.folder import SPARE_BYTES, DiskFull, WorkFolder
from verifier.long_runs.parts import Problem
from verifier.long_runs.progress import Progress, progress_of
from verifier.long_runs.provers import uses_kernel
from verifier.long_runs.sitting import Plan, Sitting
from verifier.posing.questions import AnyQuestion
from verifier.proof.certificate import Certificate
from verifier.proof.residual import Residual
from verifier.proof.volumes import OPENING, WorkProof
from verifier.proof.writer import Lemma, ProofWriter
from verifier.runtime.folders import own_file
from verifier.runtime.limits import Limits
from verifier.runtime.progress import amount_of_bytes
from verifier.solving.answering import SolveResult, certify, unknown_for

# The other engines keep nothing of a failed try, and some need this long for a static defence.
_KERNEL_PART_SECONDS, _ENGINE_PART_SECONDS = 4, 30
_BYTES_PER_PACKED_BYTE = 3


def solve_in_folder(
    question: AnyQuestion,
    asked: Asked,
    path: Path,
    engine: str,
    limits: Limits,
    scheduler: str | None = None,
    part_seconds: float | None = None,
) -> SolveResult:
    """Ctrl-C and SystemExit pass through, with a note of how far the run has come."""
    if not isinstance(question, Question):
        raise InputError(f"{question.title} has no long runs: leave out --work")
    registry.choose(engine)
    with closing(crew_for(limits, scheduler)) as crew, closing(WorkFolder(path, question, asked)) as folder:
        run = _Run(question, folder, crew, engine, part_seconds, limits)
        try:
            return replace(run.result(), asked=asked)
        except (KeyboardInterrupt, SystemExit) as error:
            with folder.guarded():
                error.add_note(" ".join(replace(run.told(run.unknown), asked=asked).outlook()))
            raise


class _Run:
    def __init__(
        self,
        question: Question,
        folder: WorkFolder,
        crew: Crew,
        engine: str,
        part_seconds: float | None,
        limits: Limits,
    ) -> None:
        self._question, self._folder, self._crew, self._engine = question, folder, crew, engine
        self._part_seconds, self._limits = part_seconds, limits
        self._roots: list[int] = []
        self.unknown = unknown_for(question, registry.choose(engine))
        with folder.guarded():
            self._is_resumed = folder.index.execute("SELECT 1 FROM node").fetchone() is not None

    def result(self) -> SolveResult:
        reads_all = False
        while True:
            try:
                with self._folder.guarded():
                    damage = self._folder.recover(reads_all)
            except DiskFull as error:
                return self.told(replace(self.unknown, reason=str(error)))
            for sentence in damage:
                warnings.warn(sentence, stacklevel=1)
            try:
                return self.told(certify(self._question, self._find_proof, self.unknown.engine, self._limits))
            except EngineError:
                # The workers checked each piece, so one that is refused now has most likely changed since.
                if not (self._folder.path / OPENING).exists() or (reads_all and not damage):
                    raise
                reads_all = True

    def told(self, result: SolveResult) -> SolveResult:
        """With how far the run has come."""
        stages = self._stages()
        costs = [stage.total for stage in stages if stage.total]
        return replace(
            result,
            engine=self.unknown.engine,
            work=self._folder.path,
            resumed=self._is_resumed,
            done=stages[-1].done if stages else float(result.checked),
            estimate=estimate_from(self._question, *costs) if costs and not result.checked else None,
            proof_bytes=self._folder.stored_bytes()[0] if result.checked else None,
            unchecked_proof=None,  # it is in the folder
        )

    def _stages(self) -> list[Progress]:
        self._folder.index.rollback()
        known = {node for (node,) in self._folder.index.execute("SELECT id FROM node WHERE moves = '[]'")}
        return [progress_of(self._folder, root) for root in self._roots if root in known]

    def _find_proof(self) -> Certificate:
        self._roots.clear()
        try:
            with self._folder.guarded():
                self._folder.require_room(0)
                opening = prove(self._question, self._decide, self._limits)
                opening.save(own_file(self._folder.path / OPENING))
                for attacker in ("first", "second"):
                    for volume in self._folder.open_volumes(attacker):
                        self._folder.close_volume(volume)
                self._folder.commit()
        except DiskFull as error:
            totals = [stage.total.bytes for stage in self._stages() if stage.total]
            more = (sum(totals) - self._folder.stored_bytes()[0]) / _BYTES_PER_PACKED_BYTE
            needed = amount_of_bytes(max(more, 0) + 2 * SPARE_BYTES)
            raise DiskFull(f"{error}, and {'at a guess ' * bool(totals)}the run needs {needed}") from None
        return JoinedCertificate(WorkProof(self._folder.path))

    def _decide(self, residual: Residual, out: ProofWriter, limits: Limits) -> Lemma:
        """An engine, to `prove`, which asks about the first player's win and then perhaps the second's."""
        game, depth = self._question.game, self._question.depth
        problem = Problem(game, "first", depth)
        if self._roots or residual != problem.root:
            problem = Problem(game, "second")
        is_kernels = uses_kernel(problem, self._engine)
        if not is_kernels:  # which member of auto proved each part is not recorded
            self.unknown = replace(self.unknown, engine=self._engine)
        usual = _KERNEL_PART_SECONDS if is_kernels else _ENGINE_PART_SECONDS
        plan = Plan(self._engine, self._part_seconds or usual)
        sitting = Sitting(self._folder, problem, plan, self._crew, limits)
        self._roots.append(sitting.root)
        return Closing(self._folder, problem, out).write(sitting.run())
