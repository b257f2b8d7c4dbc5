"""Seeded properties: each writer round-trips, and damage never crashes a reader or shifts its data."""

import csv
import io
import random
from collections import Counter
from contextlib import suppress

import networkx
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from support.board_files import FANO, FANO_FILES, PG

from verifier.api.boards import load_board
from verifier.api.designs import convert, iso
from verifier.formats.decoding import decoded
from verifier.formats.readers import pg
from verifier.formats.reading import read_text
from verifier.formats.table import READ_NAMES
from verifier.game.board import Board
from verifier.game.errors import InputError
from verifier.game.position import Game, Question
from verifier.game.schedule import Schedule

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=120)
AWKWARD = [
    "0",
    "1",
    "01",
    "mod",
    "7",
    "design",
    "points:",
    "#a",
    "%",
    "a b",
    "x'",
    '"',
    "rec(",
    "∞",
    "..",
    "",
]
NAMES = st.sampled_from(AWKWARD) | st.sampled_from("123abc") | st.text(max_size=4)


@st.composite
def boards(draw):
    points = draw(st.lists(NAMES, min_size=1, max_size=6, unique=True))
    block = st.lists(st.sampled_from(points), min_size=1, unique=True)
    return Board.from_blocks(draw(st.lists(block, max_size=6)), points)


def read(text, format=None, name=""):
    return [entry.board() for entry in read_text(decoded(name, text.encode()), format)]


def content(board):
    return set(board.points), Counter(frozenset(block) for block in board.named_blocks())


@pytest.mark.parametrize("format", ["blocks", "json", "gap", "hif", "hgr", "pg"])
@seeded
@given(board=boards())
@example(board=Board.from_blocks([["\ufffd", "a"]]))
@example(board=Board.from_blocks([[","], [";", "|"], [" "], ["a", ","]]))
def test_writers_round_trip(format, board):
    try:
        text = convert(board, format)
    except InputError as error:
        assert format in ("gap", "pg") or "" in board.points
        assert "cannot hold the point name" in str(error)
        return
    assert text.replace("\n", "").isprintable()
    for reading in (None, format):
        assert [content(again) for again in read(text, reading, f"board.{format}")] == [content(board)]
    assert outcome(text, f"board.{format}") == [content(board)]


def outcome(text, name):
    """What a file is read as, or None if the user is told that something is wrong."""
    try:
        entries = read_text(decoded(name, text.encode()), None)
        return [content(entry.board()) for entry in entries]
    except InputError:
        return None


CELLS = [
    *(
        "Mary Ann",
        "New York",
        "O'Neil",
        "x'",
        'the "one"',
        "Lee, Ann",
        "a;b",
        "a|b",
        "R&D",
        "two\nlines",
        "Zoë",
    ),
    *(
        "#3",
        "#tag",
        "Player #1",
        "50%",
        "%x",
        "a//b",
        "f(x)",
        "(0, 1)",
        "a\\b",
        "1 2",
        "1,5",
        "-1",
        "3.5",
    ),
    *("α", "∞", "点", "0", "1", "2", "3", "10", "a", "b", "c", "Bob", "mod", "design", "B1", "p 1", "p 2"),
]
DESIGNS = [load_board(name).blocks for name in ("fano", "sts:9", "td:3,3", "td:4,3", "ts:6,2", "3x3")]


@pytest.mark.parametrize(("delimiter", "name"), [(",", "a.csv"), (";", "a.csv"), ("\t", "a.tsv")])
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_the_csv_module_round_trips_or_there_is_a_message(delimiter, name, quoting):
    rng, read_back = random.Random(f"{delimiter}{quoting}"), 0
    for _ in range(300):
        names = rng.sample(CELLS, 12)
        anything = [rng.sample(range(7), rng.randint(2, 4)) for _ in range(rng.randint(2, 8))]
        blocks = [[names[point] for point in block] for block in rng.choice([anything, rng.choice(DESIGNS)])]
        stream = io.StringIO()
        csv.writer(stream, delimiter=delimiter, quoting=quoting).writerows(blocks)
        found = outcome(stream.getvalue(), name)
        assert found in (None, [content(Board.from_blocks(blocks))]), stream.getvalue()
        read_back += found is not None
    assert read_back > 150


