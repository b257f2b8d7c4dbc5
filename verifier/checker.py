"""usage: python3 -I -S checker.py CERT [--jobs N]

Check a tictacproof certificate (format 1, plain or gzipped; see docs/certificates.md). If it is
valid, print its board, game, start and turns, and exactly what it proves. Compare these with the
question you meant to ask. This file needs only Python 3.11 and may be copied anywhere.

  --jobs N   share the lemmas among N processes; each keeps every lemma's statement in memory

Exit status:
  0    the certificate is valid; nothing else exits with 0
  1    it is invalid or malformed; the message names the line and the cause
  2    wrong usage, or the file cannot be read
  3    no verdict: out of memory or stack, or a worker process died
  130  no verdict: interrupted

As a library: check, read_game, require_same_game, answer and describe.
"""

import gzip
import hashlib
import io
import json
import marshal
import os
import re
import sys
import zlib
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from functools import reduce
from itertools import combinations
from math import inf
from operator import or_
from time import monotonic
from typing import NamedTuple, TypeVar

Source = str | os.PathLike[str] | bytes  # a path, or the file's content
Key = TypeVar("Key")
Value = TypeVar("Value")

ALTERNATING = ("(PQ)", "(QP)")
TICK_SECONDS = 0.1
STACK_FRAMES = 100_000


class Invalid(Exception):
    """The certificate is malformed, wrong, or not about the question asked."""


class Fault(Exception):
    """A reason to refuse the current line. It becomes Invalid once the line number is added."""


class Game(NamedTuple):
    """Throughout this file a set of points is a bit mask, and a `bit` is a one-point set."""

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


class Memo(dict[Key, Value]):
    """A pure function as a table, which is quicker to map than a call. It empties itself when full."""

    def __init__(self, function: Callable[[Key], Value], capacity: int = 1 << 18) -> None:
        self.function, self.capacity = function, capacity

    def __missing__(self, key: Key) -> Value:
        if len(self) >= self.capacity:
            self.clear()
        value = self[key] = self.function(key)
        return value


# Sets


def points_of(mask: int) -> tuple[int, ...]:
    points = []
    while mask:
        points.append((mask & -mask).bit_length() - 1)
        mask &= mask - 1
    return tuple(points)


def union(sets: Iterable[int]) -> int:
    return reduce(or_, sets, 0)


def threats(sets: Iterable[int]) -> int:
    found = 0
    for s in sets:
        if s.bit_count() == 1:
            found |= s
    return found


def spell(mask: int) -> str:
    return ",".join(map(str, points_of(mask))) or "-"


# Words


def unexpected(word: str, wanted: str) -> Fault:
    return Fault(f"expected {wanted}, found {repr(word[:40]) if word else 'nothing'}")


def one_of(word: str, *choices: str) -> str:
    if word not in choices:
        raise unexpected(word, " or ".join(map(repr, choices)))
    return word


def parse_number(word: str, wanted: str = "a number") -> int:
    if not (word.isascii() and word.isdigit() and len(word) <= 9 and (word[0] != "0" or word == "0")):
        raise unexpected(word, wanted)
    return int(word)


def parse_budget(word: str) -> float:
    return inf if word == "-" else parse_number(word, "a budget")


def parse_schedule(word: str, letters: str = "PQ") -> str:
    """The shortest spelling, so that schedules are the same exactly when these strings are equal."""
    match = re.fullmatch(rf"([{letters}]*)\(([{letters}]+)\)", word)
    if not match:
        raise unexpected(word, f"a schedule such as ({letters})")
    prefix, cycle = match.groups()
    cycle = cycle[: (cycle + cycle).index(cycle, 1)]
    while prefix and prefix[-1] == cycle[-1]:
        prefix, cycle = prefix[:-1], cycle[-1] + cycle[:-1]
    return f"{prefix}({cycle})"


def advance(turns: str) -> str:
    """The schedule after one turn. A shortest spelling stays shortest."""
    return f"({turns[2:-1]}{turns[1]})" if turns[0] == "(" else turns[1:]


