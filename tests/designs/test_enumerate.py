"""Enumeration against published counts, and its completeness check against sabotage."""

from collections import Counter
from itertools import combinations, islice
from math import factorial

import pytest

from verifier.api.boards import load_board, load_boards
from verifier.api.designs import enumerate_designs, info, iso
from verifier.designs import _native
from verifier.designs.construct.rigid import rigid_systems
from verifier.designs.enumerate import families, prescribed
from verifier.designs.enumerate.census import checked
from verifier.designs.isomorphism import automorphism_count, canonical_form
from verifier.designs.names import parse_name
from verifier.game.errors import EngineError, InputError, LimitReached
from verifier.runtime.limits import Limits

PUBLISHED = {
    **{
        "sts:7": 1,
        "sts:9": 1,
        "sts:13": 2,
        "bibd:4,2,1": 1,
        "bibd:3,3,1": 1,
        "bibd:13,4,1": 1,
        "bibd:16,4,1": 1,
    },
    **{"ts:6,2": 1, "ts:6,4": 4, "ts:7,2": 4, "ts:7,3": 10, "ts:7,4": 35, "ts:9,2": 36, "ts:10,2": 960},
    **{"bibd:8,4,3": 4, "bibd:9,4,3": 11, "bibd:10,4,2": 3, "bibd:11,5,2": 1, "bibd:16,6,2": 3},
    **{"ts:9,2,simple": 13, "ts:10,2,simple": 394, "affine:5": 1, "projective:4": 1, "bibd:31,6,1": 1},
    **{f"td:3,{n}": count for n, count in enumerate([1, 1, 1, 2, 2, 12, 147], 1)},
    **{"td:2,5": 1, "td:4,3": 1, "td:4,4": 1, "td:4,5": 1, "td:4,6": 0, "td:5,7": 1, "rtd:3,5": 1},
    # OEIS A000612, A000088 and A000665, and the partial triple systems on 7 points.
    **{"hypergraphs:3": 40, "hypergraphs:6,uniform=2": 156, "hypergraphs:5,uniform=3": 34},
    "hypergraphs:7,uniform=3,linear": 14,
}


def form(board):
    return canonical_form(len(board.points), [board.masks()])


@pytest.mark.parametrize("family", PUBLISHED)
def test_published_counts(family):
    found = enumerate_designs(family)
    assert (found.count, found.complete) == (PUBLISHED[family], True)


def test_published_groups_and_labelled_counts():
    assert enumerate_designs("td:4,7").automorphisms == {3528: 1, 2352: 1, 126: 1, 48: 1, 24: 1, 6: 2}
    assert enumerate_designs("sts:13").labelled == 1_197_504_000
    groupings = factorial(18) // (factorial(3) * factorial(6) ** 3)
    assert enumerate_designs("td:3,6").labelled == 812_851_200 * groupings  # the Latin squares of order 6


def test_sts_15():
    found = enumerate_designs("sts:15")
    assert (found.count, found.labelled, found.automorphisms[1]) == (80, 60_281_712_691_200, 36)


def test_linear_hypergraphs_agree_with_brute_force():
    blocks = range(1, 16)
    labelled = [
        chosen
        for size in range(16)
        for chosen in combinations(blocks, size)
        if all((a & b).bit_count() < 2 for a, b in combinations(chosen, 2))
    ]
    listed = [form(board) for board in load_boards("hypergraphs:4,linear")]
    assert sorted(listed) == sorted({canonical_form(4, [chosen]) for chosen in labelled})


@pytest.mark.parametrize("family", ["ts:7,2", "td:3,6", "hypergraphs:3"])
@pytest.mark.parametrize("copies", [0, 2])
def test_the_check_fails_when_a_class_is_dropped_or_repeated(family, copies):
    def tampered():
        search = families.search_family(parse_name(family), Limits())
        yield from [next(search)] * copies
        return (yield from search)

    with pytest.raises(EngineError, match="completeness check failed"):
        list(checked(tampered()))


def test_the_check_fails_when_a_square_to_build_on_is_lost(monkeypatch):
    complete = _native.complete_rectangle

    def forgetful(*arguments):
        count, classes = complete(*arguments)
        return count, {square: order for square, order in classes.items() if order != 72}

    monkeypatch.setattr(_native, "complete_rectangle", forgetful)
    with pytest.raises(EngineError, match="completeness check failed"):
        enumerate_designs("td:4,5")


@pytest.mark.parametrize("family", ["ts:7,2", "ts:10,2", "td:3,6"])
def test_the_order_does_not_depend_on_the_jobs(family):
    assert list(load_boards(family, jobs=2)) == list(load_boards(family))


