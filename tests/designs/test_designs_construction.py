"""Named boards, held against the definitions rather than against our own recognition."""

import subprocess
import sys
from collections import Counter
from itertools import combinations, product

import pytest

from verifier.api.boards import load_board, load_boards
from verifier.api.designs import derive, info, iso
from verifier.designs.construct.fields import field
from verifier.designs.existence import is_unique
from verifier.designs.names import parse_name
from verifier.game.errors import InputError, LimitReached


def pairs(board):
    return Counter(pair for block in board.blocks for pair in combinations(sorted(block), 2))


def assert_bibd(board, v, k, index):
    assert len(board.points) == v
    assert {len(block) for block in board.blocks} == {k}
    assert pairs(board) == dict.fromkeys(combinations(range(v), 2), index)


def assert_td(board, k, n):
    assert (len(board.points), len(board.blocks)) == (k * n, n * n)
    assert pairs(board) == {(x, y): 1 for x, y in combinations(range(k * n), 2) if x // n != y // n}


@pytest.mark.parametrize("order", [2, 3, 4, 8, 9, 16, 25])
def test_fields_obey_the_axioms(order):
    gf = field(order)
    for a, b, c in product(range(order), repeat=3):
        assert gf.multiply(a, gf.add(b, c)) == gf.add(gf.multiply(a, b), gf.multiply(a, c))
    assert all({gf.multiply(a, b) for b in range(order)} == set(range(order)) for a in range(1, order))


@pytest.mark.parametrize("index", range(1, 7))
def test_triple_systems_exist_exactly_when_admissible(index):
    for v in range(3, 40):
        if index * (v - 1) % 2 == 0 and index * v * (v - 1) % 6 == 0:
            assert_bibd(load_board(f"ts:{v},{index}"), v, 3, index)
        else:
            with pytest.raises(InputError, match="exists, because"):
                load_board(f"ts:{v},{index}")


@pytest.mark.parametrize(
    "parameters",
    [
        *[(25, 4, 1), (37, 4, 1), (41, 5, 1), (40, 4, 1), (52, 4, 1), (64, 4, 1), (15, 7, 3), (8, 4, 3)],
        *[(11, 5, 2), (11, 6, 3), (6, 4, 6), (13, 4, 3), (28, 4, 1), (16, 6, 2), (10, 4, 2), (9, 4, 3)],
    ],
)
def test_bibds(parameters):
    assert_bibd(load_board("bibd:{},{},{}".format(*parameters)), *parameters)


@pytest.mark.parametrize("order", [2, 3, 4, 5, 8, 9])
def test_planes(order):
    assert_bibd(load_board(f"affine:{order}"), order**2, order, 1)
    assert_bibd(load_board(f"projective:{order}"), order**2 + order + 1, order + 1, 1)


@pytest.mark.parametrize(("k", "n"), [(2, 6), (3, 1), (3, 6), (5, 4), (4, 12), (10, 9), (28, 27), (4, 10)])
def test_transversal_designs(k, n):
    assert_td(load_board(f"td:{k},{n}"), k, n)


@pytest.mark.parametrize(("k", "n"), [(2, 6), (3, 3), (3, 12), (8, 8)])
def test_resolvable_designs_are_listed_class_by_class(k, n):
    board = load_board(f"rtd:{k},{n}")
    assert_td(board, k, n)
    for start in range(0, n * n, n):
        assert sorted(sum(board.blocks[start : start + n], ())) == list(range(k * n))


def test_a_simple_design_has_no_repeated_block():
    board = load_board("ts:7,2,simple")
    assert_bibd(board, 7, 3, 2)
    assert len(set(board.masks())) == 14


@pytest.mark.parametrize(
    ("name", "points", "lines"),
    [("3x3", 9, 8), ("mnk:7,6,4", 42, 69), ("mnk:2,2,1", 4, 4), ("mnk:2,2,3", 4, 0), ("cube:4,3", 64, 76)],
)
def test_grids(name, points, lines):
    board = load_board(name)
    assert (len(board.points), len(board.blocks)) == (points, lines)


def test_the_classic_board_is_numbered_by_rows():
    lines = {"".join(sorted(block)) for block in load_board("3x3").named_blocks()}
    assert lines == {"123", "456", "789", "147", "258", "369", "159", "357"}


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("bibd:8,3,1", "r = 7/2"),
        ("sts:11", "b = 55/3"),
        ("bibd:16,6,1", "Fisher"),
        ("projective:6", "Bruck–Ryser–Chowla"),
        ("affine:14", "Bruck–Ryser–Chowla"),
        ("bibd:22,7,2", "Bruck–Ryser–Chowla"),
        ("bibd:15,5,2", r"symmetric BIBD\(22,7,2\)"),
        ("projective:10", "Lam"),
        ("td:4,6", "Tarry"),
        ("projective:1", "order of at least 2"),
        ("rtd:4,3", "at most 4 groups"),
        ("ts:4,4,simple", "different blocks"),
        ("projective:12", "we have no construction"),
        ("td:4", "takes 2 positive whole numbers"),
        ("td:0,3", "takes 2 positive whole numbers"),
        ("cube:99,999999999", "too large"),
        ("sts:999999997", "too large"),
        ("hypergraphs:3", "a family, not one board"),
        ("tdd:4,4", "no such file"),
        ("sts:13#3", "has 2 designs"),
    ],
)
def test_refusals_give_their_cause(name, cause):
    with pytest.raises(InputError, match=cause):
        load_board(name)


