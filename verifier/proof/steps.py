"""The steps of a proof as trees, and their text in a certificate.

Whatever depends on a step's rule matches on all of `Rule`, so that mypy finds each place a new one needs.
Only what reads or writes a certificate's own text knows the short rules: all else gets them unfolded.
"""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import NamedTuple, assert_never

from verifier.game.bits import points_of
from verifier.proof.residual import Residual


class Rule(StrEnum):
    """The core rules."""

    CITE = "#"
    DONE = "D"
    MOVE = "M"
    REPLIES = "R"
    ABSORB = "A"
    FORCING = "F"
    FORK = "K"
    PAIR = "P"
    TWINS = "T"
    ZONES = "Z"
    HIDDEN = "H"
    POTENTIAL = "W"
    SPLIT = "S"
    DENSITY = "N"


class ShortRule(StrEnum):
    """The rules that stand for steps of the core. unfolding.py says for which."""

    ENDING = "E"


class Use(NamedTuple):
    """A case of a local win. The first has no `replies` listed, and answers all that the others leave."""

    replies: tuple[int, ...]
    number: int
    symmetry: int | None


class LocalWin(NamedTuple):
    stones: tuple[int, ...]
    gifts: tuple[int, ...]
    move: int | None
    cases: tuple[Use, ...]


class Zones(NamedTuple):
    symmetries: tuple[tuple[int, ...], ...]
    wins: tuple[LocalWin, ...]


class Guard(NamedTuple):
    """Each case is an earlier guard's number, and that of a symmetry or None."""

    stones: tuple[int, ...]
    seen: tuple[int, ...]
    cases: tuple[tuple[int, int | None], ...]


class Guards(NamedTuple):
    symmetries: tuple[tuple[int, ...], ...]
    guards: tuple[Guard, ...]


class Step(NamedTuple):
    """One step with all that follows it.

    `points` is the rule's argument: a citation's renaming, or the reply that each of `then` answers.
    `cited` holds the zones of REPLIES and the parts of SPLIT.
    `forks` and `blocks` hold the lists of the `K` and `B` cases of REPLIES, which are short rules too.
    `shared` has its steps that hold after a pass, each with the only replies that it does not answer.
    They come from unfolding: the format has a case for each reply, which would take far more room.
    ZONES follows the local win `lemma` of `zones`, by default the last, under the symmetry `points`, if any.
    HIDDEN likewise follows a guard of `hidden`, and `taken` has the opponent's points since the first one.
    """

    rule: Rule | ShortRule
    points: tuple[int, ...] = ()
    then: tuple["Step", ...] = ()
    cited: tuple["Step", ...] = ()
    lemma: int = -1
    forks: tuple[tuple[int, ...], ...] = ()
    blocks: tuple[tuple[int, ...], ...] = ()
    shared: tuple[tuple["Step", int], ...] = ()
    zones: Zones = Zones((), ())
    hidden: Guards = Guards((), ())
    taken: int = 0

    @property
    def is_short(self) -> bool:
        return isinstance(self.rule, ShortRule) or bool(self.forks or self.blocks)

    @property
    def core_rule(self) -> Rule:
        assert isinstance(self.rule, Rule) and not self.is_short, "the proof has been unfolded"
        return self.rule

    @property
    def pairs(self) -> list[tuple[int, int]]:
        return list(zip(self.points[::2], self.points[1::2], strict=True))


DONE = Step(Rule.DONE)
POTENTIAL = Step(Rule.POTENTIAL)


def citation(lemma: int, renaming: Iterable[int] = ()) -> Step:
    return Step(Rule.CITE, tuple(renaming), lemma=lemma)


def move(point: int, then: Step) -> Step:
    return Step(Rule.MOVE, (point,), (then,))


def pairing(pairs: Iterable[tuple[int, int]], then: Step) -> Step:
    points = tuple(point for pair in pairs for point in pair)
    return Step(Rule.PAIR, points, (then,)) if points else then


def replies(cases: dict[int, Step], zones: Iterable[Step] = ()) -> Step:
    return Step(Rule.REPLIES, tuple(cases), tuple(cases.values()), tuple(zones))


def citations_in(step: Step) -> Iterator[Step]:
    if step.rule is Rule.CITE:
        yield step
    for inner in step.cited + step.then:
        yield from citations_in(inner)


def spell_set(mask: int) -> str:
    return _spell_list(points_of(mask)) or "-"


def _spell_list(points: Iterable[int]) -> str:
    return ",".join(map(str, points))


def spell_step(step: Step) -> str:
    """A loop, since steps may nest deeper than Python can recurse.

    >>> spell_step(move(2, replies({0: Step(Rule.FORK, (4,))}, [citation(0, [1, 0, 4])])))
    'M 2 R #0:1,0,4 0 K 4 .'
    """
    words: list[str] = []
    waiting: list[Step | str] = [step]
    while waiting:
        if isinstance(part := waiting.pop(), str):
            words.append(part)
        else:
            waiting += reversed(_parts_of(part))
    return " ".join(words)


def _parts_of(step: Step) -> list[Step | str]:
    match step.rule:
        case Rule.CITE:
            return [f"#{step.lemma}:{_spell_list(step.points)}".rstrip(":")]
        case Rule.REPLIES | Rule.SPLIT:
            parts: list[Step | str] = [step.rule, *step.cited, *(f"K {_spell_list(k)}" for k in step.forks)]
            for point, then in zip(step.points, step.then, strict=True):
                parts += [str(point), then]
            return [*parts, *(f"B {_spell_list(points)}" for points in step.blocks), "."]
        case Rule.DONE | Rule.POTENTIAL | Rule.DENSITY | ShortRule.ENDING:
            return [step.rule]
        case Rule.MOVE | Rule.ABSORB | Rule.FORCING | Rule.FORK | Rule.PAIR | Rule.TWINS:
            return [step.rule, _spell_list(step.points), *step.then]
        case Rule.ZONES:
            symmetries, wins = step.zones
            return [step.rule, *map(_spell_list, symmetries), *map(_spell_local_win, wins), "."]
        case Rule.HIDDEN:
            symmetries, guards = step.hidden
            return [step.rule, *map(_spell_list, symmetries), *map(_spell_guard, guards), "."]
        case _:
            assert_never(step.rule)


def _spell_local_win(win: LocalWin) -> str:
    words = ["L", _spell_list(win.stones) or "-", _spell_list(win.gifts) or "-"]
    words.append("-" if win.move is None else str(win.move))
    for answered, number, symmetry in win.cases:
        words += [_spell_list(answered), _spell_use(number, symmetry)]
    return " ".join(filter(None, words))


def _spell_guard(guard: Guard) -> str:
    stones, seen = (_spell_list(points) or "-" for points in (guard.stones, guard.seen))
    return " ".join(["G", stones, seen, *(_spell_use(*case) for case in guard.cases)])


def _spell_use(number: int, symmetry: int | None) -> str:
    return f"@{number}" + ("" if symmetry is None else f"*{symmetry}")


def spell_lemma(number: int, residual: Residual, step: Step) -> str:
    goal, budget, turns, mine, theirs = residual
    head = ["lemma", str(number), goal, "-" if budget is None else str(budget), turns.spell("PQ")]
    return " ".join([*head, *map(spell_set, mine), "|", *map(spell_set, theirs), "|", spell_step(step)])
