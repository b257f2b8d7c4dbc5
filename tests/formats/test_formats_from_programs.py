"""Files as other programs write them: each is the board that was meant, or draws a warning or a refusal."""

import bz2
import io
import lzma
import pickle
import zipfile

import networkx
import pytest
from support.board_files import FANO, LINES, MATRIX, joined, saver
from support.paths import INPUTS

import verifier
from verifier import InputError, ReadingWarning, convert, info, iso, load_board, load_boards
from verifier.formats import decoding
from verifier.formats.table import FORMATS, WRITE_NAMES

pytestmark = pytest.mark.filterwarnings("error::verifier.ReadingWarning")
saved = pytest.fixture(saver)
BOARDS = INPUTS / "boards"
FROM_ZERO = [[int(point) - 1 for point in block] for block in FANO]
SQUARE = [[0, 1, 2], [1, 2, 0], [2, 0, 1]]
ARRAY = [[x, y, (x + y) % 3] for x in range(3) for y in range(3)]
NO_DESIGN = [[4, 2, 3], [3, 5, 6], [6, 4, 1], [2, 5, 1]]


def table(rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def indexed(rows, start=0):
    return [[number, *row] for number, row in enumerate(rows, start)]


def graeco_latin(cell, separator=" "):
    rows = [[cell((x + y) % 3, (2 * x + y) % 3) for y in range(3)] for x in range(3)]
    return table(rows, separator)


@pytest.mark.parametrize(
    ("file", "designs"),
    [
        ("fano-two-word-name.tsv", ["BIBD(7,3,1)"]),
        ("fano-with-index-column.csv", ["BIBD(7,3,1)"]),
        ("designs-one-per-line.txt", ["BIBD(7,3,1)"] * 2),
        ("graeco-latin.txt", ["TD(4,5)"]),
        ("gap-vector-names.g", ["BIBD(7,3,1)"]),
        ("labelled-incidence.csv", ["BIBD(7,3,1)"]),
        ("array-with-header.oa", ["TD(3,3)"]),
        ("triples-two-squares.txt", ["TD(3,3)"] * 2),
    ],
)
def test_designs_are_found_with_the_ending_or_without(file, designs, saved):
    for path in (BOARDS / file, saved((BOARDS / file).read_bytes())):
        assert [info(board).design for board in load_boards(path)] == designs


@pytest.mark.parametrize(
    ("file", "blocks"),
    [
        ("cell-starting-with-hash.csv", "Ann Bob #3, Bob Cat #4, Cat Ann #5, Cat Dan Eve"),
        ("gap-wrapped-list.txt", "3 12, 4 12"),
        ("graph6-letters.g6", "0 1, 0 4, 1 2, 2 3, 3 4"),
        ("pace-hs.txt", "1 2, 2 3"),
        ("pace-hs.hgr", "1 2, 2 3"),
        ("named-edges.json", "a b, b c"),
    ],
)
def test_blocks(file, blocks):
    assert load_board(BOARDS / file).named_blocks() == [block.split() for block in blocks.split(",")]


def test_names_come_from_cells_and_labels():
    assert "Mary Ann" in load_board(BOARDS / "fano-two-word-name.tsv").points
    assert "Mary Ann" in load_board(BOARDS / "fano-two-word-name.tsv", "blocks").points
    assert load_board(BOARDS / "labelled-incidence.csv").points == tuple("abcdefg")


def test_a_header_that_could_be_a_block_is_named():
    with pytest.warns(ReadingWarning, match="3x3-pandas-header.csv: line 1: the first line, '0 1 2'"):
        load_board(BOARDS / "3x3-pandas-header.csv")
    assert len(load_board(BOARDS / "3x3-pandas-header.csv", "blocks").blocks) == 9


@pytest.mark.parametrize(
    ("name", "text", "meant"),
    [
        ("pandas.csv", ",0,1,2\n" + table(indexed(NO_DESIGN)), NO_DESIGN),
        ("pandas.tsv", "\t0\t1\t2\n" + table(indexed(NO_DESIGN), "\t"), NO_DESIGN),
        ("printed.txt", "   0  1  2\n" + table(indexed(NO_DESIGN), "  "), NO_DESIGN),
        ("r.csv", '"","V1","V2","V3"\n' + table(indexed(NO_DESIGN, 1)), NO_DESIGN),
        ("heads.csv", "block,first,second,third\n" + table(indexed(FROM_ZERO)), FANO),
        ("cayley.csv", ",0,1,2\n" + table(indexed(SQUARE)), "td:3,3"),
        ("array.csv", "0,1,2\n" + table(ARRAY), "td:3,3"),
        ("matrix.csv", "0,1,2,3,4,5,6\n" + table(MATRIX), FANO),
        ("matrix.csv", ",0,1,2,3,4,5,6\n" + table(indexed(MATRIX)), FANO),
        ("matrix.csv", table(MATRIX).replace("1", "TRUE").replace("0", "FALSE"), FANO),
        ("columns.csv", table(zip(*([i, (i + 1) % 7, (i + 3) % 7] for i in range(7)), strict=True)), FANO),
        ("names.txt", joined("Mary {},Mary {},Mary {}", "\n"), FANO),
        ("hashes.csv", joined("#{},#{},#{}", "\n"), FANO),
        ("comments.csv", "# Fano, 1892\n" + joined("{},{},{}  # a line", "\n"), FANO),
        ("brackets.csv", "Ann (UK),Bob,Cat\nCat,Dan,Ann (UK)", ["abc", "cda"]),
        ("braces.csv", joined("{{{},{},{}}}", "\n"), FANO),
        ("labels.csv", "".join(f"B{i}: {','.join(block)}\n" for i, block in enumerate(FANO)), FANO),
        ("word.tsv", "design\t2\n2\t3\n3\tdesign", ["ab", "bc", "ca"]),
        ("long.csv", "No 1000,No 1001\nNo 1001,No 1002", ["ab", "bc"]),
        ("base.csv", "0,1,3 mod 7", FANO),
        ("cells.csv", joined("{} {} {}", ","), FANO),
        ("words.txt", "124 235 346\n457 156 267 137", FANO),
        ("classes.txt", "123 456 789\n147 258 369\n159 267 348\n168 249 357", "affine:3"),
        ("numbers.txt", "100000 200001\n200001 300002\n300002 400000", ["ab", "bc", "cd"]),
        ("euler.txt", graeco_latin(lambda a, b: "ABC"[a] + "αβγ"[b]), "td:4,3"),
        ("digits.csv", graeco_latin("{}{}".format, ","), "td:4,3"),
        ("pairs.txt", graeco_latin("({},{})".format), "td:4,3"),
        ("beside.txt", "0 1 2   0 1 2\n1 2 0   2 0 1\n2 0 1   1 2 0", "td:4,3"),
        ("sloane.txt", table(ARRAY, ""), "td:3,3"),
        ("geng.txt", "C~\n", networkx.complete_graph(4)),
        ("header.txt", ">>graph6<<Dhc\n", networkx.cycle_graph(5)),
        ("sparse.txt", ":DaY_~\n", networkx.cycle_graph(5)),
    ],
)
def test_others_of_their_kinds(name, text, meant, saved):
    assert iso(saved(text, name), meant)


@pytest.mark.parametrize(
    "line", [joined("{} {} {}", "; "), joined("{{{},{},{}}}", ", "), " ".join(["12", *FANO])]
)
def test_lines_that_are_designs_make_a_catalogue(line, saved):
    assert [info(board).design for board in load_boards(saved(f"{line}\n{line}"))] == ["BIBD(7,3,1)"] * 2
    with pytest.raises(InputError, match="#3: line 3: unlike the others"):
        load_boards(saved(f"{line}\n{line}\n{line.replace('7', '8', 1)}"))


@pytest.mark.parametrize(
    ("text", "meant", "dropped"),
    [
        ("0,1,2\n" + table(FROM_ZERO), FANO, "first line"),
        ("V1 V2 V3\n" + LINES, FANO, "first line"),
        ("0,1,2\n" + table(SQUARE), "td:3,3", "first line"),
        ("".join(f"B{i} {' '.join(block)}\n" for i, block in enumerate(FANO, 1)), FANO, "first column"),
    ],
)
def test_labels_that_could_be_points_are_dropped_with_a_warning(text, meant, dropped, saved):
    with pytest.warns(ReadingWarning, match=f"board.txt: the {dropped}.* taken as labels"):
        assert iso(saved(text), meant)
    assert not iso(load_board(saved(text), "blocks"), meant)


@pytest.mark.parametrize(
    ("name", "text", "sign"),
    [
        ("a.txt", "1 2 3\n4 5 6", "no two blocks meet"),
        ("a.txt", "1 5 6\n2 9 6\n3 7 8", "first column only counts"),
        ("a.csv", "V1,V2\na,b\nb,c", "line 1: the first line, 'V1 V2'"),
        ("a.csv", "source,target,year\n1,2,5\n3,2,7\n2,4,6", "line 1: 'source,target,year' was skipped"),
        ("a.txt", "0 1 0.5\n2 1 2.5", "weights"),
        ("a.txt", "3 12\n3 1\\\n2", r"line 2: the name '1\\\\' holds a backslash"),
        ("a.txt", "[[1, a\\b], [1, 2]]", "holds a backslash"),
        ("a.txt", "Mary Ann\tBob\nBob\tCat", "line 1: the cell 'Mary Ann'"),
        ("a.txt", "Ann,Bob,#3\nBob,Cat,#4", "line 1: '#3' was taken as a comment"),
        ("a.csv", "a,b,c\n#a,d,e\nc,d,e", "line 2: '#a' was taken as the start of a comment"),
        ("a.csv", "a,b,c\n#7,d,e\nc,d,e", "line 2: '#7' was taken as a point"),
        ("a.csv", "a;b,c,d\na;b,d,e", "divided at ';', but every line also has ','"),
        ("a.csv", "Ann,Bob,Remarks\nBob,Cat,seen\nCat,Ann,seen", "under 'Remarks', may hold notes"),
        ("a.csv", "Ann,Bob,Remarks\nAnn,Cat,seen\nDan,Cat,seen", "may hold notes"),
        ("a.csv", "#3,Bob,Ann\n#4,Cat,Bob\nEve,Dan,Cat", "line 1: '#3' was taken as a point"),
        ("a.csv", "abc,cde", "each character was taken as a point"),
        ("a.txt", "a b c d\nb a d c", "Latin square"),
        ("a.txt", f"{LINES}\n{LINES}", "line 9: the blocks above are a whole design"),
        ("a.txt", "0 1 1 0\n1 0 1 0\n1 1 0 1\n0 0 1 0", "adjacency matrix"),
        ("a.txt", "Dhc", "also graph6"),
    ],
)
def test_a_likely_accident_draws_a_warning(name, text, sign, saved):
    for load in (load_board, load_boards):
        with pytest.warns(ReadingWarning, match=f"{name}: .*{sign}") as caught:
            load(saved(text, name))
        assert len(caught) == 1


@pytest.mark.parametrize(
    "name", ["3x3", "mnk:5,1,3", "mnk:4,4,3", "cube:3,3", "td:3,2", "sts:9", "projective:3"]
)
def test_usual_boards_draw_no_warning(name, saved):
    blocks = load_board(name).named_blocks()
    assert load_board(saved(table(blocks, " "))).named_blocks() == blocks


def written(write):
    stream = io.BytesIO()
    write(networkx.petersen_graph(), stream)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (written(networkx.write_adjlist), "adjacency list"),
        (written(networkx.write_edgelist), "data=False"),
        (written(networkx.write_gml), "GML"),
        (written(networkx.write_graphml), "GraphML"),
        (written(networkx.write_gexf), "GEXF"),
        (written(networkx.write_pajek), "Pajek"),
        ('{"directed": false, "multigraph": false, "nodes": []}', "JSON of networkx"),
        ('{"hypergraph-data": {}, "edge-dict": {}}', "XGI"),
        ('{"a": ["b"], "b": ["a"]}', "lists of neighbours"),
        ('{"points": [1, 2]}', 'needs "blocks"'),
        ("graph G {\n a -- b\n}", "DOT"),
        ("%%MatrixMarket matrix coordinate pattern general\n3 3 2\n1 2\n2 3", "Matrix Market"),
        ("c a path\np ds 3 2\n1 2\n2 3", "PACE graph"),
        ("&DI?AO?", "digraph6"),
        ("edge,node\n0,1\n0,2\n1,2", "a row for each point of each block"),
        ("tictacproof 1\ngame tic-tac-toe\n", "certificate"),
        (bz2.compress(LINES.encode()), "not plain text"),
        (lzma.compress(LINES.encode()), "not plain text"),
        (pickle.dumps(FANO), "not plain text"),
        (b"%PDF-1.7\n1 2 3\nstream\nx\x9c\x03\0", "not plain text"),
        ("p hs 3 3\n1 2\n2 3", "line 1: the header promises 3 sets, but 2"),
        ("3 9 2\n1\n" + table(ARRAY, " ") + "-1", "line 1: the header promises 2 arrays"),
        (table(indexed(NO_DESIGN[::-1])), "first column"),
        ("A1 B2 C3\nB3 C1 A2\nC2 A3 B2", "line 3: not a Latin square"),
        ("about " + table(MATRIX), "line 1: "),
        (",0,1,3\n" + table(indexed(FROM_ZERO)[1:]), "line 1: a cell is empty"),
        (",e,f,g,h\na,1,0,1,\nb,1,1,0,\nc,0,1,1,", "line 2: this row has 3 entries under 4 heads"),
        (table([i, i, (i + 1) % 7] for i in range(7)), "first column"),
        (">>graph6<<Dh", "cut short"),
        (":AF", "loop"),
    ],
)
def test_refusals_name_the_format_or_the_fault(content, cause, saved):
    with pytest.raises(InputError, match=f"board.txt: .*{cause}"):
        load_board(saved(content))