def test_a_search_obeys_its_time_limit():
    with pytest.raises(LimitReached):
        load_board("td:5,10", timeout=0.5)


@pytest.mark.parametrize(
    ("one", "other"),
    [("TD(4, 5)", "td:4,5"), ("2-(7,3,2)", "TS(7,2)"), ("S(2,3,9)", "sts:9"), ("PG(2,2)", "Fano")],
)
def test_spellings(one, other):
    assert load_board(one) == load_board(other)


@pytest.mark.parametrize(
    "name",
    ["sts:9", "sts:13", "ts:6,2", "ts:7,2", "td:3,3", "td:3,4", "td:4,5", "rtd:3,4", "rtd:3,5", "affine:4"],
)
def test_a_name_with_several_classes_says_so(name):
    several = len(list(load_boards(name))) > 1
    assert is_unique(parse_name(name)) != several
    assert (load_board(name).covers == "one design") == several


@pytest.mark.parametrize(
    ("start", "steps", "end"),
    [
        ("rtd:4,4", ["add-groups"], "affine:4"),
        ("td:5,4", ["close"], "projective:4"),
        ("rtd:3,5", ["extend"], "td:4,5"),
        ("td:4,5", ["remove-group"], "rtd:3,5"),
        ("affine:3", ["remove-class"], "rtd:3,3"),
        ("projective:3", ["remove-point=r1"], "td:4,3"),
        ("projective:3", ["remove-point=u", "remove-group", "add-groups"], "affine:3"),
        ("affine:3", ["dual"], "td:4,3"),
    ],
)
def test_conversions(start, steps, end):
    assert iso(derive(start, *steps), end)


@pytest.mark.parametrize(
    ("board", "step", "cause"),
    [
        ("sts:7", "close", "no groups"),
        ("td:3,6", "extend", "not resolvable"),
        ("sts:7", "remove-class", "no parallel class"),
        ("sts:7", "remove-point=x", "no point 'x'"),
        ("sts:7", "flip", "unknown step"),
    ],
)
def test_conversions_that_do_not_apply(board, step, cause):
    with pytest.raises(InputError, match=cause):
        derive(board, step)


def test_the_papers_design_keeps_its_names():
    found = info("instances/td-4-4-paper.txt")
    assert (found.design, found.automorphisms) == ("TD(4,4)", 1152)
    assert found.groups[2] == ("α1", "α2", "α3", "α4")


def test_names_load_without_the_heavy_libraries():
    script = (
        "import sys; from verifier.api.boards import load_board\n"
        "for name in ('3x3', 'td:4,64', 'sts:255', 'bibd:25,4,1', 'projective:4'): load_board(name)\n"
        "print([m for m in ('igraph', 'networkx', 'numpy', 'ortools') if m in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
