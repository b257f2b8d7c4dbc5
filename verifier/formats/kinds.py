"""What a cell looks like. A margin gives itself away by cells of another kind than the points."""

import re
from collections.abc import Sequence
from typing import Literal

Kind = Literal["number", "decimal", "letter", "code", "word", "Word", "phrase", "other"]
WORDY: frozenset[Kind] = frozenset(("word", "Word", "phrase"))

_KINDS = re.compile(
    r"(?P<number>-?\d+(?:\.0*)?)|(?P<decimal>[-+]?\d*[.,]\d+(?:[eE][-+]?\d+)?%?)"
    r"|(?P<letter>\S|\W[^\W\d_]\W|(?i:inf(?:ty|inity)?|oo))"
    r"|(?P<word>\W?[^\W\d_]++(?:['’._-][^\W\d_]++)*+\W?)"
    r"|(?P<code>\w++(?:[ .]\d++)?'*+)"
    r"|(?P<phrase>(?:[A-Z]+|2-)\(\d.*|(?=.*?[^\W\d_]{2}).*)",
    re.DOTALL,
)
_NUMBERED = re.compile(r"(\D*)(\d{1,9})")


def kind_of(name: str) -> Kind:
    """
    >>> [kind_of(name) for name in ("7", "0.5", "x", "r1", "row", "O'Neil", "top row", "TD(3,4)", "#3")]
    ['number', 'decimal', 'letter', 'code', 'word', 'Word', 'phrase', 'phrase', 'other']
    """
    if name.isdigit():
        return "number"
    match = _KINDS.fullmatch(name)
    kind: Kind = match.lastgroup if match else "other"  # type: ignore[assignment]
    return "Word" if kind == "word" and name[0].isupper() else kind


def counts_from(names: Sequence[str]) -> int | None:
    """The first number, if the names count upwards under one prefix. The letters a, b, c count from 1.

    >>> [counts_from(names.split()) for names in ("0 1 2", "V1 V2", "A B", "2 4")]
    [0, 1, 1, None]
    """
    if len(names) < 2:
        return None
    if names[0] in ("a", "A"):
        return 1 if all(name == chr(ord(names[0]) + at) for at, name in enumerate(names)) else None
    if not (start := _NUMBERED.fullmatch(names[0])):
        return None
    first, digits = int(start[2]), len(start[2])
    return first if all(name == f"{start[1]}{n:0{digits}}" for n, name in enumerate(names, first)) else None
