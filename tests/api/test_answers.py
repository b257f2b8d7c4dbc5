"""A certificate is taken only for the question that its claims answer."""

import json
import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace

import pytest
from support.games import random_question
from support.paths import INPUTS

import verifier
from verifier import Board, EngineError, InvalidCertificate, checker
from verifier.checking.certificates import check_against
from verifier.checking.verified import require_agreement
from verifier.engines import brute
from verifier.game.outcome import Outcome
from verifier.game.position import Question
from verifier.game.schedule import Schedule
from verifier.runtime.limits import Limits
from verifier.solving.answering import answer

CLAIMS = INPUTS / "claims"
FORGERY = "9\noutcome: first\r\u2028valid: forged\x85\x1b[2J"


def test_a_hold_for_no_moves_confirms_no_theorem(command):
    run = command("claims", CLAIMS / "false-theorem.toml")
    assert run.code == 1 and "no depth was asked" in run.out


def test_a_bounded_hold_answers_no_unbounded_question(command):
    words = ["check", CLAIMS / "proves-nothing.cert", "--board", "3x3", "--game", "maker-breaker"]
    for more in ([], ["--claim", "not-within-depth"], ["--claim", "breaker"]):
        run = command(*words, *more)
        assert run.code == 1 and "no depth was asked" in run.out
    assert command(*words, "--claim", "not-within-depth", "--depth", 0).code == 0


def test_a_pg_files_own_game_counts(tmp_path):
    verifier.solve("3x3", "maker-breaker").certificate.save(tmp_path / "maker.cert")
    with pytest.raises(InvalidCertificate, match="maker-breaker, not tic-tac-toe"):
        verifier.check(tmp_path / "maker.cert", CLAIMS / "3x3.pg")
    assert verifier.check(tmp_path / "maker.cert", CLAIMS / "3x3.pg", game="maker-breaker").outcome == "first"


def test_unequal_families(tmp_path):
    path = tmp_path / "general.cert"
    verifier.solve("3x3", second_sets=[[1, 2, 3]]).certificate.save(path)
    assert verifier.check(path, "3x3").game == "general"
    assert verifier.check(path, "3x3", second_sets=[[1, 2, 3]], claim="first").valid
    with pytest.raises(InvalidCertificate):
        verifier.check(path, "3x3", claim="first")
    maker = verifier.solve("3x3", "maker-breaker").certificate.text()
    path.write_text(maker.replace("game maker-breaker", "game general"))
    assert verifier.check(path, "3x3", claim="maker").outcome == "first"


def certificates_of_every_kind(game):
    """Bounded and unbounded, each also with one of its claims alone and as a `general` game."""
    for depth in (None, 0, 1, 2, 3, 9):
        lines = answer(Question(game, depth), "search", Limits()).certificate.text().splitlines(True)
        claims = [line for line in lines if line.startswith("claim")]
        for kept in {tuple(claims), *((claim,) for claim in claims)}:
            text = "".join(line for line in lines if line in kept or line not in claims)
            yield from {text, text.replace(f"game {game.kind}", "game general")}


def questions_of_every_kind(game, rng):
    games = [
        *[game] * 4,
        replace(game, kind="maker-breaker", second=()),
        replace(game, kind="general", second=game.second[1:]),
        replace(game, turns=Schedule.parse("(OOX)")),
        replace(game, x=0, o=0),
    ]
    with suppress(verifier.InputError):  # both might have won
        games.append(replace(game, kind="tic-tac-toe", second=game.first))
    return [Question(each, rng.choice([None, None, None, 0, 1, 2, 3, 4])) for each in games]


def test_no_certificate_is_taken_for_an_answer_that_brute_force_contradicts(tmp_path):
    path, seen = tmp_path / "offered.cert", Counter()
    for seed in range(40):
        game, rng = random_question(seed, 8).game, random.Random(seed)
        truths = {question: brute.outcome(question) for question in questions_of_every_kind(game, rng)}
        for text in certificates_of_every_kind(game):
            path.write_text(text)
            for question, truth in truths.items():
                claimed = rng.choice([None, None, None, *set(Outcome) - {Outcome.UNKNOWN}])
                try:
                    outcome = check_against(path, question, Limits(), claimed).outcome
                except InvalidCertificate:
                    seen["refused"] += 1
                    continue
                assert outcome is truth, (seed, question, text)
                assert claimed in (None, truth, brute.outcome(Question(question.game))), (seed, question)
                seen[outcome] += 1
    assert len(seen) == 5 and min(seen.values()) >= 5, seen


def test_a_forged_name_stays_on_its_line(command):
    run = command("check", CLAIMS / "forged-name.cert", "--board", "3x3")
    assert [line for line in run.out.splitlines() if line.startswith("outcome")] == ["outcome: draw"]
    assert run.code == 0 and "\n\n" not in run.out


@pytest.mark.parametrize(
    "words",
    [
        "solve board.json --all-moves",
        "info board.json",
        "iso board.json 3x3",
        "check proof.cert --board 3x3",
        "check proof.cert --board board.json --moves 1",
        "explain proof.cert",
        "minimize board.json --game maker-breaker",
        "audit board.json --claim breaker --policy score-optimizing",
        "solve board.json --moves nowhere",
        "claims claims.toml --evidence",
    ],
)
def test_no_name_starts_a_line(words, command, tmp_path):
    blocks = [
        [FORGERY if p == "5" else p for p in block] for block in verifier.load_board("3x3").named_blocks()
    ]
    (tmp_path / "board.json").write_text(json.dumps({"name": FORGERY, "blocks": blocks}))
    verifier.solve(Board.from_blocks(blocks)).certificate.save(tmp_path / "proof.cert")
    claim = "".join(f"{key} = {json.dumps(FORGERY)}\n" for key in ("source", "statement", "note"))
    (tmp_path / "claims.toml").write_text(f'version = 1\n[[claim]]\nid = "a"\n{claim}status = "open"\n')
    run = command(*words.split())
    said = run.out + run.err
    assert said and "\x1b" not in said
    assert not [line for line in said.splitlines() if line.startswith(("outcome: first", "valid: forged"))]


def test_two_checkers_that_read_different_games_give_no_outcome():
    verdict = checker.check(CLAIMS / "proves-nothing.cert")
    report = [
        *(
            "game maker-breaker",
            "points 9",
            "first 0,1,2 3,4,5 6,7,8 0,3,6 1,4,7 2,5,8 0,4,8 2,4,6",
            "second",
        ),
        *("start - -", "turns (XO)", "lemmas 1"),
        "proved the second player can keep the opponent from winning within 0 moves",
        "outcome not-within-depth",
    ]
    require_agreement(report, verdict)
    for i, line in enumerate(report):
        with pytest.raises(EngineError, match="the two checkers disagree"):
            require_agreement([*report[:i], line + " 1", *report[i + 1 :]], verdict)


@pytest.mark.outside
def test_the_lean_checker_reads_what_ours_reads(tmp_path):
    for seed in range(40):
        result = answer(random_question(seed), "search", Limits())
        result.certificate.save(tmp_path / "proof.cert")
        assert verifier.check(tmp_path / "proof.cert", verified=True).valid
