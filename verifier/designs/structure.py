"""Recognising what a board is."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain, combinations
from math import comb

from verifier.game.bits import lowest, points_of
from verifier.game.board import Board
from verifier.game.outcome import count_of
from verifier.game.polling import polled

Partition = tuple[tuple[int, ...], ...]

# The search for a resolution gives up after this many parallel classes or steps: a few seconds.
_MOST_CLASSES = 200_000
_MOST_STEPS = 200_000_000


def block_size(board: Board) -> int | None:
    """The size of every block, if they all have the same."""
    sizes = set(map(len, board.blocks))
    return sizes.pop() if len(sizes) == 1 else None


def pair_counts(blocks: Sequence[Sequence[int]]) -> Counter[tuple[int, int]]:
    return Counter(chain.from_iterable(combinations(sorted(block), 2) for block in polled(blocks)))


def is_linear(board: Board) -> bool:
    """Whether no two points share two blocks."""
    ordered_pairs = sum(len(block) * (len(block) - 1) for block in board.blocks)
    return ordered_pairs == sum(mask.bit_count() - 1 for mask in _neighbours(board))


def bibd_parameters(board: Board) -> tuple[int, int, int] | None:
    """(v, k, λ), if the board is a BIBD.

    >>> bibd_parameters(Board.from_blocks("124 235 346 457 156 267 137".split()))
    (7, 3, 1)
    """
    v, k = len(board.points), block_size(board)
    if k is None or k < 2 or any(mask.bit_count() < v for mask in _neighbours(board)):
        return None
    index, rest = divmod(len(board.blocks) * comb(k, 2), comb(v, 2))
    if rest or (index > 1 and max(pair_counts(board.blocks).values()) > index):
        return None
    return v, k, index


def t_index(board: Board, t: int) -> int | None:
    """λ, if the blocks have one size, and each t points lie in λ of them."""
    v, k = len(board.points), block_size(board)
    if k is None or k < t:
        return None
    index, rest = divmod(len(board.blocks) * comb(k, t), comb(v, t))
    if rest:
        return None
    counts: Counter[tuple[int, ...]] = Counter()
    for block in polled(board.blocks):
        counts.update(combinations(sorted(block), t))
    return index if set(counts.values()) == {index} else None


def t_design(board: Board) -> str | None:
    """With the largest t, if that is above 2.

    >>> t_design(Board.from_blocks("123 124 134 234".split()))
    '3-(4,3,1)'
    """
    if not (parameters := bibd_parameters(board)):
        return None
    (v, k, index), t = parameters, 2
    repeats = Counter(map(frozenset, board.blocks))
    if len(repeats) == comb(v, k) and len(set(repeats.values())) == 1:  # too many subsets to count
        t, index = k, len(board.blocks) // len(repeats)
    while t < k and index * (k - t) % (v - t) == 0 and (higher := t_index(board, t + 1)):
        t, index = t + 1, higher
    return f"{t}-({v},{k},{index})" if t > 2 else None


def td_groups(board: Board) -> Partition | None:
    """The groups, if the board is a transversal design."""
    v, k = len(board.points), block_size(board)
    if k is None or k < 2 or v % k or len(board.blocks) != (v // k) ** 2 or not is_linear(board):
        return None
    groups = {(1 << v) - 1 & ~mask | 1 << point for point, mask in enumerate(_neighbours(board))}
    if len(groups) != k or any(group.bit_count() != v // k for group in groups):
        return None
    return tuple(tuple(points_of(group)) for group in sorted(groups, key=lowest))


def design_name(board: Board) -> str | None:
    """
    >>> design_name(Board.from_blocks(["ax", "ay", "bx", "by"]))
    'TD(2,2)'
    """
    if parameters := bibd_parameters(board):
        return "BIBD({},{},{})".format(*parameters)
    if groups := td_groups(board):
        return f"TD({len(groups)},{len(groups[0])})"
    return None


def why_no_bibd(board: Board) -> str | None:
    """The first pair, or else the first block, that keeps the board from being a BIBD.

    >>> why_no_bibd(Board.from_blocks(["123", "456"]))
    'the pair {1, 4} is in no block'
    """

    def named(pair: tuple[int, int]) -> str:
        return f"{{{board.points[pair[0]]}, {board.points[pair[1]]}}}"

    for point, mask in enumerate(_neighbours(board)):
        if mask.bit_count() < len(board.points):
            return f"the pair {named((point, lowest(~mask)))} is in no block"
    counts = pair_counts(board.blocks)
    if not counts:
        return "it has no pair of points"
    usual = Counter(counts.values()).most_common(1)[0][0]
    if odd := min((pair for pair in counts if counts[pair] != usual), default=None):
        other = min(pair for pair in counts if counts[pair] == usual)
        return (
            f"the pair {named(odd)} is in {count_of(counts[odd], 'block')}, but {named(other)} is in {usual}"
        )
    for number, block in enumerate(board.blocks, 1):
        if len(block) != len(board.blocks[0]):
            return (
                f"block {number} has {count_of(len(block), 'point')}, but block 1 has {len(board.blocks[0])}"
            )
    return None


def pan_hamiltonian(board: Board, groups: Partition) -> tuple[bool, ...]:
    """For each group of a TD(3,n): whether the blocks through any two of its points form one cycle."""
    third: dict[tuple[int, int], int] = {}
    for a, b, c in board.blocks:
        third |= {(a, b): c, (b, a): c, (a, c): b, (c, a): b, (b, c): a, (c, b): a}

    def is_one_cycle(x: int, y: int, start: int) -> bool:
        length, at = 1, third[y, third[x, start]]
        while at != start:
            length, at = length + 1, third[y, third[x, at]]
        return length == len(groups[0])

    return tuple(
        all(is_one_cycle(x, y, groups[i - 1][0]) for x, y in polled(combinations(group, 2)))
        for i, group in enumerate(groups)
    )


def find_resolution(board: Board, tick: Callable[[], None]) -> tuple[Partition | None, bool]:
    """A partition of the blocks' positions into parallel classes, and whether the question was decided."""
    from verifier.designs._native import MAX_ITEMS, exact_covers

    v, degrees = len(board.points), Counter(chain.from_iterable(board.blocks))
    if not v or len(degrees) < v or len(set(degrees.values())) > 1 or v % (block_size(board) or 1):
        return None, True
    if listed := _first_fit_classes(board):
        return listed, True
    if max(v, len(board.blocks)) > MAX_ITEMS:
        return None, False
    classes, has_all = exact_covers(v, board.blocks, _MOST_CLASSES, _MOST_STEPS, tick)
    covers, exhausted = exact_covers(len(board.blocks), classes, 1, _MOST_STEPS, tick)
    if covers:
        return tuple(sorted(tuple(sorted(classes[chosen])) for chosen in covers[0])), True
    return None, has_all and exhausted


def _first_fit_classes(board: Board) -> Partition | None:
    """Enough for affine planes, and for any design that is listed class by class."""
    covered: list[int] = []
    classes: list[list[int]] = []
    for position, block in enumerate(polled(board.masks())):
        home = next((i for i, points in enumerate(covered) if not points & block), len(covered))
        if home == len(covered):
            covered.append(0)
            classes.append([])
        covered[home] |= block
        classes[home].append(position)
    return tuple(map(tuple, classes)) if set(covered) == {(1 << len(board.points)) - 1} else None


def _neighbours(board: Board) -> list[int]:
    """For each point, itself and the points that share a block with it."""
    neighbours = [1 << point for point in range(len(board.points))]
    for block, mask in polled(zip(board.blocks, board.masks(), strict=True)):
        for point in block:
            neighbours[point] |= mask
    return neighbours
