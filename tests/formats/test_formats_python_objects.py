"""Boards, and lists of boards, given as Python objects."""

import networkx
import numpy
import pandas
import pytest
from scipy import sparse
from support.paths import PAPERS_TD

from verifier import Board, InputError, info, iso, load_board, load_boards, survey


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (frozenset([0, 8]), frozenset([8, 0])),
        ({0, 8}, frozenset([8, 0])),
        ([{0, 8}], [{8, 0}]),
        ({"a": 1, "b": 2}, {"b": 2, "a": 1}),
        (1, 1.0),
        (1, "1"),
    ],
)
def test_equal_objects_are_one_point(one, other):
    assert load_board([[one, "x"], [other, "y"]]).points == (str(one), "x", "y")
    assert Board.from_blocks([[other]], [one]).named_blocks() == [[str(one)]]


def test_a_list_and_a_tuple_are_two_points():
    assert len(load_board([[[1, 2], "x"], [(1, 2), "y"]]).points) == 4


@pytest.mark.parametrize(
    ("source", "sizes"),
    [
        (["3x3", "fano"], [8, 7]),
        (("sts:13", "sts:9#1"), [26, 26, 12]),
        ([PAPERS_TD, str(PAPERS_TD), "instances/td-4-4-paper.txt"], [16] * 3),
        ([load_board("3x3"), ["ab", "bc"], networkx.path_graph(4)], [8, 2, 3]),
        ([[[1, 2], [2, 3]], [[1, 2]]], [2, 1]),
        (["ab", "cd"], [2]),
        ([[(0, 1), (0, 2)], [(0, 1), (1, 2)]], [2]),
        ([["3x3", "fano"], ["3x3", "x"]], [2]),
    ],
)
def test_a_list_holds_boards_or_blocks(source, sizes):
    for given in (source, iter(source)):
        assert [len(board.blocks) for board in load_boards(given)] == sizes


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (["3x3", "fanno"], "fanno: there is no such file"),
        (["lost.txt"], "no such file"),
        (["td:4"], "td takes"),
    ],
)
def test_a_mistyped_entry_stops_the_list_at_once(source, cause):
    with pytest.raises(InputError, match=cause):
        load_boards(source)


def test_several_boards_are_not_one():
    with pytest.raises(InputError, match="list of boards"):
        load_board(["fano", "sts:9"])


FANO = [(1, 2, 4), (2, 3, 5), (3, 4, 6), (4, 5, 7), (1, 5, 6), (2, 6, 7), (1, 3, 7)]
MATRIX = numpy.array([[int(point in block) for block in FANO] for point in range(1, 8)])
SQUARE = [[0, 1, 2], [1, 2, 0], [2, 0, 1]]
PADDED = pandas.DataFrame([[1, 2, None], [2, 3, None], [1, 3, 4]])


@pytest.mark.parametrize(
    "source",
    [
        PADDED,
        PADDED.to_numpy(),
        PADDED.to_numpy().tolist(),
        PADDED.astype("Int64"),
        numpy.ma.masked_invalid(PADDED.to_numpy()),
        [[1, None, 2], [2, 3], [1, 3, 4, pandas.NA]],
        pandas.Series([[1, 2], [2, 3], [1, 3, 4]]),
    ],
    ids=lambda source: type(source).__name__,
)
def test_a_missing_value_is_no_point(source):
    assert load_board(source).named_blocks() == [["1", "2"], ["2", "3"], ["1", "3", "4"]]


def test_a_board_takes_no_missing_value_either():
    with pytest.raises(InputError, match="missing value"):
        Board.from_blocks([[1, float("nan")]])


@pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")
@pytest.mark.parametrize(
    "make",
    [
        lambda: numpy.matrix(FANO),
        lambda: pandas.DataFrame(FANO, columns=["first", "second", "third"]),
        lambda: pandas.DataFrame([(*block, "a line") for block in FANO]),
        lambda: pandas.DataFrame(
            [(n, p) for n, block in enumerate(FANO) for p in block], columns=["block", "trt"]
        ),
        lambda: MATRIX,
        lambda: MATRIX.astype(bool),
        lambda: MATRIX.astype(float).tolist(),
        lambda: pandas.DataFrame(MATRIX, index=list("abcdefg")),
        lambda: sparse.csr_matrix(MATRIX),
        lambda: sparse.coo_array(MATRIX),
        lambda: map(set, FANO),
        lambda: dict(enumerate(FANO)).values(),
    ],
)
def test_the_fano_plane_as_an_object(make):
    assert iso(make(), "fano")
    assert len(list(load_boards(make()))) == 1


def test_an_object_takes_a_format():
    assert info(SQUARE, format="latin").design == info(numpy.array(SQUARE)).design == "TD(3,3)"
    assert info(SQUARE, format="blocks").design == info(map(set, SQUARE)).design == "BIBD(3,3,3)"
    assert load_board(numpy.array([[1, 1, 0], [0, 1, 1]]), "transposed").named_blocks() == [
        ["1", "2"],
        ["2", "3"],
    ]
    with pytest.raises(InputError, match="for a text file"):
        load_board(FANO, "gap")


@pytest.mark.parametrize(
    ("source", "offer"),
    [
        (networkx.to_numpy_array(networkx.path_graph(4)), "format='adjacency-matrix' gives 4 points and 3"),
        (pandas.DataFrame({"source": [1, 2], "target": [2, 3], "weight": [7, 8]}), "format='blocks.notes'"),
    ],
)
def test_an_object_with_two_readings_is_refused(source, offer):
    with pytest.raises(InputError, match=offer):
        load_board(source)


class Hypergraph:
    def __iter__(self):
        return iter([(1, 2), (2, 3)])


@pytest.mark.parametrize(
    ("source", "name"),
    [(Hypergraph(), "Hypergraph"), ({"a": [1]}, "dict"), (7, "int"), (b"ab", "bytes"), ([{"a": 1}], "dict")],
)
def test_anything_else_is_refused_by_its_type(source, name):
    for load in (load_board, load_boards):
        with pytest.raises(InputError, match=f"type {name}"):
            load(source)


def test_a_survey_of_a_list(tmp_path):
    rows = survey(["3x3", "fano", ["ab", "bc"]], "maker-breaker", out=tmp_path / "survey", jobs=1).rows
    assert [(row.points, row.blocks) for row in rows] == [(9, 8), (7, 7), (3, 2)]


@pytest.mark.parametrize(
    "source",
    [
        list(networkx.path_graph(3).edges(data=True)),
        list(enumerate(FANO)),
        pandas.DataFrame({"block": ["B1", "B2"], "members": [[1, 2, 3], [3, 4]]}),
        pandas.DataFrame({"name": ["B1", "B2", "B3"], "members": ["1 2 3", "3 4", "1 4 5"]}),
        pandas.DataFrame([[4, 2, 3], [3, 5, 6], [6, 4, 1], [2, 5, 1]]).reset_index(),
        numpy.array([SQUARE, SQUARE]),
        numpy.array([[1, 2, 3], [2, 4, -1]]),
        ["a b", "b c"],
    ],
    ids=lambda source: type(source).__name__,
)
def test_labels_attributes_and_padding_never_become_points_unasked(source):
    with pytest.raises(InputError):
        load_board(source)


def test_a_design_is_found_beside_a_frames_counting_column():
    assert info(pandas.DataFrame(FANO).reset_index()).design == "BIBD(7,3,1)"
