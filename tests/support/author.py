"""Random certificates, written with no regard to the rules, and a model that knows the truth."""

import json
import random
from collections.abc import Iterable
from functools import cache
from math import inf

from verifier.checker import Invalid, check

Points = frozenset[int]
Family = list[Points]
Budget = int | str
Statement = tuple[str, Budget, str, Family, Family]

SCHEDULES = ["(PQ)", "(QP)", "P(QP)", "Q(PQ)"] * 3 + [
    "(PQQ)",
    "(QPP)",
    "(QQP)",
    "P(PQ)",
    "Q(QP)",
    "(P)",
    "(Q)",
]
# For each rule that cites, the rules of the lemmas that it is given to cite.
CITED_RULES = {"cite": "MRKPW", "claim": "MRKPW", "zone": "MMKW", "S": "WPR"}
# Each rule to try, with the version of the format to try it in.
TRIED_RULES = [
    *((rule, 1) for rule in [*"DMRAFKPWSN", "cite", "zone", "claim"]),
    *((rule, 2) for rule in ["E", "B", "K case", "S", "cite", "zone", "claim"]),
]


def is_true(
    size: int,
    goal: str,
    budget: Budget,
    turns: str,
    mine: Family,
    theirs: Family,
    my_start: Points = frozenset(),
    their_start: Points = frozenset(),
) -> bool:
    prefix, cycle = turns[:-1].split("(")
    movers = prefix + cycle * (size + 1)

    @cache
    def succeeds(my_points: Points, their_points: Points, turn: int, left: float) -> bool:
        if any(s <= their_points for s in theirs):
            return False
        if any(s <= my_points for s in mine):
            return True
        free = set(range(size)) - my_points - their_points
        if not free or left == 0:
            return goal == "hold"
        if movers[turn] == "P":
            return any(
                succeeds(my_points | {p}, their_points, turn + 1, left - (goal == "win")) for p in free
            )
        return all(succeeds(my_points, their_points | {p}, turn + 1, left - (goal == "hold")) for p in free)

    return succeeds(my_start, their_start, 0, inf if budget == "-" else int(budget))


def spell(points: Iterable[int]) -> str:
    return ",".join(map(str, points)) or "-"


def spell_all(sets: Iterable[Points]) -> str:
    return " ".join(map(spell, sets))


