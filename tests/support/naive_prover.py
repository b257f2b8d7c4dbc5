"""Random proofs of random small games, with every rule, schedule and start.

The engines favour some rules and never use others, so these proofs come from a naive prover that
picks at random among the rules that apply.
"""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from itertools import combinations
from math import inf
from random import Random
from typing import NamedTuple

Family = tuple[frozenset[int], ...]
SCHEDULES = ["(XO)"] * 8 + ["(OX)", "X(OXOX)", "XO(XO)", "X(XO)", "(XXO)", "X(OOXX)", "O(X)", "XX(O)"]
RULES = {*"DMRAFKPWSN", "cite", "rename", "own case", "zone", "wins at once", "light", "dominated"}
RULES_OF_VERSION_2 = {"E", "blocked", "fork case", "short", "added turns", "forget"}


@dataclass
class Word:
    """A word of a certificate, and the words that belong to it. `kind` tells a mutation what fits."""

    kind: str
    text: str
    parts: list["Word"] = field(default_factory=list)
    rules: set[str] = field(default_factory=set)

    def walk(self) -> Iterator["Word"]:
        yield self
        for part in self.parts:
            yield from part.walk()


def spell(lines: list[Word]) -> bytes:
    return "".join(" ".join(word.text for word in line.walk() if word.text) + "\n" for line in lines).encode()


def joined(points: Iterable[int]) -> str:
    return ",".join(map(str, points)) or "-"


def family_word(kind: str, family: Family) -> Word:
    return Word(kind, "", [Word("list" if s else "", joined(s)) for s in family])


def budget_word(budget: float) -> Word:
    return Word("budget", "-" if budget == inf else str(budget))


def rule(letter: str, *parts: Word) -> Word:
    return Word("step", letter, list(parts), {letter})


def strip(family: Family, points: set[int]) -> Family:
    return tuple(s - points for s in family)


def avoid(family: Family, points: set[int]) -> Family:
    return tuple(s for s in family if not s & points)


def score(family: Iterable[frozenset[int]]) -> Fraction:
    return sum((Fraction(1, 2 ** len(s)) for s in family), Fraction(0))


def threats(family: Family) -> set[int]:
    return {point for s in family if len(s) == 1 for point in s}


def without_pairable(family: Family) -> Family:
    for i, s in enumerate(family):
        others = family[:i] + family[i + 1 :]
        if len(s.difference(*others)) >= 2:
            return without_pairable(others)
    return family


def letters_of(turns: str, count: int) -> str:
    opening, cycle = turns[:-1].split("(")
    return (opening + cycle * count)[:count]


def adds_turns(turns: str, stated: str) -> bool:
    """Before each of the opponent's turns, the prover has a run at least as long as the stated one."""
    own, other = (letters_of(schedule, 200).split("Q") for schedule in (turns, stated))
    return all(len(run) >= len(wanted) for run, wanted in zip(own[:-1][:20], other, strict=False))


class Header(NamedTuple):
    first: Family
    second: Family
    x: set[int]
    o: set[int]

    def needs(self, letter: str, has: set[int], lost: set[int]) -> Family:
        """The sets of a short statement."""
        family, own, other = (self.first, self.x, self.o) if letter == "X" else (self.second, self.o, self.x)
        return strip(avoid(family, lost | other), has | own)


