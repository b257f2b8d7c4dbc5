"""usage: python3 -I -S checker.py CERT

Check a tictacproof certificate (format 1 to 3, plain or gzipped; see docs/certificates.md). If it
is valid, print its board, which design that is, its game, start and turns, and exactly what it proves.
Compare these with the question you meant to ask. This file needs only Python 3.9 or later and may be
copied anywhere.

Exit status: 0 valid, and nothing else; 1 invalid or malformed, with the line and the cause; 2 wrong
usage, another kind of certificate, or the file cannot be read; 3 out of memory or stack; 130 interrupted.
"""

from __future__ import annotations

import sys

if sys.version_info < (3, 9):  # noqa: UP036  # a traceback would exit with 1, which means invalid
    print("no verdict: this checker needs Python 3.9 or later", file=sys.stderr)
    sys.exit(2)

import gzip
import hashlib
import io
import json
import os
import re
import zlib
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, lru_cache, reduce
from itertools import chain, combinations, cycle, islice, product, starmap
from math import inf
from operator import and_, or_
from time import monotonic
from typing import Generic, NamedTuple, Optional, TypeVar, Union

Source = Union[str, os.PathLike[str], bytes]  # a path, or the file's content
Sets = Sequence[int]  # throughout, a set of points is a bit mask, and a `bit` is a one-point set
Tick = Optional[Callable[[int], None]]
Part = TypeVar("Part")

LOST = "theirs contains the empty set: the opponent has won"
TICK_SECONDS = 0.1
HIGH_BIT_AS_DIGIT = b"0" * 128 + b"1" * 128
WORD_OR_STEP = re.compile(r"[ZH] [^.]*[^ ]*|[^ ]+")  # Z and H may have too many words to hold them apart
OTHER_CHECKERS = {"tictacproof-exact": "exact_checker.py", "tictacproof-family": "family_checker.py"}


if sys.version_info >= (3, 10):
    bit_count = int.bit_count
else:

    def bit_count(mask: int) -> int:
        return bin(mask).count("1")


class Invalid(Exception):
    """The certificate is malformed, wrong, or not about the question asked."""


class Game(NamedTuple):
    kind: str
    names: tuple[str, ...]
    first: tuple[int, ...]
    second: tuple[int, ...]
    x: int
    o: int
    turns: str


class Claim(NamedTuple):
    player: str
    goal: str
    budget: int | None


class Verdict(NamedTuple):
    game: Game
    claims: tuple[Claim, ...]
    outcome: str
    lemmas: int
    positions: int


@lru_cache(1 << 14)
def points_of(mask: int) -> tuple[int, ...]:
    points = []
    while mask:
        points.append((mask & -mask).bit_length() - 1)
        mask &= mask - 1
    return tuple(points)


def union(sets: Iterable[int]) -> int:
    return reduce(or_, sets, 0)


def threats(sets: Sets) -> int:
    found = 0
    for s in sets:
        if bit_count(s) == 1:
            found |= s
    return found


def renamed(s: int, images: dict[int, int]) -> int:
    return sum(map(images.__getitem__, points_of(s)))


def spell(mask: int) -> str:
    return ",".join(map(str, points_of(mask))) or "-"


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise Invalid(complaint)


def unexpected(word: str, wanted: str) -> Invalid:
    return Invalid(f"expected {wanted}, found {repr(word[:40]) if word else 'nothing'}")


def parse_number(word: str, wanted: str = "a number") -> int:
    if not (word.isascii() and word.isdigit() and len(word) <= 9 and (word[0] != "0" or word == "0")):
        raise unexpected(word, wanted)
    return int(word)


def parse_budget(word: str) -> float:
    return inf if word == "-" else parse_number(word, "a budget")


@lru_cache(1 << 14)
def parse_schedule(word: str, letters: str = "PQ") -> str:
    """The shortest spelling, so that schedules are the same exactly when these strings are equal."""
    if not (match := re.fullmatch(rf"([{letters}]*)\(([{letters}]+)\)", word)):
        raise unexpected(word, f"a schedule such as ({letters})")
    prefix, loop = match.groups()
    loop = loop[: (loop + loop).index(loop, 1)]
    while prefix and prefix[-1] == loop[-1]:
        prefix, loop = prefix[:-1], loop[-1] + loop[:-1]
    return f"{prefix}({loop})"


@lru_cache(1 << 14)
def advance(turns: str) -> tuple[str, str]:
    """Who moves now, and the schedule after that. A shortest spelling stays shortest."""
    return (turns[1], f"({turns[2:-1]}{turns[1]})") if turns[0] == "(" else (turns[0], turns[1:])


def movers(turns: str) -> Iterator[str]:
    prefix, loop = turns[:-1].split("(")
    return chain(prefix, cycle(loop))


def still_needed(sets: Iterable[int], has: int, lost: int) -> Sets:
    return [s & ~has for s in sets if not s & lost]


def is_light(theirs: Sets, bit: int) -> bool:
    """Whether score + the weight of the point < 1, exactly. With no bit set, whether score < 1."""
    scale = max(map(bit_count, theirs), default=0)
    return sum([(2 if s & bit else 1) << scale - bit_count(s) for s in theirs]) < 1 << scale


class WeightBound(dict[int, int]):
    """A shortcut that clears most points at once, leaving only the doubtful ones to `is_light`.

    One integer holds an upper bound on score + weight for every point, in lanes of 16 bits and in units
    of 2^-15. An extra lane on top holds the score alone. While that is below 1, no lane can carry.
    The table holds what each set adds to that integer.
    """

    def __init__(self, size: int) -> None:
        self.size, self.ones = size, int.from_bytes(b"\0\1" * (size + 1), "big")
        self.high_bits, self.score_of_one = self.ones << 15, 1 << 16 * size + 15

    def __missing__(self, s: int) -> int:
        if len(self) * (2 * self.size + 200) > 1 << 27:  # bytes
            self.clear()
        lanes = self.ones + sum([1 << 16 * point for point in points_of(s)])
        return self.setdefault(s, lanes << max(15 - bit_count(s), 0))

    def total(self, theirs: Sets) -> int:
        return sum(map(self.__getitem__, theirs))

    def total_after(self, total: int, theirs: Sets, reply: int, move: int) -> int:
        """The total of `theirs` after the opponent takes `reply` and the prover `move`, nothing shed."""
        either = reply | move
        for s in theirs:
            if s & either:
                total += -self[s] if s & ~reply & move else self[s & ~reply] - self[s]
        return total

    def doubtful(self, total: int) -> int:
        """A set that holds every point of the board that is not light."""
        if total >= self.score_of_one:
            return (1 << self.size) - 1
        high = total & self.high_bits
        return high and int(high.to_bytes(2 * self.size + 2, "big")[::2].translate(HIGH_BIT_AS_DIGIT), 2)