def test_classes_stream_from_a_family_too_large_to_finish():
    boards = list(islice(load_boards("sts:19", jobs=2), 3))
    assert {info(board).design for board in boards} == {"BIBD(19,3,1)"}
    assert len(set(map(form, boards))) == 3


def test_an_impossible_family_gives_its_reason():
    found = enumerate_designs("2-(8,3,1)")
    assert found.count == 0
    assert "r = 7/2" in str(found)
    with pytest.raises(InputError, match="r = 7/2"):
        load_boards("2-(8,3,1)")


@pytest.mark.parametrize("family", ["sts:19", "td:3,9", "hypergraphs:6"])
def test_a_search_that_is_cut_short_is_not_complete(family, tmp_path):
    found = enumerate_designs(family, tmp_path / "list.txt", timeout=0.2, jobs=2)
    assert (found.complete, found.finished, found.labelled) == (False, False, None)
    assert "Not a complete list" in (tmp_path / "list.txt").read_text()


@pytest.mark.parametrize(
    ("family", "cycles", "count"),
    [
        ("sts:13", "(1,2,3,4,5,6,7,8,9,10,11,12,13)", 1),
        ("sts:15", "(1,2,3,4,5,6,7,8,9,10,11,12,13,14,15)", 2),
        ("sts:9", "(1,2)", 0),
        ("td:3,3", "(r1,r2,r3)(a1,a2,a3)", 1),
        ("bibd:16,4,1", "3", 1),
    ],
)
def test_a_search_with_a_prescribed_group_is_not_complete(family, cycles, count):
    found = enumerate_designs(family, automorphisms=[cycles])
    assert (found.count, found.complete, found.finished) == (count, False, True)
    assert "confined" in str(found)


@pytest.mark.parametrize(
    ("family", "cycles", "cause"),
    [
        ("3x3", [], "not a family"),
        ("list.txt", [], "not a family"),
        ("sts:99", [], "up to 64 points"),
        ("td:3,10", [], "up to order 9"),
        ("hypergraphs:30", [], "up to 12 points"),
        ("sts:7", ["1,2"], "not a permutation"),
        ("sts:7", ["(1,8)"], "moves '8'"),
        ("sts:7", ["(1,2)(2,3)"], "twice"),
        ("sts:7", ["3"], "as cycles"),
        ("td:3,3", ["(r1,c1)"], "groups to groups"),
    ],
)
def test_refusals(family, cycles, cause):
    with pytest.raises(InputError, match=cause):
        enumerate_designs(family, automorphisms=cycles)


@pytest.mark.parametrize("family", ["ts:7,3", "td:3,5", "hypergraphs:3"])
def test_a_catalogue_is_read_back(family, tmp_path):
    enumerate_designs(family, path := tmp_path / "list.txt")
    assert list(load_boards(path)) == list(load_boards(family))
    assert load_board(f"{path}#2") == load_board(f"{family}#2")


@pytest.mark.outside  # it is slow, and `make test` must stay under five minutes
def test_the_stored_td_4_8_account_for_all_pairs_of_squares():
    boards = list(load_boards("td:4,8"))
    assert len(boards) == 2165
    pairs = sum(factorial(4) * factorial(8) ** 4 // automorphism_count(32, [b.masks()]) for b in boards)
    assert pairs == 7_850_589_120 * factorial(8) ** 2 * factorial(
        7
    )  # from the published count of reduced pairs


def test_the_stored_s_2_4_25_have_the_published_groups():
    boards = list(load_boards("bibd:25,4,1"))
    assert {info(board).design for board in boards} == {"BIBD(25,4,1)"}
    orders = Counter(automorphism_count(25, [board.masks()]) for board in boards)
    assert orders == {504: 1, 150: 1, 63: 1, 21: 1, 9: 3, 6: 1, 3: 8, 1: 2}
    assert list(map(form, rigid_systems(Limits()))) == list(map(form, boards[16:]))
    assert len(set(map(form, boards))) == 18
    assert not iso(boards[16], boards[17])


def test_a_solver_that_gives_up_has_not_listed_every_design(monkeypatch):
    whole = prescribed._model

    def hasty(*arguments):
        model, uses, solver = whole(*arguments)
        solver.parameters.max_number_of_conflicts = 0
        return model, uses, solver

    monkeypatch.setattr(prescribed, "_model", hasty)
    with pytest.raises(LimitReached, match="stopped by itself before it had finished"):
        list(prescribed.all_designs(prescribed.Problem(9, 3), [], Limits()))
