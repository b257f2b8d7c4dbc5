"""The count of Breaker's moves has a fixed effort, unless the user gives it a time."""

import pytest

import verifier
from verifier.engines import search
from verifier.solving import hitting


def counted(**options):
    return verifier.solve("td:4,4", "maker-breaker", shortest=True, **options)


@pytest.mark.parametrize("effort", ["_MOST_TRANSVERSALS", "_MOST_STEPS", "_MOST_SETS_SEEN"])
def test_a_timeout_lifts_each_fixed_effort(effort, monkeypatch):
    truth = counted().breaker_moves
    monkeypatch.setattr(hitting, effort, 1)
    given_up = counted()
    assert (given_up.outcome, given_up.breaker_moves) == ("second", None)
    assert given_up.reason.endswith("--timeout gives it longer")
    assert truth and counted(timeout=3600).breaker_moves == truth


def test_more_time_is_not_advised_where_the_kernel_has_no_room(monkeypatch):
    monkeypatch.setattr(search, "MOST_SETS", 20)
    result = counted(timeout=3600)
    assert result.outcome == "second" and result.reason.endswith("too many for the engine")


def test_an_engine_for_defences_says_that_it_cannot_count():
    result = verifier.solve("mnk:4,4,4", "maker-breaker", shortest=True, engine="sat:pairing")
    assert result.outcome == "second" and "finds only defences" in result.reason
