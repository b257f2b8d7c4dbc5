"""Random boards in each layout, with and without margins: each comes back, or is refused with its reading."""

import os
import random
import re
from collections import Counter
from itertools import product

import pytest

from verifier import Board, InputError, iso, load_board
from verifier.formats.decoding import Text
from verifier.formats.reading import read_text

WORDS = "Ann Bob Cat Dan Eve Fay Gus Hal Ivy Jon Kim Lea Max Ned Oli Pam".split()  # noqa: SIM905
NAMES = {
    "from one": [str(n) for n in range(1, 17)],
    "from zero": [str(n) for n in range(16)],
    "letters": list("abcdefghijklmnop"),
    "codes": [f"p{n}" for n in range(1, 17)],
    "words": WORDS,
}
SEPARATORS = [
    ("a.txt", " "),
    ("a.txt", ", "),
    ("a.txt", "\t"),
    ("a.csv", ","),
    ("a.csv", ";"),
    ("a.tsv", "\t"),
]
DESIGNS = [load_board(name) for name in ("fano", "sts:9", "sts:13", "td:4,3", "ts:6,2", "projective:3")]
ROUNDS = int(os.environ.get("LAYOUT_ROUNDS", 3))


def random_blocks(rng, names):
    """With no isolated point, since a block list cannot show one."""
    if rng.random() < 0.15:
        blocks = [list(block) for block in rng.choice(DESIGNS).blocks]
    else:
        size, widths = rng.randint(5, 14), rng.choice([[2], [3], [3], [4], [2, 3], [2, 3, 4], [3, 4, 5]])
        blocks = [rng.sample(range(size), rng.choice(widths)) for _ in range(rng.randint(3, 14))]
    used = sorted({point for block in blocks for point in block})
    blocks = [[used.index(point) for point in block] for block in blocks]
    if rng.random() < 0.5:
        blocks = [sorted(block) for block in blocks]
    if rng.random() < 0.3:
        blocks.sort()
    return [[names[point] for point in block] for block in blocks]


def has_blocks(blocks):
    return lambda board: Counter(map(frozenset, board.named_blocks())) == Counter(map(frozenset, blocks))


def read(name, text, format=None):
    (entry,) = read_text(Text(name, text, ""), format)
    return entry.board()


def is_read_or_refused(name, text, is_meant):
    """Whether it was read with no option. Each option that a refusal offers must give what it says."""
    try:
        board = read(name, text)
    except InputError as error:
        for format, points, blocks in re.findall(r"--format (\S+) gives (\d+) points? and (\d+)", str(error)):
            picked = read(name, text, format)
            assert (len(picked.points), len(picked.blocks)) == (int(points), int(blocks)), (text, format)
        return False
    assert is_meant(board), (name, text, board)
    return True


def with_margins(rng, rows, is_table, title, heading, labels, notes):
    width = max(map(len, rows))
    rows = [row + [""] * (width - len(row)) * (is_table and rng.random() < 2 * notes) for row in rows]
    heads = rng.choice([[f"V{n + 1}" for n in range(width)], [f"Point_{chr(65 + n)}" for n in range(width)]])
    if notes:
        texts = rng.choice(
            [["row", "col", "diag"], ["0.5", "1.25", "2.5"], ["seen", "to do"][: 1 + is_table]]
        )
        rows, heads = [[*row, rng.choice(texts)] for row in rows], [*heads, "note"]
    if labels:
        label = rng.choice(["{}", "B{}", "line{}"]).format
        start = rng.choice([0, 1])
        rows = [[label(number), *row] for number, row in enumerate(rows, start)]
        heads = [rng.choice(["id", ""]) if is_table else "id", *heads]
    return [["Winning sets of the board"]] * title + [heads] * heading + rows


@pytest.mark.parametrize(("separators", "least"), [(SEPARATORS[:1], 0.98), (SEPARATORS[1:], 0.94)])
def test_a_plain_block_list_needs_no_option(separators, least):
    """In a table, a first line such as 0,1,2 or one of new names is as likely to be a heading."""
    rng, results = random.Random(least), []
    for names in list(NAMES.values()) * 50 * ROUNDS:
        blocks, (name, separator) = random_blocks(rng, names), rng.choice(separators)
        text = "".join(separator.join(block) + "\n" for block in blocks)
        results.append(is_read_or_refused(name, text, has_blocks(blocks)))
    print(f"read with no option: {sum(results)} of {len(results)}")
    assert sum(results) >= least * len(results)


