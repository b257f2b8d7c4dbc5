"""What the readers share: numbered lines, rows of names, faults that name a line, and a reading."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath
from typing import NamedTuple

from verifier.game.board import Board
from verifier.game.errors import InputError
from verifier.game.polling import polled
from verifier.game.position import Question

QUOTED = r""""(?<!\\")(?:[^"\\\n]|\\.)*+"|'(?<!\\')(?:[^'\\\n]|\\.)*+'"""
# A quote opens a name only at its start, so that x' and x'' are plain names.
_TOKEN = re.compile(rf"""(?:{QUOTED})(?![^\s,;|&])|[^\s,;|&]+|[,;]""")
_COMMENT = re.compile(rf"""((?<![^\s,;|&(\[{{])(?:{QUOTED}))|(?<![^\s,;)\]}}])(?:#|%|//).*""")
_SURE_COMMENT = re.compile(rf"{_COMMENT.pattern.removesuffix('.*')}(?:(?<![,;][#%])|(?!\w)).*")
_DIGITS = re.compile("[0-9]+")
# More than separators and blank cells. A separator in quotes of its own is a name.
_FILLED = re.compile(r'[^\s,;|&"]|^"\s*+[^"\s][^"]*+"(?![^\s,;|&])')
_NEEDS_TOKENS = re.compile("[\"'|&]")
MOST_INCIDENCES = 2_000_000
MOST_POINTS = 1_000_000


class Line(NamedTuple):
    number: int
    text: str


class Row(NamedTuple):
    number: int
    names: list[str]


@dataclass(frozen=True)
class Source:
    """A text to read. `guessed`: the user named no format. `words` follow the name of one that he did."""

    text: str
    name: str = ""
    guessed: bool = False
    words: tuple[str, ...] = ()
    first_line: int = 1

    @property
    def ending(self) -> str:
        return PurePath(self.name).suffix.lower()

    @cached_property
    def lines(self) -> list[Line]:
        return content_lines(self.text, self.first_line)

    @cached_property
    def rows(self) -> list[Row]:
        return [row_of(line) for line in polled(self.lines)]

    @cached_property
    def bare(self) -> str:
        """Without comments and quoted names, where a keyword would mean nothing."""
        text = without_comments(self.text)
        return re.sub(QUOTED, "", text) if '"' in text or "'" in text else text

    def has_any(self, signs: str) -> bool:
        return any(sign in self.bare for sign in signs)


@dataclass(frozen=True)
class Reading:
    """How a file was understood, and its designs.

    Each design is built when it is asked for, so that a faulty one does not spoil a whole catalogue.
    A rival is never taken unless the user names it, but it is too likely to be passed over in silence.
    """

    description: str
    designs: Sequence[Callable[[], Board]]
    question: Question | None = None
    is_rival: bool = False


def fault(line: int, cause: str) -> InputError:
    return InputError(f"line {line}: {cause}")


def line_at(match: re.Match[str]) -> int:
    return match.string.count("\n", 0, match.start()) + 1


def plain_spelling(name: str) -> str:
    """The same for names that a spreadsheet or a keyboard may have made from one.

    >>> [plain_spelling(name) for name in ("1.0", "01", "1e+00", "１", "Ann", "A", "1.10")]
    ['1', '1', '1', '1', 'ann', 'A', '1.10']
    """
    name = unicodedata.normalize("NFKC", name) if not name.isascii() else name
    if re.fullmatch(r"\+?[0-9]{1,9}(\.0+)?|[0-9](\.[0-9]+)?[eE]\+0[0-9]", name) and float(name).is_integer():
        return str(int(float(name)))
    return name.casefold() if len(name) > 2 else name


def shown(text: str) -> str:
    """Users' text, quoted and short enough for a message."""
    return repr(text if len(text) <= 40 else text[:39] + "…")


def is_number(text: str) -> bool:
    return re.fullmatch(r"[0-9]{1,9}", text) is not None


def numbered_lines(text: str, first: int = 1) -> list[Line]:
    return [Line(number, line.strip()) for number, line in enumerate(text.split("\n"), first)]


def without_comments(text: str, after_a_delimiter: bool = True) -> str:
    """Without `after_a_delimiter`, the `#3` of `a,#3` stays.

    >>> without_comments('a "b # c" d#e % f')
    'a "b # c" d#e '
    """
    if "#" not in text and "%" not in text and "//" not in text:
        return text
    lines = text.split("\n")
    comment = _COMMENT if after_a_delimiter else _SURE_COMMENT
    return "\n".join(comment.sub(r"\1", s) if "#" in s or "%" in s or "//" in s else s for s in lines)


def without_continuations(text: str) -> str:
    """GAP breaks a long line with a backslash, even within a number. The break moves to the line's end."""
    if "\\\n" not in text:
        return text
    return re.sub(r"(?m)^(?:.*\\\n)+.*", lambda m: m[0].replace("\\\n", "") + "\n" * m[0].count("\n"), text)


def content_lines(text: str, first: int = 1) -> list[Line]:
    """The lines that hold more than comments and separators."""
    return [line for line in numbered_lines(without_comments(text), first) if _FILLED.search(line.text)]


def tokens_of(line: Line) -> list[str]:
    """Names, still in their quotes, and the commas and semicolons between them."""
    if "|" in line.text or "&" in line.text:
        _refuse_joined_names(line)
    return _TOKEN.findall(line.text)


def _refuse_joined_names(line: Line) -> None:
    bare = re.sub(QUOTED, "x", line.text).strip("|&,; \t")
    joined = re.search(r"(?<![^\s,;|&])[^\s,;|&]++[|&]++[^\s,;|&]+", bare)
    if joined and re.search(r"[^\s|&][\s,;]+[^\s|&]", bare):
        raise fault(
            line.number, f"{shown(joined[0])} could be one name or two: put it in quotes, or add spaces"
        )


def row_of(line: Line) -> Row:
    """
    >>> row_of(Line(1, '''1, "a b";x' ;;''')).names
    ['1', 'a b', "x'"]
    """
    if not _NEEDS_TOKENS.search(line.text):
        return Row(line.number, line.text.replace(",", " ").replace(";", " ").split())
    tokens = (token for token in tokens_of(line) if token not in (",", ";", '""'))
    return Row(line.number, [unquoted(token, line.number) for token in tokens])


def second_spellings(names: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each name that may be an earlier one misspelt, and what to say of it."""
    spelling: dict[str, str] = {}
    for name in polled(names):
        if (other := spelling.setdefault(plain_spelling(name), name)) != name:
            yield name, f"{shown(other)} and {shown(name)} may be one point: spell them alike"


def spread(rows: Sequence[Row]) -> list[Row]:
    """A row of one word stands for its characters."""
    return [Row(number, list(names[0]) if len(names) == 1 else names) for number, names in rows]


def repeats(names: Sequence[str]) -> bool:
    return len(set(names)) < len(names)


def without_index(words: list[str]) -> list[str]:
    """The words of a catalogue's line, which may start with its number."""
    has_index = len(words) > 2 and is_number(words[0].rstrip(".:)")) and len(words[0]) != len(words[1])
    return words[1:] if has_index and (len(words[0]) < len(words[1]) or len(words) > 7) else words


def reads_back(text: str) -> bool:
    """Whether it may stand in a file unescaped. U+FFFD is printable, but is read as a sign of damage."""
    return text.isprintable() and "\ufffd" not in text


def quoted(name: str) -> str:
    """The name as a line must hold it, for `row_of` to give it back."""
    if name and not name.strip(" "):  # alone on a line, it would pass for a blank cell
        return '"' + r"\u0020" * len(name) + '"'
    is_plain = re.fullmatch(r"\w[\w.+∞'-]*|∞\w*", name)
    return name if is_plain else json.dumps(name, ensure_ascii=not reads_back(name))


def unquoted(token: str, line: int) -> str:
    if token[:1] not in "'\"" or not re.fullmatch(QUOTED, token):
        if '"' in token:
            raise fault(line, f"the quotation marks in {shown(token)} do not enclose a name")
        return token
    if "\\" not in token:
        return token[1:-1]
    try:
        name = str(json.loads(token, strict=False))
        name.encode()  # an escape may spell half a character
        return name
    except ValueError:
        return re.sub(r"""\\(["'\\])""", r"\1", token[1:-1])


def board_of(blocks: Sequence[Row], points: Row | None = None) -> Board:
    """Points that are not declared come in their natural order: 2 before 10."""
    declared = set(points.names) if points else set()
    for number, names in polled([*([points] if points else []), *blocks]):
        if repeats(names):
            twice = Counter(names).most_common(1)[0][0]
            raise fault(number, f"the point {shown(twice)} appears twice in {shown(' '.join(names))}")
        if points and (unknown := [name for name in names if name not in declared]):
            raise fault(
                number, f"{shown(unknown[0])} is not among the points declared in line {points.number}"
            )
    for number, names in blocks:
        if not names:
            raise fault(number, "a block is empty")
    order = (
        points.names
        if points
        else sorted({name for row in polled(blocks) for name in row.names}, key=natural_key)
    )
    return Board.from_blocks([row.names for row in blocks], order)


def counted_points(line: int, count: str, first: int) -> Row:
    """The points of a format that numbers them and states how many there are."""
    if not is_number(count) or int(count) > MOST_POINTS:
        raise fault(line, f"the number of points must be from 0 to {MOST_POINTS:,}, not {shown(count)}")
    return Row(line, [str(point) for point in range(first, first + int(count))])


def natural_key(name: str) -> tuple[str, str]:
    """Each run of digits stands after its length, so that the shorter number comes first."""
    return _DIGITS.sub(lambda run: f"\0{len(run[0]):09}{run[0]}", name), name