@dataclass
class Residual:
    """Steps replace its fields, but never change a list: lists are shared with other residuals."""

    __slots__ = ("budget", "mine", "theirs", "turns", "win")
    win: bool
    budget: float  # `-` is infinity
    turns: str  # a shortest spelling
    mine: Sets
    theirs: Sets

    def spend(self, moves: int) -> None:
        if self.win and moves > self.budget:
            raise Invalid(f"spends {moves} of a budget of {self.budget}")
        self.budget -= moves if self.win else 0

    def shed(self) -> Residual:
        """A new residual. Each one that a lemma or a claim states is tested here for the empty set."""
        require(all(self.theirs), LOST)
        kept = self.theirs if self.win else [s for s in self.theirs if bit_count(s) <= self.budget]
        return Residual(self.win, self.budget, self.turns, self.mine, kept)

    def prover_takes(self, bit: int) -> None:
        mover, self.turns = advance(self.turns)
        if mover != "P":
            raise Invalid("M (move): it is not the prover's turn")
        self.spend(1)
        self.mine = self.mine and [s ^ bit if s & bit else s for s in self.mine]
        self.theirs = self.theirs and [s for s in self.theirs if not s & bit]

    def after_reply(self, bit: int) -> Residual:
        """A new residual, in which the opponent has taken the point. With no bit set this is a pass."""
        budget = self.budget if self.win or self.budget == 0 else self.budget - 1
        mine = self.mine and [s for s in self.mine if not s & bit]
        theirs = self.theirs and [s ^ bit if s & bit else s for s in self.theirs]
        if not all(theirs):
            raise Invalid(LOST)
        r = Residual(self.win, budget, advance(self.turns)[1], mine, theirs)
        return r.shed() if bit and not self.win and budget != inf else r

    def require_alternating(self, rule: str, mover: str = "") -> None:
        if self.turns not in ("(PQ)", "(QP)"):
            raise Invalid(f"{rule}: the schedule {self.turns} does not alternate")
        if mover and self.turns[1] != mover:
            raise Invalid(f"{rule}: it is not the {'prover' if mover == 'P' else 'opponent'}'s turn")

    def pair(self, bits: list[int]) -> None:
        self.require_alternating("P (pair)")
        require(len(bits) % 2 == 0, "P (pair): the list has odd length")
        self.spend(len(bits) // 2)
        theirs, paired = self.theirs, sum(bits)
        for both in map(or_, bits[::2], bits[1::2]):
            theirs = [s for s in theirs if s & both != both]
        self.mine, self.theirs = [s for s in self.mine if not s & paired], [s & ~paired for s in theirs]
        require(all(self.theirs), LOST)

    def twins(self, bits: list[int]) -> None:
        self.require_alternating("T (twins)")
        require(len(bits) == 2, "T (twins): the list must have two points")
        require(self.win and not self.theirs, "T (twins): the goal must be win and theirs must have no set")
        self.spend(1)
        (a, b), listed = bits, set(self.mine)
        self.mine = [s & ~a for s in self.mine if not s & b and (not s & a or s ^ a ^ b in listed)]

    def require_density(self) -> None:
        self.require_alternating("N (density)", "P")
        require(self.win and not self.theirs, "N (density): the goal must be win and theirs must have no set")
        n = bit_count(union(self.mine))
        pairs = Counter(pair for s in self.mine for pair in combinations(points_of(s), 2))
        total = sum(8 << n - bit_count(s) for s in self.mine)  # both sides are multiplied by 8 * 2^n
        require(total > max(pairs.values(), default=0) * n << n, "N (density): the sets are not dense enough")
        self.spend((n + 1) // 2)


class Parts(Generic[Part]):
    """What a Z and an H step share: symmetries, and then numbered parts that use earlier ones."""

    letter: str  # the word that starts a part
    noun: str

    def __init__(self, step: str, r: Residual, pulse: Callable[[], None]) -> None:
        """`step` is the whole text, from the rule's letter to the full stop."""
        self.mine, self.theirs, self.pulse = set(r.mine), dict.fromkeys(r.theirs), pulse
        self.points = union(r.mine) | union(r.theirs)
        self.word = chain((found[0] for found in re.finditer("[^ ]+", step)), [""]).__next__
        self.word()
        self.symmetries: list[dict[int, int]] = []  # the points' images
        self.number = -1  # of the part that is being read
        self.kept: dict[int, Part] = {}  # each only until its last use
        self.uses_left = [0] * step.count(self.letter)
        for found in re.finditer("@([0-9]{1,9})", step):
            pulse()
            if (number := int(found[1])) < len(self.uses_left):
                self.uses_left[number] += 1

    def own(self, points: int) -> int:
        if strangers := points & ~self.points:
            raise Invalid(f"point {points_of(strangers)[0]} is not one of the residual's")
        return points

    def add_symmetry(self, bits: list[int]) -> None:
        points = points_of(self.points)
        self.own(sum(bits))
        require(
            len(bits) == len(points), f"the residual has {len(points)} points, but {len(bits)} are listed"
        )
        images = dict(zip(points, bits))
        for name, family in ("mine", self.mine), ("theirs", self.theirs):
            for s in family:
                self.pulse()
                if renamed(s, images) not in family:
                    raise Invalid(f"the image of {spell(s)} is not a set of {name}")
        self.symmetries.append(images)

    def image(self, part: Part, symmetry: int) -> Part:
        raise NotImplementedError

    def keep(self, part: Part) -> None:
        if self.uses_left[self.number]:
            self.kept[self.number] = part

    def use(self, word: str) -> Part:
        self.pulse()
        (label, star, digits), wanted = word.partition("*"), f"a use of a {self.noun}"
        if label[:1] != "@":
            raise unexpected(word, wanted)
        if (used := parse_number(label[1:], wanted)) not in self.kept:
            raise Invalid(f"{label} is not an earlier {self.noun}")
        self.uses_left[used] -= 1
        part = self.kept[used] if self.uses_left[used] else self.kept.pop(used)
        if not star:
            return part
        if (symmetry := parse_number(digits, wanted)) >= len(self.symmetries):
            raise Invalid(f"there is no symmetry {symmetry}")
        return self.image(part, symmetry)

    @contextmanager
    def naming_the_place(self, rule: str) -> Iterator[None]:
        try:
            yield
        except Invalid as error:
            place = f"{self.noun} {self.number}" if self.number >= 0 else f"symmetry {len(self.symmetries)}"
            raise Invalid(f"{rule}: {place}: {error}") from None


class LocalWin(NamedTuple):
    stones: int
    gifts: int
    zone: int
    needs: int
    length: int


class Zones(Parts[LocalWin]):
    """The arithmetic of one Z step.

    One integer holds all the needs of a local win. Each distinct set of `theirs` has a lane of whole bytes
    in it, where a need of n is the lowest n bits. So `|` gives the greater of two needs, in every lane.
    """

    letter, noun = "L", "local win"

    def __init__(self, step: str, r: Residual, pulse: Callable[[], None]) -> None:
        super().__init__(step, r, pulse)
        self.sources: list[list[int]] = []  # for each symmetry, the place from which each byte comes
        self.lanes: dict[int, range] = {}  # the places of each set's bytes
        self.through = dict.fromkeys(points_of(self.points), 0)  # full lanes for the sets that hold the point
        self.width = self.ones = 0
        for s in self.theirs:
            pulse()
            cap = bit_count(s) + 1
            self.lanes[s] = range(self.width, self.width + cap // 8 + 1)  # with a bit to spare
            self.ones |= 1 << 8 * self.width
            for point in points_of(s):
                self.through[point] |= (1 << cap) - 1 << 8 * self.width
            self.width += len(self.lanes[s])
        self.meeting_byte = lru_cache(1 << 13)(
            lambda place, byte: union(self.through[8 * place + point] for point in points_of(byte))
        )

    def meeting(self, points: int) -> int:
        """Full lanes for the sets that hold one of the points. For speed, eight points go at once."""
        eights = points.to_bytes(points.bit_length() // 8 + 1, "little")
        return union(starmap(self.meeting_byte, enumerate(eights)))

    def add_symmetry(self, bits: list[int]) -> None:
        super().add_symmetry(bits)
        self.sources.append(sources := [0] * self.width)
        for s, lane in self.lanes.items():
            target = self.lanes[renamed(s, self.symmetries[-1])]
            sources[target.start : target.stop] = lane

    def image(self, win: LocalWin, symmetry: int) -> LocalWin:
        images, sources = self.symmetries[symmetry], self.sources[symmetry]
        old = win.needs.to_bytes(self.width, "little")
        stones, gifts, zone = (renamed(s, images) for s in (win.stones, win.gifts, win.zone))
        return LocalWin(stones, gifts, zone, int.from_bytes([old[i] for i in sources], "little"), win.length)

    def local_win(self, stones: int, gifts: int, move: int, cases: list[tuple[int, LocalWin]]) -> LocalWin:
        """Each case comes with its LIST, which is empty for the first."""
        held, listed = stones | move, union(replies for replies, _ in cases)
        self.own(held | gifts | listed)
        zone, needs, length = held, 0 if cases else self.ones, 0
        require(cases or any(s & held == s for s in self.mine), "it has no case, and completes no set")
        for own_list, case in cases:
            replies = own_list or self.points & ~held & ~listed
            if missing := case.stones & ~held:
                raise Invalid(f"a case needs a stone on {points_of(missing)[0]}")
            if inside := replies & case.zone:
                raise Invalid(f"the reply {points_of(inside)[0]} lies in the zone of its case")
            asked = case.needs
            new_gifts = map(self.through.__getitem__, points_of(case.gifts & ~gifts))
            for lanes in (*new_gifts, self.meeting(replies & ~gifts & ~case.gifts)):
                asked |= asked << 1 & lanes  # adds 1 in these lanes, but not to 0 and not beyond the cap
            zone, needs, length = zone | case.zone, needs | asked, max(length, case.length)
        if inside := gifts & zone:
            raise Invalid(f"the gift {points_of(inside)[0]} lies in the zone")
        return LocalWin(stones, gifts, zone, needs & ~self.meeting(held), length + bool(move))

    def require_fit(self, win: LocalWin) -> None:
        require(not win.stones, "it is the last, and has stones")
        needs = win.needs.to_bytes(self.width, "little")
        for s, lane in self.lanes.items():
            if sum(bit_count(needs[place]) for place in lane) > bit_count(s & ~win.gifts):
                raise Invalid(f"the opponent's set {spell(s)} has fewer points than it needs")


def is_calm(gaps: Sets) -> bool:
    """For sets of which no two share two points."""
    short = [gap for gap in gaps if bit_count(gap) <= 2]
    return bit_count(union(short)) == 2 * len(short)


class Pairing:
    """Gives each gap two points of its own. The other points are spare.

    With n spare points in some gaps, every family that includes those gaps has n points more than two each.
    And if no exchange of points brings n there, the gaps that the search has reached are a family with fewer.
    """

    def __init__(self, points: int, pulse: Callable[[], None]) -> None:
        self.spare, self.pulse = points, pulse
        self.owner: dict[int, int] = {}  # the gap of each point that is not spare

    def add(self, gap: int) -> bool:
        if bit_count(gap & self.spare) < 2 and not self.gather(2, gap):
            return False
        for _ in range(2):
            point = (gap & self.spare).bit_length() - 1
            self.owner[point] = gap
            self.spare ^= 1 << point
        return True

    def remove(self, gap: int) -> None:
        for point in points_of(gap):
            if self.owner.get(point) == gap:
                del self.owner[point]
                self.spare |= 1 << point

    def gather(self, count: int, within: int) -> bool:
        """Whether exchanges can make that many of these points spare."""
        return all(self.gather_one(within) for _ in range(count - bit_count(within & self.spare)))

    def gather_one(self, within: int) -> bool:
        """Search for an augmenting path, breadth first."""
        self.pulse()
        owner, far_spare, unreached = self.owner, self.spare & ~within, ~within
        queue = [(within & ~self.spare, -1)]  # points, and the point whose owner could take one instead
        reached_from = {}
        for points, source in queue:
            for point in points_of(points):
                reached_from[point] = source
                if found := owner[point] & far_spare:
                    taken = found.bit_length() - 1
                    self.spare ^= 1 << taken
                    while point >= 0:
                        owner[taken], taken, point = owner.pop(point), point, reached_from[point]
                    self.spare ^= 1 << taken
                    return True
                if further := owner[point] & unreached:
                    unreached ^= further
                    queue.append((further, point))
        return False

    def has_to_spare(self, count: int, family: Sets, others: Sets) -> bool:
        """Whether each connected family of three or more gaps that includes this one has that many."""
        within = union(family)
        if bit_count(within) >= 2 * len(family) + count and self.gather(count, within):
            return True
        self.pulse()
        larger = ((*family, gap) for gap in others if gap & within and gap not in family)
        return len(family) < 3 and all(self.has_to_spare(count, each, others) for each in larger)


class Guard(NamedTuple):
    stones: int
    seen: int


class Guards(Parts[Guard]):
    """The requirements of one H step."""

    letter, noun = "G", "guard"

    def image(self, guard: Guard, symmetry: int) -> Guard:
        images = self.symmetries[symmetry]
        return Guard(renamed(guard.stones, images), renamed(guard.seen, images))

    def by_point(self, sets: Sets) -> dict[int, list[int]]:
        through: dict[int, list[int]] = {}
        for s in sets:
            self.pulse()
            for point in points_of(s):
                through.setdefault(point, []).append(s)
        return through

    def shared_pair(self, sets: Sets) -> int:
        """Two points that lie in two of the sets, or none."""
        for point, through in self.by_point(sets).items():
            self.pulse()
            bit, joined = 1 << point, 0
            for s in through:
                if again := s & joined & ~bit:
                    return bit | again & -again
                joined |= s
        return 0

    def check(self, guard: Guard, cases: Iterable[tuple[str, Guard]]) -> None:
        """Each case comes with its USE."""
        stones, seen = guard
        self.own(stones | seen)
        if both := stones & seen:
            raise Invalid(f"the seen point {points_of(both)[0]} is a stone")
        hidden = bit_count(stones) - bit_count(seen)
        require(hidden >= 0, "it has more seen points than stones")
        answers: dict[int, list[int]] = {}  # by block, what each case sees and the guard does not
        tried = 0
        for number, (use, case) in enumerate(cases):
            block, news = case.stones & ~stones, case.seen & ~seen
            if stones & ~case.stones or bit_count(block) != 1:
                raise Invalid(f"the stones of {use} are not this guard's and one more")
            answers.setdefault(block, []).append(news)
            if number < hidden + 2:
                if block & (tried | seen):
                    raise Invalid(f"the block {spell(block)} is {'seen' if block & seen else 'tried twice'}")
                if news & ~tried:
                    raise Invalid(f"{use} does not fit the blocks before it")
                tried |= block
        gaps = sorted(still_needed(self.theirs, seen, stones), key=bit_count)
        if answers:
            require(bit_count(tried) == hidden + 2, f"it needs at least {hidden + 2} cases")
            self.require_alarms_answered(gaps, hidden, answers)
        elif is_calm(gaps) and (crowded := self.crowded_gap(gaps, hidden)):
            raise Invalid(f"it has no case, and too few points for a pairing around {spell(crowded)}")

    def crowded_gap(self, gaps: list[int], hidden: int) -> int:
        """A gap of k >= 3 connected ones that hold fewer than 2k + h points, or none. They are calm."""
        pairing = Pairing(self.points, self.pulse)
        for gap in gaps:
            if not pairing.add(gap):
                return gap
        while hidden and gaps:
            gap = gaps.pop()  # the largest, which is the likeliest to have enough by itself
            if bit_count(gap & pairing.spare) < hidden and not pairing.has_to_spare(hidden, [gap], gaps):
                return gap
            pairing.remove(gap)  # every family with it is done
        return 0

    def require_alarms_answered(self, gaps: list[int], hidden: int, answers: dict[int, list[int]]) -> None:
        """The gaps come smallest first."""
        # Two gaps raise an alarm, or survive one, only if they hold at most `most` points together with Y.
        most, close = hidden + 4, []
        small = [gap for gap in gaps if bit_count(gap) + bit_count(gaps[0]) <= most + 1]
        for through in self.by_point(small).values():
            for at, one in enumerate(through):
                self.pulse()
                close += [
                    (one | other, one & other, one)
                    for other in through[:at]
                    if bit_count(one | other) <= most
                ]

        def require_answered(block: int, points: int, rivals: list[tuple[int, int, int]]) -> None:
            self.pulse()
            if not any(news & points == news for news in answers.get(block, ())):
                raise Invalid(f"no case has the block {spell(block)} and fits {spell(points)}")
            for both, shared, _ in rivals:
                if bit_count(both | points) <= most and not both & block and not shared & points:
                    alarm = f"the block {spell(block)} after {spell(points)}"
                    raise Invalid(f"a crossing at {spell(shared)} survives {alarm}")

        for gap in gaps:
            for c in points_of(gap) if bit_count(gap) <= hidden + 2 else ():
                require_answered(1 << c, gap ^ 1 << c, close)
        for both, block, one in close:
            self.pulse()
            # For speed, those that are too far whichever three points Y lacks are left out.
            rivals = [pair for pair in close if not pair[0] & block and bit_count(pair[0] | both) <= most + 3]
            for a, b in product(points_of(one ^ block), points_of(both ^ one)):
                require_answered(block, both ^ block ^ 1 << a ^ 1 << b, rivals)


class Short(NamedTuple):
    """A short statement, with the start's points added. It is kept so, since its sets take far more room."""

    winning_sets: Sets
    has: int
    lost: int


def sets_of(family: Sets | Short) -> Sets:
    return still_needed(*family) if isinstance(family, Short) else family


class Lemma(NamedTuple):
    win: bool
    budget: float
    turns: str
    mine: Sets | Short
    theirs: Sets | Short


class Replay:
    """One pass over a certificate."""

    def __init__(self, lines: Iterator[bytes], tick: Tick) -> None:
        self.lines, self.line_number, self.line, self.digest = lines, 0, "", hashlib.sha256()
        self.words: deque[str] = deque()  # the rest of the line, then empty words, which nothing accepts
        self.word = self.words.popleft
        self.version, self.size, self.bound = 1, 0, WeightBound(0)
        self.start: dict[str, Short] = {}  # for X and for O
        self.bit, self.mask = cache(self.parse_point), lru_cache(1 << 20)(self.parse_set)
        self.lemmas: dict[int, Lemma] = {}  # those that are not forgotten
        self.lemma_count = 0
        self.tick, self.next_tick, self.positions = tick, 0.0, 0

    def pulse(self) -> None:
        if self.tick and monotonic() >= self.next_tick:
            self.tick(self.positions)
            self.next_tick = monotonic() + TICK_SECONDS

    def begin_line(self, *keywords: str) -> str:
        self.end_line()
        self.line_number += 1
        if not (raw := next(self.lines, b"")).endswith(b"\n"):
            require(raw or self.line_number > 1, "the file is empty")
            raise Invalid("the file is cut off" + (": the line does not end in LF" if raw else ""))
        self.digest.update(raw)
        self.line = raw[:-1].decode()
        self.words.clear()
        text = self.line.replace("\t", " ").replace("\r", " ")
        self.words += (
            *(WORD_OR_STEP.findall(text) if "Z" in text or "H" in text else filter(None, text.split(" "))),
            "",
            "",
        )
        return self.one_of(*keywords)

    def end_line(self) -> None:
        if self.words and self.words[0]:
            raise unexpected(self.words[0], "the end of the line")

    def one_of(self, *choices: str) -> str:
        if (word := self.word()) not in choices:
            raise unexpected(word, " or ".join(map(repr, choices)))
        return word

    def require_version(self, version: int, feature: str) -> None:
        if self.version < version:
            raise Invalid(f"{feature} needs format version {version}")

    def parse_point(self, word: str) -> int:
        point = parse_number(word, "a point")
        require(point < self.size, f"point {word} is not on a board of {self.size} points")
        return 1 << point

    def parse_list(self, word: str) -> list[int]:
        bits = list(map(self.bit, word.split(",")))
        if len(set(bits)) < len(bits):
            raise Invalid(f"point {spell(Counter(bits).most_common(1)[0][0])} is repeated in {word[:40]}")
        return bits

    def parse_set(self, word: str) -> int:
        return 0 if word == "-" else sum(self.parse_list(word))

    def sets_to(self, last: str) -> tuple[int, ...]:
        return tuple(map(self.mask, iter(self.word, last)))

    def read_family(self) -> Sets | Short:
        """A FAMILY and the bar after it."""
        if self.words[0][:2] not in ("X/", "O/"):
            return self.sets_to("|")
        self.require_version(2, "a short statement")
        if len(parts := (word := self.word()).split("/")) != 3:
            raise unexpected(word, "a short statement")
        has, lost = map(self.parse_set, parts[1:])
        self.one_of("|")
        start = self.start[parts[0]]
        return Short(start.winning_sets, start.has | has, start.lost | lost)

    def read_header(self) -> Game:
        self.begin_line("tictacproof")
        require((version := self.word()) in ("1", "2", "3"), "expected format version 1, 2 or 3")
        self.version = int(version)
        self.begin_line("game")
        kind = self.one_of("tic-tac-toe", "maker-breaker", "general")
        self.begin_line("points")
        size = parse_number(self.word())
        self.begin_line("names")
        self.words.clear()
        try:
            names = json.loads(self.line.partition("names")[2])
        except (ValueError, RecursionError):
            names = None
        is_array = isinstance(names, list) and all(isinstance(name, str) for name in names)
        require(is_array, "names must be a JSON array of strings")
        require(len(names) == len(set(names)) == size, f"names must hold {size} distinct strings")
        self.size, self.bound = size, WeightBound(size)
        self.begin_line("first")
        require(all(first := self.sets_to("")), "a winning set is empty")
        self.begin_line("second")
        require(all(second := self.sets_to("")), "a winning set is empty")
        require(kind != "tic-tac-toe" or set(first) == set(second), "second must list the same sets as first")
        require(kind != "maker-breaker" or not second, "in maker-breaker, second must list no sets")
        self.begin_line("start")
        x, o = self.mask(self.word()), self.mask(self.word())
        require(not x & o, f"both players hold {spell(x & o)}")
        both_won = any(s & x == s for s in first) and any(s & o == s for s in second)
        require(not both_won, "both players have completed a set")
        self.start = {"X": Short(first, x, o), "O": Short(second, o, x)}
        self.begin_line("turns")
        parse_schedule(turns := self.word(), "XO")
        self.end_line()
        return Game(kind, tuple(names), first, second, x, o, turns)

    def replay_share(self, share: int, shares: int) -> tuple[Game, tuple[Claim, ...]]:
        """The claims are unproved until every share has been replayed, each with the same `digest`."""
        game, claims = self.read_header(), []
        keywords = ("lemma", "forget", "claim") if self.version >= 2 else ("lemma", "claim")
        while (keyword := self.begin_line(*keywords)) != "claim":
            self.pulse()
            if keyword == "forget":
                for word in iter(self.word, ""):
                    del self.lemmas[self.lemma_number("forget", word)]
                continue
            require(self.word() == str(self.lemma_count), f"expected lemma number {self.lemma_count}")
            win, budget = self.one_of("win", "hold") == "win", parse_budget(self.word())
            turns, mine, theirs = parse_schedule(self.word()), self.read_family(), self.read_family()
            if self.lemma_count % shares == share:
                self.prove(Residual(win, budget, turns, sets_of(mine), sets_of(theirs)).shed())
            else:
                self.words.clear()
            # Only now, so that it cannot cite itself.
            self.lemmas[self.lemma_count] = Lemma(win, budget, turns, mine, theirs)
            self.lemma_count += 1
        while keyword == "claim":
            claims.append(self.read_claim(game))
            keyword = self.begin_line("claim", "end")
        self.end_line()
        outcome_of(game, claims)  # refuses claims that give none
        self.line_number += 1
        require(not next(self.lines, b""), "the file goes on after 'end'")
        return game, tuple(claims)

    def read_claim(self, game: Game) -> Claim:
        player, goal = self.one_of("first", "second"), self.one_of("win", "hold")
        budget = parse_budget(self.word())
        x_needs, o_needs = sets_of(self.start["X"]), sets_of(self.start["O"])
        mine, theirs, letters = (x_needs, o_needs, "PQ") if player == "first" else (o_needs, x_needs, "QP")
        turns = parse_schedule(game.turns.translate(str.maketrans("XO", letters)))
        self.cover("claim", self.word(), Residual(goal == "win", budget, turns, mine, theirs).shed())
        return Claim(player, goal, None if budget == inf else int(budget))

    def lemma_number(self, rule: str, word: str) -> int:
        if not word.startswith("#"):
            raise Invalid(f"{rule}: expected a citation, such as #7")
        if (number := parse_number(word[1:], "a lemma number")) >= self.lemma_count:
            raise Invalid(f"{rule}: {word} is not an earlier lemma")
        if number not in self.lemmas:
            raise Invalid(f"{rule}: {word} is forgotten")
        return number

    def adds_turns(self, turns: str, stated: str) -> bool:
        wanted = next(rest := movers(stated))
        # In this many turns the two words have been in every pair of places that they ever reach.
        for mover in islice(movers(turns), len(turns) * len(stated)):
            self.pulse()
            if mover == wanted:
                wanted = next(rest)
            elif mover == "Q":
                return False
        return True

    def cited(self, rule: str, word: str, r: Residual) -> tuple[Sets, Sets]:
        """The cited lemma's `mine` and `theirs`, renamed. It must meet conditions 1 and 2 of covering."""
        label, colon, renaming = word.partition(":")
        lemma, name = self.lemmas[self.lemma_number(rule, label)], f"{rule}: {label}"
        require(lemma.win == r.win, f"{name} has another goal")
        if lemma.turns != r.turns:
            may_add = self.version >= 2 and (not r.win or r.budget == inf)
            adds = may_add and self.adds_turns(r.turns, lemma.turns)
            require(adds, f"{name} has the schedule {lemma.turns}, not {r.turns}")
        fits = lemma.budget <= r.budget if r.win else lemma.budget >= r.budget
        require(fits, f"{name} has too {'large' if r.win else 'small'} a budget")
        mine, theirs = sets_of(lemma.mine), sets_of(lemma.theirs)
        if not colon:
            return mine, theirs
        points, bits = points_of(union(mine) | union(theirs)), self.parse_list(renaming)
        require(len(bits) == len(points), f"{name} has {len(points)} points, but {len(bits)} are listed")
        images = dict(zip(points, bits))
        return [renamed(s, images) for s in mine], [renamed(s, images) for s in theirs]

    def require_subsets(self, sets: Sets, subsets: Sets, complaint: str) -> None:
        """Each of `sets` must contain one of `subsets`."""
        for s in sets and set(sets).difference(subsets):
            self.pulse()
            for subset in subsets:
                if subset & s == subset:
                    break
            else:
                raise Invalid(f"{complaint} {spell(s)}")

    def cover(self, rule: str, word: str, r: Residual) -> tuple[Sets, Sets]:
        (mine, theirs), failure = self.cited(rule, word, r), f"{rule}: {word[:40]} does not cover"
        self.require_subsets(mine, r.mine, f"{failure}: the prover has no set within")
        self.require_subsets(r.theirs, theirs, f"{failure} the opponent's set")
        return mine, theirs

    def prove(self, r: Residual | None) -> None:
        """Read a lemma's STEP. Each unfinished R waits in a list, so a long game needs no deep recursion."""
        unfinished: list[Iterator[Residual]] = []
        while r is not None:
            self.positions += 1
            self.pulse()
            while (rule := self.word()) in {"M", "A", "F", "P", "T"}:
                self.positions += rule != "F"  # F counts its own
                if rule == "M":
                    r.prover_takes(self.bit(self.word()))
                elif rule == "A":
                    core = sum(self.parse_list(self.word()))
                    r.theirs = [core, *(s for s in r.theirs if s & core != core)]
                elif rule == "F":
                    r, _ = self.force("F (forcing)", r, ends_in_fork=False)
                elif rule == "T":
                    self.require_version(3, "T (twins)")
                    r.twins(self.parse_list(self.word()))
                else:
                    r.pair(self.parse_list(self.word()))
            if rule == "W":
                self.weigh("W (potential)", r, r.theirs)
            elif rule == "E":
                self.require_version(2, "E (ending)")
                self.weigh("E (ending)", r, self.without_pairable(r.theirs))
            elif rule == "R":
                unfinished.append(self.replies(r))
            elif rule == "K":
                self.force("K (fork)", r, ends_in_fork=True)
            elif rule == "D":
                require(0 in r.mine or not (r.win or r.theirs), "D (done): the game is not decided")
            elif rule == "S":
                self.split(r)
            elif rule == "N":
                r.require_density()
            elif rule.startswith("#"):
                self.cover("cite", rule, r)
            elif rule[:2] in ("Z", "Z "):
                self.zones(rule, r)
            elif rule[:2] in ("H", "H "):
                self.hidden(rule, r)
            else:
                raise unexpected(rule, "a step")
            r = None
            while unfinished and (r := next(unfinished[-1], None)) is None:
                unfinished.pop()

    def replies(self, r: Residual) -> Iterator[Residual]:
        """Yield the residual of each case whose STEP comes next. At the full stop, settle every point."""
        mover, later = advance(r.turns)
        require(mover == "Q", "R (replies): it is not the opponent's turn")
        require(r.theirs or any(r.mine), "R (replies): the residual has no point")
        weighable = not r.win and r.turns == "(QP)"
        unsettled, answered, total = (1 << self.size) - 1, 0, self.bound.total(r.theirs) if weighable else 0
        blocks: list[int] = []
        while (word := self.word()) != ".":
            if word[:1] == "#":
                mine, theirs = self.cover("R (replies)", word, r.after_reply(0))
                unsettled &= union(mine) | union(theirs)  # way 2: outside a relevance zone
                continue
            if word == "K":
                self.require_version(2, "a K case")
                require(r.win, "K (case): the goal is not win")
                r.require_alternating("K (case)")
                unsettled &= self.force("K (case)", r.after_reply(0), ends_in_fork=True)[1]  # way 2
                self.positions += 1
                continue
            if word == "B":
                self.require_version(2, "a B case")
                require(not r.win, "B (blocks): the goal is not hold")
                r.require_alternating("B (blocks)")
                blocks += (listed := self.parse_list(self.word()))
                self.positions += len(listed)
                continue
            answered |= (bit := self.bit(word))
            if weighable and self.words[0] == "M" and self.words[2] == "W":
                # A shortcut for the commonest case. A set that the reply empties puts the score at 1.
                after = self.bound.total_after(total, r.theirs, bit, self.bit(self.words[1]))
                if not self.bound.doubtful(after):
                    self.word(), self.word(), self.word()  # M, its point and W
                    self.positions += 2
                    continue
            yield r.after_reply(bit)
        unsettled &= ~answered  # way 1: a case of its own
        if r.mine and advance(later)[0] == "P" and (not r.win or r.budget >= 1) and (wins := threats(r.mine)):
            # Way 3: the prover wins at once, unless the reply wins or takes his only threat.
            unsettled &= threats(r.theirs) | (wins if bit_count(wins) == 1 else 0)
        if weighable:
            unsettled &= self.bound.doubtful(total)  # way 4: light
        for point in points_of(unsettled & (union(r.mine) | union(r.theirs))) if unsettled else ():
            self.pulse()
            bit = 1 << point
            # Ways 1 and 5: the point itself and all that dominate it. One of them needs a case.
            as_good = reduce(and_, [s for s in (*r.mine, *r.theirs) if s & bit])
            if as_good & answered or (weighable and is_light(r.theirs, bit)):
                continue
            blocked = (1 << p for p in points_of(as_good) if blocks and self.is_blocked(r, 1 << p, blocks))
            if not (found := next(blocked, 0)):
                raise Invalid(f"R (replies): the reply {point} is not settled")
            answered |= found

    def is_blocked(self, r: Residual, reply: int, blocks: list[int]) -> bool:
        """Whether `reply M block E` holds with one of the blocks."""
        if reply in r.theirs:
            return False
        theirs = r.after_reply(reply).theirs
        endings = (self.without_pairable([s for s in theirs if not s & block]) for block in blocks)
        return any(self.heavy_point(ending) is None for ending in endings)

    def force(self, rule: str, r: Residual, ends_in_fork: bool) -> tuple[Residual, int]:
        """The residual after the line, and the line's spoilers."""
        r.require_alternating(rule, "P")
        spoilers = sum(line := self.parse_list(self.word()))
        if ends_in_fork:
            # Only threats and spoilers matter here, so leave out the sets that must stay too large: the
            # prover takes only points of the line, and the opponent only points of the sets kept in `mine`.
            beyond = ~sum(line)
            r.mine = [s for s in r.mine if bit_count(s & beyond) < 2]
            beyond = ~union(r.mine)
            r.theirs = [s for s in r.theirs if bit_count(s & beyond) < 3]
        for bit in line:
            r.prover_takes(bit)
            self.positions += 1
            if r.theirs and (losses := threats(r.theirs)):
                raise Invalid(f"{rule}: after {spell(bit)} the opponent wins at {spell(losses)}")
            if r.win and r.budget < 1:
                raise Invalid(f"{rule}: after {spell(bit)} no budget is left to carry out a threat")
            wins = threats(r.mine)
            spoilers |= wins | union([s for s in r.theirs if bit_count(s) == 2])
            if ends_in_fork and bit == line[-1]:
                if bit_count(wins) < 2:
                    raise Invalid(f"{rule}: {spell(bit)} leaves fewer than two threats")
            elif bit_count(wins) == 1:
                r = r.after_reply(wins)
                self.positions += 1
            else:
                raise Invalid(f"{rule}: {spell(bit)} leaves {bit_count(wins)} threats, not exactly one")
        return r, spoilers

    def begin_parts(self, parts: Parts[Part]) -> None:
        """Read the symmetries, and the letter of the first part."""
        while (word := parts.word()) != parts.letter:
            parts.add_symmetry(self.parse_list(word))
        parts.number = 0

    def next_part(self, parts: Parts[Part], finished: Part) -> None:
        parts.keep(finished)
        parts.number += 1
        self.positions += 1
        self.pulse()

    def zones(self, step: str, r: Residual) -> None:
        self.require_version(3, "Z (zones)")
        r.require_alternating("Z (zones)")
        require(r.win, "Z (zones): the goal is not win")
        zones = Zones(step, r, self.pulse)
        with zones.naming_the_place("Z (zones)"):
            self.begin_parts(zones)
            while True:
                stones, gifts = self.parse_set(zones.word()), self.parse_set(zones.word())
                move = 0 if (word := zones.word()) == "-" else self.bit(word)
                cases: list[tuple[int, LocalWin]] = []
                while (word := zones.word()) not in ("L", "."):
                    listed = sum(self.parse_list(word)) if cases else 0
                    cases.append((listed, zones.use(zones.word() if cases else word)))
                if word == "." and r.turns == "(QP)":
                    require(not move, "it has a move, but it is the opponent's turn")
                else:
                    require(move, "it has no move")
                win = zones.local_win(stones, gifts, move, cases)
                if word == ".":
                    break
                self.next_part(zones, win)
            zones.require_fit(win)
            r.spend(win.length)

    def hidden(self, step: str, r: Residual) -> None:
        self.require_version(3, "H (hidden)")
        r.require_alternating("H (hidden)", "Q")
        require(not r.win, "H (hidden): the goal is not hold")
        guards = Guards(step, r, self.pulse)
        if pair := guards.shared_pair(r.theirs):
            raise Invalid(f"H (hidden): two sets of theirs share {spell(pair)}")
        require(is_calm(r.theirs), "H (hidden): the position in which nobody has a point is not calm")
        with guards.naming_the_place("H (hidden)"):
            self.begin_parts(guards)
            while True:
                guard = Guard(self.parse_set(guards.word()), self.parse_set(guards.word()))
                cases = []
                while (word := guards.word()) not in ("G", "."):
                    cases.append((word, guards.use(word)))
                guards.check(guard, cases)
                if word == ".":
                    break
                self.next_part(guards, guard)
            require(not guard.stones, "it is the last, and has stones")

    def weigh(self, rule: str, r: Residual, theirs: Sets) -> None:
        r.require_alternating(rule)
        require(not r.win, f"{rule}: the goal is not hold")
        if r.turns == "(PQ)":
            light = self.bound.total(theirs) < self.bound.score_of_one or is_light(theirs, 0)
            require(light, f"{rule}: the score is not below 1")
        elif (point := self.heavy_point(theirs)) is not None:
            raise Invalid(f"{rule}: score + the weight of point {point} is not below 1")

    def heavy_point(self, theirs: Sets) -> int | None:
        """The first point for which score + weight is not below 1."""
        if doubtful := self.bound.doubtful(self.bound.total(theirs)):
            for point in points_of(doubtful & union(theirs)):
                self.pulse()
                if not is_light(theirs, 1 << point):
                    return point
        return None

    def without_pairable(self, theirs: Sets) -> Sets:
        while True:
            self.pulse()
            seen = shared = 0
            for s in theirs:
                shared |= seen & s
                seen |= s
            kept = [s for s in theirs if bit_count(s & ~shared) < 2]
            if len(kept) == len(theirs):
                return kept
            theirs = kept

    def split(self, r: Residual) -> None:
        r.require_alternating("S (split)", "Q")
        require(not r.win, "S (split): the goal is not hold")
        held: list[int] = []
        while (word := self.word()) != ".":
            mine, theirs = self.cited("S (split)", word, r)
            require(not mine, f"S (split): {word[:40]} has a set in mine")
            shared = union(held) & union(theirs)
            require(not shared, f"S (split): two parts share {spell(shared)}")
            held += theirs
        self.require_subsets(r.theirs, held, "S (split): no part covers the opponent's set")


@contextmanager
def replaying(source: Source, tick: Tick = None) -> Iterator[Replay]:
    """Open a certificate, and add the line number to each refusal."""
    with io.BytesIO(source) if isinstance(source, bytes) else open(source, "rb", buffering=0) as raw:
        file = io.BufferedReader(raw)
        replay = Replay(gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == b"\x1f\x8b" else file, tick)
        try:
            yield replay
        except Invalid as error:
            raise Invalid(f"line {replay.line_number}: {error}") from None
        except UnicodeDecodeError:
            raise Invalid(f"line {replay.line_number}: the line is not UTF-8") from None
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise Invalid(f"line {replay.line_number}: bad gzip data: {error}") from None


def outcome_of(game: Game, claims: Sequence[Claim]) -> str:
    proved = {(claim.player, claim.goal) for claim in claims}
    second_holds = Claim("second", "hold", None) in claims
    if ("first", "win") in proved:
        return "first"
    if ("second", "win") in proved or (second_holds and game.kind == "maker-breaker"):
        return "second"
    require(("second", "hold") in proved, "the claims give no outcome")
    return "draw" if second_holds and Claim("first", "hold", None) in claims else "not-within-depth"


def check(source: Source, tick: Tick = None) -> Verdict:
    """Return what the certificate proves, or raise Invalid. OSError and MemoryError mean no verdict.

    tick(positions so far) is called about ten times a second, and may raise to abort the check.
    """
    with replaying(source, tick) as replay:
        game, claims = replay.replay_share(0, 1)
    return Verdict(game, claims, outcome_of(game, claims), replay.lemma_count, replay.positions)


def read_game(source: Source) -> Game:
    """The game in the header. Nothing after the header is checked."""
    with replaying(source) as replay:
        return replay.read_header()


def require_same_game(proved: Game, asked: Game, mapping: Sequence[int]) -> None:
    """Raise Invalid unless `proved` becomes `asked` when each point i is renamed to mapping[i]."""
    another, size = "the certificate is for another", len(proved.names)
    require(proved.kind == asked.kind, f"{another} game: {proved.kind}, not {asked.kind}")
    require(size == len(asked.names), f"{another} board: {size} points, not {len(asked.names)}")
    require(sorted(mapping) == list(range(size)), "the mapping is not a bijection between the boards' points")
    image = cache(lambda s: union(1 << mapping[point] for point in points_of(s)))
    for player, own, wanted in ("first", proved.first, asked.first), ("second", proved.second, asked.second):
        if different := set(map(image, own)) ^ set(wanted):
            raise Invalid(f"{another} board: {player}'s sets differ at {show(asked, min(different))}")
    require((image(proved.x), image(proved.o)) == (asked.x, asked.o), f"{another} start position")
    same_turns = parse_schedule(proved.turns, "XO") == parse_schedule(asked.turns, "XO")
    require(same_turns, f"{another} schedule: {proved.turns}, not {asked.turns}")


def answer(verdict: Verdict, depth: int | None) -> str:
    """The outcome or, given a depth, the answer to "does the first player win within that many moves?"."""
    if depth is None:
        return verdict.outcome
    for player, goal, budget in verdict.claims:
        limit = inf if budget is None else budget
        if player == "first" and goal == "win" and limit <= depth:
            return "first"
        if player == "second" and (goal == "win" or limit >= depth):
            return "not-within-depth"
    raise Invalid(f"the certificate does not answer whether the first player wins within {depth} moves")


def show(game: Game, s: int) -> str:
    """A set by its names. Any but a plain name is quoted, so that none can forge or hide output."""
    names = (game.names[point] for point in points_of(s))
    return "{" + ", ".join(name if re.fullmatch(r"[\w.+-]+", name) else repr(name) for name in names) + "}"


def is_balanced(v: int, blocks: Sequence[Sequence[int]], index: int) -> bool:
    """Whether each two points share `index` blocks. A point's counts are the digits of one integer."""
    width, counts = len(blocks).bit_length(), [0] * v
    for block in blocks:
        digits = sum(1 << width * point for point in block)
        for point in block:
            counts[point] += digits - (1 << width * point)
    ones = sum(1 << width * point for point in range(v))
    return all(counts[point] == index * (ones - (1 << width * point)) for point in range(v))


def design_of(v: int, sets: Sequence[int]) -> str:
    """The BIBD or transversal design that the sets form on all `v` points. Repeated sets all count."""
    unknown = "neither a BIBD nor a TD, the only designs that this checker knows"
    k = bit_count(sets[0]) if sets else 0
    if k < 2 or any(bit_count(s) != k for s in sets):
        return unknown
    index, rest = divmod(len(sets) * k * (k - 1), v * (v - 1))
    n = v // k
    if rest and (v, len(sets)) != (k * n, n * n):
        return unknown
    blocks, apart = [points_of(s) for s in sets], [(1 << v) - 1] * v
    for s, block in zip(sets, blocks):
        for point in block:
            apart[point] &= ~s
    if rest:
        # k groups of n that cover the points are disjoint, and n * n blocks join no other pair twice.
        groups = {others | 1 << point for point, others in enumerate(apart)}
        return f"a TD({k},{n})" if len(groups) == k and set(map(bit_count, groups)) == {n} else unknown
    # If every pair is in a block, and the average is 1, then each is in exactly one.
    if any(apart) or (index > 1 and not is_balanced(v, blocks, index)):
        return unknown
    names = [f"a BIBD({v},{k},{index})"]
    if index == 1 and 2 < k < v:
        names.append(f"an STS({v})" if k == 3 else f"an S(2,{k},{v})")
        names += [f"an affine plane of order {k}"] * (v == k * k)
        names += [f"a projective plane of order {k - 1}"] * (v == len(sets))
    return ", ".join(names + ["with repeated blocks"] * (len(set(sets)) < len(sets)))


def describe(verdict: Verdict) -> str:
    """What the command prints for a valid certificate."""
    game = verdict.game
    lines = [f"game: {game.kind}", f"points ({len(game.names)}): {show(game, (1 << len(game.names)) - 1)}"]
    for player, family in ("first (X)", game.first), ("second (O)", game.second):
        sets = " ".join(show(game, s) for s in family) or "none"
        repeated = player == "second (O)" and game.kind == "tic-tac-toe"
        lines.append(f"winning sets of {player}: {'the same' if repeated else sets}")
    if game.kind == "general":
        lines.append(f"design of first's sets: {design_of(len(game.names), game.first)}")
        lines.append(f"design of second's sets: {design_of(len(game.names), game.second)}")
    else:
        lines.append(f"design: {design_of(len(game.names), game.first)}")
    lines += [f"start: X holds {show(game, game.x)}, O holds {show(game, game.o)}", f"turns: {game.turns}"]
    for player, goal, budget in verdict.claims:
        other = "second" if player == "first" else "first"
        feat = "force a win" if goal == "win" else f"keep {other} from winning"
        counted = player if goal == "win" else other
        limit = "" if budget is None else f" within {budget} more of {counted}'s moves"
        lines.append(f"proved: {player} can {feat}{limit}")
    lines.append(f"outcome: {verdict.outcome}")
    lines.append(f"valid: {verdict.lemmas} lemmas, {verdict.positions} positions")
    return "\n".join(lines)


def main(arguments: list[str]) -> int:
    if len(arguments) != 1 or arguments[0].startswith("-"):
        print(__doc__, end="", file=sys.stderr)
        return 2
    try:
        print(describe(check(arguments[0])), flush=True)
        return 0
    except Invalid as error:
        status, message = 1, f"invalid: {error}"
        first_word = str(error).removeprefix("line 1: expected 'tictacproof', found ").strip("'")
        if other := OTHER_CHECKERS.get(first_word):
            status, message = 2, f"no verdict: this is a {first_word} certificate: check it with {other}"
        elif re.search("line 1:|cut off|goes on after", message):
            message += (
                "\nIf mail or an editor changed it: unzip it, save it as UTF-8 with no byte-order mark,"
            )
            message += "\nand end it with `end` and one line break. `tictacproof check` needs none of that."
    except (MemoryError, RecursionError):
        status, message = 3, "no verdict: out of memory or stack"
    except IsADirectoryError:
        status, message = 2, "no verdict: this is a folder: check a survey's folder with survey_checker.py"
    except OSError as error:
        status, message = 2, f"no verdict: {error}"
    except KeyboardInterrupt:
        status, message = 130, "no verdict: interrupted"
    print(message, file=sys.stderr)
    return status


if __name__ == "__main__":
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    sys.exit(main(sys.argv[1:]))
