from collections.abc import Callable

MOST_POINTS: int
MOST_SETS: int

def cpu_has_avx512() -> bool: ...
def solve(
    attack: list[list[int]],
    defence: list[list[int]],
    turns: list[tuple[bool, bool, int, str, str]],
    limit: int,
    file: int,
    first_lemma: int,
    memory: int,
    threads: int,
    symmetry: bool,
    tick: Callable[[int, bool], None],
    /,
) -> tuple[bool, int, int]: ...
