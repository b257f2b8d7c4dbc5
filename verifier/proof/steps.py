"""The steps of a proof as trees, and their text in a certificate.

Whatever depends on a step's rule matches on all of `Rule`, so that mypy finds each place a new rule needs.
"""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import NamedTuple, assert_never

from verifier.game.bits import points_of
from verifier.proof.residual import Residual


class Rule(StrEnum):
    CITE = "#"
    DONE = "D"
    MOVE = "M"
    REPLIES = "R"
    ABSORB = "A"
    FORCING = "F"
    FORK = "K"
    PAIR = "P"
    POTENTIAL = "W"
    ENDING = "E"
    SPLIT = "S"
    DENSITY = "N"


class Step(NamedTuple):
    """One step with all that follows it.

    `points` is the rule's argument: a citation's renaming, or the reply that each of `then` answers.
    `cited` holds the zones of REPLIES and the parts of SPLIT.
    `forks` and `blocks` hold the lists of the `K` and `B` cases of REPLIES. They and ENDING need version 2.
    """

    rule: Rule
    points: tuple[int, ...] = ()
    then: tuple["Step", ...] = ()
    cited: tuple["Step", ...] = ()
    lemma: int = -1
    forks: tuple[tuple[int, ...], ...] = ()
    blocks: tuple[tuple[int, ...], ...] = ()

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
    """
    >>> spell_step(move(2, replies({0: Step(Rule.FORK, (4,))}, [citation(0, [1, 0, 4])])))
    'M 2 R #0:1,0,4 0 K 4 .'
    """
    match step.rule:
        case Rule.CITE:
            return f"#{step.lemma}:{_spell_list(step.points)}".rstrip(":")
        case Rule.REPLIES | Rule.SPLIT:
            cases = (
                f"{point} {spell_step(then)}" for point, then in zip(step.points, step.then, strict=True)
            )
            forks = (f"K {_spell_list(line)}" for line in step.forks)
            blocks = (f"B {_spell_list(points)}" for points in step.blocks)
            return " ".join([step.rule, *map(spell_step, step.cited), *forks, *cases, *blocks, "."])
        case Rule.DONE | Rule.POTENTIAL | Rule.ENDING | Rule.DENSITY:
            return step.rule
        case Rule.MOVE | Rule.ABSORB | Rule.FORCING | Rule.FORK | Rule.PAIR:
            return " ".join([step.rule, _spell_list(step.points), *map(spell_step, step.then)])
        case _:
            assert_never(step.rule)


def spell_lemma(number: int, residual: Residual, step: Step) -> str:
    goal, budget, turns, mine, theirs = residual
    head = ["lemma", str(number), goal, "-" if budget is None else str(budget), turns.spell("PQ")]
    return " ".join([*head, *map(spell_set, mine), "|", *map(spell_set, theirs), "|", spell_step(step)])