@pytest.mark.parametrize("text", ["∞ 0 1\n∞ 2 3\n", "Ö ÄaÄ\nÖ ßÖß\n", "é è ê\né à ù\n", "α β\nβ γ\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_text_that_is_unlike_prose_keeps_its_letters(text, encoding):
    data = text.encode(encoding, "replace")
    assert decoding.decoded("", data).content == data.decode(encoding)


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        (":~~~~~~~~", "at most 1,000,000"),
        ("p hs 999999999 1\n1", "from 0 to 1,000,000"),
        ("[" + "[1..99999]," * 10_000 + "]", "more than 2,000,000"),
    ],
    ids=["sparse6", "pace", "ranges"],
)
def test_a_small_file_cannot_ask_for_a_huge_board(text, limit, saved):
    with pytest.raises(InputError, match=limit):
        load_board(saved(text))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('"' + '\\"' * 300_000, "quotation marks"),
        ("a" * 600_000 + " |", "twice"),
        ("design 1" + " " * 600_000 + "design\n1 1", "twice"),
    ],
    ids=["quotes", "bar", "heading"],
)
def test_a_long_line_does_not_hang_a_pattern(text, cause, saved):
    """Each would take hours if a pattern went back over the line for every character."""
    with pytest.raises(InputError, match=cause):
        load_board(saved(text))