class Residual(NamedTuple):
    goal: str
    budget: float
    turns: str
    mine: Family
    theirs: Family

    @property
    def points(self) -> list[int]:
        return sorted({point for s in self.mine + self.theirs for point in s})

    @property
    def word(self) -> str:
        return letters_of(self.turns, 12)

    @property
    def alternates(self) -> bool:
        return self.word in ("PQ" * 6, "QP" * 6)

    def affords(self, moves: int) -> bool:
        return self.goal == "hold" or moves <= self.budget

    def shed(self) -> "Residual":
        return self._replace(
            theirs=tuple(s for s in self.theirs if self.goal == "win" or len(s) <= self.budget)
        )

    def advanced(self, paying: str) -> "Residual":
        turns = self.turns[1:] if self.turns[0] != "(" else f"({self.turns[2:-1]}{self.turns[1]})"
        return self._replace(turns=turns, budget=max(0, self.budget - (self.goal == paying)))

    def move(self, p: int) -> "Residual":
        return self.advanced("win")._replace(mine=strip(self.mine, {p}), theirs=avoid(self.theirs, {p}))

    def reply(self, p: int) -> "Residual":
        return (
            self.advanced("hold")._replace(mine=avoid(self.mine, {p}), theirs=strip(self.theirs, {p})).shed()
        )

    def danger(self, p: int) -> Fraction:
        return score(self.theirs) + score(s for s in self.theirs if p in s)

    def has_an_ending(self) -> bool:
        rest = self._replace(theirs=without_pairable(self.theirs))
        worst = score(rest.theirs) if self.word[0] == "P" else max(map(rest.danger, self.points), default=0)
        return self.goal == "hold" and self.alternates and worst < 1

    def is_blocked(self, reply: int, blocks: list[int]) -> bool:
        after = self.reply(reply)
        return reply not in threats(self.theirs) and any(after.move(q).has_an_ending() for q in blocks)

    def spoilers(self, line: list[int]) -> set[int] | None:
        """Those of the case `K line`, or None if it does not hold."""
        r, found = self.advanced("hold"), set(line)
        for p in line:
            if r.goal != "win" or r.word != "PQ" * 6 or not r.affords(2):
                return None
            r = r.move(p)
            made = threats(r.mine)
            if threats(r.theirs) or not made or (len(made) > 1) != (p == line[-1]):
                return None
            found = found.union(made, *(s for s in r.theirs if len(s) == 2))
            r = r.reply(min(made))
        return found


@cache
def good(r: Residual) -> bool:
    if not all(r.theirs):
        return False
    if not all(r.mine) or not r.points:
        return not all(r.mine) or r.goal == "hold"
    if r.word[0] == "P":
        return r.affords(1) and any(good(r.move(p)) for p in r.points)
    return all(good(r.reply(p)) for p in r.points)


