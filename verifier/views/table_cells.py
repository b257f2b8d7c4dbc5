"""The rows, columns and cells of a table of results."""

from dataclasses import dataclass, field
from typing import NamedTuple

from verifier.game.asked import Asked
from verifier.game.board import Covers
from verifier.game.outcome import Outcome


class Column(NamedTuple):
    game: str
    turns: str | None

    def __str__(self) -> str:
        return f"{self.game}, turns {self.turns}" if self.turns else self.game


@dataclass(frozen=True)
class TableCell:
    """`outcome` is None where the classes differ; `counts` has them all.

    `reason` says why it is unknown, or covers one design where every class was wanted.
    `certificate` is the path of the proof or, for every class, of the survey's list of them.
    """

    outcome: Outcome | None
    covers: Covers | None = None
    counts: dict[str, int] = field(default_factory=dict)
    certificate: str | None = None
    reason: str = ""
    asked: Asked = field(kw_only=True)


@dataclass(frozen=True)
class TableRow:
    """A row of a range is the `value` of n in its `series`. If no such design `exists`, `note` says why.

    `cells` has the keys of the table's `columns`, but for a game that is not played on this board.
    """

    board: str
    cells: dict[str, TableCell] = field(default_factory=dict)
    exists: bool = True
    note: str = ""
    series: str = ""
    value: int = 0

    @property
    def outcomes(self) -> dict[str, str]:
        return {game: str(cell.outcome or "mixed") for game, cell in self.cells.items()}
