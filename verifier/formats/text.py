"""Lines of text, and faults that name them."""

from typing import NamedTuple

from verifier.game.errors import InputError


class Line(NamedTuple):
    number: int
    text: str


def fault(line: int, cause: str) -> InputError:
    return InputError(f"line {line}: {cause}")


def numbered_lines(text: str) -> list[Line]:
    return [Line(number, line.strip()) for number, line in enumerate(text.split("\n"), 1)]
