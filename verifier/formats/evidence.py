"""Whether a reading gives a design. A misread file is very unlikely to form one."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain, groupby, islice

from verifier.designs.structure import design_name, why_no_bibd
from verifier.formats.text import Row, fault, repeats
from verifier.game.board import Board
from verifier.game.errors import InputError

_MOST_PAIRS = 20_000_000
_MOST_POINTS_EXPLAINED = 1000
_SAMPLE = 8
_BATCH = 1000


def name_of_design(build: Callable[[], Board]) -> str | None:
    try:
        board = build()
    except InputError:
        return None
    return design_name(board) if _has_the_counts(board.blocks) else None


def is_telling(board: Board) -> bool:
    """Anything smaller than the Fano plane, or with pairs for blocks, can be a design by chance.

    A point that is declared, and is in no block, does not spoil the evidence.
    """
    if not (len(board.blocks) >= 7 and len(board.blocks[0]) >= 3 and _has_the_counts(board.blocks)):
        return False
    return bool(design_name(Board.from_blocks(board.blocks)))


def is_design(rows: Sequence[Row]) -> bool:
    blocks = [row.names for row in rows]
    return _has_the_counts(blocks) and not any(map(repeats, blocks)) and is_telling(Board.from_blocks(blocks))


def designs_by_line(rows: list[Row], build: Callable[[list[Row]], Board]) -> list[Callable[[], Board]]:
    """The entries of a catalogue, if lines hold whole designs, and otherwise none."""
    sample = [list(line) for _, line in islice(groupby(rows, key=lambda row: row.number), _SAMPLE)]
    if len(sample) < 2 or 2 * sum(map(is_design, sample)) < len(sample):
        return []
    lines = groupby(rows, key=lambda row: row.number)
    return [partial(like_the_others, build, list(line)) for _, line in lines]


def like_the_others(build: Callable[[list[Row]], Board], rows: list[Row]) -> Board:
    """In a catalogue of designs, an entry that is no design is a misprint."""
    board = build(rows)
    if not name_of_design(lambda: board):
        cause = f", as {why_no_bibd(board)}" if len(board.points) <= _MOST_POINTS_EXPLAINED else ""
        raise fault(rows[0].number, f"unlike the others this is no design{cause}")
    return board


def _has_the_counts(blocks: Sequence[Sequence[object]]) -> bool:
    """The full test takes memory for every pair of points, which only a design's blocks can cover."""
    if len(set(map(len, blocks))) != 1 or not blocks[0]:
        return False
    pairs = len(blocks) * len(blocks[0]) ** 2
    degrees: Counter[object] = Counter()
    for start in range(0, len(blocks), _BATCH):
        degrees.update(chain.from_iterable(blocks[start : start + _BATCH]))
        if not len(degrees) ** 2 <= 2 * pairs <= 2 * _MOST_PAIRS:
            return False
    is_one_block = len(degrees) == len(blocks[0])  # which says nothing, however often it is repeated
    return not is_one_block and len(set(degrees.values())) == 1