BUDGET = Memo(parse_budget)
SCHEDULE: Memo[str, str] = Memo(parse_schedule)
ADVANCED = Memo(advance)
MOVER: Memo[str, str] = Memo(lambda turns: turns.lstrip("(")[0])


# Residuals


class Residual:
    """Never changed once made. The budget `-` is infinity, and `turns` is a shortest spelling."""

    __slots__ = ("budget", "mine", "theirs", "turns", "win")

    def __init__(self, win: bool, budget: float, turns: str, mine: Sequence[int], theirs: Sequence[int]):
        if not all(theirs):
            raise Fault("theirs contains the empty set: the opponent has won")
        self.win = win
        self.budget = budget
        self.turns = turns
        self.mine = mine
        self.theirs = theirs

    def spend(self, moves: int) -> float:
        if not self.win:
            return self.budget
        if moves > self.budget:
            raise Fault(f"spends {moves} of a budget of {self.budget}")
        return self.budget - moves

    def shed(self) -> "Residual":
        if self.win or self.budget == inf:
            return self
        theirs = [s for s in self.theirs if s.bit_count() <= self.budget]
        return Residual(self.win, self.budget, self.turns, self.mine, theirs)

    def prover_takes(self, bit: int) -> "Residual":
        mine = self.mine and [s ^ bit if s & bit else s for s in self.mine]
        theirs = [s for s in self.theirs if not s & bit]
        return Residual(self.win, self.spend(1), ADVANCED[self.turns], mine, theirs)

    def opponent_takes(self, bit: int) -> "Residual":
        """With no bit set this is a pass. The caller sheds, because a pass does not."""
        mine = self.mine and [s for s in self.mine if not s & bit]
        theirs = [s ^ bit if s & bit else s for s in self.theirs]
        budget = self.budget if self.win or self.budget == 0 else self.budget - 1
        return Residual(self.win, budget, ADVANCED[self.turns], mine, theirs)

    def require(self, rule: str, mover: str = "", alternating: bool = False) -> None:
        if alternating and self.turns not in ALTERNATING:
            raise Fault(f"{rule}: the schedule {self.turns} does not alternate")
        if mover and MOVER[self.turns] != mover:
            raise Fault(f"{rule}: it is not the {'prover' if mover == 'P' else 'opponent'}'s turn")


def is_light(theirs: Sequence[int], bit: int) -> bool:
    """Whether score + the weight of the point < 1, exactly. With no bit set, whether score < 1."""
    scale = max(map(int.bit_count, theirs), default=0)
    return sum((2 if s & bit else 1) << scale - s.bit_count() for s in theirs) < 1 << scale


