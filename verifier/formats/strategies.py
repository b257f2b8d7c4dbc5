"""A claimant's strategy as a file: a pairing, or a table of cases (docs/audit.md)."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from verifier.formats.text import Line, content_lines, fault, row_of, shown
from verifier.game.board import Board
from verifier.game.errors import InputError
from verifier.game.position import Game

ANY = -1  # a row's `*`
ENDING_WORDS = ("potential", "pairing")


class Case(NamedTuple):
    """A play from the start, and how the game is said to end after it."""

    line: int
    play: tuple[int, ...]
    ending: tuple[str, ...]


@dataclass
class CaseTable:
    cases: list[Case] = field(default_factory=list)
    symmetries: dict[str, tuple[int, ...]] = field(default_factory=dict)
    all_symmetries: bool = False
    lemmas: dict[str, Board] = field(default_factory=dict)


def read_pairing(text: str, game: Game) -> list[tuple[int, int]]:
    pairs = []
    paired_in: dict[int, int] = {}
    for line in content_lines(text):
        points = _points(line, game)
        if len(points) != 2 or ANY in points:
            raise fault(line.number, f"a pair is two points, not {shown(line.text)}")
        for point in points:
            if point in paired_in:
                raise fault(
                    line.number, f"{shown(game.names[point])} is already paired in line {paired_in[point]}"
                )
            paired_in[point] = line.number
        pairs.append((points[0], points[1]))
    if not pairs:
        raise InputError("the pairing has no pairs")
    return pairs


def read_cases(text: str, game: Game) -> CaseTable:
    table = CaseTable()
    for line in content_lines(text):
        if re.fullmatch(r"symmetry\s+all[\s,;]*", line.text):
            table.all_symmetries = True
        elif match := re.fullmatch(r"(symmetry|lemma)\s+(\S+?)\s*=\s*(.*)", line.text):
            keyword, name, rest = match.groups()
            if name in (*table.symmetries, *table.lemmas, *ENDING_WORDS):
                raise fault(line.number, f"the name {shown(name)} is taken")
            if keyword == "symmetry":
                table.symmetries[name] = _permutation(Line(line.number, rest), game)
            else:
                table.lemmas[name] = _hypergraph(Line(line.number, rest))
        else:
            play, ending = re.fullmatch(r"(.*?)(?:\s:(?:\s+|$)(.*))?", line.text).groups("")  # type: ignore[union-attr]
            words = tuple(word for word in re.split(r"[\s+,;]+", ending) if word)
            table.cases.append(Case(line.number, tuple(_points(Line(line.number, play), game)), words))
    for case in table.cases:
        for word in case.ending:
            if word not in table.lemmas and case.ending not in [(known,) for known in ENDING_WORDS]:
                raise fault(
                    case.line, f"{shown(word)} is no lemma of this file, nor potential or pairing alone"
                )
    if not table.cases:
        raise InputError("the table has no cases")
    return table


def _points(line: Line, game: Game) -> list[int]:
    names = row_of(line).names
    if not all(name in game.names for name in names):  # pairs are often written {a, b} or (a, b)
        names = row_of(Line(line.number, line.text.strip("{}()[],; \t"))).names or names
    try:
        return [ANY if name == "*" and name not in game.names else game.point(name) for name in names]
    except InputError as error:
        raise fault(line.number, str(error)) from None


def _permutation(line: Line, game: Game) -> tuple[int, ...]:
    if not re.fullmatch(r"(\s*\([^()]*\))+[\s,;]*", line.text):
        raise fault(line.number, "write a symmetry as cycles, such as (a b)(c d e)")
    cycles = [_points(Line(line.number, cycle), game) for cycle in re.findall(r"\(([^()]*)\)", line.text)]
    images = {point: cycle[(i + 1) % len(cycle)] for cycle in cycles for i, point in enumerate(cycle)}
    if len(images) < sum(map(len, cycles)) or ANY in images:
        raise fault(line.number, "the cycles of a symmetry must be of distinct points")
    return tuple(images.get(point, point) for point in range(len(game.names)))


def _hypergraph(line: Line) -> Board:
    try:
        return Board.from_blocks(part.split() for part in re.split("[,;]", line.text) if part.strip())
    except InputError as error:
        raise fault(line.number, str(error)) from None
