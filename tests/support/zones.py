"""Random uses of the rule `Z`, with the verdict of a literal reading of the specification."""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import combinations
from random import Random

from support.author import is_true, spell
from support.lean import certificate

POINTS = 8
BOARD, NONE = frozenset(range(POINTS)), frozenset()
SUBSETS = [frozenset(s) for size in (1, 2, 3, 4) for s in combinations(BOARD, size)]


@dataclass(frozen=True)
class Local:
    stones: frozenset
    gifts: frozenset
    move: int | None
    cases: tuple = ()  # of (LIST, local win, symmetry or None); the first one's LIST is empty


@dataclass(frozen=True)
class Win:
    stones: frozenset
    gifts: frozenset
    zone: frozenset
    need: object  # a function of any set of points, with no cap
    length: int


def image(points, symmetry):
    return frozenset(symmetry[point] for point in points)


@dataclass
class Step:
    """`mine` has the whole board for a set, so that every point is the residual's."""

    mine: list
    symmetries: list
    turns: str
    theirs: list = field(default_factory=list)
    locals: list = field(default_factory=list)
    budget: int | str = "-"

    def used(self, wins, number, symmetry):
        if symmetry is None:
            return wins[number]
        win, forth = wins[number], self.symmetries[symmetry]
        back = [forth.index(point) for point in range(POINTS)]
        sets = (image(points, forth) for points in (win.stones, win.gifts, win.zone))
        return Win(*sets, lambda s: win.need(image(s, back)), win.length)

    def win_of(self, local, wins):
        """None if it misses a requirement."""
        held, gifts = local.stones | {local.move} - {None}, local.gifts
        rest = BOARD.difference(held, *(listed for listed, _, _ in local.cases))
        cases = [(listed or rest, self.used(wins, *use)) for listed, *use in local.cases]
        zone = held.union(*(case.zone for _, case in cases))
        if gifts & zone or not (cases or any(s <= held for s in self.mine)):
            return None
        if any(case.stones - held or replies & case.zone for replies, case in cases):
            return None

        def asks(replies, case, s):
            own = case.need(s)
            return own and own + len(s & case.gifts - gifts) + bool(s & replies - gifts - case.gifts)

        @cache
        def need(s):
            return 0 if s & held else max((asks(*case, s) for case in cases), default=1)

        length = (local.move is not None) + max((case.length for _, case in cases), default=0)
        return Win(local.stones, gifts, zone, need, length)

    def last_win(self):
        wins = []
        for number, local in enumerate(self.locals, 1):
            is_hers = number == len(self.locals) and self.turns == "(QP)"
            if (local.move is None) != is_hers or not (win := self.win_of(local, wins)):
                return None
            wins.append(win)
        return wins[-1]

    def holds(self):
        last = self.last_win()
        return bool(
            last
            and not last.stones
            and all(len(s - last.gifts) >= last.need(s) for s in self.theirs)
            and all(
                image(s, each) in sets
                for sets in (self.mine, self.theirs)
                for s in sets
                for each in self.symmetries
            )
            and (self.budget == "-" or self.budget >= last.length)
        )

    def certificate(self, size, random):
        """Its points are strewn over a board of this size. Line 9 has the step, and all else is valid."""
        place = [size - 1, *random.sample(range(size - 1), POINTS - 1)]

        def listed(points):
            return spell(place[point] for point in points)

        words = ["lemma 0 win", str(self.budget), self.turns, *map(listed, self.mine), "|"]
        words += [*map(listed, self.theirs), "| Z"]
        words += [listed(each[p] for p in sorted(BOARD, key=place.__getitem__)) for each in self.symmetries]
        for local in self.locals:
            words += ["L", listed(local.stones), listed(local.gifts), listed({local.move} - {None})]
            for replies, number, symmetry in local.cases:
                words += [listed(replies)] * bool(replies)
                words.append(f"@{number}" if symmetry is None else f"@{number}*{symmetry}")
        body = " ".join(words) + " .\nlemma 1 hold - (QP) | | D\nclaim second hold - #1"
        return certificate("", body, size, version=3)


def some(points, chance, random):
    return frozenset(point for point in sorted(points) if random.random() < chance)


def orbit(s, symmetries):
    return {s, *(image(s, symmetry) for symmetry in symmetries)}


def random_symmetries(random):
    """All the powers of a permutation but the identity. One of order 3 differs from its inverse."""
    order, points = random.choice([1, 2, 3, 3]), random.sample(range(POINTS), POINTS)
    cycles = [points[at : at + order] for at in range(0, 6, order)]
    moves = (
        {p: cycle[i - power] for cycle in cycles for i, p in enumerate(cycle)} for power in range(1, order)
    )
    return [[moved.get(point, point) for point in range(POINTS)] for moved in moves]


