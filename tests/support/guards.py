"""Random uses of the rule `H`, with the verdict of a literal reading of the specification."""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import combinations, product
from random import Random

from support.author import spell
from support.lean import certificate

POINTS = 12
BOARD, NONE = frozenset(range(POINTS)), frozenset()


@dataclass(frozen=True)
class Guard:
    stones: frozenset
    seen: frozenset
    cases: tuple = ()  # of (guard, symmetry or None)

    @property
    def hidden(self):
        return len(self.stones) - len(self.seen)


def image(points, symmetry):
    return frozenset(symmetry[point] for point in points)


def gaps_of(theirs, stones, seen):
    return tuple(s - seen for s in theirs if not s & stones)


def is_linear(sets):
    return all(len(s & t) < 2 for s, t in combinations(sets, 2))


def is_calm(missed):
    crossings = (s & t for s, t in combinations(missed, 2) if len(s) == len(t) == 2)
    return all(len(s) >= 2 for s in missed) and not any(crossings)


def is_connected(gaps):
    reached = gaps[0]
    for _ in gaps:
        reached = reached.union(*(gap for gap in gaps if gap & reached))
    return all(gap & reached for gap in gaps)


@cache
def has_pairing(gaps, hidden):
    families = (family for k in range(3, len(gaps) + 1) for family in combinations(gaps, k))
    return not any(len(NONE.union(*f)) < 2 * len(f) + hidden and is_connected(f) for f in families)


@cache
def alarms_of(gaps, hidden):
    """Each is its kind, c and Y."""
    alarms = [(1, c, gap - {c}) for gap in gaps for c in sorted(gap)]
    for s, t in combinations(gaps, 2):
        for c in s & t:
            alarms += [(2, c, (s | t) - {a, b, c}) for a, b in product(sorted(s - {c}), sorted(t - {c}))]
    return [alarm for alarm in alarms if len(alarm[2]) <= hidden + 1]


@cache
def crossing_survives(gaps, hidden):
    return any(
        c not in s | t and s & t - y and len((s | t) - y) <= 3 + (hidden + 1 - len(y))
        for _, c, y in alarms_of(gaps, hidden)
        for s, t in combinations(gaps, 2)
    )


@dataclass
class Step:
    """`mine` has the whole board for a set, so that every point is the residual's."""

    theirs: list
    symmetries: list
    guards: list = field(default_factory=list)
    points: int = POINTS

    def used(self, number, symmetry):
        guard = self.guards[number]
        if symmetry is None:
            return guard
        return Guard(*(image(points, self.symmetries[symmetry]) for points in (guard.stones, guard.seen)))

    def faults_of(self, guard):
        h, gaps = guard.hidden, gaps_of(self.theirs, guard.stones, guard.seen)
        if guard.stones & guard.seen or h < 0:
            return {"seen points"}
        if not guard.cases:
            return {"pairing"} if is_calm(gaps) and not has_pairing(gaps, h) else set()
        cases = [self.used(*use) for use in guard.cases]
        if any(not guard.stones < case.stones or len(case.stones - guard.stones) > 1 for case in cases):
            return {"stones"}
        blocks = [min(case.stones - guard.stones) for case in cases]
        tried = blocks[: h + 2]

        def fits(case, points):
            return case.seen <= guard.seen.union(points)

        faults = {
            "too few cases": len(cases) < h + 2,
            "a block twice": len(set(tried)) < len(tried),
            "a seen block": guard.seen.intersection(tried),
            "no fit": not all(fits(cases[i], tried[:i]) for i in range(len(tried))),
            "a crossing": crossing_survives(gaps, h),
        }
        for kind, c, y in alarms_of(gaps, h):
            if not any(block == c and fits(case, y) for block, case in zip(blocks, cases, strict=True)):
                faults[f"alarm {kind}"] = True
        return {name for name, is_there in faults.items() if is_there}

    def faults(self):
        """The requirements that it misses."""
        faults = {
            "two shared points": not is_linear(self.theirs),
            "symmetry": any(
                image(s, each) not in self.theirs for s in self.theirs for each in self.symmetries
            ),
            "the last": self.guards[-1].stones or not is_calm(self.theirs),
        }
        return {name for name, is_there in faults.items() if is_there}.union(
            *map(self.faults_of, self.guards)
        )

    def certificate(self, size, random):
        """Its points are strewn over a board of this size. Line 9 has the step, and all else is valid."""
        board, place = range(self.points), [size - 1, *random.sample(range(size - 1), self.points - 1)]

        def listed(points):
            return spell(place[point] for point in points)

        words = ["lemma 0 hold - (QP)", listed(board), "|", *map(listed, self.theirs), "| H"]
        words += [listed(each[p] for p in sorted(board, key=place.__getitem__)) for each in self.symmetries]
        for guard in self.guards:
            words += ["G", listed(guard.stones), listed(guard.seen)]
            words += [f"@{number}" if each is None else f"@{number}*{each}" for number, each in guard.cases]
        body = " ".join(words) + " .\nlemma 1 hold - (QP) | | D\nclaim second hold - #1"
        return certificate("", body, size, version=3)


