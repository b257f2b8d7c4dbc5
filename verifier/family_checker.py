"""usage: python3 -I -S family_checker.py FILE

Check a tictacproof family certificate (format 1, plain or gzipped; see docs/families.md): a proof that
every BIBD(v,k,λ) or TD(k,n) is isomorphic to one of the designs that it lists. This file needs only
Python 3.9 or later and may be copied anywhere. It tests the permutations that it is given, and
searches for none.

Exit status: 0 valid, and nothing else; 1 invalid or malformed, with the line and the cause; 2 wrong
usage, another kind of certificate, or the file cannot be read; 3 out of memory; 130 interrupted.
"""

from __future__ import annotations

import sys

if sys.version_info < (3, 9):  # noqa: UP036  # a traceback would exit with 1, which means invalid
    print("no verdict: this checker needs Python 3.9 or later", file=sys.stderr)
    sys.exit(2)

import gzip
import io
import os
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

Block = tuple[int, ...]  # its points, in increasing order
Blocks = tuple[Block, ...]  # in increasing order, so that equal partial designs are equal tuples

MOST_POINTS, MOST_BLOCKS, LONGEST_LINE = 100, 200, 100_000
OTHER_CHECKERS = {"tictacproof": "checker.py", "tictacproof-exact": "exact_checker.py"}


if sys.version_info >= (3, 10):
    bit_count = int.bit_count
else:

    def bit_count(mask: int) -> int:
        return bin(mask).count("1")


class Invalid(Exception):
    """The certificate is malformed or wrong."""


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise Invalid(complaint)


class Family(NamedTuple):
    """Blocks have k points, and each pair that is not inside a group is in `coverage` (λ) blocks.

    The groups are the runs of `group_size` points. Those of a BIBD are single points.
    """

    is_transversal: bool
    v: int
    k: int
    coverage: int
    group_size: int

    def __str__(self) -> str:
        if self.is_transversal:
            return f"TD({self.k},{self.group_size})"
        return f"BIBD({self.v},{self.k},{self.coverage})"

    def group(self, point: int) -> int:
        return point // self.group_size

    def pairs_left(self, blocks: int) -> int:
        """Counting ordered pairs. No pair is ever covered too often, so at 0 the design is whole."""
        return self.coverage * self.v * (self.v - self.group_size) - blocks * self.k * (self.k - 1)


class Verdict(NamedTuple):
    family: Family
    designs: tuple[Blocks, ...]
    cases: int


def ways_to_finish(family: Family, blocks: Blocks, point: int) -> Iterator[Blocks]:
    """The ways of adding blocks through `point` until all of its pairs are covered, up to twins."""
    through = [0] * family.v  # bit i: the point is in block i
    for number, block in enumerate(blocks):
        for p in block:
            through[p] |= 1 << number
    group = [family.group(p) for p in range(family.v)]

    def lacks(p: int, q: int) -> bool:
        return group[p] != group[q] and bit_count(through[p] & through[q]) < family.coverage

    def grow(added: Blocks) -> Iterator[Blocks]:
        partners = [p for p in range(family.v) if lacks(point, p)]
        if not partners:
            yield tuple(sorted(blocks + added))
            return
        # Some further block holds `point` and its first partner. Swapping two twins changes no block
        # so far, so that block may as well take the lowest of each kind of twin.
        options = [p for p in partners[1:] if lacks(partners[0], p)]
        last: dict[tuple[int, int], int] = {}
        lower_twin: dict[int, int] = {}
        for p in options:
            kind = through[p], group[p] if family.is_transversal else 0
            lower_twin[p], last[kind] = last.get(kind, point), p
        bit = 1 << (len(blocks) + len(added))
        for block in list(fill((point, partners[0]), options, lower_twin)):
            for p in block:
                through[p] ^= bit
            yield from grow((*added, block))
            for p in block:
                through[p] ^= bit

    def fill(chosen: Block, options: list[int], lower_twin: dict[int, int]) -> Iterator[Block]:
        if len(chosen) == family.k:
            yield tuple(sorted(chosen))
            return
        for i, p in enumerate(options):
            if lower_twin[p] in chosen:
                yield from fill((*chosen, p), [q for q in options[i + 1 :] if lacks(p, q)], lower_twin)

    return grow(())