class Prover:
    def __init__(self, random: Random, board: list[int], version: int, header: Header) -> None:
        self.version = version
        self.header = header
        self.random = random
        self.board = board
        self.lemmas: list[Word] = []

    def stated(self, family: Family) -> Word:
        if self.version >= 2:
            gone = set(self.board).difference(*family)
            for letter in self.random.choices("XO", k=20):
                has = {p for p in gone if self.random.random() < 0.5}
                lost = gone - has
                if Counter(self.header.needs(letter, has, lost)) == Counter(family):
                    return Word("short", f"{letter}/{joined(has)}/{joined(lost)}", rules={"short"})
        return family_word("family", family)

    def cite(self, r: Residual) -> Word:
        if self.version >= 2 and (r.goal == "hold" or r.budget == inf):
            turns = self.random.choice(SCHEDULES).translate(
                str.maketrans("XO", self.random.choice(["PQ", "QP"]))
            )
            slower = r._replace(turns=turns)
            if slower.word != r.word and adds_turns(r.turns, turns) and good(slower.shed()):
                citation = self.cite_as_it_is(slower)
                citation.rules.add("added turns")
                return citation
        return self.cite_as_it_is(r)

    def cite_as_it_is(self, r: Residual) -> Word:
        old = self.random.sample(self.board, len(r.points)) if self.random.random() < 0.5 else r.points
        name = dict(zip(r.points, old, strict=True))
        mine, theirs = (tuple(frozenset(name[p] for p in s) for s in family) for family in (r.mine, r.theirs))
        step = self.step(r._replace(mine=mine, theirs=theirs).shed())
        number = len(self.lemmas)
        terms = [Word("goal", r.goal), budget_word(r.budget), Word("turns", r.turns)]
        sets = [self.stated(mine), Word("", "|"), self.stated(theirs), Word("", "|")]
        self.lemmas.append(Word("", f"lemma {number}", [*terms, *sets, step]))
        if old == r.points:
            return Word("citation", f"#{number}", rules={"cite"})
        return Word("citation", f"#{number}:{joined(sorted(name, key=name.__getitem__))}", rules={"rename"})

    def step(self, r: Residual) -> Word:
        if not all(r.mine) or (r.goal == "hold" and not r.theirs):
            return rule("D")
        tactics = [self.potential, self.density, self.force, self.pair, self.absorb, self.split, self.recall]
        if self.version >= 2:
            tactics.append(self.ending)
        for tactic in self.random.sample(tactics, 4):
            if found := tactic(r):
                return found
        if r.word[0] == "Q":
            return self.replies(r)
        p = self.random.choice([p for p in r.points if good(r.move(p))])
        return rule("M", Word("point", str(p)), self.step(r.move(p)))

    def recall(self, r: Residual) -> Word | None:
        return self.cite(r) if self.random.random() < 0.4 else None

    def potential(self, r: Residual) -> Word | None:
        worst = score(r.theirs) if r.word[0] == "P" else max(map(r.danger, r.points))
        return rule("W") if r.goal == "hold" and r.alternates and worst < 1 else None

    def ending(self, r: Residual) -> Word | None:
        return rule("E") if r.has_an_ending() else None

    def density(self, r: Residual) -> Word | None:
        n = len(r.points)
        degree = max(
            (sum(a in s and b in s for s in r.mine) for a, b in combinations(r.points, 2)), default=0
        )
        fits = r.goal == "win" and r.word == "PQ" * 6 and not r.theirs and r.affords((n + 1) // 2)
        return rule("N") if fits and score(r.mine) > Fraction(degree * n, 8) else None

    def force(self, r: Residual) -> Word | None:
        played: list[int] = []
        for p in self.random.sample(r.points, len(r.points)):
            after = r.move(p)
            made = threats(after.mine)
            if r.word != "PQ" * 6 or not r.affords(2) or threats(after.theirs) or not made:
                continue
            if len(made) > 1:
                return rule("K", Word("list", joined([*played, p])))
            if good(after.reply(min(made))):
                played.append(p)
                r = after.reply(min(made))
        return rule("F", Word("list", joined(played)), self.step(r)) if played else None

    def pair(self, r: Residual) -> Word | None:
        count = self.random.randint(1, 2)
        if not r.alternates or not r.affords(count) or len(r.points) < 2 * count:
            return None
        points = self.random.sample(r.points, 2 * count)
        pairs = [set(points[i : i + 2]) for i in range(0, len(points), 2)]
        rest = r._replace(
            budget=r.budget - count * (r.goal == "win"),
            mine=avoid(r.mine, set(points)),
            theirs=strip(tuple(s for s in r.theirs if not any(pair <= s for pair in pairs)), set(points)),
        )
        return rule("P", Word("pairs", joined(points)), self.step(rest)) if good(rest) else None

    def absorb(self, r: Residual) -> Word | None:
        core = frozenset(sorted(self.random.choice(r.theirs))[1:] if r.theirs else [])
        rest = r._replace(theirs=(core, *(s for s in r.theirs if not core <= s)))
        return rule("A", Word("list", joined(core)), self.step(rest)) if good(rest) else None

    def split(self, r: Residual) -> Word | None:
        groups: list[Family] = []
        for s in r.theirs:
            apart = [group for group in groups if not any(s & t for t in group)]
            groups = [*apart, (s, *(t for group in groups if group not in apart for t in group))]
        parts = [r._replace(mine=(), theirs=group) for group in groups]
        if r.goal == "win" or r.word != "QP" * 6 or not all(map(good, parts)):
            return None
        return rule("S", Word("cases", "", [self.cite(part) for part in parts]), Word("", "."))

    def replies(self, r: Residual) -> Word:
        cases = Word("cases", "")
        pending = self.random.sample(r.points, len(r.points))
        zone = r.advanced("hold")._replace(mine=avoid(r.mine, {pending[0]}))
        if self.random.random() < 0.5 and pending[0] not in zone.points and good(zone.shed()):
            cases.parts.append(self.cite(zone))
            cases.rules.add("zone")
            pending = [p for p in pending if p in zone.points]
        answered: list[int] = []
        if self.version >= 2 and r.goal == "win":
            for length in [3, 2, 1] * 4:
                line = self.random.sample(self.board, length)
                if spoilers := r.spoilers(line):
                    cases.parts.append(Word("", "K", [Word("list", joined(line))], {"fork case"}))
                    pending = [p for p in pending if p in spoilers]
        elif self.version >= 2 and r.alternates:
            blocks = self.random.sample(self.board, self.random.randint(1, 3))
            if answered := [p for p in r.points if r.is_blocked(p, blocks)]:
                cases.parts.append(Word("", "B", [Word("list", joined(blocks))], {"blocked"}))
                pending = [p for p in pending if p not in answered]
        for p in pending:
            if r.word[1] == "P" and p not in threats(r.theirs) and threats(r.mine) - {p} and r.affords(1):
                cases.rules.add("wins at once")
            elif r.goal == "hold" and r.alternates and r.danger(p) < 1:
                cases.rules.add("light")
            elif any(all(q in s for s in r.mine + r.theirs if p in s) for q in answered):
                cases.rules.add("dominated")
            else:
                cases.rules.add("own case")
                cases.parts.append(Word("point", str(p), [self.step(r.reply(p))]))
                answered.append(p)
        return rule("R", cases, Word("", "."))


def with_forgets(lemmas: list[Word], claims: list[Word], random: Random) -> list[Word]:
    """Most lemmas are forgotten as soon as their last citation is past."""
    last_use = {f"#{number}": number for number in range(len(lemmas))}
    for at, line in enumerate([*lemmas, *claims]):
        last_use |= {word.text.partition(":")[0]: at for word in line.walk() if word.kind == "citation"}
    lines = []
    for at, lemma in enumerate(lemmas):
        lines.append(lemma)
        unused = [Word("forgotten", label) for label, last in last_use.items() if last == at]
        if unused and random.random() < 0.7:
            lines.append(Word("", "forget", unused, {"forget"}))
    return lines


def random_proof(random: Random, version: int = 1) -> tuple[list[int], list[Word]]:
    """The points in play, and the lines of a valid certificate."""
    size = random.choice([8, 8, 8, 70, 300])
    board = random.sample(range(size), random.randint(4, 7))
    game = random.choice(["tic-tac-toe", "maker-breaker", "general"])
    first, other = (
        tuple(
            frozenset(random.sample(board, random.choice([2, 2, 3, 3, 4])))
            for _ in range(random.randint(2, 6))
        )
        for _ in range(2)
    )
    second = {"tic-tac-toe": first, "maker-breaker": (), "general": other}[game]
    x, o = (set(board[i : i + (random.random() < 0.25)]) for i in range(2))
    needs = {"first": strip(avoid(first, o), x), "second": strip(avoid(second, x), o)}
    turns = random.choice(SCHEDULES)
    prover = Prover(random, board, version, Header(first, second, x, o))
    claims = []
    budget = random.choice([inf, inf, 2, 3, 4])
    for player, opponent, letters in (("first", "second", "PQ"), ("second", "first", "QP")):
        seen = turns.translate(str.maketrans("XO", letters))
        for goal in ("win", "hold"):
            r = Residual(goal, budget, seen, needs[player], needs[opponent]).shed()
            if good(r):
                claims.append(
                    Word("", f"claim {player}", [Word("goal", goal), budget_word(budget), prover.cite(r)])
                )
    header = [
        *(Word("", text) for text in (f"tictacproof {version}", f"game {game}", f"points {size}")),
        Word("", f"names {json.dumps([str(point) for point in range(size)])}"),
        Word("", "first", [family_word("family", first)]) if game != "tic-tac-toe" else fixed("first", first),
        Word("", "second", [family_word("family", second)]) if game == "general" else fixed("second", second),
        Word("start", f"start {joined(x)} {joined(o)}"),
        Word("", "turns", [Word("turns", turns)]),
    ]
    body = with_forgets(prover.lemmas, claims, random) if version >= 2 else prover.lemmas
    return board, [*header, *body, *claims, Word("", "end")]


def fixed(key: str, family: Family) -> Word:
    return Word("", " ".join([key, *map(joined, family)]))


def rules_in(lines: Iterable[Word]) -> set[str]:
    return {name for line in lines for word in line.walk() for name in word.rules}
