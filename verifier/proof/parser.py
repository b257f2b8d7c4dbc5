"""The one parser of certificates, for all but the checkers. It reads what a checker has accepted."""

import math
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, starmap, takewhile
from typing import NamedTuple, Protocol, assert_never, cast

from verifier.game.bits import mask_of, points_of
from verifier.game.polling import poll, polled
from verifier.game.position import Game
from verifier.game.schedule import Schedule
from verifier.proof.certificate import lines_of
from verifier.proof.residual import Goal, Player, Residual, Sets, left_of
from verifier.proof.steps import Guard, Guards, LocalWin, Rule, ShortRule, Step, Use, Zones, citation
from verifier.proof.unfolding import unfolded

# A permutation of all the board's points: the real point for each of a lemma's.
Renaming = tuple[int, ...]

_RULES: dict[str, Rule | ShortRule] = {rule.value: rule for kind in (Rule, ShortRule) for rule in kind}


class Header(Protocol):
    """What a short statement refers to: both families, repeats included, and both players' start points."""

    @property
    def first(self) -> Sequence[int]: ...
    @property
    def second(self) -> Sequence[int]: ...
    @property
    def x(self) -> int: ...
    @property
    def o(self) -> int: ...


class Claim(NamedTuple):
    player: Player
    goal: Goal
    budget: int | None
    citation: Step


@dataclass(frozen=True)
class ShortStatement:
    """The player's winning sets that avoid `lost`, less `has`. Both include the points of the start."""

    player: Player
    has: int
    lost: int


class WrittenLemma(NamedTuple):
    """A lemma with nothing written out, so that it takes only as much room as its line."""

    goal: Goal
    budget: int | None
    turns: Schedule
    mine: Sets | ShortStatement
    theirs: Sets | ShortStatement
    proof: Step


class ParsedCertificate:
    """`claims` has at most one claim for each player, and `lines` has the lemmas as they are written.

    A lemma is parsed when it is first asked for, and its proof is unfolded only when that is.
    """

    def __init__(self, path: str | os.PathLike[str], game: Game) -> None:
        self.game = game
        lines = list(lines_of(path))
        self.claims = _strongest(_claims_among(lines))
        self.lines = [line for line in lines if line.lstrip().startswith(b"lemma")]
        self.unrenamed: Renaming = tuple(range(len(game.names)))
        self._written: dict[int, tuple[Residual, Step]] = {}
        self._unfolded: dict[int, Step] = {}

    def _as_written(self, number: int) -> tuple[Residual, Step]:
        if number not in self._written:
            self._written[number] = parse_lemma(self.lines[number].decode(), self.game)
        return self._written[number]

    def statement(self, number: int) -> Residual:
        """A lemma's statement, not yet shed."""
        return self._as_written(number)[0]

    def lemma(self, number: int) -> tuple[Residual, Step]:
        """Its statement, and its proof in the core rules."""
        if number not in self._unfolded:
            self._unfolded[number] = unfolded(*self._as_written(number))
        return self.statement(number), self._unfolded[number]

    def renaming(self, cited: Step, outer: Sequence[int]) -> Renaming:
        """The cited lemma's renaming, where that of the citing lemma is `outer`.

        A proof may mention points that its statement does not, so those get the images that are left.
        """
        if not cited.points:
            return tuple(outer)
        images = dict(zip(points_of(self.statement(cited.lemma).points), cited.points, strict=True))
        left = iter(sorted(set(self.unrenamed).difference(cited.points)))
        return tuple(outer[images[p] if p in images else next(left)] for p in self.unrenamed)


def _strongest(claims: list[Claim]) -> list[Claim]:
    def weakness(claim: Claim) -> tuple[bool, float]:
        budget = math.inf if claim.budget is None else claim.budget
        return claim.goal == "hold", budget if claim.goal == "win" else -budget

    players = dict.fromkeys(claim.player for claim in claims)
    return [min((c for c in claims if c.player == player), key=weakness) for player in players]


def claims_of(path: str | os.PathLike[str]) -> list[Claim]:
    return _claims_among(lines_of(path))


def _claims_among(lines: Iterable[bytes]) -> list[Claim]:
    return [parse_claim_line(line.decode()) for line in lines if line.lstrip().startswith(b"claim")]


def parse_claim_line(line: str) -> Claim:
    _, player, goal, budget, cited = line.split()
    return Claim(cast(Player, player), cast(Goal, goal), _budget(budget), _citation(cited))


def parse_lemma(line: str, header: Header) -> tuple[Residual, Step]:
    """A short statement is written out as its sets. The steps are as the line has them."""
    goal, budget, turns, mine, theirs, proof = written_lemma(line, header)
    return Residual(goal, budget, turns, _sets(mine, header), _sets(theirs, header)), proof


