"""One `--timeout` bounds a whole command: the search for its board, and each step after it."""

import pytest
from typer.testing import CliRunner

import verifier
from verifier.api import check
from verifier.cli.application import app
from verifier.designs.construct import derived

# Nobody knows whether this design exists, so the search for it does not end.
ENDLESS = "td:5,10"
CLAIM = """
version = 1
title = "A paper"
[[claim]]
id = "fact"
source = "Section 1"
statement = "A fact about 3x3."
status = "confirmed"
[[claim.evidence]]
boards = ["3x3"]
"""


@pytest.mark.parametrize(
    "words",
    [
        ["solve", ENDLESS],
        ["audit", ENDLESS, "--claim", "draw"],
        ["crosscheck", ENDLESS],
        ["info", ENDLESS],
        ["iso", "3x3", ENDLESS],
        ["convert", ENDLESS],
        ["minimize", ENDLESS, "--keep", "tic-tac-toe=draw"],
    ],
    ids=lambda words: words[0],
)
def test_the_search_for_a_board_is_cut_short(words, command):
    run = command(*words, "--timeout", 0.2)
    assert run.code == 3
    assert "time limit" in run.out + run.err


def test_a_board_that_was_never_built_settles_nothing():
    audited = verifier.audit(ENDLESS, claim="draw", timeout=0.2)
    assert (audited.holds, audited.claim_true, audited.outcome) == (None, None, verifier.Outcome.UNKNOWN)
    compared = verifier.crosscheck(ENDLESS, timeout=0.2)
    assert (compared.questions, compared.agreed) == (0, False)


def timeouts_given_to(module, name, monkeypatch):
    given, real = [], getattr(module, name)

    def recording(*arguments, timeout, **options):
        given.append(timeout)
        return real(*arguments, timeout=timeout, **options)

    monkeypatch.setattr(module, name, recording)
    return given


def test_certificates_share_the_time(monkeypatch, tmp_path):
    path = str(tmp_path / "3x3.cert")
    verifier.solve("3x3").certificate.save(path)
    given = timeouts_given_to(check, "check", monkeypatch)
    assert CliRunner().invoke(app, ["check", path, path, "--timeout", "1000"]).exit_code == 0
    assert 1000 > given[0] > given[1]


def test_deriving_gets_what_loading_left(monkeypatch):
    given = []
    monkeypatch.setattr(
        derived, "derive", lambda board, _, limits: given.append(limits.seconds_left) or board
    )
    assert CliRunner().invoke(app, ["convert", "3x3", "--derive", "dual", "--timeout", "1000"]).exit_code == 0
    assert given[0] < 1000


def test_a_claim_is_cut_short_in_any_step(command, tmp_path):
    path = tmp_path / "claims.toml"
    path.write_text(CLAIM + f'expect = {{ same_as = "{ENDLESS}" }}')
    run = command("claims", path, "--timeout", 2)
    assert run.code == 3
    assert "time limit" in run.out + run.err
