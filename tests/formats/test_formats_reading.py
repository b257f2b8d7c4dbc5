"""Files as users bring them: each is read right, or refused for its real cause."""

import gzip
import zipfile

import pytest
from support.board_files import FANO, FANO_FILES, LINES, MATRIX, PG, XML, saver

from verifier.api.boards import load_board, load_boards
from verifier.api.designs import info, iso
from verifier.game.errors import InputError
from verifier.posing.boards import load_source

saved = pytest.fixture(saver)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("style", FANO_FILES)
def test_every_spelling_of_the_fano_plane(style, saved):
    board = load_board(saved(FANO_FILES[style]))
    assert iso(board, FANO)
    assert board.note.startswith("Read as ")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_encodings(encoding, saved):
    assert load_board(saved("é ö 1\r\né 2 3\r\n".encode(encoding))).points == ("1", "2", "3", "é", "ö")


def test_quotes_around_a_name_with_a_space_keep_it_one_point(saved):
    assert load_board(saved('"New York" Rome\n"San Remo" Rome')).points == ("New York", "Rome", "San Remo")
    assert load_board(saved('"a b"\n"a c"'), "blocks").points == ("a b", "a c")


def test_archives(saved, tmp_path):
    assert iso(saved(gzip.compress(LINES.encode()), "fano.gz"), FANO)
    with zipfile.ZipFile(tmp_path / "two.zip", "w") as archive:
        archive.writestr("fano.txt", LINES)
        archive.writestr("__MACOSX/._fano.txt", b"\0\5")
        archive.writestr("edge.hgr", "1 2\n1 2")
    assert [len(board.blocks) for board in load_boards(tmp_path / "two.zip")] == [7, 1]


@pytest.mark.parametrize(
    ("text", "design"),
    [
        ("{0,1,4},{0,2,7} mod 13", "BIBD(13,3,1)"),
        ("{0,1,4},{0,2,8},{0,5,10} mod 15", "BIBD(15,3,1)"),
        ("{∞,0,4},{0,1,3} mod 8", "BIBD(9,3,1)"),
        ("{0_1,0_2},{0_1,1_2} mod 2", "TD(2,2)"),
        ("0 1 2\n1 2 0\n2 0 1", "TD(3,3)"),
        ("ABC\nBCA\nCAB", "TD(3,3)"),
        ("012120201", "TD(3,3)"),
        ("012120201 012201120", "TD(4,3)"),
        ("1 2 3\n2 3 1\n3 1 2\n\n1 2 3\n3 1 2\n2 3 1", "TD(4,3)"),
        ("[[0 1 2]\n[1 2 0]\n[2 0 1], [0 1 2]\n[2 0 1]\n[1 2 0]]", "TD(4,3)"),
        (str([[x, y, (x + y) % 3] for x in range(3) for y in range(3)]), "TD(3,3)"),
        ("1 2 3\n1 2 3\n1 2 3", "BIBD(3,3,3)"),
        ("rec( v := 4, blocks := [ [ 1 .. 3 ], [ 2 .. 4 ], [ 1, 2, 4 ], [ 1, 3, 4 ] ] )", "BIBD(4,3,2)"),
        ("1 2\n1 3\n2 3", "BIBD(3,2,1)"),
        ("ann bob\nann cyd\nbob cyd", "BIBD(3,2,1)"),
    ],
)
def test_meanings(text, design, saved):
    assert info(saved(text)).design == design


def test_names_are_kept(saved):
    assert load_board(saved(r"\{r_{1},\alpha_{2},\infty\}")).named_blocks() == [["r1", "α2", "∞"]]
    assert load_board(saved("[[(0, 1), 'a, b']]")).named_blocks() == [["(0,1)", "a, b"]]


def test_the_rows_of_a_matrix_are_points(saved):
    assert load_board(saved("3 2\n11\n10\n10")).named_blocks() == [["1", "2", "3"], ["1"]]


@pytest.mark.parametrize(
    "text",
    [
        "points: 1 2 3 4 5 6 7 8\n" + LINES,
        "7 8\n" + LINES,
        "X = {1,2,3,4,5,6,7,8}\nB = {" + FANO_FILES["braces"][:-1] + "}",
        XML.replace('v="7"', 'v="8"'),
        "8 7\n" + "\n".join([*MATRIX, "0" * 7]),
    ],
)
def test_declared_points(text, saved):
    found = info(saved(text))
    assert (len(found.board.points), len(found.board.blocks), found.design) == (8, 7, None)


@pytest.mark.parametrize(
    "text",
    [
        "0001122\n1353434\n2465665\n" * 2,
        "7 7\n" + ("\n".join(MATRIX) + "\n\n") * 2,
        f"design 1\n{LINES}# Design 2\n{LINES}",
        "[" + ", ".join([str([list(block) for block in FANO])] * 2) + "]",
        f"<list_of_designs><designs>{XML}{XML}</designs></list_of_designs>",
    ],
)
def test_catalogues(text, saved):
    path = saved(text)
    assert [info(board).design for board in load_boards(path)] == ["BIBD(7,3,1)"] * 2
    assert load_board(f"{path}#2").name == f"{path}#2"
    with pytest.raises(InputError, match="catalogue of 2 designs"):
        load_board(path)
    for number in (0, 3):
        with pytest.raises(InputError, match=f"no #{number}"):
            load_board(f"{path}#{number}")


