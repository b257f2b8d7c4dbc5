"""Every public design file is read right, or refused for its real cause."""

import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from verifier.api.boards import load_board, load_boards
from verifier.api.designs import info
from verifier.designs.structure import design_name
from verifier.formats.readers import pg
from verifier.game.errors import InputError
from verifier.posing.boards import load_source

pytestmark = pytest.mark.shared
SHARED = Path(__file__).resolve().parents[3] / "shared"
DATA = SHARED / "data"

HIF_SIZES = {
    **dict.fromkeys(["single_node", "single_node_with_attrs"], (1, 0)),
    **dict.fromkeys(
        ["duplicated_nodes_edges", "metadata_with_nested_attributes", "single_incidence"], (1, 1)
    ),
    **dict.fromkeys(["single_incidence_with_attrs", "single_incidence_with_weights"], (1, 1)),
}
HIF_CAUSES = {
    **dict.fromkeys(["empty_arrays", "empty_hypergraph"], "no points"),
    **dict.fromkeys(
        ["single_edge", "single_edge_with_attrs", "metadata_with_deeply_nested_attributes"], "no incidences"
    ),
    **dict.fromkeys(["missing_direction", "valid_incidence_head", "valid_incidence_tail"], "is directed"),
    **dict.fromkeys(
        ["bad_edge_field", "bad_incidence_field", "bad_node_field", "bad_top_level_field"], "'test'"
    ),
    **dict.fromkeys(
        ["bad_edge_without_id", "missing_required_fields_with_direction"], 'lacks the field "edge"'
    ),
    **dict.fromkeys(["bad_node_without_id", "missing_required_field_incidence"], 'lacks the field "node"'),
    **dict.fromkeys(
        ["invalid_direction_value", "single_incidence_with_direction_not_in_enum"], "head or tail"
    ),
    "bad_network_type": '"network-type"',
    "bad_node_float": "whole number",
    "empty": '"incidences"',
    "extra_fields_with_direction": "'extra_field'",
    "metadata_as_list": '"metadata"',
    "single_incidence_with_weight_as_string": '"weight"',
}


@pytest.mark.parametrize(
    ("file", "design", "count"),
    [
        ("steiner/S(2,4,25).txt", "BIBD(25,4,1)", 18),
        ("incidence/S2-5-41.inc.zip", "BIBD(41,5,1)", 15),
        ("planes/hall9.txt", "BIBD(91,10,1)", 1),
    ],
)
def test_catalogues_that_we_cannot_enumerate(file, design, count):
    assert Counter(map(design_name, load_boards(DATA / file))) == {design: count}


def test_the_faulty_lines_are_named():
    with pytest.raises(InputError) as refusal:
        load_boards(DATA / "triple-systems/no_repeated_blocks.txt")
    assert re.findall(r"line (\d+)", str(refusal.value)) == ["175", "180", "189", "194"]


def test_the_four_hmetis_forms_are_one_board(tmp_path):
    files = list((DATA / "hgr").glob("*.hgr"))
    assert len(files) == 4
    for file in files:
        (unmarked := tmp_path / "board").write_bytes(file.read_bytes())
        for path in (file, unmarked):
            assert ["".join(block) for block in load_board(path).named_blocks()] == [
                "13",
                "1245",
                "457",
                "367",
            ]


def test_hif_examples():
    files = list((DATA / "hif").glob("*/*.json"))
    assert {file.stem for file in files} == {*HIF_SIZES, *HIF_CAUSES}
    for file in files:
        if file.stem in HIF_SIZES:
            board = load_board(file)
            assert (len(board.points), len(board.blocks)) == HIF_SIZES[file.stem]
        else:
            with pytest.raises(InputError, match=HIF_CAUSES[file.stem]):
                load_board(file)


def test_each_output_of_sage(tmp_path):
    transcript = DATA / "sage/sage_prints.txt"
    with pytest.raises(InputError, match="several commands"):
        load_board(transcript)
    readings = []
    for piece in re.split(r"(?m)^(?=sage:)", transcript.read_text())[1:]:
        (path := tmp_path / "output").write_text(piece)
        try:
            board = load_board(path)
            readings.append(design_name(board) or (len(board.points), len(board.blocks)))
        except InputError:
            readings.append(None)
    assert readings == [
        *[None, "BIBD(7,3,1)", "BIBD(7,3,1)", "BIBD(9,3,1)", None, (5, 2), "BIBD(4,4,1)", (3, 2)],
        *[None, "TD(3,3)", (9, 3), "TD(3,3)", "TD(4,3)"],
    ]


def test_every_pg_file_keeps_its_turns():
    files = list((DATA / "pg").glob("*/*.pg"))
    assert len(files) == 220
    for file in files:
        _, question = load_source(file)
        times, black = (
            re.search(rf"#{key}\s*\n(.*)", file.read_text())[1].split() for key in ("times", "blackturns")
        )
        turns = [time in black for time in times[: max(map(times.index, black)) + 1]]
        assert (question.game.turns.take(len(turns)), question.depth) == (turns, len(black))
        again, free = pg.question_in(pg.write_question(question)), question.game.free.bit_count()
        assert again.game == replace(question.game, turns=again.game.turns)
        assert again.depth == sum(turns[:free])  # times after the board is full are not written
        assert again.game.turns.take(len(turns))[:free] == turns[:free]


def test_formulas_are_not_boards():
    files = list((DATA / "qdimacs").glob("*.qdimacs"))
    assert files
    for file in files:
        with pytest.raises(InputError, match="DIMACS"):
            load_board(file)


def test_the_papers_array_is_our_instance(tmp_path):
    paper = (SHARED / "sources/tic-tac-toe-on-designs.txt").read_text()
    (path := tmp_path / "array.tex").write_text(next(line for line in paper.split("\n") if "{lcccc}" in line))
    assert load_board(path).named_blocks() == load_board("instances/td-4-4-paper.txt").named_blocks()
    assert info(path).automorphisms == 1152
