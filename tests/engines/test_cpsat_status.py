"""Wherever CP-SAT is called, a refused model is a fault, and an early stop names its true cause."""

import pytest
from ortools.sat.python import cp_model

import verifier
from verifier import EngineError, LimitReached
from verifier.designs.enumerate.prescribed import Problem, all_designs, find_design
from verifier.engines.cpsat import prove_briefly
from verifier.game.position import Game
from verifier.proof.endings import plain_ending
from verifier.proof.residual import Residual
from verifier.proof.writer import ProofWriter
from verifier.runtime.limits import Limits

GRIDS = [[f"{copy}{p}" for p in line] for copy in "12" for line in ["abc", "def", "ghi", "adg", "beh", "cfi"]]
CALLERS = {
    "strategy": lambda: verifier.solve("3x3", engine="cpsat"),
    "cover": lambda: verifier.solve(GRIDS, "maker-breaker", engine="cpsat:cover"),
    "shortening": lambda: verifier.explain(verifier.solve("td:4,4", "maker-breaker").certificate),
    "minimize": lambda: verifier.minimize("3x3", {"maker-breaker": "maker"}),
    "one design": lambda: find_design(Problem(7, 3), Limits()),
    "all designs": lambda: list(all_designs(Problem(7, 3), [], Limits())),
}


def before_each_solve(monkeypatch, change):
    solve = cp_model.CpSolver.solve

    def changed(solver, model, *more):
        change(solver, model)
        return solve(solver, model, *more)

    monkeypatch.setattr(cp_model.CpSolver, "solve", changed)


@pytest.mark.parametrize("caller", CALLERS)
def test_an_invalid_model_is_an_engine_error(caller, monkeypatch):
    before_each_solve(monkeypatch, lambda _, model: model.new_int_var(1, 0, "with no value"))
    with pytest.raises(EngineError, match=r"CP-SAT refused the model as invalid: \w"):
        CALLERS[caller]()


def test_a_stop_of_its_own_is_not_blamed_on_the_clock(monkeypatch):
    before_each_solve(monkeypatch, lambda solver, _: setattr(solver.parameters, "max_time_in_seconds", 0))
    for caller in ("strategy", "minimize"):
        assert "CP-SAT stopped by itself" in CALLERS[caller]().reason
    with pytest.raises(LimitReached, match="CP-SAT stopped by itself"):
        CALLERS["all designs"]()


def test_a_spent_effort_is_not_blamed_on_the_clock():
    game = Game.on(verifier.load_board("td:4,4"), "maker-breaker")
    with ProofWriter(game) as out, pytest.raises(LimitReached, match="fixed effort"):
        prove_briefly(Residual.at(game, "second", "hold").tidied(), out, Limits(), plain_ending, 0)
