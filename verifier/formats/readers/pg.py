"""Positional-game files (`.pg`) of Mayer-Eichberger and Saffidine: can Black win in the listed times?"""

import re
from collections.abc import Sequence

from verifier.formats.text import Line, Reading, Source, fault, numbered_lines, reads_back
from verifier.game.bits import mask_of
from verifier.game.board import Board
from verifier.game.conventions import TIC_TAC_TOE
from verifier.game.errors import InputError
from verifier.game.position import Game, Question, kind_of
from verifier.game.schedule import ALTERNATING, Schedule

_REQUIRED = ("#positions", "#times", "#blackturns", "#blackwins")
_SECTIONS = (*_REQUIRED, "#whitewins", "#blackinitials", "#whiteinitials", "#firstmoves", "#version")
_GRAPH_DIALECT = ("#neighbours", "#edges")
_LONGEST_SPELLING = 200  # the search for a short one is cubic in its length


def is_marked(source: Source) -> bool:
    headings = {heading.lower() for heading in re.findall(r"(?m)^[^\S\n]*(#[A-Za-z]+)", source.text)}
    return len(headings & {*_SECTIONS, *_GRAPH_DIALECT}) > 1


def read(source: Source) -> Reading:
    question = question_in(source.text)
    return Reading("a .pg file, with Black as the first player", [question.game.board], question)


def write(board: Board) -> str:
    return write_question(Question(Game.on(board, board.game or TIC_TAC_TOE)))


def question_in(text: str) -> Question:
    r"""The question that a file poses, with Black as the first player.

    >>> question = question_in("#positions\na b c\n#times\n1 2 3\n#blackturns\n3 1\n#blackwins\na b")
    >>> question.game.kind, question.game.turns.spell(), question.depth
    ('maker-breaker', '(XO)', 2)
    """
    sections = _sections(text)
    positions = _declared(sections["#positions"], "position")
    times = _declared(sections["#times"], "time")

    def sets(section: str) -> tuple[int, ...]:
        return tuple(mask_of(_looked_up([line], positions, "#positions")) for line in sections[section])

    def stones(section: str) -> int:
        return mask_of(_looked_up(sections[section], positions, "#positions"))

    stones("#firstmoves")  # a symmetry hint that nothing has checked, so it is not used
    black, white = sets("#blackwins"), sets("#whitewins")
    black_times = set(_looked_up(sections["#blackturns"], times, "#times"))
    turns = continued([time in black_times for time in range(len(times))])
    x, o = stones("#blackinitials"), stones("#whiteinitials")
    return Question(
        Game(kind_of(black, white), tuple(positions), black, white, x, o, turns), len(black_times)
    )


def continued(turns: Sequence[bool]) -> Schedule:
    """The schedule with the shortest spelling that agrees with `turns` up to the first player's last.

    >>> [continued([c == "X" for c in turns]).spell() for turns in ("XOXOX", "OXOX", "XOOXXOOXX", "X")]
    ['(XO)', '(OX)', '(XOOX)', '(XO)']
    """
    listed = list(turns)
    while listed and not listed[-1]:
        listed.pop()
    if not listed:
        return ALTERNATING
    for length in range(2, min(len(listed), _LONGEST_SPELLING) + 1):
        for start in range(length - 1):
            cycle = listed[start:length]
            # Both players must keep moving, for the game to make sense without the depth.
            if len(set(cycle)) == 2 and listed[length:] == listed[start : len(listed) - len(cycle)]:
                return Schedule.of(tuple(listed[:start]), tuple(cycle))
    return Schedule.of((), (*listed, False))


def write_question(question: Question) -> str:
    """The file that asks whether the first player wins within the depth, or else at all."""
    game = question.game
    for name in game.names:
        if name.split() != [name] or not reads_back(name) or name.startswith("#") or "%" in name:
            raise InputError(f"a .pg file cannot hold the point name {name!r}: convert to json instead")
    turns = game.turns.take(game.free.bit_count())
    black_times = [time for time, black in enumerate(turns, 1) if black][: question.depth]
    if question.depth is not None:
        turns = turns[: max(black_times, default=0)]
    sections = {
        "#version": [["1.0"]],
        "#positions": [list(game.names)],
        "#times": [[f"t{time}" for time in range(1, len(turns) + 1)]],
        "#blackturns": [[f"t{time}" for time in black_times]],
        "#blackinitials": [game.named(game.x)],
        "#whiteinitials": [game.named(game.o)],
        "#blackwins": [game.named(mask) for mask in game.first],
        "#whitewins": [game.named(mask) for mask in game.second],
    }
    return "".join(
        f"{section}\n" + "".join(" ".join(row) + "\n" for row in rows if row)
        for section, rows in sections.items()
    )


def _sections(text: str) -> dict[str, list[Line]]:
    sections: dict[str, list[Line]] = {}
    current: list[Line] | None = None
    for number, whole in numbered_lines(text):
        content = whole.partition("%")[0].strip()
        if content.startswith("#"):
            heading, *rest = content.split()
            heading, content = heading.lower(), " ".join(rest)
            if heading in _GRAPH_DIALECT:
                raise fault(
                    number, f"{heading} belongs to the graph dialect of .pg, which lists no winning sets"
                )
            if heading not in _SECTIONS:
                raise fault(number, f"{heading} is not a section of a .pg file; comments start with %")
            if heading in sections:
                raise fault(number, f"the section {heading} appears twice")
            current = sections[heading] = []
        if content:
            if current is None:
                raise fault(number, "this text is in no section; comments start with %")
            current.append(Line(number, content))
    for heading in _REQUIRED:
        if heading not in sections:
            raise InputError(f"the section {heading} is missing")
    return {heading: sections.get(heading, []) for heading in _SECTIONS}


def _declared(lines: list[Line], what: str) -> dict[str, int]:
    index: dict[str, int] = {}
    for number, content in lines:
        for name in content.split():
            if name in index:
                raise fault(number, f"the {what} {name!r} is declared twice")
            index[name] = len(index)
    return index


def _looked_up(lines: list[Line], index: dict[str, int], section: str) -> list[int]:
    for number, content in lines:
        for name in content.split():
            if name not in index:
                raise fault(number, f"{name!r} is not declared in {section}")
    return [index[name] for line in lines for name in line.text.split()]