def test_a_faulty_entry_is_named_and_the_others_stay_usable(saved):
    path = saved("1 0001122 1353434 2465665\n2 0001122 1353434 2465656\n" + "3 0001122 1353434 2465665\n" * 2)
    with pytest.raises(InputError, match=r"1 of its 4 designs.*\n.*#2: line 2: unlike the others"):
        load_boards(path)
    assert iso(f"{path}#3", FANO)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no board"),
        ("# only this\n", "no board"),
        ("1 2 3\n4 5 4", "line 2: the point '4' appears twice"),
        ("points: 1 2\n1 3", "line 2: '3' is not among the points"),
        (LINES + "...", "line 8: '...' does not look like a point"),
        (LINES.replace("2 3", "2.0 3"), "line 2: .* may be one point"),
        ("josé a\njose\u0301 b", "line 2: .* may be one point"),
        ("1,2,3\n1,,4", "line 2: a cell is empty"),
        ("1,2,3\n1,4,#REF!", "line 2: #REF! is a spreadsheet's error"),
        ("x 1 2 3\n1 0 3 2\n2 3 0 1\n3 2 1 0", "line 1: not a Latin square"),
        ("ANN,BOB\nann,cyd\nbob,cyd", "may be one point"),
        ("0001122\n1353434\n2465665\n0001122", "line 4: the last table ends after 1 of its 3 rows"),
        ("[[1,2],\n[2,3]", r"line 1: this \[ is never closed"),
        ("[[1,2],\n[2,3}]", "line 2: this } does not match"),
        ("[[1,2],\n[]]", "line 2: a block is empty"),
        ("[[1,2],\n3]", "line 2: '3' stands among the blocks"),
        ("{1,2},\n{2,3}, ...", "line 2: .* outside the brackets"),
        (r"\{1,\ldots,5\}", "line 1: '…' is not a point"),
        ("[" * 500, "nested too deeply"),
        ("{0,1,7} mod 7", "line 1: the point '0' appears twice"),
        ("{0,1,x} mod 7", "line 1: 'x' is neither"),
        ("{0,1} mod 3\n{0,2} mod 5", "line 2: one design has one modulus"),
        ("012120201 012120201", "not orthogonal"),
        ("0 1 2\n1 2 0\n2 1 0", "column 2 has a symbol twice"),
        ("7 7\n" + "\n".join(MATRIX[:6]), "line 1: .* 7 rows, but 6"),
        ("7 7\n" + "\n".join([*MATRIX[:6], "0001012"]), "line 8: .* only 0 and 1"),
        ("rec( v := 2,\n blocks := [ [ 1, 3 ] ] )", "line 2: '3' is not among the points"),
        ("rec( v := 2 )", "not a block design"),
        (XML.replace('b="7"', 'b="8"'), "line 1: b is 8"),
        (XML[:-3], "malformed XML"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><a/>', "entity"),
        ('{"blocks":\n[[1,]]}', "line 2: malformed JSON"),
        ('{"blocks": [[1, null]]}', "block 1 must be a string or a whole number"),
        ('{"incidences": [{"edge": 1, "node": 2, "direction": "head"}]}', "directed"),
        ('{"incidences": []}', "empty"),
        ("p cnf 2 1\n1 -2 0", "DIMACS"),
        ("sage: a\n[[1]]\nsage: b\n[[2]]", "line 3: .* several commands"),
        (PG + "a d", "line 9: 'd' is not declared in #positions"),
        (PG + "#neighbours\na b", "line 9: #neighbours belongs to the graph dialect"),
        (PG.replace("#times\n1 2 3\n", ""), "#times is missing"),
        (b"\x89PNG\r\n\x1a\n", "not plain text"),
        (b"\xce\xb1 1\n\xce 2", "line 2: .* not valid utf-8"),
        (gzip.compress(LINES.encode())[:-9], "cannot be unpacked"),
    ],
)
def test_refusals_name_the_file_the_line_and_the_cause(text, cause, saved):
    with pytest.raises(InputError, match=f"(?s)board.txt: .*{cause}"):
        load_board(saved(text))


def test_a_format_overrules_detection(saved):
    assert len(load_board(saved("1 2 3"), "blocks").blocks) == 1
    assert len(load_board(saved("0 1 2\n1 2 0\n2 0 1"), "blocks").blocks) == 3
    assert len(list(load_boards(saved("012120201\n012120201")))) == 2
    with pytest.raises(InputError, match="not orthogonal"):
        load_board(saved("012120201\n012120201"), "mols")
    assert iso(load_board(saved(r"${\cal E}=\{" + ",".join(FANO) + r"\}$;"), "compact"), FANO)
    with pytest.raises(InputError, match="unknown format"):
        load_board(saved(LINES), "csv")


@pytest.mark.parametrize(
    ("more", "kind"),
    [("", "maker-breaker"), ("#whitewins\nb a", "tic-tac-toe"), ("#whitewins\nb c", "general")],
)
def test_the_question_of_a_pg_file(more, kind, saved):
    _, question = load_source(saved(PG + "#firstmoves\nc\n#whiteinitials\nc % taken\n" + more))
    game = question.game
    assert (game.kind, game.turns.spell(), game.named(game.o), question.depth) == (kind, "(XO)", ["c"], 2)
