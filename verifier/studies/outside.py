"""The two protocols for a user's own solver (docs/crosscheck.md)."""

import json
import os
import shlex
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from verifier.formats.text import shown
from verifier.game.bits import points_of
from verifier.game.conventions import GENERAL
from verifier.game.errors import InputError, LimitReached
from verifier.game.outcome import Outcome, parse_claim
from verifier.game.position import Game, Question
from verifier.game.schedule import ALTERNATING
from verifier.runtime.interrupting import interrupting
from verifier.runtime.limits import Limits
from verifier.runtime.process import Program, ProgramFault, words_of


class Reply(NamedTuple):
    outcome: Outcome | None
    move: int | None = None


# A command, the words of one, or a function that takes a request of the JSON-lines protocol.
SolverLike = str | os.PathLike[str] | Sequence[str | os.PathLike[str]] | Callable[[dict[str, Any]], object]


class Solver(Protocol):
    name: str

    def can_be_asked(self, question: Question) -> bool: ...
    def ask(self, question: Question, play: Sequence[int] = ()) -> Reply: ...
    def close(self) -> None: ...


def solver_of(given: SolverLike, protocol: str, patience: float, limits: Limits) -> Solver:
    if callable(given):
        return FunctionSolver(given)
    words = [given] if isinstance(given, os.PathLike) else given
    if not isinstance(words, Sequence) or not all(isinstance(word, str | os.PathLike) for word in words):
        raise InputError(f"a solver is a command, a list of its words or a function, not {given!r}")
    command = words if isinstance(words, str) else shlex.join(os.fspath(word) for word in words)
    return (PlainSolver if protocol == "plain" else LineSolver)(command, patience, limits)


class FunctionSolver:
    """Answers a request as a program would, or with a bare move or outcome. It has no patience of its own."""

    def __init__(self, function: Callable[[dict[str, Any]], object]) -> None:
        # With its brackets, the name cannot be that of an engine.
        self._function, self.name = function, f"{getattr(function, '__name__', 'function')}()"

    @staticmethod
    def can_be_asked(question: Question) -> bool:
        return not question.game.is_over

    def ask(self, question: Question, play: Sequence[int] = ()) -> Reply:
        try:
            with interrupting():
                said = self._function(request(question, play))
        except LimitReached:
            raise
        except Exception as error:
            raise ProgramFault("crash", f"raised {error!r}") from error
        if not isinstance(said, Mapping):
            said = {"move" if str(said) in question.game.names else "outcome": said}
        return _reply_of(said, question.game)

    def close(self) -> None:
        """There is no process to end."""


class PlainSolver:
    """Gets the game's name as an argument and the block list on standard input, and prints the outcome."""

    def __init__(self, command: str, patience: float, limits: Limits) -> None:
        self.name, self._words, self._patience, self._limits = command, words_of(command), patience, limits

    @staticmethod
    def can_be_asked(question: Question) -> bool:
        game = question.game
        return (
            question.depth is None
            and game.kind != GENERAL
            and not game.x | game.o
            and game.turns == ALTERNATING
        )

    def ask(self, question: Question, play: Sequence[int] = ()) -> Reply:
        with Program([*self._words, question.game.kind], self._patience, self._limits) as program:
            code, said = program.run([block_list(question.game).encode()])
            if code:
                raise program.crash()
        return Reply(_outcome_in(said.strip().rpartition("\n")[2].strip()))

    def close(self) -> None:
        """Each question has a process of its own, so none is left to end."""


def block_list(game: Game) -> str:
    """Names that a split on white space would damage are replaced by numbers."""
    plain = all(name.isprintable() and name.split() == [name] for name in game.names)
    return "".join(
        " ".join(game.names[p] if plain else str(p) for p in points_of(s)) + "\n" for s in game.first
    )


class LineSolver:
    """Stays running, and answers each line of JSON with one."""

    def __init__(self, command: str, patience: float, limits: Limits) -> None:
        self.name, self._words, self._patience, self._limits = command, words_of(command), patience, limits
        self._program: Program | None = None

    @staticmethod
    def can_be_asked(question: Question) -> bool:
        return not question.game.is_over

    def ask(self, question: Question, play: Sequence[int] = ()) -> Reply:
        self._program = self._program or Program(self._words, self._patience, self._limits)
        try:
            return _reply_in(self._program.ask(json.dumps(request(question, play))), question.game)
        except ProgramFault:
            self.close()  # the next question gets a fresh start
            raise

    def close(self) -> None:
        if self._program:
            self._program.close()
        self._program = None


def request(question: Question, play: Sequence[int] = ()) -> dict[str, object]:
    game = question.game
    return {
        "protocol": 1,
        "game": game.kind,
        "points": list(game.names),
        "first_sets": [game.named(s) for s in game.first],
        "second_sets": [game.named(s) for s in game.second],
        "first_holds": game.named(game.x),
        "second_holds": game.named(game.o),
        "turns": ["first" if x else "second" for x in game.turns.take(game.free.bit_count())],
        "depth": question.depth,
        "play": [game.names[point] for point in play],
    }


def _reply_in(line: str, game: Game) -> Reply:
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise ProgramFault("bad-answer", f"answered {shown(line)}, which is not a JSON object")
    return _reply_of(fields, game)


def _reply_of(fields: Mapping[str, object], game: Game) -> Reply:
    outcome, move = fields.get("outcome"), fields.get("move")
    if move is not None and str(move) not in game.named(game.free):
        raise ProgramFault("bad-answer", f"chose {shown(str(move))}, which is not a free point")
    return Reply(
        None if outcome is None else _outcome_in(str(outcome)), None if move is None else game.point(move)
    )


def _outcome_in(word: str) -> Outcome:
    if word.lower() == Outcome.UNKNOWN:
        return Outcome.UNKNOWN
    try:
        return parse_claim(word, None)[0]
    except InputError:
        raise ProgramFault(
            "bad-answer", f"answered {shown(word)}, which is not first, second or draw"
        ) from None