@pytest.mark.parametrize("names", NAMES)
def test_a_block_list_with_margins_never_comes_back_as_another(names):
    rng, read_back = random.Random(names), 0
    for _, (title, heading, counts, labels, notes) in product(
        range(ROUNDS), product((False, True), repeat=5)
    ):
        blocks, (name, separator) = random_blocks(rng, NAMES[names]), rng.choice(SEPARATORS)
        rows = with_margins(rng, blocks, separator != " ", title, heading, labels, notes)
        if counts and not heading:
            sizes = [str(len({point for block in blocks for point in block})), str(len(blocks))]
            rows.insert(title, sizes[:: rng.choice([1, -1])])
        text = "".join(separator.join(row) + "\n" for row in rows)
        read_back += is_read_or_refused(name, text, has_blocks(blocks))
    assert read_back


@pytest.mark.parametrize(
    "ticks", ["01", ("", "1"), ("", "x"), ("FALSE", "TRUE"), ("0.0", "1.0"), ".x"], ids=str
)
def test_a_matrix_with_margins_never_comes_back_as_another(ticks):
    rng, read_back = random.Random(str(ticks)), 0
    for _, (title, heading, labels) in product(range(2 * ROUNDS), product((False, True), repeat=3)):
        board = Board.from_blocks(random_blocks(rng, NAMES[rng.choice(list(NAMES))]))
        name, separator = rng.choice(SEPARATORS[not ticks[0] :])
        rows = [[ticks[point in block] for block in board.blocks] for point in range(len(board.points))]
        heads = [f"B{n + 1}" for n in range(len(board.blocks))]
        if labels:
            rows = [[point, *row] for point, row in zip(board.points, rows, strict=True)]
            heads = [rng.choice(["point", ""]), *heads]
        rows = [["An incidence matrix"]] * title + [heads] * heading + rows
        text = "".join(separator.join(row) + "\n" for row in rows)
        read_back += is_read_or_refused(
            name, text, lambda b, want=board: b.blocks == tuple(tuple(sorted(x)) for x in want.blocks)
        )
    assert read_back > 8 * ROUNDS


LAYOUTS = {
    "brackets": lambda blocks: str(blocks),
    "braces": lambda blocks: ",\n".join("{" + ", ".join(block) + "}" for block in blocks),
    "tuples": lambda blocks: "\n".join("(" + ", ".join(block) + ")" for block in blocks),
    "labelled": lambda blocks: "\n".join(f"B{n}: {' '.join(block)}" for n, block in enumerate(blocks, 1)),
    "markdown": lambda blocks: "| a1 | a2 |\n|---|---|\n" + "\n".join(f"| {' | '.join(b)} |" for b in blocks),
    "one line": lambda blocks: "; ".join(map(" ".join, blocks)),
    "rounds": lambda blocks: "\n".join(
        " | ".join(map(" ".join, blocks[n : n + 3])) for n in range(0, len(blocks), 3)
    ),
    "days": lambda blocks: "\n".join(
        f"Day {n // 3 + 1}\n" * (n % 3 == 0) + " ".join(b) for n, b in enumerate(blocks)
    ),
    "field book": lambda blocks: (
        "block trt\n" + "\n".join(f"{n} {p}" for n, b in enumerate(blocks) for p in b)
    ),
    "one column": lambda blocks: "\n".join('"' + ",".join(block) + '"' for block in blocks),
    "compact": lambda blocks: ", ".join(map("".join, blocks)),
    "compact lines": lambda blocks: "\n".join(map("".join, blocks)),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_no_other_layout_comes_back_as_another_board(layout):
    rng, read_back = random.Random(layout), 0
    for _ in range(10 * ROUNDS):
        blocks = random_blocks(rng, NAMES["letters" if "compact" in layout else rng.choice(list(NAMES))])
        text = rng.choice(["", "", "Winning sets of the board\n"]) + LAYOUTS[layout](blocks)
        read_back += is_read_or_refused("a.txt", text, has_blocks(blocks))
    assert read_back


@pytest.mark.parametrize("order", [3, 4, 5, 7])
def test_squares_and_arrays_with_margins(order):
    rng, read_back = random.Random(order), 0
    for _, (title, heading, labels) in product(range(1 + ROUNDS // 8), product((False, True), repeat=3)):
        names = rng.sample(NAMES[rng.choice(list(NAMES))][:order], order)
        shifts = rng.sample(range(order), order)
        square = [[names[(shift + column) % order] for column in range(order)] for shift in shifts]
        array = [[names[r], names[c], square[r][c]] for r, c in product(range(order), repeat=2)]
        meant = Board.from_blocks([list(enumerate(row)) for row in array])
        for rows in (square, array):
            name, separator = rng.choice(SEPARATORS)
            rows = with_margins(rng, rows, separator != " ", title, heading, labels, False)
            text = "".join(separator.join(row) + "\n" for row in rows)
            read_back += is_read_or_refused(name, text, lambda board, want=meant: iso(board, want))
    assert read_back > 8
