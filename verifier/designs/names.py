"""The names of boards and families: `td:4,5`, and the spellings of the literature, such as `TD(4,5)`."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from math import comb
from typing import NamedTuple

from verifier.game.conventions import MAKER_BREAKER
from verifier.game.errors import InputError

Parameters = tuple[int, int, int]  # (v, k, λ)


class Kind(NamedTuple):
    """A row of the table of names. `build` is a function in `construct/`, which is loaded when it is used.

    For a single board it takes the name's numbers, and `size` bounds the points and incidences beforehand.
    For a `family`, which has several isomorphism classes, it takes the name and the limits.
    `spellings` maps the literature's forms to the numbers. With `has_word`, a word comes before them.
    `game` is the board's own.
    """

    example: str
    build: str | None
    family: bool = False
    in_capitals: bool = False
    bibd: Callable[..., Parameters] | None = None
    size: Callable[..., tuple[int, int]] = lambda *_: (0, 0)
    options: str = "(?!)"
    options_in_words: str = ""
    spellings: tuple[tuple[str, str], ...] = ()
    has_word: bool = False
    game: str | None = None


def _choices(n: int, k: int) -> int:
    """The binomial, where that is small enough to matter."""
    return comb(n, min(k, n - k, 30)) if k <= n else 0


def _space(points: int, line: int) -> tuple[int, int]:
    return points, points * (points - 1) // max(1, line - 1)


_TD = Kind("4,5", "standard:transversal_design", family=True, in_capitals=True)
_PLANE = Kind("", "standard:block_design", family=True)
_BIBD = Kind("", "standard:block_design", True, True, options="simple", options_in_words="the word simple")
KINDS = {
    "3x3": Kind("", "grids:classic"),
    "mnk": Kind("5,5,4", "grids:mnk", size=lambda m, n, k: (m * n, 4 * m * n * min(k, max(m, n)))),
    # A cube with over 20 dimensions is too large already, and its size slow to work out.
    "cube": Kind("3,3", "grids:cube", size=lambda n, d: (n ** min(d, 20), (n + 2) ** min(d, 20) * n // 2)),
    "torus": Kind("5,5,4", "grids:torus", size=lambda m, n, k: (m * n, 4 * m * n * min(k, m * n))),
    "polyomino": Kind("Y5,6,6", "polyominoes:placements", size=lambda m, n: (m * n, 0), has_word=True),
    # In Tic-Tac-Toe both players would join the same two sides.
    "hex": Kind("5", "grids:hex_paths", size=lambda n: (n * n, 0), game=MAKER_BREAKER),
    "progressions": Kind(
        "15,4", "ramsey:progressions", size=lambda n, k: (n, n * n * k // (2 * k - 2) if 1 < k <= n else n)
    ),
    "cliques": Kind("5,3", "ramsey:cliques", size=lambda n, k: (comb(n, 2), _choices(n, k) * comb(k, 2))),
    "complete": Kind("6", "graphs:complete", size=lambda n: (n, n * (n - 1))),
    "biclique": Kind("3,4", "graphs:biclique", size=lambda m, n: (m + n, 2 * m * n)),
    "path": Kind("5", "graphs:path", size=lambda n: (n, 2 * n)),
    "cycle": Kind("5", "graphs:cycle", size=lambda n: (n, 2 * n)),
    "td": _TD,
    "rtd": _TD._replace(example="3,3"),
    "sts": _BIBD._replace(example="15", bibd=lambda v: (v, 3, 1)),
    "ts": _BIBD._replace(example="6,2", bibd=lambda v, index: (v, 3, index)),
    "bibd": _BIBD._replace(
        example="25,4,1",
        bibd=lambda v, k, index: (v, k, index),
        spellings=((r"2-\((.*)\)", r"\1"), (r"s\(2,(\d+),(\d+)\)", r"\2,\1,1")),
    ),
    "affine": _PLANE._replace(
        example="4", bibd=lambda n: (n * n, n, 1), spellings=((r"ag\(2,(\d+)\)", r"\1"),)
    ),
    "projective": _PLANE._replace(
        example="3",
        bibd=lambda n: (n * n + n + 1, n + 1, 1),
        spellings=((r"pg\(2,(\d+)\)", r"\1"), ("fano", "2")),
    ),
    "pg": Kind(
        "3,2",
        "spaces:projective",
        in_capitals=True,
        size=lambda d, q: _space(sum(q**i for i in range(min(d, 20) + 1)), q + 1),
    ),
    "ag": Kind("3,3", "spaces:affine", in_capitals=True, size=lambda d, q: _space(q ** min(d, 20), q)),
    "s": Kind(
        "3,4,8",
        "steiner:system",
        in_capitals=True,
        size=lambda t, k, v: (v, _choices(v, t) // max(1, _choices(k, t)) * k),
    ),
    "hypergraphs": Kind(
        "4", None, family=True, options=r"linear|uniform=[1-9]\d?", options_in_words="uniform=K and linear"
    ),
}
STEPS = (
    "add-groups, close, extend, remove-group, remove-class, remove-point=NAME, dual, neighbourhoods, "
    "open-neighbourhoods, transversals, copies=GRAPH"
)
KNOWN_NAMES = ", ".join(
    f"{name.upper()}({kind.example})"
    if kind.in_capitals and not kind.family
    else f"{name}:{kind.example}".rstrip(":")
    for name, kind in KINDS.items()
    if kind.build
)


@dataclass(frozen=True)
class Name:
    kind: str
    numbers: tuple[int, ...] = ()
    options: tuple[str, ...] = ()
    word: str = ""

    def __str__(self) -> str:
        """The name as the literature writes it."""
        inside = ",".join(filter(None, [self.word.capitalize(), *map(str, self.numbers), *self.options]))
        if KINDS[self.kind].in_capitals:
            return f"{self.kind.upper()}({inside})"
        return f"{self.kind}:{inside}" if inside else self.kind

    @property
    def by_parameters(self) -> str:
        """One spelling for all names of a family: STS(7) and the Fano plane are BIBD(7,3,1)."""
        return "BIBD({},{},{})".format(*self.bibd) if self.bibd and not self.options else str(self)

    @property
    def is_one_board(self) -> bool:
        return not KINDS[self.kind].family

    @property
    def is_design(self) -> bool:
        return KINDS[self.kind].family and KINDS[self.kind].build is not None

    @property
    def fewest_sets(self) -> int:
        """At least so many different blocks. Blocks may repeat where the index is above 1."""
        if self.bibd:
            v, k, _ = self.bibd
            return v * (v - 1) // max(1, k * (k - 1))
        return self.numbers[1] ** 2 if self.is_design else 0

    @property
    def bibd(self) -> Parameters | None:
        """(v, k, λ), if this names a balanced incomplete block design."""
        parameters = KINDS[self.kind].bibd
        return parameters(*self.numbers) if parameters else None


def parse_name(text: str) -> Name | None:
    """The name that `text` spells, or None if it does not look like one.

    >>> parse_name("TD(4, 5)") == parse_name("td:4,5"), str(parse_name("2-(7,3,2)")), parse_name("td.txt")
    (True, 'BIBD(7,3,2)', None)
    """
    spelled = "".join(text.lower().replace("×", "x").split())
    if spelled in KINDS and not KINDS[spelled].example:
        return Name(spelled)
    for name, row in KINDS.items():
        for pattern, numbered in row.spellings:
            if match := re.fullmatch(pattern, spelled):
                spelled = f"{name}:{match.expand(numbered)}"
    kind, colon, inside = re.sub(r"^([a-z]+)\((.*)\)$", r"\1:\2", spelled).partition(":")
    if not colon or kind not in KINDS or not (row := KINDS[kind]).example:
        return None
    count = row.example.count(",") + 1 - row.has_word
    words = inside.split(",")
    lead = words.pop(0) if row.has_word else ""
    numbers, options = words[:count], words[count:]
    if (
        len(numbers) < count
        or (row.has_word and not lead.isalnum())
        or not all(re.fullmatch(r"[1-9][0-9]{0,8}", word) for word in numbers)
        or not all(re.fullmatch(row.options, word) for word in options)
        or len({word.partition("=")[0] for word in options}) < len(options)
    ):
        wanted = "one positive whole number" if count == 1 else f"{count} positive whole numbers"
        extra = row.options_in_words and f", then perhaps {row.options_in_words}"
        wanted = "a word and " * row.has_word + wanted
        raise InputError(f"{text!r}: {kind} takes {wanted}{extra}, as in {kind}:{row.example}")
    return Name(kind, tuple(map(int, numbers)), tuple(sorted(options)), lead)


def name_in(source: object) -> Name | None:
    """The name that a source of boards is. A file, a numbered class and a Python object have none."""
    is_name = isinstance(source, str) and "#" not in source and looks_like_a_name(source)
    return parse_name(str(source)) if is_name else None


def looks_like_a_name(text: str) -> bool:
    """Whether `text` is a sound name, perhaps with the number of a class after it."""
    try:
        return parse_name(text.partition("#")[0]) is not None
    except InputError:
        return False
