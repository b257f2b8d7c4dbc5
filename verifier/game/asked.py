"""The record of a question, which goes with every result. Each report words the question from it."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, fields, replace

from verifier.game.board import Covers
from verifier.game.conventions import player_names
from verifier.game.outcome import Outcome, count_of, in_words
from verifier.game.quoting import quoted
from verifier.game.schedule import ALTERNATING

_ALTERNATING = ALTERNATING.spell()


@dataclass(frozen=True)
class Asked:
    """The question that a result answers.

    Play starts with the players on `x_holds` and `o_holds`, which only a `.pg` file or a certificate sets.
    `turns` runs from that start, `moves_played` follow it, and `depth` counts from after them.
    `covers` says which designs the answer is about, and `classes` how many the family is known to have.

    >>> asked = Asked("STS(13)", "tic-tac-toe", ("1", "2"), covers="one design", classes=2)
    >>> asked.verdict(Outcome.FIRST)
    'On this one design of 2, after 1,2, Xeno wins'
    """

    board: str
    game: str
    moves_played: tuple[str, ...] = ()
    turns: str = _ALTERNATING
    depth: int | None = None
    score_optimizing: str | None = None
    x_holds: tuple[str, ...] = ()
    o_holds: tuple[str, ...] = ()
    covers: Covers = "this board"
    classes: int | None = None

    def __str__(self) -> str:
        depth = [] if self.depth is None else [f"to a depth of {count_of(self.depth, 'move')}"]
        return ", ".join([self.heading, *self.conditions(), *depth])

    @property
    def heading(self) -> str:
        return f"{self.game} on {self.board or 'the board'}"

    def conditions(self) -> list[str]:
        """Each way in which play differs from the plain game on the empty board."""
        first, second = player_names(self.game)
        stones = [
            f"{player} on {_listed(held)}"
            for player, held in ((first, self.x_holds), (second, self.o_holds))
            if held
        ]
        bound = {"first": first, "second": second}.get(self.score_optimizing or "", "both players")
        conditions = {
            f"with {' and '.join(stones)}": stones,
            f"with turns {self.turns}": self.turns != _ALTERNATING,
            f"after {_listed(self.moves_played)}": self.moves_played,
            f"with {bound} held to score-optimizing play": self.score_optimizing,
        }
        return [words for words, applies in conditions.items() if applies]

    def outcome_in_words(self, outcome: Outcome) -> str:
        if outcome is Outcome.NOT_WITHIN_DEPTH and self.depth is None:  # a proof of only half a draw
            return f"{player_names(self.game)[0]} has no win"
        return in_words(outcome, self.game, self.depth)

    def verdict(self, outcome: Outcome) -> str:
        """The outcome, after all that limits it: a reader may see no other line."""
        if outcome is Outcome.UNKNOWN:
            return in_words(outcome, self.game)
        others = f" of {self.classes:,}" if self.classes else " (others may differ)"
        scope = {"one design": f"on this one design{others}", "every class": "on every design"}.get(
            self.covers
        )
        sentence = ", ".join(filter(None, [scope, *self.conditions(), self.outcome_in_words(outcome)]))
        return sentence[0].upper() + sentence[1:]


def question_keys(asked: Asked | None) -> dict[str, object]:
    """The keys that every JSON result has. They are null for a result that answers no one question."""
    return asdict(asked) if asked else dict.fromkeys(field.name for field in fields(Asked))


def fields_of(result: object) -> dict[str, object]:
    """A result's fields for JSON, with the keys of its question among them."""
    own = dict(vars(result))
    if "asked" not in own:
        return own
    question = question_keys(own.pop("asked"))
    return {**own, **{key: value for key, value in question.items() if key not in own}}


def shared_question(records: Iterable[Asked], board: str, covers: Covers) -> Asked | None:
    """The one question that was asked of several boards, or None if they were asked different ones."""
    questions = {replace(each, board=board, covers=covers, classes=None) for each in records}
    return questions.pop() if len(questions) == 1 else None


def _listed(names: Iterable[str]) -> str:
    return ",".join(map(quoted, names))
