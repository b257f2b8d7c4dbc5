"""Files as other programs write them: each is the board that was meant, or is refused with its readings."""

import bz2
import io
import lzma
import pickle
import re
import zipfile

import networkx
import numpy
import pytest
from support.board_files import FANO, LINES, MATRIX, joined, saver
from support.paths import INPUTS

from verifier import InputError, ReadingWarning, convert, info, iso, load_board, load_boards
from verifier.formats import candidates, decoding, writing
from verifier.formats.table import READ_NAMES, WRITE_NAMES

saved = pytest.fixture(saver)
BOARDS = INPUTS / "boards"
FANO_INPUTS = """ticks-blank-for-zero.csv ticks-x.csv field-book.csv r-matrix.txt cards-numbered.txt
    cards-emoji.txt magma-set.txt markdown-table.md numpy-int64.txt"""
FROM_ZERO = [[int(point) - 1 for point in block] for block in FANO]
SQUARE = [[0, 1, 2], [1, 2, 0], [2, 0, 1]]
ARRAY = [[x, y, (x + y) % 3] for x in range(3) for y in range(3)]
COLOURS = "red", "tan", "sky"
TD_WITH_A_TYPO = "".join(f"r{x},c{y},s{z},{COLOURS[(x + z) % 3]}\n" for x, y, z in ARRAY)[:-2]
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
        *((file, ["BIBD(7,3,1)"]) for file in FANO_INPUTS.split()),
        ("rounds-with-bars.txt", ["BIBD(9,3,1)"]),
        ("counts-then-triples.txt", ["BIBD(9,3,1)"]),
        ("squares-as-words.txt", ["TD(3,4)"] * 2),
        ("square-row-col-trt.csv", ["TD(3,4)"]),
        ("sage-two-squares.txt", ["TD(4,3)"]),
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
        ("graph-adjacency.lst", "1 2, 1 3, 1 4, 2 3, 2 4, 3 4"),
        ("first-block-apostrophes.txt", "O'Neil D'Arcy bob, bob cal eve, cal dee fay"),
    ],
)
def test_blocks(file, blocks):
    assert load_board(BOARDS / file).named_blocks() == [block.split() for block in blocks.split(",")]


def test_names_come_from_cells_and_labels():
    assert "Mary Ann" in load_board(BOARDS / "fano-two-word-name.tsv").points
    assert "Mary Ann" in load_board(BOARDS / "fano-two-word-name.tsv", "blocks").points
    assert load_board(BOARDS / "labelled-incidence.csv").points == tuple("abcdefg")


def readings_offered(path):
    """Each option of the refusal, with the size that it gives."""
    for load in (load_boards, load_board):
        with pytest.raises(ReadingWarning, match=path.name) as refusal:
            load(path)
    offers = re.findall(
        r"--format (\S+) gives (?:\d+ boards, the first with )?(\d+) \w+ and (\d+)", str(refusal.value)
    )
    for format, *size in offers:
        board = next(load_boards(path, format))
        assert [len(board.points), len(board.blocks)] == list(map(int, size))
    return {format: (int(points), int(blocks)) for format, points, blocks in offers}


@pytest.mark.parametrize(
    ("file", "readings"),
    [
        ("3x3-pandas-header.csv", {"blocks": (10, 9), "blocks+heading": (9, 8)}),
        ("3x3-with-notes.csv", {"blocks": (12, 8), "blocks+notes": (9, 8)}),
        ("path-with-weights.csv", {"blocks": (7, 3), "blocks+notes": (4, 3)}),
        ("adjacency-matrix.txt", {"incidence": (4, 4), "adjacency-matrix": (4, 2)}),
        ("graph-counts-header.txt", {"blocks": (5, 3), "blocks+counts": (4, 2)}),
        ("rounds-with-headings.txt", {"blocks": (10, 8), "blocks+titles": (9, 6)}),
        ("matrix-rows-are-blocks.txt", {"incidence": (12, 9), "transposed": (9, 12)}),
    ],
)
def test_a_file_with_two_readings_is_refused_with_both(file, readings):
    assert readings_offered(BOARDS / file) == readings


