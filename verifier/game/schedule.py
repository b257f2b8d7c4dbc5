"""Turn schedules: a finite prefix, then a cycle that repeats for ever."""

import re
from dataclasses import dataclass
from functools import cache

from verifier.game.errors import InputError


@dataclass(frozen=True)
class Schedule:
    """Whose turn it is, from now on: True for X (or a proof's prover), False for the other player.

    Build one with `parse` or `of`, which give the shortest spelling, so that equal means the same.
    """

    prefix: tuple[bool, ...]
    cycle: tuple[bool, ...]

    @staticmethod
    def of(prefix: tuple[bool, ...], cycle: tuple[bool, ...]) -> "Schedule":
        period = next(n for n in range(1, len(cycle) + 1) if cycle[:n] * (len(cycle) // n) == cycle)
        cycle = cycle[:period]
        while prefix and prefix[-1] == cycle[-1]:
            prefix, cycle = prefix[:-1], cycle[-1:] + cycle[:-1]
        return Schedule(prefix, cycle)

    @staticmethod
    def parse(text: str, letters: str = "XO") -> "Schedule":
        """
        >>> Schedule.parse("xoo(xo)").spell(), Schedule.parse("2:1").spell()
        ('XO(OX)', '(XXO)')
        """
        if bias := re.fullmatch(r"\(?([1-9][0-9]?):([1-9][0-9]?)\)?", "".join(text.split())):
            return Schedule((), (True,) * int(bias[1]) + (False,) * int(bias[2]))
        match = re.fullmatch(rf"([{letters}]*)\(([{letters}]+)\)", "".join(text.upper().split()))
        if not match:
            raise InputError(
                f"{text!r} is not a turn schedule: write a prefix of X and O, then the repeating "
                "cycle in brackets, such as XOO(XO); or a bias from 1:1 to 99:99"
            )
        prefix, cycle = (tuple(letter == letters[0] for letter in part) for part in match.groups())
        return Schedule.of(prefix, cycle)

    def spell(self, letters: str = "XO") -> str:
        prefix, cycle = ("".join(letters[not x] for x in part) for part in (self.prefix, self.cycle))
        return f"{prefix}({cycle})"

    @property
    def x_moves(self) -> bool:
        return (self.prefix or self.cycle)[0]

    @property
    def alternates(self) -> bool:
        return not self.prefix and len(self.cycle) == 2

    def advanced(self) -> "Schedule":
        return _advanced(self)

    def adds_turns_to(self, other: "Schedule") -> bool:
        """Whether these are the turns of `other` with more for X, or with none more (docs/certificates.md).

        >>> [Schedule.parse(text).adds_turns_to(ALTERNATING) for text in ("(XO)", "XX(XO)", "(OXX)")]
        [True, True, False]
        """
        more, seen = self, set()
        while (more, other) not in seen:
            seen.add((more, other))
            if more.x_moves == other.x_moves:
                other = other.advanced()
            elif other.x_moves:
                return False
            more = more.advanced()
        return True

    def swapped(self) -> "Schedule":
        """The same turns as the other player sees them."""
        return Schedule(tuple(not x for x in self.prefix), tuple(not x for x in self.cycle))

    def take(self, count: int) -> list[bool]:
        """The next `count` turns."""
        return list((self.prefix + self.cycle * count)[:count])


@cache
def _advanced(turns: Schedule) -> Schedule:
    if turns.prefix:
        return Schedule(turns.prefix[1:], turns.cycle)
    return Schedule((), turns.cycle[1:] + turns.cycle[:1])


ALTERNATING = Schedule((), (True, False))