class Author:
    """Writes well-formed lemmas at random, and keeps those that the checker accepts for later citation."""

    def __init__(self, rng: random.Random, version: int = 1) -> None:
        self.rng = rng
        self.version = version
        self.size = rng.randint(3, 6)
        self.statements: list[Statement] = []
        self.lines: list[str] = []

    def points(self, count: int) -> list[int]:
        return self.rng.sample(range(self.size), min(count, self.size))

    def family(self, *counts: int) -> Family:
        sizes = self.rng.choices([1, 2, 2, 2, 2, 3, 3, 4], k=self.rng.choice(counts))
        return [frozenset(self.points(size)) for size in sizes]

    def budget(self) -> Budget:
        budgets: list[Budget] = ["-", "-", "-", 0, 1, 2, 2, 3]
        return self.rng.choice(budgets)

    def citation(self) -> tuple[str, Statement]:
        """A citation and the statement that it stands for."""
        number = self.rng.randrange(len(self.statements))
        goal, budget, turns, mine, theirs = self.statements[number]
        points = sorted(frozenset().union(*mine, *theirs))
        if not points or self.rng.random() < 0.3:
            return f"#{number}", self.statements[number]
        image = dict(zip(points, self.points(len(points)), strict=True))
        mine, theirs = ([frozenset(image[p] for p in s) for s in sets] for sets in (mine, theirs))
        return f"#{number}:{spell(image.values())}", (goal, budget, turns, mine, theirs)

    def disturb(self, sets: Family) -> Family:
        changed = [s ^ set(self.points(self.rng.random() < 0.15)) for s in sets if self.rng.random() < 0.9]
        return [s for s in changed if s] + self.family(0, 0, 0, 1)

    def step(self, rule: str | None, turns: str, depth: int = 2) -> str:
        rng = self.rng
        if rule is None:
            rule = rng.choice("DDWMMK" if turns[0] == "P" else "DDWRRP") if depth > 0 else rng.choice("DW")
        if rule == "R":
            replies = self.points(rng.choice([0, 1, 2, self.size]))
            cases = [f"{point} {self.step(None, turns[1:], depth - 1)}" for point in replies]
            return f"R {' '.join(cases)} ."
        if rule == "K":
            return f"K {spell(self.points(rng.choice([1, 1, 2, 3])))}"
        if rule in "MAFP":
            count = {"M": 1, "A": rng.randint(1, 2), "F": rng.choice([1, 1, 2]), "P": rng.choice([2, 2, 4])}
            points = self.points(count[rule] if count[rule] <= self.size else 2)
            return f"{rule} {spell(points)} {self.step(None, turns[rule == 'M' :], depth - 1)}"
        return rule

    def lemma(self, rule: str) -> tuple[Statement, str]:
        rng = self.rng
        goal, budget, turns = rng.choice(["win", "hold"]), self.budget(), rng.choice(SCHEDULES)
        mine, theirs = self.family(0, 2, 3, 5), self.family(0, 1, 2, 3)
        if rule == "cite":
            step, (goal, cited_budget, cited_turns, mine, theirs) = self.citation()
            budget, turns = rng.choice([budget, cited_budget]), rng.choice([turns, cited_turns, cited_turns])
            mine, theirs = self.disturb(mine), self.disturb(theirs)
        elif rule in ("zone", "S"):
            words, parts = zip(*(self.citation() for _ in range(rng.randint(1, 2))), strict=True)
            goal, _, turns, _, _ = parts[0]
            if self.version >= 2:
                turns = rng.choice(["(QP)", "(QP)", turns] if rule == "S" else SCHEDULES)
            mine, theirs = (self.disturb([s for part in parts for s in part[side]]) for side in (3, 4))
            step = f"S {' '.join(words)} ."
            if rule == "zone":
                step = f"R {' '.join(words)}{self.step('R', 'Q' + turns.strip('()') * 4)[1:]}"
                turns = "Q" + turns
        elif rule == "B":
            if rng.random() < 0.9:
                goal, turns, mine, theirs = "hold", "(QP)", self.family(0, 0, 1), self.family(2, 3, 4, 5)
            lists = [spell(self.points(rng.randint(1, 3))) for _ in range(rng.randint(1, 2))]
            step = f"R B {' B '.join(lists)} ."
        elif rule == "K case":
            if rng.random() < 0.9:
                goal, turns, theirs = "win", "(QP)", self.family(0, 1, 2)
            # Random sets seldom hold a fork, so two are planted. They overlap now and then.
            self.size = 7
            order, mine, lists = self.points(7), self.family(0, 0, 1), []
            for a, b, c, *rest in order[:4], rng.choice([order[:3:-1], order[4:], self.points(3)]):
                is_long = bool(rest) and rng.random() < 0.3
                spare = self.points(1)
                planted = [{*rest, *spare}, {*rest, a, b}, {*rest, a, c}] if is_long else [{a, b}, {a, c}]
                mine += map(frozenset, planted)
                lists.append(spell([*rest, a] if is_long else [a]))
            step = f"R K {' K '.join(lists)} ."
        else:
            if rule in "FKN" and rng.random() < 0.8:
                turns, mine, theirs = "(PQ)", self.family(3, 4, 6), self.family(0, 0, 1, 2)
            step = self.step(rule, turns.replace("(", "").replace(")", "") * 4)
        return (goal, budget, turns, mine, theirs), step

    def accepts(
        self,
        lemmas: list[str],
        claims: list[str],
        first: Iterable[Points] = (),
        second: Iterable[Points] = (),
        x: Iterable[int] = (),
        o: Iterable[int] = (),
        turns: str = "(XO)",
    ) -> bool:
        lines = [f"tictacproof {self.version}", "game general", f"points {self.size}"]
        lines += [f"names {json.dumps(list('abcdefg'[: self.size]))}"]
        lines += [f"first {spell_all(first)}", f"second {spell_all(second)}"]
        lines += [f"start {spell(x)} {spell(o)}", f"turns {turns}"]
        lines += [f"lemma {number} {lemma}" for number, lemma in enumerate(lemmas)]
        self.text = "\n".join([*lines, *claims, "end", ""])
        try:
            check(self.text.encode())
        except Invalid as error:
            assert "expected" not in str(error), self.text
            return "the claims give no outcome" in str(error)  # found only once every claim holds
        return True

    def try_lemma(self, rule: str) -> tuple[Statement, str] | None:
        statement, step = self.lemma(rule)
        goal, budget, turns, mine, theirs = statement
        line = f"{goal} {budget} {turns} {spell_all(mine)} | {spell_all(theirs)} | {step}"
        lemmas = [*self.lines, line, "hold - (QP) | | D"]
        if not self.accepts(lemmas, [f"claim second hold - #{len(lemmas) - 1}"]):
            return None
        # A lemma must also hold on a board with a spare point.
        assert is_true(self.size + self.rng.randrange(2), *statement), self.text
        return statement, line

    def try_claim(self) -> bool:
        rng = self.rng
        citation, (goal, budget, turns, mine, theirs) = self.citation()
        budget, turns = rng.choice([budget, self.budget()]), rng.choice([turns, turns, rng.choice(SCHEDULES)])
        taken = self.points(rng.randrange(3))
        cut = rng.randint(0, len(taken))
        my_start, their_start = frozenset(taken[:cut]), frozenset(taken[cut:])
        mine, theirs = self.disturb(mine), self.disturb(theirs)
        player = rng.choice(["first", "second"])
        order = 1 if player == "first" else -1
        (first, second), (x, o) = (mine, theirs)[::order], (my_start, their_start)[::order]
        header = first, second, x, o
        schedule = turns.translate(str.maketrans("PQ", "XO"[::order]))
        if not self.accepts(self.lines, [f"claim {player} {goal} {budget} {citation}"], *header, schedule):
            return False
        assert is_true(self.size, goal, budget, turns, mine, theirs, my_start, their_start), self.text
        return True


def author_for(rule: str, rng: random.Random, version: int) -> Author:
    author = Author(rng, version)
    while rule in CITED_RULES and len(author.lines) < 2:
        if found := author.try_lemma(rng.choice(CITED_RULES[rule])):
            author.statements.append(found[0])
            author.lines.append(found[1])
    return author