def test_no_command_answers_for_a_file_with_two_readings(command):
    run = command("solve", BOARDS / "3x3-with-notes.csv")
    assert (run.code, run.out) == (2, "") and "--format blocks+notes gives 9 points and 8 blocks" in run.err
    assert "Ophelia draws" in command("solve", BOARDS / "3x3-with-notes.csv", "--format", "blocks+notes").out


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
        ("index.txt", "".join(f"B{i} {' '.join(block)}\n" for i, block in enumerate(FANO, 1)), FANO),
        ("heads.txt", "V1 V2 V3\n" + LINES, FANO),
        ("footer.txt", LINES + "That is all", FANO),
        ("notes.csv", joined("{},{},{},a line", "\n"), FANO),
        ("v-b-k.txt", "9 12 3\n" + table(load_board("sts:9").named_blocks(), " "), "sts:9"),
        ("days.txt", "Day 1: 1 2 3, 4 5 6\nDay 2: 1 4 7, 2 5 8", ["123", "456", "147", "258"]),
        ("ticks.tsv", table(MATRIX, "\t").replace("0", "").replace("1", "✓"), FANO),
        ("memberships.csv", "edge,node\n0,1\n0,2\n1,2\n1,3", ["ab", "bc"]),
        ("replicates.csv", "rep,block,trt,yield\n1,1,a,3.5\n1,1,b,2\n2,1,b,1\n2,1,c,7", ["ab", "bc"]),
        ("apart.txt", "1 2 3\n4 5 6", ["abc", "def"]),
        ("one.txt", "1 2 3", ["abc"]),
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
    ("name", "text", "format", "size"),
    [
        ("a.txt", "0,1,2\n" + table(FROM_ZERO), "blocks+heading", (7, 7)),
        ("a.txt", "0,1,2\n" + table(SQUARE), "mols+heading", (9, 9)),
        ("a.txt", "7 3 1\n" + LINES, "blocks+counts", (7, 7)),
        ("a.txt", "2 3\n1 2\n1 3", "blocks+counts", (3, 2)),
        ("a.txt", "1 5 6\n2 9 6\n3 7 8", "blocks+labels", (5, 3)),
        ("a.txt", table(indexed(NO_DESIGN[::-1])), "blocks+labels", (6, 4)),
        ("a.txt", table([i, i, (i + 1) % 7] for i in range(7)), "blocks+labels", (7, 7)),
        ("a.txt", "0 a b\n1 a c\n2 a d\n3 b c", "blocks+labels", (4, 4)),
        ("a.csv", "V1,V2\na,b\nb,c", "blocks+heading", (3, 2)),
        ("a.csv", "source,target,year\n1,2,5\n3,2,7\n2,4,6", "blocks+heading+notes", (4, 3)),
        ("a.csv", ",source,target,weight\n0,1,2,5\n1,1,3,7", "blocks+heading+labels+notes", (3, 2)),
        ("a.txt", "0 1 0.5\n2 1 2.5", "blocks+notes", (3, 2)),
        ("a.txt", "1 2 3 top row\n3 4 5\n1 4 5 the last", "blocks+notes", (5, 3)),
        ("a.txt", "Mary Ann\tBob\nBob\tCat", "blocks+cells", (3, 2)),
        ("a.txt", "New York,Rome\nRome,Oslo", "blocks+cells", (3, 2)),
        ("a.csv", "a;b,c,d\na;b,d,e", "blocks+words", (5, 2)),
        ("a.csv", 'red,"Ann, Bob"\nblue,"Bob, Cat"', "blocks+words+labels", (3, 2)),
        ("a.csv", "Ann,Bob,Remarks\nBob,Cat,seen\nCat,Ann,seen", "blocks+notes", (3, 3)),
        ("a.csv", TD_WITH_A_TYPO, "blocks", (13, 9)),
        ("a.csv", "abc,cde", "compact", (5, 2)),
        ("a.txt", "124 235 346\n457 156 267 138", "compact", (8, 7)),
        ("a.txt", "my board\nabd bce cdf", "compact+heading", (6, 3)),
        ("a.txt", "a1 b1 c1", "blocks", (3, 1)),
        ("a.txt", f"{LINES}\n{LINES}", "paragraphs", (7, 7)),
        ("a.txt", "0 1 1 0\n1 0 1 0\n1 1 0 1\n0 0 1 0", "adjacency-matrix", (4, 4)),
        ("a.txt", table(1 - numpy.eye(8, dtype=int), " "), "adjacency-matrix", (8, 28)),
        ("a.txt", "1: 2 3\n2: 1 3\n3: 1 2 4\n4: 3", "adjacency", (4, 4)),
        ("a.csv", ",a,b,c,d\nB1,1,1,0,0\nB2,0,1,1,0\nB3,0,1,0,1", "transposed+heading+labels", (4, 3)),
        ("a.csv", "a,b,c,d\n1,1,0,0\n0,1,1,0\n0,1,0,1", "transposed+heading", (4, 3)),
        ("a.txt", "Dhc", "graph6", (5, 5)),
        ("a.txt", "0 1 0\n1 0 1\n0 1 0\n\n0 1 1\n1 0 1\n1 1 0", "adjacency-matrix", (3, 2)),
        ("a.txt", "Class A\n1 2 3\n4 5 6\nClass B\n1 4 7\n2 5 8", "blocks+titles", (8, 4)),
        ("a.csv", table(NO_DESIGN) + "Total,4", "blocks+titles", (6, 4)),
        ("a.txt", "row 1 2 3\nrow 4 5 6\ncol 1 4 7", "blocks+labels", (7, 3)),
        ("a.txt", "e 1 2\ne 1 3\ne 3 4", "blocks+labels", (4, 3)),
        ("a.txt", "6\n4\n" + table(NO_DESIGN, " "), "blocks+counts", (6, 4)),
        ("a.txt", table([*block, 0] for block in NO_DESIGN), "blocks+notes", (6, 4)),
        ("a.csv", "a,b,c,weight\n1,2,3,5\n4,5,6,5\n1,4,7,2", "blocks+heading+notes", (7, 3)),
        ("a.txt", "Base blocks mod 9\n{0,1,3}", "base-blocks", (9, 9)),
    ],
)
def test_a_refusal_offers_the_reading_that_was_meant(name, text, format, size, saved):
    assert readings_offered(saved(text, name))[format] == size


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.txt", "3 12\n3 1\\\n2", "line 2: .* does not look like a point"),
        ("a.txt", "Ann,Bob,#3\nBob,Cat,#4\nCat,Ann,Bob", "line 1: '#3' may be a comment"),
        ("a.csv", "a,b,c\n#a,d,e\nc,d,e", "line 2: '#a' may be a comment"),
        ("a.csv", "#3,Bob,Ann\n#4,Cat,Bob\nEve,Dan,Cat", "line 1: '#3' may be a comment"),
        ("a.txt", "a b c d\nb a d c\nc d a b\nd c b b", "not a Latin square"),
        ("a.txt", " [,1] [,2]\n[1,] 1 2\n [,3]\n[1,] 3", "several pieces"),
        ("a.csv", "x,x,\n,,\n,x,x\nx,,x", "line 2: this empty row may be a point"),
        ("a.csv", "block,trt\n1,a\n1,\n2,b", "line 3: this plot lacks"),
        ("a.txt", "- Ann, Bob, Cy\n- Bob, Dee, Eve", "line 1: .* does not look like a point"),
        ("a.csv", "1,2,3\n2,4,-1\n3,4,5\n1,5,-1", "line 2: -1 may only end or fill the row"),
        ("a.txt", "[ANN, Bob]\n[Ann, Cy]", "'ANN' and 'Ann' may be one point"),
        ("a.graph", "3 2\n2\n1 3\n2", "METIS"),
        ("a.json", (BOARDS / "hypergraphx.json").read_text(), "JSON of hypergraphx"),
    ],
)
def test_a_slip_is_named(name, text, cause, saved):
    with pytest.raises(InputError, match=f"(?s){name}: .*{cause}"):
        load_board(saved(text, name))


