import csv
import io
import json
import subprocess
from pathlib import Path

import pytest

import verifier
from verifier import Board, InputError
from verifier.views.table_cells import TableCell, TableRow
from verifier.views.tables import TableResult

AWKWARD = "=a|b_%$<i>[c](d)\\x"


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    boards = ["td:4,4..6", "td:3,4", Board.from_blocks(["ab", "bc"], name=AWKWARD), "td:5,8", "sts:8"]
    out = tmp_path_factory.mktemp("table") / "a b%#~"
    table = verifier.table([boards[0], boards[1], boards[2], boards[4]], out=out)
    hard = verifier.table(boards[3], out=out, patience=0.01)
    return TableResult(table.games, table.rows + hard.rows)


def test_each_cell_says_what_it_covers_and_links_to_its_proof(made):
    assert [list(row.outcomes.values()) for row in made.rows] == [
        *(["second", "draw"], ["first", "draw"], []),
        *(["first", "first"], ["first", "first"], [], ["unknown", "unknown"]),
    ]
    covers = [row.cells["tic-tac-toe"].covers for row in made.rows if row.exists]
    assert covers == ["the only class", "the only class", "one design", "this board", None]
    for name, row in [("td:4,4", made.rows[0]), ("td:3,4", made.rows[3])]:
        for game, cell in row.cells.items():
            assert verifier.check(cell.certificate, name, game=game).outcome == cell.outcome
    assert not made.complete and "Tarry" in made.rows[2].note


def test_every_form_keeps_names_as_text(made):
    assert "Ophelia draws (the only class)" in made.text() and "no such design" in made.text()
    rows = list(csv.reader(io.StringIO(made.text("csv"))))
    assert {len(row) for row in rows} == {7} and rows[5][0] == f"'{AWKWARD}"
    assert r"a\|b\_%\$\<i\>\[c\]" in made.text("markdown") and "a%20b%25%23" in made.text("markdown")
    assert "<i>" not in made._repr_html_() and made._repr_html_().count("<a href") == 8


@pytest.mark.outside
@pytest.mark.parametrize("preamble", ["", r"\usepackage{hyperref}"])
def test_the_latex_compiles(made, preamble, tmp_path):
    cell = TableCell(None, "every class", {"first": 2, "second": 5}, asked=verifier.Asked("", "tic-tac-toe"))
    mixed, partial = TableRow("TD(9,9)", dict.fromkeys(made.games, cell)), verifier.table("hex:2").rows[0]
    (tmp_path / "t.tex").write_text(
        TableResult(made.games, (*made.rows, mixed, partial), ("(XXO)",)).text("latex")
    )
    (tmp_path / "p.tex").write_text(
        rf"\documentclass{{article}}{preamble}\begin{{document}}\input{{t}}\end{{document}}"
    )
    subprocess.run(["pdflatex", "-halt-on-error", "p.tex"], cwd=tmp_path, check=True, capture_output=True)
    text = subprocess.check_output(["pdftotext", "-layout", tmp_path / "p.pdf", "-"], text=True)
    assert all(words in text for words in ("TD(4, n)", "Ophelia", "Unknown", "a|b_%$<i>", "(2/7)"))


def test_the_command_covers_every_class_and_resumes(command, tmp_path):
    words = ["table", "td:3,4", "--game", "tic-tac-toe", "--every-class", "--out", "kept"]
    assert "Xeno wins (all 2 classes)" in command(*words).out
    stamps = [path.stat().st_mtime_ns for path in sorted(tmp_path.rglob("*.gz"))]
    (row,) = command(*words, "--json").json["rows"]
    assert (row["board"], row["outcomes"]) == ("TD(3,4)", {"tic-tac-toe": "first"})
    assert len(stamps) == 2 and stamps == [path.stat().st_mtime_ns for path in sorted(tmp_path.rglob("*.gz"))]


