"""A result names what found its proof."""

import pytest

import verifier

STATIC = ["sat:pairing", "cpsat:cover"]


@pytest.mark.parametrize("engine", STATIC)
@pytest.mark.parametrize(
    ("board", "credit"),
    [
        ("mnk:4,4,4", "potential"),
        ("mnk:5,5,5", "potential"),
        (["ab", "cd", "ef"], "private-pairs"),
        (["ab", "cd", "wxy", "wxz", "wyz"], "private-pairs+potential"),
    ],
)
def test_a_solver_that_was_not_needed_gets_no_credit(engine, board, credit):
    result = verifier.solve(board, "maker-breaker", engine=engine)
    assert (result.outcome, result.engine) == ("second", credit)


@pytest.mark.parametrize("engine", ["auto", "search", "sat", "cpsat", "qbf", "brute", *STATIC])
def test_a_game_that_is_over_needs_no_engine(engine):
    result = verifier.solve("3x3", moves="1,4,2,5,3", engine=engine)
    assert (result.outcome, result.engine) == ("first", "inspection")


def test_a_depth_that_needs_no_engine_does_not_share_the_credit():
    assert verifier.solve("3x3", "maker-breaker", shortest=True).engine == "search"


def test_an_unknown_result_names_the_engine_that_looked():
    result = verifier.solve("3x3", "maker-breaker", engine="sat:pairing", turns="(XXO)")
    assert (result.outcome, result.engine) == ("unknown", "sat:pairing")
    assert "only where the players alternate" in result.reason


@pytest.mark.parametrize(("board", "credit"), [("td:4,4", "search"), ("cube:7,3", "auto")])
def test_a_long_run_credits_the_kernel_only_where_it_works_alone(board, credit, tmp_path):
    result = verifier.solve(board, "maker-breaker", work=tmp_path, jobs=1)
    assert (result.outcome, result.engine) == ("second", credit)