@pytest.mark.parametrize(
    "name", ["3x3", "mnk:5,1,3", "mnk:4,4,3", "cube:3,3", "td:3,2", "sts:9", "projective:3"]
)
def test_usual_boards_need_no_option(name, saved):
    blocks = load_board(name).named_blocks()
    assert load_board(saved(table(blocks, " "))).named_blocks() == blocks


@pytest.mark.parametrize(
    "text",
    [
        "1 - 2\n2 - 3\n3 - 4",
        "1-2\n2-3\n3-4",
        "1 -- 2\n2 -- 3\n3 -- 4",
        "(1) 1, 2\n(2) 2, 3\n(3) 3, 4",
        "1 - 1 2\n2 - 2 3\n3 - 3 4",
        "\nGraph 1, order 4.\n  1 : 2;\n  2 : 1\n    3;\n  3 : 2 4;\n  4 : 3;\n",
    ],
)
def test_a_path_with_dashes_numbers_or_a_title(text, saved):
    assert load_board(saved(text)).named_blocks() == [["1", "2"], ["2", "3"], ["3", "4"]]


@pytest.mark.parametrize(
    ("name", "text", "format"),
    [
        ("a.txt", "3 9 1\n1\n1 2\n2; 0\n-1", None),
        ("a.csv", "b,c,T n*ow\n0 2ö2 }Ö\n{ {}\n1 0\n2 0", None),
        ("a.csv", "a b c\nd e f", "graeco-latin+heading+labels+notes"),
        ("a.txt", " =\n)5 e:e:\ne:\n", "adjacency-matrix"),
        ("a.csv", "abc", "latin+heading+labels+notes"),
        ("a.csv", "abc\n1,0", "incidence+heading+labels+notes"),
    ],
)
def test_what_the_fuzzer_found_is_refused(name, text, format, saved):
    with pytest.raises(InputError):
        load_board(saved(text, name), format=format)


