from collections.abc import Callable

FEWEST_POINTS: int  # above 0 if the install leaves smaller boards to one vector kernel
MOST_POINTS: int
MOST_SETS: int
TECHNIQUES: list[str]
VECTOR_INSTRUCTIONS: list[str]  # the vector instructions that this module was compiled for
VECTOR_LOOPS: bool  # whether it has the loops that are written for them

def vector_kernels() -> list[str]: ...  # those that the processor can run, built or not
def solve(
    attack: list[list[int]],
    defence: list[list[int]],
    turns: list[tuple[bool, bool, int, str, str]],
    limit: int,
    letters: tuple[str, str],
    append: Callable[[bytes, int], None],
    first_lemma: int,
    memory: int,
    arena_bytes: int,
    threads: int,
    most_nodes: int,
    switches: dict[str, bool],
    tick: Callable[[int, bool], None],
    /,
) -> tuple[bool, int, int] | None: ...