class WeightBound:
    """A shortcut that clears most points at once, leaving only the doubtful ones to `is_light`.

    One integer holds an upper bound on score + weight for every point, in lanes of 16 bits and in units
    of 2^-15. An extra lane on top holds the score alone. While that is below 1, no lane can carry.
    """

    TOP_BIT = b"0" * 128 + b"1" * 128

    def __init__(self, size: int) -> None:
        self.size = size
        self.ones = int.from_bytes(b"\0\1" * (size + 1))
        self.top_bits = self.ones << 15
        self.score_of_one = 1 << 16 * size + 15
        self.lanes = Memo(self.pack, capacity=(1 << 27) // (2 * size + 200)).__getitem__

    def pack(self, s: int) -> int:
        return (self.ones + sum(1 << 16 * point for point in points_of(s))) << max(15 - s.bit_count(), 0)

    def doubtful(self, theirs: Sequence[int]) -> int:
        """A set that holds every point of the board that is not light."""
        total = sum(map(self.lanes, theirs))
        if total >= self.score_of_one:
            return (1 << self.size) - 1
        if not total & self.top_bits:
            return 0
        return int(total.to_bytes(2 * self.size + 2)[::2].translate(self.TOP_BIT), 2)


class Replay:
    """One pass over a certificate. It reads every statement, and checks one lemma in every `jobs`."""

    def __init__(self, source: Source, tick: Callable[[int], None]) -> None:
        self.lines = self.read_lines(source)
        self.line_number = 0
        self.words: Iterator[str] = iter(())  # the rest of the current line
        self.digest = hashlib.sha256()
        self.size = 0
        self.bit = Memo(self.parse_point)
        self.mask = Memo(self.parse_set, capacity=1 << 20)  # also lets statements share their sets
        self.points_of = Memo(points_of)
        self.bound = WeightBound(0)
        self.lemmas: list[Residual] = []
        self.positions = 0
        self.tick = tick
        self.next_tick = 0.0

    def __enter__(self) -> "Replay":
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self.lines.close()
        if isinstance(error, Fault):
            raise Invalid(f"line {self.line_number}: {error}") from None

    def pulse(self) -> None:
        if monotonic() >= self.next_tick:
            self.tick(self.positions)
            self.next_tick = monotonic() + TICK_SECONDS

    # Reading

    def read_lines(self, source: Source) -> Generator[str, None, None]:
        with io.BytesIO(source) if isinstance(source, bytes) else open(source, "rb", buffering=0) as raw:
            file = io.BufferedReader(raw)
            try:
                for line in gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == b"\x1f\x8b" else file:
                    if not line.endswith(b"\n"):
                        raise Fault("the file is cut off: the line does not end in LF")
                    self.digest.update(line)
                    yield line[:-1].decode()
            except (gzip.BadGzipFile, EOFError, zlib.error) as error:
                raise Fault(f"bad gzip data: {error}") from None
            except UnicodeDecodeError:
                raise Fault("the line is not UTF-8") from None

    def begin_line(self, *keywords: str) -> tuple[str, str]:
        """Move to the next line, which must start with a keyword. Return that, and the line's text."""
        self.end_line()
        self.line_number += 1
        line = next(self.lines, None)
        if line is None:
            raise Fault("the file is cut off" if self.line_number > 1 else "the file is empty")
        self.words = filter(None, line.replace("\t", " ").replace("\r", " ").split(" "))
        return one_of(self.word(), *keywords), line

    def end_line(self) -> None:
        if extra := self.word():
            raise unexpected(extra, "the end of the line")

    def word(self) -> str:
        return next(self.words, "")

    def parse_point(self, word: str) -> int:
        point = parse_number(word, "a point")
        if point >= self.size:
            raise Fault(f"point {point} is not on a board of {self.size} points")
        return 1 << point

    def parse_list(self, word: str) -> list[int]:
        bits = list(map(self.bit.__getitem__, word.split(",")))
        if len(set(bits)) < len(bits):
            raise Fault(f"point {spell(Counter(bits).most_common(1)[0][0])} is repeated in {word[:40]}")
        return bits

    def parse_set(self, word: str) -> int:
        return 0 if word == "-" else sum(self.parse_list(word))

    def read_sets_to_bar(self) -> tuple[int, ...]:
        """If the bar is missing this uses up the line, and the step is then found to be missing."""
        return tuple(map(self.mask.__getitem__, iter(self.words.__next__, "|")))

    def read_names(self, size: int) -> tuple[str, ...]:
        _, line = self.begin_line("names")
        self.words = iter(())
        try:
            names = json.loads(line.partition("names")[2])
        except (ValueError, RecursionError):
            names = None
        if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
            raise Fault("names must be a JSON array of strings")
        if not len(names) == len(set(names)) == size:
            raise Fault(f"names must hold {size} distinct strings")
        return tuple(names)

    def read_family(self, player: str) -> tuple[int, ...]:
        self.begin_line(player)
        family = tuple(map(self.mask.__getitem__, self.words))
        if 0 in family:
            raise Fault("a winning set is empty")
        return family

    def read_header(self) -> Game:
        self.begin_line("tictacproof")
        if (version := self.word()) != "1":
            raise unexpected(version, "format version 1")
        self.begin_line("game")
        kind = one_of(self.word(), "tic-tac-toe", "maker-breaker", "general")
        self.begin_line("points")
        names = self.read_names(parse_number(self.word()))
        self.size = len(names)
        self.bound = WeightBound(self.size)
        first, second = self.read_family("first"), self.read_family("second")
        if kind == "tic-tac-toe" and set(first) != set(second):
            raise Fault("in tic-tac-toe, second must list the same sets as first")
        if kind == "maker-breaker" and second:
            raise Fault("in maker-breaker, second must list no sets")
        self.begin_line("start")
        x, o = self.mask[self.word()], self.mask[self.word()]
        if x & o:
            raise Fault(f"both players hold {spell(x & o)}")
        if any(s & x == s for s in first) and any(s & o == s for s in second):
            raise Fault("both players have completed a set")
        self.begin_line("turns")
        parse_schedule(turns := self.word(), "XO")
        self.end_line()
        return Game(kind, names, first, second, x, o, turns)

    # Lemmas and claims

    def run(self, share: int, jobs: int) -> Verdict:
        game = self.read_header()
        while (keyword := self.begin_line("lemma", "claim")[0]) == "lemma":
            self.pulse()
            lemma = self.read_statement()
            if len(self.lemmas) % jobs == share:
                self.positions += 1
                self.step(lemma.shed())
            else:
                self.words = iter(())
            self.lemmas.append(lemma)  # only now, so that it cannot cite itself
        claims = []
        while keyword == "claim":
            claims.append(self.read_claim(game))
            keyword, _ = self.begin_line("claim", "end")
        self.end_line()
        outcome = outcome_of(game, claims)
        self.line_number += 1
        if next(self.lines, None) is not None:
            raise Fault("the file goes on after 'end'")
        return Verdict(game, tuple(claims), outcome, len(self.lemmas), self.positions)

    def read_statement(self) -> Residual:
        if (number := self.word()) != str(len(self.lemmas)):
            raise unexpected(number, f"lemma number {len(self.lemmas)}")
        win = one_of(self.word(), "win", "hold") == "win"
        budget, turns = BUDGET[self.word()], SCHEDULE[self.word()]
        return Residual(win, budget, turns, self.read_sets_to_bar(), self.read_sets_to_bar())

    def read_claim(self, game: Game) -> Claim:
        player, goal = one_of(self.word(), "first", "second"), one_of(self.word(), "win", "hold")
        budget = BUDGET[self.word()]
        my_sets, my_points, their_sets, their_points = game.first, game.x, game.second, game.o
        if player == "second":
            my_sets, my_points, their_sets, their_points = game.second, game.o, game.first, game.x
        turns = SCHEDULE[game.turns.translate(str.maketrans("XO", "PQ" if player == "first" else "QP"))]
        mine = [s & ~my_points for s in my_sets if not s & their_points]
        theirs = [s & ~their_points for s in their_sets if not s & my_points]
        self.cover("claim", self.word(), Residual(goal == "win", budget, turns, mine, theirs).shed())
        return Claim(player, goal, None if budget == inf else int(budget))

    # Citations

    def cited(self, rule: str, word: str, r: Residual) -> tuple[Sequence[int], Sequence[int]]:
        """The cited lemma's `mine` and `theirs`, renamed. It must meet conditions 1 and 2 of covering."""
        if not word.startswith("#"):
            raise unexpected(word, "a citation")
        digits, colon, renaming = word[1:].partition(":")
        number = parse_number(digits, "a lemma number")
        if number >= len(self.lemmas):
            raise Fault(f"{rule}: #{number} is not an earlier lemma")
        lemma = self.lemmas[number]
        if lemma.win != r.win:
            raise Fault(f"{rule}: #{number} has another goal")
        if lemma.turns != r.turns:
            raise Fault(f"{rule}: #{number} has the schedule {lemma.turns}, not {r.turns}")
        if lemma.budget > r.budget if r.win else lemma.budget < r.budget:
            raise Fault(f"{rule}: #{number} has too {'large' if r.win else 'small'} a budget")
        if not colon:
            return lemma.mine, lemma.theirs
        sets = list(map(self.points_of.__getitem__, (*lemma.mine, *lemma.theirs)))
        points, bits = sorted(set().union(*sets)), self.parse_list(renaming)
        if len(bits) != len(points):
            raise Fault(f"{rule}: #{number} has {len(points)} points, but its renaming has {len(bits)}")
        image = dict(zip(points, bits, strict=True)).__getitem__
        renamed = [sum(map(image, s)) for s in sets]
        return renamed[: len(lemma.mine)], renamed[len(lemma.mine) :]

    def lacking_subset(self, sets: Sequence[int], subsets: Sequence[int]) -> int | None:
        """One of `sets` that contains none of `subsets`, if there is one."""
        for s in set(sets).difference(subsets):
            self.pulse()
            for subset in subsets:
                if subset & s == subset:
                    break
            else:
                return s
        return None

    def cover(self, rule: str, word: str, r: Residual) -> tuple[Sequence[int], Sequence[int]]:
        mine, theirs = self.cited(rule, word, r)
        if mine and (s := self.lacking_subset(mine, r.mine)) is not None:
            raise Fault(f"{rule}: {word[:40]} does not cover: the prover has no set within {spell(s)}")
        if (s := self.lacking_subset(r.theirs, theirs)) is not None:
            raise Fault(f"{rule}: {word[:40]} does not cover the opponent's set {spell(s)}")
        return mine, theirs

    # Steps

    def step(self, r: Residual) -> None:
        """Read one STEP, and raise Fault unless it holds for r."""
        while True:
            rule = next(self.words, "")
            if rule == "M":
                r.require("M (move)", "P")
                r = r.prover_takes(self.bit[next(self.words, "")])
                self.positions += 1
            elif rule == "P":
                r = self.pair(r)
            elif rule == "A":
                r = self.absorb(r)
            elif rule == "F":
                r = self.force("F (forcing)", r, self.parse_list(self.word()), ends_in_fork=False)
            else:
                break
            self.pulse()
        if rule == "W":
            self.weigh(r)
        elif rule == "R":
            self.replies(r)
        elif rule == "K":
            self.fork(r)
        elif rule.startswith("#"):
            self.cover("cite", rule, r)
        elif rule == "D":
            if 0 not in r.mine and (r.win or r.theirs):
                raise Fault("D (done): the game is not decided")
        elif rule == "S":
            self.split(r)
        elif rule == "N":
            self.density(r)
        else:
            raise unexpected(rule, "a step")

    def replies(self, r: Residual) -> None:
        r.require("R (replies)", "Q")
        unsettled = union(r.mine) | union(r.theirs)
        if not unsettled:
            raise Fault("R (replies): the residual has no point")
        answered = 0
        while (word := next(self.words, "")) != ".":
            self.pulse()
            if word.startswith("#"):
                mine, theirs = self.cover("R (replies)", word, r.opponent_takes(0))
                unsettled &= union(mine) | union(theirs)  # way 2: outside a relevance zone
            else:
                bit = self.bit[word]
                answered |= bit
                self.positions += 1
                self.step(r.opponent_takes(bit).shed())
        unsettled &= ~answered  # way 1: a case of its own
        if unsettled and MOVER[ADVANCED[r.turns]] == "P" and (not r.win or r.budget >= 1):
            wins = threats(r.mine)
            if wins:  # way 3: the prover wins at once, unless the reply wins or takes his only threat
                unsettled &= threats(r.theirs) | (wins if wins.bit_count() == 1 else 0)
        weighable = not r.win and r.turns in ALTERNATING
        if unsettled and weighable:
            unsettled &= self.bound.doubtful(r.theirs)  # way 4: light
        for point in points_of(unsettled):
            self.pulse()
            bit, dominators = 1 << point, answered  # way 5: dominated
            for s in (*r.mine, *r.theirs):
                if s & bit:
                    dominators &= s
            if not dominators and not (weighable and is_light(r.theirs, bit)):
                raise Fault(f"R (replies): the reply {point} is not settled")

    def absorb(self, r: Residual) -> Residual:
        core = sum(self.parse_list(self.word()))
        self.positions += 1
        return Residual(r.win, r.budget, r.turns, r.mine, [core, *(s for s in r.theirs if s & core != core)])

    def force(self, rule: str, r: Residual, line: list[int], ends_in_fork: bool) -> Residual:
        r.require(rule, "P", alternating=True)
        for bit in line:
            r = r.prover_takes(bit)
            self.positions += 1
            if losses := threats(r.theirs):
                raise Fault(f"{rule}: after {spell(bit)} the opponent wins at {spell(losses)}")
            if r.win and r.budget < 1:
                raise Fault(f"{rule}: after {spell(bit)} no budget is left to carry out a threat")
            wins = threats(r.mine)
            if ends_in_fork and bit == line[-1]:
                if wins.bit_count() < 2:
                    raise Fault(f"{rule}: {spell(bit)} leaves fewer than two threats")
            elif wins.bit_count() == 1:
                r = r.opponent_takes(wins).shed()
                self.positions += 1
            else:
                raise Fault(f"{rule}: {spell(bit)} leaves {wins.bit_count()} threats, not exactly one")
        return r

    def fork(self, r: Residual) -> None:
        line = self.parse_list(self.word())
        # Only threats matter here, so leave out the sets that must keep two or more points: the prover
        # takes only points of the line, and the opponent only points of the sets kept in `mine`.
        beyond = ~sum(line)
        mine = [s for s in r.mine if (s & beyond).bit_count() < 2]
        beyond = ~union(mine)
        theirs = [s for s in r.theirs if (s & beyond).bit_count() < 2]
        self.force("K (fork)", Residual(r.win, r.budget, r.turns, mine, theirs), line, ends_in_fork=True)

    def pair(self, r: Residual) -> Residual:
        r.require("P (pair)", alternating=True)
        bits = self.parse_list(self.word())
        if len(bits) % 2:
            raise Fault("P (pair): the list has odd length")
        theirs, paired = r.theirs, sum(bits)
        for index in range(0, len(bits), 2):
            both = bits[index] | bits[index + 1]
            theirs = [s for s in theirs if s & both != both]
        theirs = [s & ~paired if s & paired else s for s in theirs]
        mine = r.mine and [s for s in r.mine if not s & paired]
        self.positions += 1
        return Residual(r.win, r.spend(len(bits) // 2), r.turns, mine, theirs)

    def weigh(self, r: Residual) -> None:
        r.require("W (potential)", alternating=True)
        if r.win:
            raise Fault("W (potential): the goal is not hold")
        if r.turns == "(PQ)":
            if sum(map(self.bound.lanes, r.theirs)) >= self.bound.score_of_one and not is_light(r.theirs, 0):
                raise Fault("W (potential): the score is not below 1")
        elif doubtful := self.bound.doubtful(r.theirs):
            for point in points_of(doubtful & union(r.theirs)):
                self.pulse()
                if not is_light(r.theirs, 1 << point):
                    raise Fault(f"W (potential): score + the weight of point {point} is not below 1")

    def split(self, r: Residual) -> None:
        r.require("S (split)", "Q", alternating=True)
        if r.win:
            raise Fault("S (split): the goal is not hold")
        held: list[int] = []
        used = 0
        while (word := self.word()) != ".":
            mine, theirs = self.cited("S (split)", word, r)
            if mine:
                raise Fault(f"S (split): {word[:40]} has a set in mine")
            if shared := used & union(theirs):
                raise Fault(f"S (split): two parts share {spell(shared)}")
            used |= union(theirs)
            held += theirs
        if (s := self.lacking_subset(r.theirs, held)) is not None:
            raise Fault(f"S (split): no part covers the opponent's set {spell(s)}")

    def density(self, r: Residual) -> None:
        r.require("N (density)", "P", alternating=True)
        if not r.win or r.theirs:
            raise Fault("N (density): the goal must be win, and theirs must have no set")
        n = union(r.mine).bit_count()
        pairs = Counter(pair for s in r.mine for pair in combinations(points_of(s), 2))
        # Both sides are multiplied by 8 * 2^n.
        if sum(8 << n - s.bit_count() for s in r.mine) <= max(pairs.values(), default=0) * n << n:
            raise Fault("N (density): the sets are not dense enough")
        r.spend((n + 1) // 2)


def outcome_of(game: Game, claims: Sequence[Claim]) -> str:
    proved = {(claim.player, claim.goal) for claim in claims}
    second_holds = Claim("second", "hold", None) in claims
    if ("first", "win") in proved:
        return "first"
    if ("second", "win") in proved or (second_holds and game.kind == "maker-breaker"):
        return "second"
    if second_holds and Claim("first", "hold", None) in claims:
        return "draw"
    if ("second", "hold") in proved:
        return "not-within-depth"
    raise Fault("the claims give no outcome")


# Several processes


class Worker:
    """A fresh interpreter that runs this file on one share of the lemmas.

    Forking is unsafe when the caller has threads, and multiprocessing would rerun the caller's script.
    """

    def __init__(self, source: str | bytes, share: int, jobs: int) -> None:
        import subprocess
        import threading

        program = "import runpy, sys; runpy.run_path(sys.argv[1], run_name='__worker__')"
        command = [sys.executable, "-I", "-S", "-c", program, __file__]
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
        self.state, self.positions, self.detail = "running", 0, ""
        self.listener = threading.Thread(target=self.listen, args=(source, share, jobs), daemon=True)
        self.listener.start()

    def listen(self, *task: str | bytes | int) -> None:
        assert self.process.stdin and self.process.stdout
        with suppress(OSError, ValueError), self.process:  # a broken pipe leaves the state "running"
            with self.process.stdin:
                marshal.dump(task, self.process.stdin)
            for line in self.process.stdout:
                self.state, self.positions, self.detail = json.loads(line)

    def succeeded(self) -> bool:
        """False while it runs. Raises if it has ended in any way but by finding its share valid."""
        if self.listener.is_alive():
            return False
        if self.state == "invalid":
            raise Invalid(self.detail)
        if self.state == "exhausted":
            raise MemoryError("a worker ran out of memory or stack")
        if self.state != "valid" or self.process.returncode != 0:
            raise ChildProcessError(f"a worker died with status {self.process.returncode}")
        return True

    def stop(self) -> None:
        self.process.kill()
        self.listener.join()


def work() -> None:
    """The other end of Worker. If the parent dies, the next report fails and ends this process too."""

    def report(positions: int, state: str = "running", detail: str = "") -> None:
        print(json.dumps([state, positions, detail]), flush=True)

    sys.setrecursionlimit(STACK_FRAMES)
    source, share, jobs = marshal.loads(sys.stdin.buffer.read())
    try:
        with Replay(source, report) as replay:
            report(replay.run(share, jobs).positions, "valid", replay.digest.hexdigest())
    except Invalid as error:
        report(0, "invalid", str(error))
    except (MemoryError, RecursionError):
        report(0, "exhausted")


# The interface


def check(source: Source, jobs: int = 1, tick: Callable[[int], None] | None = None) -> Verdict:
    """Return what the certificate proves, or raise Invalid.

    tick(positions so far) is called about ten times a second, and may raise to abort the check.
    OSError (ChildProcessError for a dead worker), MemoryError and RecursionError mean no verdict.
    """
    if jobs < 1:
        raise ValueError("jobs must be at least 1")
    shared = source if isinstance(source, bytes) else os.path.realpath(source)
    if isinstance(shared, str) and not os.path.isfile(shared):
        jobs = 1  # only one process can read a pipe
    workers: list[Worker] = []

    def poll(own_positions: int) -> None:
        for worker in workers:
            worker.succeeded()
        if tick:
            tick(own_positions + sum(worker.positions for worker in workers))

    with Replay(source, poll) as replay, ExitStack() as cleanup:
        for share in range(1, jobs):
            workers.append(Worker(shared, share, jobs))
            cleanup.callback(workers[-1].stop)
        verdict = replay.run(0, jobs)
        for worker in workers:
            while not worker.succeeded():
                worker.listener.join(TICK_SECONDS)
                poll(verdict.positions)
            if worker.detail != replay.digest.hexdigest():
                raise Invalid("the file changed while it was being checked")
    return verdict._replace(positions=verdict.positions + sum(worker.positions for worker in workers))


def read_game(source: Source) -> Game:
    """The game in the header. Nothing after the header is checked."""
    with Replay(source, lambda positions: None) as replay:
        return replay.read_header()


def require_same_game(proved: Game, asked: Game, mapping: Sequence[int]) -> None:
    """Raise Invalid unless `proved` becomes `asked` when each point i is renamed to mapping[i]."""

    def image(s: int) -> int:
        return union(1 << mapping[point] for point in points_of(s))

    if proved.kind != asked.kind:
        raise Invalid(f"the certificate is for another game: {proved.kind}, not {asked.kind}")
    if (size := len(proved.names)) != len(asked.names):
        raise Invalid(f"the certificate is for another board: {size} points, not {len(asked.names)}")
    if sorted(mapping) != list(range(size)):
        raise Invalid("the mapping is not a bijection between the points of the two boards")
    for player, own, wanted in ("first", proved.first, asked.first), ("second", proved.second, asked.second):
        if different := set(map(image, own)) ^ set(wanted):
            example = show(asked, min(different))
            raise Invalid(f"the certificate is for another board: {player}'s sets differ at {example}")
    if (image(proved.x), image(proved.o)) != (asked.x, asked.o):
        raise Invalid("the certificate is for another start position")
    try:
        if parse_schedule(proved.turns, "XO") != parse_schedule(asked.turns, "XO"):
            raise Invalid(f"the certificate is for another schedule: {proved.turns}, not {asked.turns}")
    except Fault as fault:
        raise Invalid(str(fault)) from None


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


def describe(verdict: Verdict) -> str:
    """What the command prints for a valid certificate."""
    game = verdict.game
    lines = [f"game: {game.kind}", f"points ({len(game.names)}): {show(game, (1 << len(game.names)) - 1)}"]
    for player, family in ("first (X)", game.first), ("second (O)", game.second):
        sets = " ".join(show(game, s) for s in family) or "none"
        repeated = player == "second (O)" and game.kind == "tic-tac-toe"
        lines.append(f"winning sets of {player}: {'the same' if repeated else sets}")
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
    match arguments:
        case [path]:
            jobs = "1"
        case [path, "--jobs", jobs] | ["--jobs", jobs, path]:
            pass
        case _:
            path = jobs = ""
    if path.startswith("-") or not re.fullmatch("[1-9][0-9]{0,3}", jobs):
        print(__doc__, end="", file=sys.stderr)
        return 2
    try:
        print(describe(check(path, int(jobs))), flush=True)
        return 0
    except Invalid as error:
        status, message = 1, f"invalid: {error}"
    except (MemoryError, RecursionError):
        status, message = 3, "no verdict: out of memory or stack"
    except OSError as error:
        status, message = 3 if isinstance(error, ChildProcessError) else 2, f"no verdict: {error}"
    except KeyboardInterrupt:
        status, message = 130, "no verdict: interrupted"
    print(message, file=sys.stderr)
    return status


if __name__ == "__main__":
    sys.setrecursionlimit(STACK_FRAMES)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    sys.exit(main(sys.argv[1:]))
elif __name__ == "__worker__":
    work()