def test_the_limit_on_text_counts_all_of_an_archive(monkeypatch, tmp_path):
    monkeypatch.setattr(decoding, "MOST_BYTES", 1000)
    with zipfile.ZipFile(tmp_path / "two.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name in "ab":
            archive.writestr(name, LINES * 20)
    with pytest.raises(InputError, match="holds more than"):
        load_boards(tmp_path / "two.zip")


def test_each_row_of_the_table_has_its_functions():
    assert [name for name, row in FORMATS.items() if not hasattr(row.module, "read")] == []
    assert {name for name, row in FORMATS.items() if hasattr(row.module, "write")} == set(WRITE_NAMES)
    with pytest.raises(InputError, match=", ".join(WRITE_NAMES)):
        convert("fano", "latin")


@pytest.mark.parametrize(
    "text", [",a,b,c,d\nB1,1,1,0,0\nB2,0,1,1,0\nB3,0,1,0,1", "a,b,c,d\n1,1,0,0\n0,1,1,0\n0,1,0,1"]
)
def test_a_matrix_whose_rows_seem_to_be_blocks(text, tmp_path):
    (tmp_path / "a.csv").write_text(text)
    with pytest.warns(verifier.ReadingWarning, match="--derive dual"):
        assert len(verifier.load_board(tmp_path / "a.csv").points) == 3


def test_a_column_of_weights_is_refused(tmp_path):
    (tmp_path / "a.csv").write_text("source,target,weight\n1,2,5\n1,3,7\n")
    with pytest.raises(verifier.InputError, match="line 1: the column 'weight' holds no points"):
        verifier.load_board(tmp_path / "a.csv")
