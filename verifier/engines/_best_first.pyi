from collections.abc import Callable
from enum import Enum

LARGEST_SET: int

class Status(Enum):
    OPEN = 0
    WON = 1
    NO_MOVE_LEFT = 2
    OUT_OF_MEMORY = 3

class Run:
    def go_on(self, work: int, /) -> Status: ...
    def nodes(self) -> int: ...
    def write(self, append: Callable[[bytes, int], None], first_lemma: int, /) -> tuple[int, int]: ...

def start(sets: list[list[int]], maker_starts: bool, memory: int, threads: int, /) -> Run: ...
