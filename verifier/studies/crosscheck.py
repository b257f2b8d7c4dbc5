"""The same questions through several engines, a brute-force model and the user's own solver."""

import json
import os
import random
import shutil
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import NamedTuple

from verifier import engines as known_engines
from verifier.api.boards import BoardLike, boards_from
from verifier.api.posing import MovesLike, pose
from verifier.api.solving import SolveResult, answer
from verifier.engines import brute
from verifier.engines.programs import ProgramFault
from verifier.formats.writing import block_list
from verifier.game.bits import points_of
from verifier.game.errors import EngineError, InputError, LimitReached
from verifier.game.limits import Limits
from verifier.game.outcome import MAKER_BREAKER, TIC_TAC_TOE, Outcome
from verifier.game.position import Question
from verifier.game.saving import save_text
from verifier.studies.outside import LineSolver, PlainSolver, Reply, request
from verifier.studies.samples import random_board, shrink

_MODEL_POINTS = 12
_SHRINK_PATIENCES = 12  # shrinking may take this many times the patience, since each hang costs one


@dataclass(frozen=True)
class Finding:
    """`kind` is wrong-outcome, wrong-move, crash, hang or bad-answer. `outcome` is the certified one.

    `question` is the shrunk question, in the form of the JSON-lines protocol.
    """

    solver: str
    kind: str
    detail: str
    outcome: Outcome
    question: dict[str, object]
    folder: Path


@dataclass(frozen=True)
class CrosscheckResult:
    """`answered` counts each solver's answers that were compared with a checked certificate."""

    questions: int
    outcomes: dict[str, int]
    answered: dict[str, int]
    findings: tuple[Finding, ...]
    complete: bool
    notes: tuple[str, ...]

    @property
    def agreed(self) -> bool:
        return self.complete and not self.findings


class _Solver(NamedTuple):
    name: str
    can_be_asked: Callable[[Question], bool]
    ask: Callable[[Question], Reply]


def crosscheck(
    *boards: BoardLike,
    game: str | None = None,
    moves: MovesLike = None,
    depth: int | None = None,
    turns: str | None = None,
    random: int = 0,
    seed: int = 0,
    against: str | None = None,
    protocol: str = "plain",
    engines: Sequence[str] | None = None,
    patience: float = 10,
    out: str | os.PathLike[str] = "findings",
    format: str | None = None,
    timeout: float | None = None,
    memory: int | str | None = None,
    jobs: int = 1,
    progress: Callable[[str], None] | None = None,
) -> CrosscheckResult:
    """A solver's first failure is shrunk and saved under `out`, and it is asked nothing more."""
    limits = Limits.of(timeout, memory, jobs, progress)
    if protocol not in ("plain", "json"):
        raise InputError(f"unknown protocol {protocol!r}: use plain or json")
    if random < 0 or not (boards or random) or not patience > 0:
        raise InputError("give boards or a positive --random N, and a positive --patience")
    outside = (
        (PlainSolver if protocol == "plain" else LineSolver)(against, patience, limits)
        if against is not None
        else None
    )
    try:
        questions = [q for board in boards for q in _given(board, game, moves, depth, turns, format, limits)]
    except LimitReached as error:  # some designs are found by search
        return CrosscheckResult(0, {}, {}, (), False, (f"{error} before the boards were built",))
    questions += _random(random, seed, game, moves, depth, turns, varied=not isinstance(outside, PlainSolver))
    if isinstance(outside, PlainSolver) and not all(map(outside.can_be_asked, questions)):
        raise InputError(
            "the plain protocol carries no position, depth, schedule or second family: use --protocol json"
        )
    notes = []
    if engines is None:
        engines = ["search", "sat"] if outside else ["search", "sat", "qbf", "cpsat"]
        if "qbf" in engines and not shutil.which("depqbf"):
            engines.remove("qbf")
            notes.append("the qbf engine was left out, because depqbf is not installed (apt install depqbf)")
    panel = _Panel(
        [known_engines.choose(name) for name in engines], patience, replace(limits, progress=None), Path(out)
    )
    if outside:
        panel.solvers.append(_Solver(str(against), outside.can_be_asked, outside.ask))
    try:
        for number, question in enumerate(questions, 1):
            limits.tick(f"question {number:,} of {len(questions):,}")
            panel.compare(question)
    except LimitReached as error:
        notes.append(str(error))
    finally:
        if outside:
            outside.close()
    settled = panel.outcomes.total() - panel.outcomes[Outcome.UNKNOWN]
    if settled < len(questions):
        notes.append(
            f"{len(questions) - settled:,} of the questions got no certificate, and were not compared"
        )
    silent = bool(against) and not panel.answered[str(against)]
    complete = settled == len(questions) and not silent
    findings = tuple(panel.findings)
    return CrosscheckResult(
        len(questions), dict(panel.outcomes), dict(panel.answered), findings, complete, tuple(notes)
    )