@cache
def breaker_wins(sets):
    """By brute force, with Maker to move. A point that lies in no set is of no use to either."""
    if any(len(s) < 2 for s in sets):
        return False
    for move in NONE.union(*sets):
        left = sorted((s - {move} for s in sets), key=len)
        blocks = dict.fromkeys(point for s in left for point in s)
        if not any(breaker_wins(frozenset(s for s in left if block not in s)) for block in blocks):
            return False
    return True


def is_true(theirs, guard):
    """Whether Breaker wins every position that the guard speaks of."""
    gaps = gaps_of(theirs, guard.stones, guard.seen)
    points = NONE.union(*gaps)
    hidings = (hidden for count in range(guard.hidden + 1) for hidden in combinations(points, count))
    positions = ([gap.difference(hidden) for gap in gaps] for hidden in hidings)
    return all(breaker_wins(frozenset(missed)) for missed in positions if is_calm(missed))


def some(points, chance, random):
    return frozenset(point for point in sorted(points) if random.random() < chance)


def random_board(random):
    """A step with no guard yet. A symmetry of order 3 differs from its inverse."""
    order, points = random.choice([1, 1, 2, 3]), random.sample(range(POINTS), POINTS)
    cycles = [points[at : at + order] for at in range(0, POINTS, order)]
    moves = (
        {p: cycle[i - power] for cycle in cycles for i, p in enumerate(cycle)} for power in range(1, order)
    )
    step = Step([], [[moved[point] for point in range(POINTS)] for moved in moves])
    most, pool = random.randint(4, 7), points[: random.randint(7, POINTS)]
    for _ in range(30):
        s = frozenset(random.sample(pool, random.choice([2, 3, 3, 3, 4, 4])))
        sets = [*step.theirs, *dict.fromkeys([s, *(image(s, each) for each in step.symmetries)])]
        if len(sets) <= most and is_linear(sets) and is_calm(sets):
            step.theirs = sets
    return step


def add_guards(step, stones, seen, rounds, random):
    """Returns the USE of a guard that has these stones, and sees at most these points. It may be wrong."""
    for use in product(range(len(step.guards)), [None, *range(len(step.symmetries))]):
        if len(step.guards[use[0]].stones) == len(stones):
            known = step.used(*use)
            if known.stones == stones and known.seen <= seen:
                return use
    for guard in Guard(stones, some(seen, 0.5, random)), Guard(stones, seen):
        if not step.faults_of(guard) and random.random() > (0.8 if rounds == 3 else 0.1 * rounds):
            break
    else:
        gaps, free = gaps_of(step.theirs, stones, seen), BOARD - stones - seen
        weights = {point: sum(2 ** -len(gap) for gap in gaps if point in gap) for point in sorted(free)}
        tried = sorted(weights, key=lambda point: random.random() / 8 - weights[point])[: guard.hidden + 2]
        wanted = [(block, frozenset(tried[:i])) for i, block in enumerate(tried)]
        wanted += [(c, y) for _, c, y in alarms_of(gaps, guard.hidden)]
        uses = (add_guards(step, stones | {c}, seen | y, rounds - 1, random) for c, y in wanted if rounds)
        guard = replace(guard, cases=tuple(dict.fromkeys(uses)))
    step.guards.append(guard)
    return len(step.guards) - 1, None


