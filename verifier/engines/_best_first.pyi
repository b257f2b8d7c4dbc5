from collections.abc import Callable
from enum import Enum

FIRST_TREE: float
LARGEST_SET: int

class Status(Enum):
    OPEN = 0
    WON = 1
    NO_MOVE_LEFT = 2
    OUT_OF_MEMORY = 3

class Run:
    def go_on(self, work: int, /) -> Status: ...
    def nodes(self) -> int: ...
    def open_replies(self) -> list[int]: ...
    def write(self, append: Callable[[bytes, int], None], first_lemma: int, /) -> tuple[int, int]: ...

def start(
    mine: list[list[int]],
    theirs: list[list[int]],
    attacker_starts: bool,
    memory: int,
    threads: int,
    first_tree: float,
    /,
) -> Run: ...