def _given(
    source: BoardLike, game: str | None, moves: MovesLike, depth: int | None, turns: str | None,
    format: str | None, limits: Limits,
) -> list[Question]:  # fmt: skip
    """A catalogue stands for all of its designs; a name, for its standard construction."""
    is_file = isinstance(source, str | os.PathLike) and os.path.isfile(source)
    boards = list(boards_from(source, format, limits)) if is_file else []
    if len(boards) > 1:
        return [pose(board, game, moves, depth, turns)[1] for board in boards]
    return [pose(source, game, moves, depth, turns, format=format, limits=limits)[1]]


def _random(
    number: int,
    seed: int,
    game: str | None,
    moves: MovesLike,
    depth: int | None,
    turns: str | None,
    varied: bool,
) -> Iterator[Question]:
    """With `varied`, the parts of the question that the user left open vary too."""
    rng = random.Random(seed)
    for _ in range(number):
        kind = game or rng.choice([TIC_TAC_TOE, MAKER_BREAKER])
        question = pose(random_board(rng), kind, moves, depth, turns)[1]
        if varied and depth is None:
            question = replace(question, depth=rng.choice([None, None, 3, 4, 5]))
        for _ in range(rng.choice([0, 0, 1, 2]) if varied and moves is None else 0):
            question = replace(question, game=question.game.after(rng.choice(points_of(question.game.free))))
        yield question


class _Panel:
    def __init__(self, engines: list[str], patience: float, limits: Limits, out: Path) -> None:
        self._patience, self._limits, self._out = patience, limits, out
        self._referee = known_engines.choose("auto")
        self.solvers = [_Solver(name, lambda _: True, self._engine(name)) for name in engines]
        self.solvers.append(_Solver("model", lambda q: q.game.free.bit_count() <= _MODEL_POINTS, self._model))
        self.outcomes: Counter[str] = Counter()
        self.answered: Counter[str] = Counter({solver.name: 0 for solver in self.solvers})
        self.findings: list[Finding] = []

    def _engine(self, name: str) -> Callable[[Question], Reply]:
        def ask(question: Question) -> Reply:
            deadline = min(self._limits.deadline, time.monotonic() + self._patience)
            try:
                return Reply(answer(question, name, replace(self._limits, deadline=deadline)).outcome)
            except EngineError as error:
                raise ProgramFault("crash", str(error)) from None

        return ask

    def _model(self, question: Question) -> Reply:
        return Reply(brute.outcome(question, self._limits))

    def _truth(self, question: Question) -> SolveResult:
        result = answer(question, self._referee, self._limits)
        self._limits.tick()
        return result

    def compare(self, question: Question) -> None:
        truth = self._truth(question).outcome
        self.outcomes[truth] += 1
        for solver in list(self.solvers) if truth is not Outcome.UNKNOWN else ():
            try:
                self.answered[solver.name] += solver.can_be_asked(question) and self._test(
                    solver, question, truth
                )
            except ProgramFault as fault:
                self.solvers.remove(solver)
                self.findings.append(self._shrink_and_save(solver, question, fault))

    def _test(self, solver: _Solver, question: Question, truth: Outcome) -> bool:
        """Whether the solver answered. A wrong answer is a `ProgramFault`."""
        outcome, move = solver.ask(question)
        if outcome is None:
            raise ProgramFault("bad-answer", "gave no outcome")
        if outcome is Outcome.UNKNOWN:
            return False
        if outcome is not truth:
            raise ProgramFault("wrong-outcome", f"answered {outcome}, but the outcome is {truth}")
        if move is not None:
            after = self._truth(question.after(move)).outcome
            if after not in (truth, Outcome.UNKNOWN):
                name = question.game.names[move]
                raise ProgramFault(
                    "wrong-move", f"chose {name!r}, which turns the outcome {truth} into {after}"
                )
        return True

    def _shrink_and_save(self, solver: _Solver, question: Question, fault: ProgramFault) -> Finding:
        deadline = time.monotonic() + _SHRINK_PATIENCES * self._patience
        latest = question, fault

        def still_fails(smaller: Question) -> bool:
            nonlocal latest
            if time.monotonic() > deadline or not smaller.game.first or not solver.can_be_asked(smaller):
                return False
            try:
                if (truth := self._truth(smaller).outcome) is not Outcome.UNKNOWN:
                    self._test(solver, smaller, truth)
            except ProgramFault as other:
                if other.kind == fault.kind:
                    latest = smaller, other
            return latest[0] is smaller

        with suppress(LimitReached):  # a finding is kept even when there is no time left to shrink it
            shrink(question, still_fails)
        return self._save(solver.name, *latest)

    def _save(self, solver: str, question: Question, fault: ProgramFault) -> Finding:
        folder = next(path for n in count(1) if not (path := self._out / str(n)).exists())
        folder.mkdir(parents=True)
        truth = answer(question, self._referee, replace(self._limits, deadline=float("inf")))
        if truth.certificate:
            truth.certificate.save(folder / "proof.cert")
        save_text(folder / "board.txt", block_list(question.game.board()))
        finding = Finding(solver, fault.kind, str(fault), truth.outcome, request(question), folder)
        save_text(folder / "finding.json", json.dumps({"version": 1, **vars(finding)}, default=str) + "\n")
        return finding
