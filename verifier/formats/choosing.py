"""The one rule that chooses among the readings of a file (docs/boards.md).

If the readings agree, or just one of them gives a design, it is taken. Otherwise the file is refused.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from verifier.designs.structure import design_name, td_groups
from verifier.formats.evidence import is_telling
from verifier.formats.table import MARGIN_NAMES, Format
from verifier.formats.text import Reading
from verifier.game.board import Board
from verifier.game.errors import InputError, ReadingWarning
from verifier.game.outcome import count_of

_SAMPLE = 4  # a catalogue is judged by its first designs, of which some may be misprinted
_MOST_SHOWN = 8
_WORDS = {
    "cells": "each cell is a point",
    "parts": "each cell is a block",
    "words": "each word is a point",
    "titles": "titles left out",
    "heading": "the first line is a heading",
    "counts": "the first line gives counts",
    "labels": "the first column holds labels",
    "notes": "the last column holds notes",
}


@dataclass
class Candidate:
    """One way to read a file. `is_doubtful` and `is_marked` are those of its margins."""

    format: Format
    read: Callable[[], Reading]
    is_doubtful: bool = False
    is_marked: bool = False

    @cached_property
    def reading(self) -> Reading:
        return self.read()

    @cached_property
    def sample(self) -> list[Board] | InputError:
        """Its first sound boards, or the reason why it has none."""
        boards, faults = [], []
        try:
            for design in self.reading.designs[:_SAMPLE]:
                try:
                    boards.append(design())
                except InputError as error:
                    faults.append(error)
        except InputError as error:
            return error
        return boards or (faults[0] if faults else InputError("there is no board here"))

    @property
    def boards(self) -> list[Board]:
        return [] if isinstance(self.sample, InputError) else self.sample

    @cached_property
    def is_design(self) -> bool:
        """A catalogue that starts with a fault may have taken a title for a design."""
        with suppress(InputError):
            if self.boards and is_telling(first := self.reading.designs[0]()):
                # A transversal design stays one without its last column, so that shows nothing.
                return "notes" not in self.format.words or not td_groups(first)
        return False

    @property
    def is_whole_design(self) -> bool:
        return self.is_design and len(set(chain(*self.boards[0].blocks))) == len(self.boards[0].points)

    @property
    def needs_evidence(self) -> bool:
        """Leaving out part of a block list would also hide a slip in that part."""
        is_cut = self.format.name == "blocks" and not set(self.format.words).isdisjoint(MARGIN_NAMES)
        return self.is_doubtful or (is_cut and not self.is_marked)

    @cached_property
    def content(self) -> object:
        """Equal for readings that agree."""
        boards = [(set(b.points), Counter(map(frozenset, b.named_blocks()))) for b in self.boards]
        return len(self.reading.designs), boards

    @property
    def description(self) -> str:
        return "; ".join([self.reading.description, *filter(None, map(_WORDS.get, self.format.words))])


def choose(candidates: list[Candidate]) -> Candidate:
    """A block list that fails is no obstacle to other readings: any text would be tried as one.

    Any other reader is asked only where the file has its shape, so there a fault is a likely misprint.
    """
    first = candidates[0]
    if len(candidates) == 1 and not (first.needs_evidence or first.reading.is_rival):
        return first
    sound = list(_distinct([each for each in candidates if each.boards]))
    readers = {each.format.name for each in candidates if each.boards} | {"blocks", "brackets"}
    misprinted = [each for each in candidates if each.format.name not in readers]
    if not sound:
        # With the margins left out, the fault is least likely to lie in one of them.
        name = (misprinted or candidates)[0].format.name
        return max((each for each in candidates if each.format.name == name), key=_margins_if_sure)
    misprinted = [each for each in misprinted if set(each.format.words) <= set(sound[0].format.words)]
    weighty = [each for each in sound if each.reading.is_rival or (sound[1:] and each.is_design)]
    if len(sound) == 1 and (sound[0].is_design if misprinted or sound[0].needs_evidence else True):
        weighty = sound
    if len(weighty) == 1 and not (weighty[0].reading.is_rival or (weighty[0].is_doubtful and sound[1:])):
        return weighty[0]
    raise ReadingWarning(_refusal(sound, [first] if len(sound) == 1 and not first.boards else misprinted))


def _margins_if_sure(candidate: Candidate) -> int:
    return -1 if candidate.is_doubtful else len(candidate.format.words)


def _distinct(candidates: list[Candidate]) -> Iterator[Candidate]:
    for at, candidate in enumerate(candidates):
        if not any(candidate.content == earlier.content for earlier in candidates[:at]):
            yield candidate


def _refusal(sound: list[Candidate], failed: list[Candidate]) -> str:
    lines = [
        "it can be read in more than one way, so choose one:"
        if sound[1:] or failed
        else "confirm its reading:"
    ]
    for each in sound[:_MOST_SHOWN]:
        board, count = each.boards[0], len(each.reading.designs)
        size = f"{count_of(len(board.points), 'point')} and {count_of(len(board.blocks), 'block')}"
        size += f", a {design_name(board)}" if each.is_design and design_name(board) else ""
        size = f"{count:,} boards, the first with {size}" if count > 1 else size
        lines.append(f"--format {each.format} gives {size} ({each.description})")
    lines += [f"--format {each.format} has a fault: {each.sample}" for each in failed[:1]]
    return "\n".join([*lines, "If none is yours, docs/boards.md lists the other formats and margins."])