def written_lemma(line: str, header: Header) -> WrittenLemma:
    head, theirs, proof = map(str.split, line.split("|"))
    aim = cast(Goal, head[2]), _budget(head[3]), Schedule.parse(head[4], "PQ")
    return WrittenLemma(*aim, _family(head[5:], header), _family(theirs, header), _step(iter(proof)))


def _sets(family: Sets | ShortStatement, header: Header) -> Sets:
    if not isinstance(family, ShortStatement):
        return family
    return left_of(header.first if family.player == "first" else header.second, family.has, family.lost)


def _family(words: list[str], header: Header) -> Sets | ShortStatement:
    if not words or "/" not in words[0]:
        return tuple(mask_of(_list(word)) for word in words)
    player, *lists = words[0].split("/")
    has, lost = (mask_of(_list(word)) for word in lists)
    if player == "X":
        return ShortStatement("first", has | header.x, lost | header.o)
    return ShortStatement("second", has | header.o, lost | header.x)


def _budget(word: str) -> int | None:
    return None if word == "-" else int(word)


def _list(word: str) -> tuple[int, ...]:
    return () if word in ("", "-") else tuple(map(int, word.split(",")))


def _citation(word: str) -> Step:
    number, _, renaming = word[1:].partition(":")
    return citation(int(number), _list(renaming))


def _step(words: Iterator[str]) -> Step:
    """A loop, since steps may nest deeper than Python can recurse."""
    waiting: list[Step] = []  # each for the step that follows it
    while True:
        poll()
        step, is_whole = _begun(words)
        while is_whole and waiting:
            outer = waiting.pop()
            step = outer._replace(then=(*outer.then, step))
            if step.rule is Rule.REPLIES:
                step, is_whole = _next_case(step, words)
        if is_whole:
            return step
        waiting.append(step)


def _begun(words: Iterator[str]) -> tuple[Step, bool]:
    """A step as far as the first one inside it, and whether it has none."""
    word = next(words)
    match rule := _RULES[word[0]]:
        case Rule.CITE:
            return _citation(word), True
        case Rule.DONE | Rule.POTENTIAL | Rule.DENSITY | ShortRule.ENDING:
            return Step(rule), True
        case Rule.REPLIES | Rule.SPLIT:
            return _next_case(Step(rule), words)
        case Rule.MOVE | Rule.ABSORB | Rule.FORCING | Rule.FORK | Rule.PAIR | Rule.TWINS:
            return Step(rule, _list(next(words))), rule is Rule.FORK
        case Rule.ZONES:
            symmetries, wins = _entries(words, "L")
            return Step(rule, zones=Zones(symmetries, tuple(starmap(_local_win, wins)))), True
        case Rule.HIDDEN:
            symmetries, guards = _entries(words, "G")
            return Step(rule, hidden=Guards(symmetries, tuple(starmap(_guard, guards)))), True
        case _:
            assert_never(rule)


def _entries(words: Iterator[str], mark: str) -> tuple[tuple[tuple[int, ...], ...], Iterator[Iterator[str]]]:
    """The symmetries, and the words of each entry that begins with the mark."""
    symmetries = tuple(map(_list, takewhile(mark.__ne__, words)))
    groups = groupby(takewhile(".".__ne__, words), mark.__eq__)
    return symmetries, (group for is_mark, group in polled(groups) if not is_mark)


def _local_win(stones: str, gifts: str, move: str, *cases: str) -> LocalWin:
    lists = map(_list, ("", *cases[1::2]))
    uses = (Use(answered, *_use(use)) for answered, use in zip(lists, cases[::2], strict=False))
    return LocalWin(_list(stones), _list(gifts), None if move == "-" else int(move), tuple(uses))


def _guard(stones: str, seen: str, *cases: str) -> Guard:
    return Guard(_list(stones), _list(seen), tuple(map(_use, cases)))


def _use(word: str) -> tuple[int, int | None]:
    number, _, symmetry = word[1:].partition("*")
    return int(number), int(symmetry) if symmetry else None


def _next_case(step: Step, words: Iterator[str]) -> tuple[Step, bool]:
    while (word := next(words))[0] in "#KB":
        if word == "K":
            step = step._replace(forks=(*step.forks, _list(next(words))))
        elif word == "B":
            step = step._replace(blocks=(*step.blocks, _list(next(words))))
        else:
            step = step._replace(cited=(*step.cited, _citation(word)))
    return (step, True) if word == "." else (step._replace(points=(*step.points, int(word))), False)
