"""A checked proof as a player that answers with moves."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

from verifier.game.errors import InputError
from verifier.game.hooks import Displayed
from verifier.game.outcome import Outcome, count_of
from verifier.game.query import MovesLike, split_moves


class Walker(Protocol):
    """A place in a game, in which the prover follows a proof. Moves are spelt with the points' names."""

    @property
    def names(self) -> Sequence[str]: ...
    @property
    def result(self) -> Outcome | None: ...
    @property
    def prover_moves(self) -> bool: ...
    def legal(self) -> list[str]:
        """The moves that the rules allow."""

    def spelling(self, move: str) -> str:
        """As `legal` would have it, where a move can be written in two ways."""

    def hear(self, move: str) -> "Walker":
        """After a legal move of the opponent's."""

    def answer(self) -> tuple[str, str, "Walker"]:
        """The prover's move, the reason for it, and what follows."""


@dataclass(frozen=True, eq=False)
class Strategy(Displayed):
    """How `player` reaches the `goal`, `win` or `hold`, after `moves` from the certificate's start.

    `depth` is the number of the attacker's moves, from that start, that the proof speaks of, if it is
    limited. Each method's `moves` go on from here, and are those of both players, in order.

    >>> from verifier import solve
    >>> ophelia = solve("3x3").certificate.strategy("second")
    >>> ophelia.move(["1"]), ophelia.move("1,5,2"), ophelia.reason("1,5,2")[:24]
    ('5', '3', "It blocks Xeno's threat.")
    """

    player: str
    goal: str
    depth: int | None
    _walker: Walker = field(repr=False)
    moves: tuple[str, ...] = ()

    @property
    def result(self) -> Outcome | None:
        """How the play has ended, or None while it goes on."""
        return self._walker.result

    @property
    def to_move(self) -> bool:
        """Whether the next move is `player`'s."""
        return self.result is None and self._walker.prover_moves

    def move(self, moves: MovesLike = None) -> str:
        """The move that the proof makes next."""
        return self.after(moves)._answer()[0]

    def reason(self, moves: MovesLike = None) -> str:
        """Why it makes that move, in words."""
        return self.after(moves)._answer()[1]

    def after(self, moves: MovesLike) -> "Strategy":
        """The opponent's moves may be any legal ones, but `player`'s must be those of the proof."""
        strategy = self
        for move in split_moves(moves, self._walker.names):
            strategy = strategy._after(strategy._walker.spelling(move))
        return strategy

    def branches(self) -> dict[str, "Strategy"]:
        """What follows the proof's one move, or each of the opponent's. Empty once the play has ended."""
        if self.result is not None:
            return {}
        if self.to_move:
            move, _, later = self._answer()
            return {move: self._reaching(later, move)}
        return {move: self._reaching(self._walker.hear(move), move) for move in self._walker.legal()}

    def _answer(self) -> tuple[str, str, Walker]:
        if not self.to_move:
            state = self._ending() if self.result else "it is the opponent's turn"
            raise InputError(f"after {count_of(len(self.moves), 'move')} there is none to make: {state}")
        return self._walker.answer()

    def _ending(self) -> str:
        if self.result is Outcome.NOT_WITHIN_DEPTH:
            return f"the proof covers only {count_of(self.depth or 0, 'move')} of the opponent's"
        return "the game is over"

    def _after(self, move: str) -> "Strategy":
        this = f"move {len(self.moves) + 1} ({move!r})"
        if self.result is not None:
            raise InputError(f"{this} comes too late: {self._ending()}")
        if move not in (legal := self._walker.legal()):
            shown = ", ".join(map(repr, legal[:12])) + (", …" if legal[12:] else "")
            raise InputError(f"{this} is not legal; from the certificate's start it could be {shown}")
        if not self.to_move:
            return self._reaching(self._walker.hear(move), move)
        chosen, _, later = self._answer()
        if move != chosen:
            raise InputError(f"{this} leaves the proof, which has the {self.player} player take {chosen!r}")
        return self._reaching(later, move)

    def _reaching(self, walker: Walker, move: str) -> "Strategy":
        return replace(self, _walker=walker, moves=(*self.moves, move))
