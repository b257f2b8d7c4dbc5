import json
import random
import subprocess

import pytest
from pysat.formula import CNF
from pysat.solvers import Minisat22
from support.command import COMMAND
from support.paths import INPUTS

import verifier
from verifier import InputError, Outcome

QUESTION = {"game": "maker-breaker", "depth": 4}


def model_of(board, **question):
    with Minisat22(
        bootstrap_with=CNF(from_string=verifier.encode(board, to="dimacs", **question).text)
    ) as solver:
        return solver.get_model() if solver.solve() else None


@pytest.fixture(scope="module")
def answer():
    words = [*map(str, model_of("3x3", **QUESTION)), "0"]
    lines = (" ".join(words[start : start + 20]) for start in range(0, len(words), 20))
    return "c a comment\ns SATISFIABLE\n" + "".join(f"v {line}\n" for line in lines)


def decoded(tmp_path, data, **question):
    path = tmp_path / "model.txt"
    path.write_bytes(data if isinstance(data, bytes) else data.encode())
    return verifier.decode("3x3", model=path, **(QUESTION | question))


@pytest.mark.parametrize(
    "saved",
    [
        str,
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: "SAT\n" + " ".join(line[2:] for line in text.splitlines() if line[0] == "v"),
    ],
)
def test_a_model_becomes_a_checked_certificate(answer, saved, tmp_path):
    result = decoded(tmp_path, saved(answer))
    assert (result.outcome, result.checked, result.depth) == (Outcome.FIRST, True, 4)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[: len(text) // 2], "cut off"),
        (lambda text: text * 2, "more than one model"),
        (lambda text: text.replace("v ", "v x", 1), "no literal"),
        (lambda _: "s UNSATISFIABLE\n", "proves nothing"),
        (lambda _: "s UNKNOWN\n", "gave up"),
        (lambda _: "s SATISFIABLE\n", "no model here"),
        (lambda _: "", "no model here"),
        (lambda _: "p cnf 1 1\n1 0\n", "this is a formula"),
        (lambda _: "s SATISFIABLE\nv 1 -1 0\n", "both true and false"),
    ],
)
def test_what_is_no_model_is_refused_with_its_cause(answer, damage, cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        decoded(tmp_path, damage(answer))


@pytest.mark.parametrize("other", [{"depth": 3}, {"game": "tic-tac-toe"}, {"moves": "1,5"}])
def test_a_model_of_another_formula_is_refused(answer, other, tmp_path):
    with pytest.raises(InputError, match="another formula"):
        decoded(tmp_path, answer, **other)


def test_every_satisfiable_formula_decodes():
    wins = 0
    for seed in range(80):
        rng = random.Random(seed)
        board = [rng.sample(range(6), rng.choice([1, 2, 2, 3, 3, 3, 3])) for _ in range(rng.randint(2, 7))]
        question = {
            "game": rng.choice(["tic-tac-toe", "maker-breaker"]),
            "depth": rng.choice([None, 2, 3]),
            "turns": rng.choice([None, "(OX)", "(XXO)"]),
        }
        model = model_of(board, **question)
        assert (model is not None) == (
            verifier.solve(board, engine="brute", **question).outcome == "first"
        ), seed
        if model is not None:
            assert verifier.decode(board, model=model, **question).outcome is Outcome.FIRST, seed
            wins += 1
    assert 20 < wins < 70


@pytest.mark.outside
def test_the_loop_through_cadical(tmp_path):
    formula, model, proof = (tmp_path / name for name in ("f.cnf", "model.txt", "proof.cert"))
    question = ["fano", "--depth", "4"]
    subprocess.run([*COMMAND, "encode", *question, "--to", "dimacs", "-o", formula], check=True)
    model.write_bytes(subprocess.run(["cadical", formula], capture_output=True, check=False).stdout)
    said = json.loads(
        subprocess.check_output([*COMMAND, "decode", *question, "--model", model, "-o", proof, "--json"])
    )
    assert (said["outcome"], said["checked"]) == ("first", True)
    assert verifier.check(proof, board="fano", claim="first").outcome is Outcome.FIRST


@pytest.mark.parametrize("file", ["no-final-zero.model", "bare-literals.model"])
def test_a_model_with_every_variable_needs_no_last_zero(file, tmp_path):
    question = {"game": "maker-breaker", "moves": "5,1,3,7", "depth": 2}
    assert verifier.decode("3x3", model=INPUTS / "models" / file, **question).outcome == "first"
    (tmp_path / "cut").write_text((INPUTS / "models" / file).read_text().rpartition(" ")[0])
    with pytest.raises(verifier.InputError, match="cut off"):
        verifier.decode("3x3", model=tmp_path / "cut", **question)
