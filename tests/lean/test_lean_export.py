"""Exported outcomes are theorems that Lean's kernel checks alone."""

import json
import re
import subprocess
from pathlib import Path
from random import Random

import pytest
from support.abbreviated import abbreviated_certificate
from support.lean import BUILD, EXAMPLES, breaker_wins, plain
from support.naive_prover import RULES, random_proof, rules_in, spell

import verifier
from verifier.views.lean import render

pytestmark = pytest.mark.outside

IMPORT = "import TicTacProof.Soundness\n"
STANDARD_AXIOMS = "depends on axioms: [propext, Classical.choice, Quot.sound]"
THREE_BY_THREE = [list(line) for line in ("abc", "def", "ghi", "adg", "beh", "cfi", "aei", "ceg")]
FIVE_POINTS = [list(block) for block in ("01", "023", "124", "234")]


def run_kernel(source: str, directory: Path) -> subprocess.CompletedProcess[str]:
    path = directory / "Outcome.lean"
    path.write_text(source, encoding="utf-8")
    return subprocess.run([BUILD, path], capture_output=True, encoding="utf-8")


def prove(source: str, directory: Path) -> str:
    done = run_kernel(source, directory)
    assert done.returncode == 0, done.stdout + done.stderr
    assert " ".join(done.stdout.split()).count(STANDARD_AXIOMS) == source.count("\n#print axioms") > 0
    return done.stdout


def together(texts: list[str]) -> str:
    """Many exports in one file, so that Lean starts only once."""
    return IMPORT + "".join(
        f"namespace N{i}\n{render(text).removeprefix(IMPORT)}end N{i}\n" for i, text in enumerate(texts)
    )


@pytest.mark.parametrize(
    ("board", "game", "theorem", "statement"),
    [
        (THREE_BY_THREE, "tic-tac-toe", "draw", "CanHold .first none board ∧ CanHold .second none board"),
        ("td:4,4", "maker-breaker", "breaker_wins", "CanHold .second none board"),
        (FIVE_POINTS, "maker-breaker", "maker_wins", "∃ budget, CanWin .first budget board"),
        (FIVE_POINTS, "tic-tac-toe", "draw", "CanHold .first none board ∧ CanHold .second none board"),
    ],
    ids=["3x3 draw", "TD(4,4) Breaker", "five points Maker", "five points draw"],
)
def test_known_outcomes_are_theorems(
    board: str | list[list[str]], game: str, theorem: str, statement: str, tmp_path: Path
) -> None:
    certificate = verifier.solve(board, game=game).certificate
    assert certificate
    certificate.save(tmp_path / "proof.cert")
    with plain(tmp_path / "proof.cert") as text:
        source = render(text.read().decode())
    prove(f"{source}example : {statement} := by have := {theorem}; grind\n", tmp_path)


def test_every_accepted_example_exports(tmp_path: Path) -> None:
    texts = []
    for path in EXAMPLES:
        if path.parent.name == "accepted":
            with plain(path) as text:
                texts.append(text.read().decode())
    prove(together(texts), tmp_path)


def test_every_rule_reduces_in_the_kernel(tmp_path: Path) -> None:
    texts = []
    missing = set(RULES)
    for seed in range(600):
        _, lines = random_proof(Random(seed))
        if seed < 10 or missing & rules_in(lines):
            missing -= rules_in(lines)
            texts.append(spell(lines).decode())
    assert not missing
    prove(together(texts), tmp_path)


def test_the_rules_of_version_2_reduce_in_the_kernel(tmp_path: Path) -> None:
    source = together([abbreviated_certificate(seed).text() for seed in range(24)])
    assert all(re.search(rule, source) for rule in (r"\.ending", r"\.blocks", r"\.fork \[[0-9, ]+\] <\|"))
    prove(source, tmp_path)


def test_the_kernel_refuses_a_wrong_certificate(tmp_path: Path) -> None:
    done = run_kernel(render(breaker_wins("0,1 0,2", "W").decode()), tmp_path)
    assert done.returncode != 0
    assert "certificate.check = true" in done.stdout


def test_names_stay_text(tmp_path: Path) -> None:
    names = ["<b>", "a_1%", "-/", "/-", "--", '"', "\\", "α₂", "{x}", "a\nb\r", "\u2028", "\u202e", "😀", ""]
    text = breaker_wins("0,1,2", "W", len(names), json.dumps(names, ensure_ascii=False)).decode()
    show = "#eval pointNames.forM fun name => IO.println (name.toList.map Char.toNat)\n"
    printed = re.findall(r"^\[.*", prove(render(text) + show, tmp_path), re.MULTILINE)
    assert ["".join(map(chr, json.loads(line))) for line in printed] == names


@pytest.mark.parametrize("text", ["tictacproof-exact 1\ngame misere\n", "tictacproof 1\ngame wild\n", ""])
def test_other_games_are_refused(text: str) -> None:
    with pytest.raises(ValueError, match="no Lean soundness proof"):
        render(text)