def ways_to_add_a_group(family: Family, smaller: Blocks) -> Iterator[Blocks]:
    """The blocks through a new point are a parallel class. The new points go in order of first block."""
    n = family.group_size
    rows = [[block for block in smaller if block[0] == p] for p in range(n)]

    def classes(chosen: Blocks, used: frozenset[int]) -> Iterator[frozenset[Block]]:
        if len(chosen) == n:
            yield frozenset(chosen)
            return
        for block in rows[len(chosen)]:
            if used.isdisjoint(block):
                yield from classes((*chosen, block), used.union(block))

    def grow(chosen: list[frozenset[Block]], options: list[frozenset[Block]]) -> Iterator[Blocks]:
        if len(chosen) == n:
            yield tuple(sorted((*b, family.v - n + i) for i, each in enumerate(chosen) for b in each))
            return
        for each in options:
            if rows[0][len(chosen)] in each:
                yield from grow([*chosen, each], [other for other in options if each.isdisjoint(other)])

    return grow([], list(classes((), frozenset())))


def image(blocks: Iterable[Block], permutation: list[int]) -> Blocks:
    return tuple(sorted(tuple(sorted([permutation[p] for p in block])) for block in blocks))


def number(word: str) -> int:
    require(re.fullmatch("0|[1-9][0-9]{0,8}", word), f"expected a number, found {word[:40]!r}")
    return int(word)


def parse_family(words: list[str]) -> Family:
    sizes = [number(word) for word in words[1:]]
    if words[:1] == ["bibd"] and len(sizes) == 3:
        family = Family(False, sizes[0], sizes[1], sizes[2], 1)
    else:
        require(words[:1] == ["td"] and len(sizes) == 2, "expected `bibd V K L` or `td K N`")
        family = Family(True, sizes[0] * sizes[1], sizes[0], 1, sizes[1])
    require(2 <= family.k <= family.v and family.coverage, "it needs 2 ≤ k ≤ v, and λ ≥ 1")
    require(family.v <= MOST_POINTS and family.pairs_left(MOST_BLOCKS) <= 0, "the family is too large")
    return family