def test_one_odd_name_in_braces_is_a_block(saved):
    assert load_board(saved("{@Ev‚}")).named_blocks() == [["Ev‚"]]


def written(write):
    stream = io.BytesIO()
    write(networkx.petersen_graph(), stream)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (written(networkx.write_gexf), "GEXF"),
        (written(networkx.write_pajek), "Pajek"),
        ('{"directed": false, "multigraph": false, "nodes": []}', "JSON of networkx"),
        ('{"hypergraph-data": {}, "edge-dict": {}}', "XGI"),
        ('{"a": ["b"], "b": ["a"]}', "lists of neighbours"),
        ('{"points": [1, 2]}', 'needs "blocks"'),
        ("graph G {\n a -- b\n}", "DOT"),
        ("%%MatrixMarket matrix coordinate pattern general\n3 3 2\n1 2\n2 3", "Matrix Market"),
        ("&DI?AO?", "digraph6"),
        ("tictacproof 1\ngame tic-tac-toe\n", "certificate"),
        (bz2.compress(LINES.encode()), "not plain text"),
        (lzma.compress(LINES.encode()), "not plain text"),
        (pickle.dumps(FANO), "not plain text"),
        (b"%PDF-1.7\n1 2 3\nstream\nx\x9c\x03\0", "not plain text"),
        ("p hs 3 3\n1 2\n2 3", "line 1: the header promises 3 sets, but 2"),
        ("3 9 2\n1\n" + table(ARRAY, " ") + "-1", "line 1: the header promises 2 arrays"),
        ("A1 B2 C3\nB3 C1 A2\nC2 A3 B2", "line 3: not a Latin square"),
        ("about " + table(MATRIX), "line 1: "),
        (",0,1,3\n" + table(indexed(FROM_ZERO)[1:]), "line 1: a cell is empty"),
        (",e,f,g,h\na,1,0,1,\nb,1,1,0,\nc,0,1,1,", "line 2: this row of the matrix has 3 entries, not 4"),
        (">>graph6<<Dh", "cut short"),
        (":AF", "loop"),
    ],
)
def test_refusals_name_the_format_or_the_fault(content, cause, saved):
    with pytest.raises(InputError, match=f"(?s)board.txt: .*{cause}"):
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
        ("design 1" + " " * 600_000 + "design\n2 2", "twice"),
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


def test_the_table_names_each_reader_and_writer():
    assert sorted(["brackets", *candidates.TEXT_READERS, *candidates.GRID_READERS]) == list(READ_NAMES)
    assert tuple(writing.WRITERS) == WRITE_NAMES
    with pytest.raises(InputError, match=", ".join(WRITE_NAMES)):
        convert("fano", "latin")


@pytest.mark.parametrize("format", ["blocks+header", "blocks+cells+parts", "json+labels", "gml+labels"])
def test_a_word_that_the_format_cannot_use_is_refused(format, saved):
    with pytest.raises(InputError, match="format"):
        load_board(saved(LINES), format)