@pytest.mark.parametrize(
    ("boards", "options", "cause"),
    [
        ("td:4,8..3", {}, "runs upwards"),
        ("td:4,1..99999", {}, "at most 1,000"),
        ("td:4,0..3", {}, "positive"),
        (["fano", "missing.txt"], {}, "no such file"),
        ("hex:9", {}, "too large"),
        ("fano", {"games": "chess"}, "unknown game"),
        ("fano", {"games": "quantum", "turns": "2:1"}, "takes no --turns"),
    ],
)
def test_bad_input_is_refused_before_any_work(boards, options, cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        verifier.table(boards, out=tmp_path / "new", **options)
    assert not Path(tmp_path, "new").exists()


@pytest.mark.parametrize("family", ["sts:19", "ts:10,2", "td:3,9", "td:4,8"])
def test_a_sample_is_of_different_designs_and_never_complete(family):
    from verifier.designs.names import parse_name
    from verifier.designs.sampling import sample
    from verifier.runtime.limits import Limits

    one, other = sample(parse_name(family), 2, 0, Limits())
    assert verifier.info(one).design == verifier.info(family).design and not verifier.iso(one, other)
    assert (
        [one]
        == list(sample(parse_name(family), 1, 0, Limits()))
        != list(sample(parse_name(family), 1, 1, Limits()))
    )


def test_a_sampled_survey(command, tmp_path):
    run = command("survey", "sts:13", "--sample", "5", "--out", "s", "--jobs", "1", "--json")
    assert (run.code, run.json["complete"], run.json["outcomes"]) == (0, False, {"first": 2})
    assert '"complete": false' in (tmp_path / "s/survey.json").read_text()
    with pytest.raises(InputError, match="can be drawn at random"):
        verifier.survey("bibd:28,4,1", out=tmp_path / "t", sample=3)


def test_a_file_that_poses_its_own_question_gets_no_row(tmp_path):
    (tmp_path / "own.pg").write_text(verifier.convert("3x3", "pg"))
    with pytest.raises(InputError, match="question of its own"):
        verifier.table([tmp_path / "own.pg", "3x3"])
    surveyed = verifier.survey(tmp_path / "own.pg", out=tmp_path / "out", jobs=1)
    assert surveyed.verdicts == ["1  Xeno has no win within 5 moves"]
    assert json.loads((tmp_path / "out/survey.json").read_text())["depth"] == 5


def test_latex_denies_only_the_designs_that_do_not_exist():
    text = verifier.table(["td:4,3..4", "td:4,6..7"], "maker-breaker").text("latex")
    assert "There is no TD$(4,n)$ for $n=6$." in text and "left out" not in text


def test_each_schedule_gets_a_column(command):
    words = ["table", "3x3", "--game", "maker-breaker", "--turns", "1:1", "--turns", "1:3"]
    data = command(*words, "--json").json
    assert data["turns"] == ["(XO)", "(XOOO)"]
    assert [(cell["turns"], cell["outcome"]) for cell in data["rows"][0]["cells"].values()] == [
        ("(XO)", "first"),
        ("(XOOO)", "second"),
    ]
    table = verifier.table("3x3", "maker-breaker", turns=["1:1", "1:3"])
    for form in ("text", "csv", "markdown", "latex"):
        assert "turns (XO)" in table.text(form) and "turns (XOOO)" in table.text(form)


@pytest.mark.parametrize(
    ("ranged", "listed"),
    [("hypergraphs:1..2", ["hypergraphs:1", "hypergraphs:2"]), ("sts:13#1..2", ["sts:13#1", "sts:13#2"])],
)
def test_a_range_of_catalogues(ranged, listed):
    assert verifier.table(ranged, "maker-breaker") == verifier.table(listed, "maker-breaker")


def test_hex_is_played_in_its_own_game_only():
    assert [row.outcomes for row in verifier.table("hex:2..3").rows] == [{"maker-breaker": "first"}] * 2
    assert "not its game" in verifier.table(["hex:2", "fano"]).text()
    assert list(verifier.table("hex:2", "tic-tac-toe").rows[0].outcomes) == ["tic-tac-toe"]


def test_falling_back_on_one_design_leaves_the_table_incomplete(tmp_path):
    def cell_of(name, **options):
        table = verifier.table(name, "maker-breaker", every_class=True, **options)
        (cell,) = table.rows[0].cells.values()
        assert not table.complete and "not every class was solved" in table.text()
        assert (cell.outcome, cell.covers) == ("first", "one design")
        return cell

    assert verifier.table("td:3,4", "maker-breaker", every_class=True, out=tmp_path).complete
    with next(tmp_path.rglob("journal.jsonl")).open("a") as journal:
        journal.write("rubbish\n")
    assert "line 4 is damaged" in cell_of("td:3,4", out=tmp_path).reason
    assert "cannot list the classes" in cell_of("S(3,4,16)").reason
    assert "not every class" in cell_of("td:3,11").reason


def test_steiner_systems_that_cannot_exist_are_not_unknown():
    table = verifier.table("S(3,4,6..8)", "maker-breaker")
    assert table.complete and [row.exists for row in table.rows] == [False, False, True]
    assert table.rows[0].note == "it would have 10/3 blocks through any 1 point"


def test_a_list_of_blocks_is_one_row_and_a_design_that_we_lack_is_unknown():
    assert [row.outcomes for row in verifier.table([[1, 2], [1, 3]], "maker-breaker").rows] == [
        {"maker-breaker": "first"}
    ]
    table = verifier.table(["projective:12", "hypergraphs:1"], "maker-breaker")
    assert sorted(row.outcomes["maker-breaker"] for row in table.rows) == ["first", "second", "unknown"]


def test_the_ending_chooses_the_form(command, tmp_path):
    assert command("table", "fano", "-o", tmp_path / "table.tex").code == 0
    assert r"\begin{tabular}" in (tmp_path / "table.tex").read_text()
