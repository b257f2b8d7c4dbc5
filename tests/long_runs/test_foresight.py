"""Estimates, and what a run that does not finish has to say."""

import pytest

import verifier
from verifier import InputError
from verifier.solving.estimates import Estimate


@pytest.mark.parametrize(("game", "likely"), [("tic-tac-toe", "draw"), ("maker-breaker", "first")])
def test_an_estimate_is_no_outcome(game, likely):
    result = verifier.solve("3x3", game, estimate=True)
    assert (result.outcome, result.certificate, result.estimate.likely) == ("unknown", None, likely)


def test_the_estimate_is_marked_as_a_guess(command):
    assert "guess" in command("solve", "3x3", "--estimate").out
    keys = command("solve", "3x3", "--estimate", "--json").json["estimate"]
    assert {"likely", "seconds", "proof_bytes"} <= keys.keys()


def test_an_unknown_says_how_far_it_came_and_how_to_go_on(command):
    run = command("solve", "bibd:41,5,1", "--game", "maker-breaker", "--timeout", "3")
    assert run.code == 3 and "It searched" in run.out
    assert "tictacproof solve bibd:41,5,1 --game maker-breaker --work DIR" in run.out


def test_a_variation_is_not_told_to_use_a_work_folder(command):
    run = command("solve", "mnk:6,6,5", "--game", "wild-misere", "--timeout", "3")
    assert run.code == 3 and "It searched" in run.out and "--work" not in run.out


@pytest.mark.parametrize(
    "options",
    [
        {"scheduler": "127.0.0.1:1"},
        {"work": "w", "shortest": True},
        {"work": "w", "estimate": True},
        {"work": "w", "game": "wild"},
    ],
)
def test_what_cannot_go_together_is_refused_before_a_folder_is_made(options, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError):
        verifier.solve("3x3", **options)
    assert not list(tmp_path.iterdir())


def test_an_estimate_names_an_engine_that_may_be_far_quicker(monkeypatch):
    guess = Estimate(verifier.Outcome.SECOND, 1e9, 10**15)
    monkeypatch.setattr("verifier.long_runs.estimating.estimate", lambda *_: guess)
    plain, cube = (
        verifier.solve(b, "maker-breaker", estimate=True, timeout=1) for b in ("td:4,5", "cube:7,3")
    )
    assert plain.estimate.other_engine is None and "quicker" not in plain.outlook()[-1]
    assert cube.estimate.other_engine == "hidden" and "hidden, which auto also tries" in cube.outlook()[-1]
