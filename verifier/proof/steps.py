"""The steps of a proof as trees, and their text in a certificate."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import NamedTuple

from verifier.game.bits import mask_of, points_of
from verifier.game.schedule import Schedule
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
    SPLIT = "S"
    DENSITY = "N"


class Step(NamedTuple):
    """One step with all that follows it.

    `points` is the rule's argument: a citation's renaming, or the reply that each of `then` answers.
    `cited` holds the zones of REPLIES and the parts of SPLIT.
    """

    rule: Rule
    points: tuple[int, ...] = ()
    then: tuple["Step", ...] = ()
    cited: tuple["Step", ...] = ()
    lemma: int = -1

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
    if step.rule is Rule.CITE:
        return f"#{step.lemma}:{_spell_list(step.points)}".rstrip(":")
    if step.rule in (Rule.REPLIES, Rule.SPLIT):
        cases = (f"{point} {spell_step(then)}" for point, then in zip(step.points, step.then, strict=True))
        return " ".join([step.rule, *map(spell_step, step.cited), *cases, "."])
    return " ".join(filter(None, [step.rule, _spell_list(step.points), *map(spell_step, step.then)]))


def spell_lemma(number: int, residual: Residual, step: Step) -> str:
    goal, budget, turns, mine, theirs = residual
    head = ["lemma", str(number), goal, "-" if budget is None else str(budget), turns.spell("PQ")]
    return " ".join([*head, *map(spell_set, mine), "|", *map(spell_set, theirs), "|", spell_step(step)])


def parse_lemma(line: str) -> tuple[Residual, Step]:
    """Read a lemma's line, which the checker has already accepted."""
    head_text, theirs, proof = line.split("|")
    head = head_text.split()
    residual = Residual(
        "win" if head[2] == "win" else "hold",
        None if head[3] == "-" else int(head[3]),
        Schedule.parse(head[4], "PQ"),
        tuple(mask_of(_parse_list(word)) for word in head[5:]),
        tuple(mask_of(_parse_list(word)) for word in theirs.split()),
    )
    return residual, parse_step(proof)


def parse_step(text: str) -> Step:
    words = iter(text.split())
    return _parse_step(next(words), words)


def _parse_list(word: str) -> tuple[int, ...]:
    return () if word in ("", "-") else tuple(map(int, word.split(",")))


def _parse_step(word: str, words: Iterator[str]) -> Step:
    rule = Rule(word[0])
    if rule is Rule.CITE:
        number, _, renaming = word[1:].partition(":")
        return citation(int(number), _parse_list(renaming))
    if rule in (Rule.DONE, Rule.POTENTIAL, Rule.DENSITY):
        return Step(rule)
    if rule in (Rule.REPLIES, Rule.SPLIT):
        cases, cited = {}, []
        while (word := next(words)) != ".":
            if word[0] == Rule.CITE:
                cited.append(_parse_step(word, words))
            else:
                cases[int(word)] = _parse_step(next(words), words)
        return replies(cases, cited)._replace(rule=rule)
    points = _parse_list(next(words))
    return Step(rule, points, () if rule is Rule.FORK else (_parse_step(next(words), words),))
