import shlex
import sys

import pytest
from support.paths import ROOT

import verifier
from verifier.game.query import Query
from verifier.posing.questions import pose

PAIRING = (ROOT / "instances/mnk-5-5-5.pairing").read_text()
TABLE = (ROOT / "instances/theorem-2-9.cases").read_text()
PAPER = ROOT / "instances/td-4-4-paper.txt"


@pytest.fixture
def file(tmp_path):
    def write(text):
        (tmp_path / "strategy").write_text(text)
        return tmp_path / "strategy"

    return write


def ends_in_a_first_player_win(board, game, result):
    return pose(board, Query(game, result.refutation.moves)).game.first_has_won


def test_a_false_claim_gets_the_other_sides_certificate(command, tmp_path):
    run = command(
        "audit", "3x3", "--game", "maker-breaker", "--claim", "breaker", "-o", "maker.cert", "--json"
    )
    assert (run.code, run.json["holds"], run.json["claim_true"]) == (1, False, False)
    assert run.json["refutation"]["kind"] == "claim-false"
    assert verifier.check(tmp_path / "maker.cert", "3x3", claim="maker").valid
    assert command("audit", "3x3", "--claim", "draw").code == 0


@pytest.mark.parametrize("claim", ["breaker", "draw"])
def test_a_right_pairing_becomes_the_certificate(claim, file):
    result = verifier.audit("mnk:5,5,5", claim=claim, pairing=file(PAIRING))
    assert result.holds and result.refutation is None
    pairs = [
        str(result_index)
        for line in PAIRING.splitlines()[1:]
        for result_index in map(verifier.load_board("mnk:5,5,5").points.index, line.split())
    ]
    assert f" P {','.join(pairs)} D" in result.certificate.text()


def test_every_changed_pair_is_beaten_though_the_claim_is_true(file):
    pairs = [line.split() for line in PAIRING.splitlines()[1:]]
    board = verifier.load_board("mnk:5,5,5")
    (spare,) = set(board.points).difference(*pairs)
    beaten = 0
    for i, (kept, _) in enumerate(pairs):
        changed = [*pairs[:i], [kept, spare], *pairs[i + 1 :]]
        result = verifier.audit(board, claim="breaker", pairing=file("\n".join(map(" ".join, changed))))
        sound = all(any(set(pair) <= set(block) for pair in changed) for block in board.named_blocks())
        assert (result.holds, result.claim_true) == (sound, True)
        if not sound:
            assert ends_in_a_first_player_win(board, "maker-breaker", result)
            beaten += 1
    assert beaten >= 8


def test_a_pairing_answers_the_move_just_made(file):
    assert verifier.audit("mnk:5,5,5", claim="breaker", moves="b1", pairing=file(PAIRING)).holds


def test_makers_pairing(file):
    assert verifier.audit(["a", "b"], claim="maker", turns="(OX)", pairing=file("{a, b}")).holds


def test_score_optimizing_on_td_4_4():
    assert verifier.audit("td:4,4", claim="breaker", policy="score-optimizing", tie_break="best").holds
    result = verifier.audit("td:4,4", claim="breaker", policy="score-optimizing")
    assert (result.holds, result.claim_true) == (False, True)
    assert ends_in_a_first_player_win("td:4,4", "maker-breaker", result)


def test_the_papers_table_stands(file):
    assert verifier.audit(PAPER, claim="breaker", moves="r1", cases=file(TABLE)).holds
    whole = "symmetry all\n" + TABLE.replace("\nr2 ", "\nr1 r2 ")
    assert verifier.audit(PAPER, claim="breaker", cases=file(whole)).holds


@pytest.mark.parametrize(
    ("old", "new", "kind"),
    [
        ("(α1 α2)(α3 α4)(β1 β2)", "(α1 α3)(α2 α4)(β1 β2)", "bad-symmetry"),
        ("r2 r3 r4 c1 α1  c4 α2 : H5 + H5\n", "", "missing-case"),
        ("r2 c1 r3 * r4 : pairing\n", "", "missing-case"),
        ("symmetry φ3", "# ", "missing-case"),
        ("α2 β2 : H2", "α2 β2 : H3", "wrong-ending"),
        ("β2 α3 : H1", "β2 β4", "beaten"),
    ],
)
def test_a_damaged_table_is_caught(old, new, kind, file):
    assert old in TABLE
    result = verifier.audit(PAPER, claim="breaker", moves="r1", cases=file(TABLE.replace(old, new)))
    assert (result.holds, result.claim_true, result.refutation.kind) == (False, True, kind)
    assert pose(PAPER, Query("maker-breaker", ("r1", *result.refutation.moves)))


def test_programs(file):
    example = ROOT / "docs/examples/solver.py"
    assert verifier.audit(
        "projective:2", claim="xeno", player=shlex.join([sys.executable, str(example)])
    ).holds
    first_free = example.read_text().replace(
        '"move": move', '"move": min(set(q["points"]) - set(q["first_holds"] + q["second_holds"]))'
    )
    result = verifier.audit("3x3", claim="draw", player=shlex.join([sys.executable, str(file(first_free))]))
    assert result.claim_true and ends_in_a_first_player_win("3x3", "tic-tac-toe", result)
    assert verifier.audit("3x3", claim="draw", player="false").refutation.kind == "crash"


@pytest.mark.parametrize(
    ("option", "text", "cause"),
    [
        ("pairing", "1 2\n2 3", "line 2: '2' is already paired in line 1"),
        ("pairing", "1 2 3", "line 1: a pair is two points"),
        ("pairing", "1 x", "line 1: the board has no point 'x'"),
        ("cases", "5 1\n5 2", "lines 1 and 2"),
        ("cases", "5 5", "not a free point"),
        ("cases", "5 1 : H1", "'H1' is no lemma"),
        ("cases", "symmetry s = (1 2)(2 3)", "distinct points"),
    ],
)
def test_bad_files_name_their_line(option, text, cause, file):
    with pytest.raises(verifier.InputError, match=cause):
        verifier.audit("3x3", claim="draw", **{option: file(text)})
