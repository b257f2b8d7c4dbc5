"""The report says only what was tested."""

import shutil

import pytest
from support.paths import INPUTS

import verifier
from verifier import InputError
from verifier.runtime import workers
from verifier.studies.claims.report import as_lines

CLAIMS = INPUTS / "claims"
HEAD = 'version = 2\n[[claim]]\nid = "a"\nsource = "b"\nstatement = "c"\nstatus = "confirmed"\n'
GRID, DRAW = 'boards = ["3x3"]', 'expect = { tic-tac-toe = "draw" }'
HASH = f'sha256 = "{"0" * 64}"'
# X holds a, and is to move.
PATH = """#version\n1.0\n#positions\na b c\n#times\nt1 t2\n#blackturns\nt1
#blackinitials\na\n#whiteinitials\n#blackwins\na b\nb c\n#whitewins\n"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    """The result for a claim with one piece of evidence, which has these lines."""
    monkeypatch.setattr(workers, "can_start_processes", lambda: False)

    def run(*lines, **options):
        (tmp_path / "claims.toml").write_text("\n".join([f"{HEAD}[[claim.evidence]]", *lines]))
        return verifier.claims(tmp_path / "claims.toml", **options).claims[0]

    return run


def test_what_was_not_run_is_not_called_proved(command):
    page, text, data = (
        command("claims", CLAIMS / "not-run.toml", form) for form in ("--markdown", "--evidence", "--json")
    )
    assert page.code == text.code == data.code == 3
    assert "## Not checked" in page.out and "Proved in full" not in page.out
    assert "proved" not in text.out and "INCOMPLETE" in text.out.splitlines()[-1]
    assert (data.json["by_status"], data.json["complete"]) == ({"unchecked": ["not-run"]}, False)


def test_the_table_groups_by_the_computed_status(run):
    true, false = (run(GRID, f"expect = {{ points = {points} }}") for points in (9, 8))
    rows = [line.split()[1] for line in as_lines([true, false, true], False) if line.startswith("a ")]
    assert rows == ["refuted", "confirmed", "confirmed"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("ignored-rule", "uses 'score_optimizing'"),
        ("ignored-matches", "does not use 'matches'"),
        ("finished-game", "no move to test"),
    ],
)
def test_a_file_that_tests_less_than_it_says_is_refused(name, cause):
    with pytest.raises(InputError, match=cause):
        verifier.claims(CLAIMS / f"{name}.toml", jobs=1)


def test_classes_are_taken_after_the_moves():
    (claim,) = verifier.claims(CLAIMS / "each-after-moves.toml", jobs=1).claims
    assert claim.status == "refuted" and claim.evidence[0].boards == 2


def test_the_game_of_a_move_or_an_audit_is_named(run):
    (claim,) = verifier.claims(CLAIMS / "hidden-game.toml", jobs=1).claims
    assert claim.evidence[0].description == "3x3 (in maker-breaker): moves {5: outcome first}"
    for board, game in (("3x3", "tic-tac-toe"), ("hex:2", "maker-breaker")):
        for fact in ('audit = { claim = "first" }\nexpect.audit = "holds"', 'expect.move."*".threats = 0'):
            assert f"(in {game})" in run(f'boards = ["{board}"]', fact).evidence[0].description


@pytest.mark.parametrize("name", ["affine:4", "affine:4#1"])
def test_a_name_wins_over_a_file(run, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).write_text("1 2\n2 3\n")
    assert run('blocks = "12 23"', f'expect = {{ same_as = "{name}" }}').status == "refuted"
    assert run(f'boards = ["{name}"]', "expect = { points = 16 }").status == "confirmed"
    assert run(f'boards = ["./{name}"]', "expect = { points = 3 }").status == "confirmed"


def test_an_engine_or_a_certificate_is_named_only_if_it_served(run):
    lines = GRID, DRAW, 'certificate = "p.cert"', 'engine = "brute"'
    assert run(*lines).evidence[0].description == "3x3: Ophelia draws"
    assert run(*lines, save=True).evidence[0].description == "3x3 (by brute): Ophelia draws"
    assert run(*lines).evidence[0].description == "3x3 (from p.cert): Ophelia draws"
    assert run(*lines, "full = true").evidence[0].description == "3x3: Ophelia draws"
    assert "brute" not in run(GRID, DRAW, lines[3], 'moves = "1,4,2,5,3"').evidence[0].description


def test_a_hash_is_printed_as_what_it_is(run):
    proof = verifier.solve("3x3", engine="brute").certificate
    lines = GRID, DRAW, 'engine = "brute"', "bytes = 1"
    assert (
        "record of a proof, not checked: 1 byte" in run(*lines, HASH, "full = true").evidence[0].description
    )
    (piece,) = run(*lines, f'sha256 = "{proof.sha256()}"').evidence
    assert f"{proof.size:,} bytes" in piece.description and "size is not the recorded one" in piece.detail
    assert "0" * 64 not in run(*lines, HASH).evidence[0].description


def test_a_rule_is_printed_with_the_facts_that_used_it(run):
    facts = 'expect = { points = 9, score = "1", tic-tac-toe = "first" }'
    (piece,) = run(GRID, 'moves = "1,2"', 'score_optimizing = "second"', facts).evidence
    assert piece.description == (
        "3x3: points 9, score 1 (after 1,2), Xeno wins (after 1,2; second score-optimizing)"
    )


def test_a_move_on_a_family_is_in_one_labelling(run):
    (piece,) = run('families = ["td:2,2"]', 'moves = "r1"', DRAW).evidence
    assert piece.description.startswith("every class of td:2,2 in one labelling each")


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        *(
            ([line, "expect.points = 9"], f"uses '{line.split()[0]}'")
            for line in (
                *('game = "misere"', 'moves = "1"', "depth = 1", 'turns = "2:1"', 'engine = "brute"'),
                *('certificate = "p.cert"', 'audit = { claim = "draw" }', "bytes = 1", HASH),
                'score_optimizing = "both"',
            )
        ),
        (['game = "misere"', DRAW], "uses 'game'"),
        (['turns = "2:1"', 'expect.score = "1"'], "uses 'turns'"),
        (["depth = 1", "expect.move.5.fork = false"], "uses 'depth'"),
        (['certificate = "p.cert"', 'expect.move.5.outcome = "draw"'], "uses 'certificate'"),
        (['game = "misere"', "expect.move.5.fork = false"], "has only an outcome"),
        (["bytes = 1", DRAW], "needs sha256"),
        ([HASH, 'certificate = "p.cert"', DRAW], "not kept"),
        ([HASH, 'blocks = "ab"', DRAW], "several boards"),
        (['expect.audit = "holds"'], "needs the key audit"),
        (['audit = { claim = "draw" }', 'expect.audit = "gap"'], "can never give"),
        (['audit = { claim = "draw", strict = true }', 'expect.audit = "holds"'], "'strict'"),
        (['moves = "0"', 'expect = { points = 8, tic-tac-toe = "draw" }'], "no point '0'"),
        (['expect.move.5.outcome = "maker"'], "not of tic-tac-toe"),
        (
            [
                'moves = "1,4,2,5,3"',
                'audit = { claim = "xeno", policy = "score-optimizing" }',
                'expect.audit = "beaten"',
            ],
            "no strategy to audit",
        ),
    ],
)
def test_what_would_not_be_tested_is_refused(run, lines, cause):
    with pytest.raises(InputError, match=cause):
        run(GRID, 'matches = "none"', *lines)


@pytest.mark.parametrize("line", [DRAW, 'moves = "1"', 'each = "remove-blocks=1"', 'certificate = "p.zip"'])
def test_an_empty_family_takes_no_question(run, line):
    with pytest.raises(InputError, match=f"does not use '{line.split()[0]}'"):
        run('families = ["td:4,6"]', "certified = true", "count = 0", line)


@pytest.mark.parametrize("matches", ["all", "none"])
def test_a_star_for_no_move_fails(run, matches):
    table = 'expect.move = { a = { fork = false }, b = { fork = false }, "*" = { fork = true } }'
    claim = run('blocks = "ab"', table, f'matches = "{matches}"')
    assert (claim.status, claim.as_recorded) == ("unchecked", False)
    assert "stands for none" in claim.evidence[0].detail


def test_a_files_stones_stay_through_a_change(run, tmp_path):
    (tmp_path / "path.pg").write_text(PATH)
    board, each = 'boards = ["path.pg"]', 'each = "remove-blocks=1"'
    assert run(board, each, 'expect.maker-breaker = "second"').status == "refuted"
    assert run(board, each, 'expect.score = "1/4"', 'matches = "some"').status == "confirmed"
    assert run(board, 'derive = ["remove-point=c"]', 'expect.maker-breaker = "first"').status == "confirmed"
    for step in ("remove-point=a", "dual"):
        with pytest.raises(InputError, match="stones"):
            run(board, f'derive = ["{step}"]', 'expect.maker-breaker = "first"')


def test_an_audits_file_is_tried_on_every_labelled_case(run, tmp_path):
    (tmp_path / "one.pairing").write_text("c d\n")
    audit = 'audit = { claim = "breaker", pairing = "one.pairing" }'
    claim = run('blocks = "ab cd"', 'each = "remove-blocks=1"', audit, 'expect.audit = "holds"')
    assert claim.status == "refuted"


def test_a_board_is_not_sought_in_the_working_folder(run, tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    shutil.copy(CLAIMS / "three-blocks.txt", tmp_path / "work")
    monkeypatch.chdir(tmp_path / "work")
    with pytest.raises(InputError, match="no such file"):
        run('boards = ["three-blocks.txt"]', "expect.blocks = 3")