class Replay:
    """A case is a partial design. It is closed once every design that contains it is known to be listed."""

    def __init__(self, lines: Iterator[bytes], tick: Callable[[int], object]) -> None:
        self.lines, self.tick, self.line, self.cases = lines, tick, 0, 0
        self.words: list[str] = []  # of the next line

    def advance(self) -> None:
        self.line += 1
        text = next(self.lines, b"")
        require(len(text) < LONGEST_LINE and text.isascii(), "the line is too long, or not ASCII")
        require(text.endswith(b"\n"), "the file is cut off")
        self.words = text.decode().split() or [""]

    def expect(self, keyword: str) -> list[str]:
        require(self.words[0] == keyword, f"expected `{keyword}`, found {self.words[0][:40]!r}")
        return self.words[1:]

    def run(self) -> Verdict:
        self.advance()
        require(self.expect("tictacproof-family") == ["1"], "this checker reads only version 1")
        self.advance()
        self.section(None)
        while self.words != ["end"]:
            self.section((self.family, [self.members[i] for i in range(len(self.designs))]))
        require(next(self.lines, None) is None, "the file goes on after `end`")
        return Verdict(self.family, tuple(self.designs), self.cases)

    def section(self, before: tuple[Family, list[Blocks]] | None) -> None:
        family = self.family = parse_family(self.expect("family"))
        if before:
            one_group_less = family._replace(v=family.v - family.group_size, k=family.k - 1)
            require(
                family.is_transversal and before[0] == one_group_less, f"{family} cannot follow {before[0]}"
            )
        self.designs: list[Blocks] = []
        self.members: dict[int, Blocks] = {}  # each listed design, under labels that keep the groups in runs
        self.closed: list[Blocks | None] = []
        self.advance()
        while self.words[0] == "design":
            blocks = (tuple(sorted(map(number, word.split(",")))) for word in self.words[1:])
            self.designs.append(tuple(sorted(blocks)))
            self.advance()
        if before:
            for listed, smaller in enumerate(before[1], 1):
                require(self.expect("extend")[:1] == [str(listed)], f"expected `extend {listed}`")
                self.each_case(ways_to_add_a_group(family, smaller))
        else:
            self.case(())
        for listed in range(len(self.designs)):
            require(listed in self.members, f"no case above has shown that design {listed + 1} is a {family}")

    def each_case(self, ways: Iterable[Blocks]) -> None:
        require(len(self.words) == 3, "expected two numbers")
        stated, cases = number(self.words[2]), set()
        for way in ways:
            cases.add(way)
            require(len(cases) <= stated, f"there are more than {stated} cases")
        require(len(cases) == stated, f"there are {len(cases)} cases, not {stated}")
        self.advance()
        for blocks in sorted(cases):
            self.case(blocks)

    def case(self, blocks: Blocks) -> None:
        self.cases += 1
        self.tick(self.cases)
        family, rule = self.family, self.words[0]
        require(rule in ("point", "same", "is"), f"expected a case, found {rule[:40]!r}")
        require(len(self.words) == 3, f"`{rule}` takes two words")
        cited = number(self.words[1])
        if rule == "point":
            require(cited < family.v, f"there is no point {cited}")
            pairs = sum(cited in block for block in blocks) * (family.k - 1)
            require(pairs < family.coverage * (family.v - family.group_size), f"point {cited} is finished")
            place = len(self.closed)
            self.closed.append(None)
            self.each_case(ways_to_finish(family, blocks, cited))
            self.closed[place] = blocks
            return
        permutation = [number(word) for word in self.words[2].split(",")]
        require(sorted(permutation) == list(range(family.v)), "this is no permutation of the points")
        if rule == "same":
            require(
                0 < cited <= len(self.closed) and self.closed[cited - 1] is not None,
                f"case {cited} is not closed",
            )
            groups = {(family.group(p), family.group(q)) for p, q in enumerate(permutation)}
            require(len(groups) == family.v // family.group_size, "the permutation splits a group")
            require(
                image(blocks, permutation) == self.closed[cited - 1],
                f"the permutation does not give case {cited}",
            )
        else:
            require(0 < cited <= len(self.designs), f"there is no design {cited}")
            require(family.pairs_left(len(blocks)) == 0, "this case is not a whole design")
            require(
                image(blocks, permutation) == self.designs[cited - 1],
                f"the permutation does not give design {cited}",
            )
            self.members.setdefault(cited - 1, blocks)
        self.advance()


def check(path: str | os.PathLike[str], tick: Callable[[int], object] = lambda _: None) -> Verdict:
    """What the certificate proves. `tick` is called with the count of cases, and may raise."""
    with open(path, "rb") as file:
        stream = gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == b"\x1f\x8b" else file
        replay = Replay(iter(partial(stream.readline, LONGEST_LINE), b""), tick)
        try:
            return replay.run()
        except (Invalid, EOFError, zlib.error, gzip.BadGzipFile) as error:
            raise Invalid(f"line {replay.line}: {error}") from None


def describe(verdict: Verdict) -> str:
    family, count = verdict.family, len(verdict.designs)
    listed = "the listed design" if count == 1 else f"one of the {count} listed designs"
    proved = f"every {family} is isomorphic to {listed}" if count else f"there is no {family}"
    return f"proved: {proved}\nvalid: {verdict.cases} case{'s' * (verdict.cases != 1)}"


def main(arguments: list[str]) -> int:
    if len(arguments) != 1 or arguments[0].startswith("-"):
        print(__doc__, end="", file=sys.stderr)
        return 2
    try:
        print(describe(check(arguments[0])), flush=True)
        return 0
    except Invalid as error:
        status, message = 1, f"invalid: {error}"
        first_word = str(error).removeprefix("line 1: expected `tictacproof-family`, found ").strip("'")
        if other := OTHER_CHECKERS.get(first_word):
            status, message = 2, f"no verdict: this is a {first_word} certificate: check it with {other}"
        elif re.search("line 1:|cut off|goes on after", message):
            message += "\nIf mail or an editor changed it, `tictacproof check` undoes that."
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
