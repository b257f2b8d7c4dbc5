import itertools
import random
from functools import cache

import pytest
from game_encodings import sat
from game_encodings.cpsat import Options, StrategyModel
from pysat.formula import CNF
from pysat.solvers import Cadical153
from support.games import random_question

import verifier
from verifier.engines import brute
from verifier.engines.formulas import bounded_game_of, qbf_of
from verifier.engines.qbf import run_solver
from verifier.game.query import Query
from verifier.posing.questions import pose
from verifier.proof.residual import Residual
from verifier.runtime.limits import Limits


def open_attacks(seeds, most_points):
    for seed in seeds:
        question = random_question(seed, most_points)
        if not (question.game.first_has_won or question.game.second_has_won):
            yield (
                Residual.at(question.game, "first", "win", question.depth),
                brute.first_wins(question.game, question.depth),
            )


def satisfiable(text):
    with Cadical153(bootstrap_with=CNF(from_string=text).clauses) as solver:
        return solver.solve()


def depqbf(text):
    return run_solver(["depqbf"], text, Limits())


def test_the_sat_formula_agrees_with_the_model():
    wins = 0
    for attack, expected in open_attacks(range(400), 7):
        assert satisfiable(sat.encode(bounded_game_of(attack)).dimacs()) == expected, attack
        wins += expected
    assert wins > 50


@pytest.mark.outside
@pytest.mark.parametrize("plain", [False, True])
def test_the_qbf_agrees_with_the_model(plain):
    wins = 0
    for attack, expected in open_attacks(range(700), 9):
        assert depqbf(qbf_of(attack, plain).dimacs(quantified=True)) == expected, attack
        wins += expected
    assert wins > 100


@pytest.mark.outside
@pytest.mark.parametrize("board", ["3x3", "projective:2", "affine:3", "td:3,3", "mnk:3,4,3", "ts:6,2"])
def test_the_qbf_on_symmetric_boards(board):
    for game, turns, depth in itertools.product(
        ["tic-tac-toe", "maker-breaker"], ["(XO)", "(OX)", "XOO(XO)"], [3, 4, 5]
    ):
        expected = verifier.solve(board, game, depth=depth, turns=turns).outcome == "first"
        assert depqbf(verifier.encode(board, game, depth=depth, turns=turns).text) == expected


def test_the_qbf_is_well_formed_and_small():
    encoding = verifier.encode("td:4,7", depth=14)
    lines = [line.split() for line in encoding.text.splitlines() if line[0] != "c"]
    blocks = [line for line in lines if line[0] in "ae"]
    assert lines[0] == ["p", "cnf", str(encoding.variables), str(len(lines) - 1 - len(blocks))]
    in_the_matrix = {abs(int(literal)) for line in lines[1 + len(blocks) :] for literal in line[:-1]}
    assert [int(v) for block in blocks for v in block[1:-1]] == sorted(in_the_matrix)
    assert max(in_the_matrix) <= encoding.variables
    assert all(one[0] != other[0] for one, other in itertools.pairwise(blocks)) and blocks[-1][0] == "e"
    assert encoding.clauses < 150_000


def test_the_legend_names_a_winning_move(command, tmp_path):
    (tmp_path / "board.json").write_text('[["α\\nb", "x"], ["α\\nb", "y"]]')
    run = command("encode", "board.json", "--to", "dimacs", "--depth", "2", "--json")
    with Cadical153(bootstrap_with=CNF(from_string=run.json["text"]).clauses) as solver:
        assert solver.solve()
        chosen = [run.json["legend"].get(str(v)) for v in solver.get_model()]
    assert 'turn 1: the first player takes "\\u03b1\\nb"' in chosen


@pytest.mark.parametrize(("moves", "won"), [("1,4,2,5,3", True), ("1,4,2,5,9,6", False)])
def test_a_finished_game_is_a_constant(moves, won):
    assert satisfiable(verifier.encode("3x3", to="dimacs", moves=moves).text) == won


def test_an_enormous_sat_formula_is_refused():
    assert (
        sat.count_nodes(bounded_game_of(Residual.at(pose("3x3", Query()).game, "first", "win", 3)))
        == 1 + 9 + 72
    )
    with pytest.raises(verifier.InputError, match="lower --depth"):
        verifier.encode("td:4,5", to="dimacs", depth=8)


def test_cp_sat_finds_the_smallest_strategy():
    for seed in range(40):
        rng = random.Random(seed)
        graph = [
            Options(rng.random() < 0.6, rng.sample(range(i + 1, 12), min(11 - i, rng.randint(0, 3) or 2)))
            for i in range(9)
        ]
        graph += [Options(rng.random() < 0.8, []) for _ in range(3)]

        @cache
        def strategies(node, graph=tuple((every, tuple(later)) for every, later, _ in graph)):
            every, later = graph[node]
            picks = (
                itertools.product(*map(strategies, later))
                if every
                else ((s,) for n in later for s in strategies(n))
            )
            return {frozenset({node}).union(*pick) for pick in picks}

        found = StrategyModel(0, graph.__getitem__, lambda: 60).solve(smallest=True)
        assert (found and len(found)) == min(map(len, strategies(0)), default=None), seed
