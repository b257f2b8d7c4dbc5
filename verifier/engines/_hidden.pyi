from collections.abc import Callable, Sequence

class Search:
    def __init__(
        self,
        sets: list[list[int]],
        symmetries: Sequence[Sequence[int]],
        most_stones: int,
        memory: int,
        tick: Callable[[int], None],
        /,
    ) -> None: ...
    def go_on(self, work: int, /) -> bool | None: ...
    def guard_count(self) -> int: ...
    def guard(self, number: int, /) -> tuple[list[int], list[int], list[tuple[int, int]]]: ...