def likely_step(random):
    """It starts with a guard that nothing need use, since a small proof seldom hides many points."""
    allowed = random.choice([set(), set(), set(), {"a crossing"}])
    hidden, rounds = random.choice([0, 1, 1, 2]), random.choice([1, 3, 3])
    while True:
        step, points = random_board(random), random.sample(range(POINTS), POINTS)
        seen = frozenset(points[: random.randint(0, 1)])
        stones = frozenset(points[len(seen) :][: hidden + len(seen)])
        add_guards(step, stones, seen, rounds, random)
        add_guards(step, NONE, NONE, 3, random)
        if len(step.guards) <= 60 and step.faults() <= allowed:
            return step


def mutant_of(step, random):
    kind, point = random.randrange(12), random.randrange(POINTS)
    if kind == 0:
        added = frozenset(random.sample(range(POINTS), random.randint(1, 3)))
        return replace(step, theirs=[*step.theirs, added])
    with_cases = [at for at, guard in enumerate(step.guards) if guard.cases]
    at = random.choice(with_cases if kind > 4 and with_cases else range(len(step.guards)))
    guard = step.guards[at]
    cases = list(guard.cases)
    if kind == 1:
        guard = replace(guard, stones=guard.stones ^ {point})
    elif kind < 5 or not cases:
        guard = replace(guard, seen=guard.seen ^ {random.choice([point, *sorted(guard.seen)])})
    else:
        which, other = random.randrange(len(cases)), random.randrange(len(cases))
        if kind < 9:
            del cases[which]
        elif kind == 9:
            cases[which], cases[other] = cases[other], cases[which]
        elif kind == 10:
            cases.insert(which, cases[other])
        else:
            cases[which] = cases[which][0], random.choice([None, *range(len(step.symmetries))])
        guard = replace(guard, cases=tuple(cases))
    return replace(step, guards=[*step.guards[:at], guard, *step.guards[at + 1 :]])


@cache
def random_steps(seed):
    """A step and some mutants, each with its faults. If it has none, its guards are true by brute force."""
    step = likely_step(random := Random(seed))
    judged = [(each, each.faults()) for each in (step, *(mutant_of(step, random) for _ in range(4)))]
    for each, faults in judged:
        assert faults or all(is_true(each.theirs, guard) for guard in each.guards)
    return judged


@cache
def crowded_steps(seed):
    """Guards with no case that hide as many points as they can, and then one more. Their stones are idle."""
    random, theirs = Random(seed), []
    pool = range(random.randint(9, 18))
    for _ in range(random.randint(6, 20)):
        sets = [*theirs, frozenset(random.sample(pool, random.choice([2, 3, 4, 4, 5])))]
        if len(sets) <= 7 and is_linear(sets) and is_calm(sets) and has_pairing(tuple(sets), 0):
            theirs = sets
    most = max(hidden for hidden in range(7) if has_pairing(tuple(theirs), hidden))
    guards = (Guard(frozenset(range(18, 18 + hidden)), NONE) for hidden in (most, most + 1))
    steps = [Step(theirs, [], [guard, Guard(NONE, NONE)], points=25) for guard in guards]
    return [(step, step.faults()) for step in steps]


def features_of(steps):
    """How many of these valid steps have each thing that a checker could get wrong."""
    found = Counter()
    for step in steps:
        features = set()
        for guard in step.guards:
            gaps, hides = gaps_of(step.theirs, guard.stones, guard.seen), guard.hidden > 0
            if guard.cases:
                features |= {(f"alarm {kind}", hides) for kind, _, _ in alarms_of(gaps, guard.hidden)}
                features |= {"images" for _, symmetry in guard.cases if symmetry is not None}
            elif not is_calm(gaps):
                features.add("not calm")
            elif not has_pairing(gaps, guard.hidden + 1):
                features.add(("no point to spare", hides))
        found.update(features)
    return found