def add_local_wins(step, random):
    """Searches the game without `theirs`, and reuses local wins where it can. Returns whether he wins."""
    wins = []

    @cache
    def is_won(has, lost, moves):
        return moves > 0 and any(is_good(has | {move}, lost, moves - 1) for move in BOARD - has - lost)

    def is_good(held, lost, moves):
        left = [s - held for s in step.mine if not s & lost and len(s - held) <= moves]
        return NONE in left or (left and all(is_won(held, lost | {r}, moves) for r in NONE.union(*left)))

    def use_for(has, lost, moves):
        uses = [(n, each) for n in range(len(wins)) for each in (None, *range(len(step.symmetries)))]
        for use in random.sample(uses, min(len(uses), 12)):
            if (win := step.used(wins, *use)).stones <= has and not win.zone & lost and win.length <= moves:
                return use
        free = random.sample(sorted(BOARD - has - lost), POINTS - len(has | lost))
        return add(has, lost, next(p for p in free if is_good(has | {p}, lost, moves - 1)), moves - 1), None

    def add(has, lost, move, moves):
        held, cases = has | {move} - {None}, []
        if not (zone := next((s for s in step.mine if s <= held), NONE)):
            cases.append((NONE, *use_for(held, lost, moves)))
            unanswered = step.used(wins, *cases[0][1:]).zone - held
            while unanswered:
                use = use_for(held, lost | {min(unanswered)}, moves)
                replies = (unanswered | some(BOARD, 0.2, random)) - step.used(wins, *use).zone
                cases.append((replies, *use))
                unanswered -= replies
            zone = NONE.union(*(step.used(wins, *use).zone for _, *use in cases))
        gifts = (some(lost, 0.5, random) | some(BOARD, 0.15, random)) - zone - held
        step.locals.append(Local(has & zone, gifts, move, tuple(cases)))
        wins.append(step.win_of(step.locals[-1], wins))
        return len(wins) - 1

    moves = random.choice([2, 3, 3])
    if step.turns == "(PQ)" and is_won(NONE, NONE, moves):
        use_for(NONE, NONE, moves)
    elif step.turns == "(QP)" and is_good(NONE, NONE, moves):
        add(NONE, NONE, None, moves)
    return len(wins) > 1


def valid_step(random):
    """The opponent gets sets with no point to spare, so that a need which is too high shows."""
    while True:
        symmetries = random_symmetries(random)
        seeds = [
            frozenset(random.sample(range(POINTS), random.choice([2, 2, 3])))
            for _ in range(random.randint(2, 4))
        ]
        mine = [BOARD, *(s for seed in seeds for s in orbit(seed, symmetries))]
        if add_local_wins(step := Step(mine, symmetries, random.choice(["(PQ)", "(QP)"])), random):
            break
    step.budget = random.choice(["-", step.last_win().length])
    for _ in range(3):
        step.theirs += sets_with_spare(0, step, random)
    return step


def sets_with_spare(spare, step, random):
    """An orbit in which the least of the sets has that many points more than it needs, if there is one."""
    last = step.last_win()
    for s in random.sample(SUBSETS, 40):
        sets = orbit(s, step.symmetries)
        if min(len(each - last.gifts) - last.need(each) for each in sets) == spare:
            return sorted(sets, key=sorted)
    return []


def mutant_of(step, random):
    at, point = random.randrange(len(step.locals)), random.randrange(POINTS)
    local, kind = step.locals[at], random.randrange(12)
    if kind < 4:
        return replace(step, theirs=step.theirs + sets_with_spare(-1, step, random))
    if kind == 4:
        name = random.choice(["mine", "theirs"])
        return replace(step, **{name: [*getattr(step, name), random.choice(SUBSETS)]})
    if kind == 5:
        turns = "(PQ)" if step.turns == "(QP)" else "(QP)"
        return replace(step, **random.choice([{"turns": turns}, {"budget": step.last_win().length - 1}]))
    if kind == 6:
        local = replace(local, stones=local.stones ^ {point})
    elif kind == 7:
        local = replace(local, move=random.choice([point, point, None]))
    elif kind == 8 or not local.cases:
        local = replace(local, gifts=local.gifts ^ {point})
    else:
        cases, which = list(local.cases), random.randrange(len(local.cases))
        replies, number, symmetry = cases[which]
        if kind == 9 and which:
            cases[which : which + 1] = [(replies ^ {point}, number, symmetry)] * (replies != {point})
        else:
            cases[which] = replies, random.randrange(at), random.choice([None, *range(len(step.symmetries))])
        local = replace(local, cases=tuple(cases))
    return replace(step, locals=[*step.locals[:at], local, *step.locals[at + 1 :]])


@cache
def random_steps(seed):
    """A valid step and some mutants, each with whether it holds. Those that do are true by brute force."""
    step = valid_step(random := Random(seed))
    judged = [(each, each.holds()) for each in (step, *(mutant_of(step, random) for _ in range(4)))]
    assert judged[0][1]
    for each, holds in judged:
        assert not holds or is_true(POINTS, "win", each.last_win().length, each.turns, each.mine, each.theirs)
    return judged


def features_of(steps):
    """How many of these valid steps have each thing that a checker could get wrong."""
    found = Counter()
    for step in steps:
        last, uses = step.last_win(), [case for local in step.locals for case in local.cases]
        found[step.turns] += 1
        found["gifts that count"] += any(
            s & local.gifts and last.need(s) for s in step.theirs for local in step.locals
        )
        found["images"] += any(symmetry is not None for _, _, symmetry in uses)
        found["needs of 3"] += any(last.need(s) >= 3 for s in step.theirs)
    return found