@pytest.mark.parametrize("write", [networkx.to_graph6_bytes, networkx.to_sparse6_bytes])
def test_networkx_round_trips(write):
    rng = random.Random(write.__name__)
    for _ in range(60):
        graph = networkx.gnp_random_graph(rng.choice([*range(2, 12), 28, 60, 70]), rng.random(), seed=rng)
        meant, bare = [content(load_board(graph))], write(graph, header=False).decode()
        assert outcome(write(graph).decode(), "") == outcome(bare, "a.g6") == meant
        assert outcome(bare, "") in (None, meant), bare


def test_edge_lists_of_networkx_round_trip_or_there_is_a_message():
    rng, read_back = random.Random(1), 0
    for _ in range(200):
        graph = networkx.relabel_nodes(
            networkx.gnm_random_graph(7, 9, seed=rng), dict(enumerate(rng.sample(CELLS, 7)))
        )
        # This writer has no quotes, so it cannot hold these names.
        graph.remove_nodes_from([name for name in graph if set(name) & set(',"\n')])
        found = outcome("\n".join(networkx.generate_edgelist(graph, ",", data=False)), "a.csv")
        assert found in (None, [content(Board.from_blocks(graph.edges))]) or len(graph.edges) < 2
        read_back += found is not None
    assert read_back > 80


@seeded
@given(
    prefix=st.lists(st.booleans(), max_size=4),
    cycle=st.lists(st.booleans(), max_size=3),
    depth=st.integers(1, 3),
)
def test_a_question_round_trips(prefix, cycle, depth):
    turns = Schedule.of(tuple(prefix), (True, *cycle, False))
    game = Game("general", tuple(f"p{i}" for i in range(22)), (0b1110,), (0b11100,), x=1, o=2, turns=turns)
    again = pg.question_in(pg.write_question(Question(game, depth)))
    last = [time for time, black in enumerate(turns.take(20), 1) if black][depth - 1]
    assert (again.depth, again.game.turns.take(last)) == (depth, turns.take(last))
    assert (again.game.first, again.game.second, again.game.x, again.game.o) == (
        game.first,
        game.second,
        1,
        2,
    )


SAMPLES = {**FANO_FILES, "hif": convert(FANO, "hif"), "pg": PG, "mols": "012120201 012201120"}


def damaged(text, rng):
    at, other = rng.randrange(len(text)), rng.randrange(len(text))
    noise = rng.choice([*"\n ,;#%\"'\\[]{}()<>:=.-_0179xé²", "9" * 5000, "mod 0", "design 1\n", "points:"])
    return rng.choice(
        [text[:at], text[:at] + text[at + 1 :], text[:at] + noise + text[at:], text[:at] + text[other:]]
    )


@pytest.mark.parametrize("style", SAMPLES)
def test_damage_is_refused_or_read_as_a_board(style):
    rng = random.Random(style)
    refused = 0
    for _ in range(120):
        text = damaged(SAMPLES[style], rng)
        with suppress(InputError):
            assert all(board.points for board in read(text, rng.choice(READ_NAMES)))
        try:
            assert all(board.points for board in read(text))
        except InputError:
            refused += 1
    assert refused


@pytest.mark.parametrize("style", ["lines", "lists", "braces", "latex", "xml", "json", "gap call", "hgr"])
def test_a_lost_point_never_changes_the_other_blocks(style):
    """No reading may shift or regroup the data: at most one block differs, and it does differ."""
    text = FANO_FILES[style]
    ((_, blocks),) = map(content, read(text))
    for at in (at for at, character in enumerate(text) if character.isdigit()):
        with suppress(InputError):
            ((_, now),) = map(content, read(text[:at] + text[at + 1 :]))
            assert (blocks - now).total() == (now - blocks).total() <= 1, text[:at]


@pytest.mark.parametrize("style", ["lists", "gap", "xml", "json", "matrix", "hif"])
def test_a_cut_file_is_never_read_as_a_smaller_design_of_its_format(style):
    text, format = SAMPLES[style], {"lists": "brackets", "matrix": "incidence"}.get(style, style)
    for end in range(len("7 7"), len(text.rstrip())):
        with suppress(InputError):
            assert all(iso(board, FANO) for board in read(text[:end], format)), text[:end]
