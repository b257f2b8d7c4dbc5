"""Boards on which the kernel needs one of its techniques, held to the size of their checked proofs."""

import random

import pytest

import verifier


def size_of(result: verifier.SolveResult) -> int:
    assert result.checked and result.certificate
    return result.certificate.size


def shuffled(name: str, seed: int) -> list[list[int]]:
    board, rng = verifier.load_board(name), random.Random(seed)
    labels = rng.sample(range(len(board.points)), len(board.points))
    return [[labels[point] for point in block] for block in rng.sample(board.blocks, len(board.blocks))]


@pytest.mark.parametrize(
    ("board", "game", "outcome", "most_bytes"),
    [
        ("mnk:7,7,5", "maker-breaker", "second", 1_000_000),
        ("polyomino:snaky,7,7", "maker-breaker", "second", 1_000_000),
        ("td:5,7", "maker-breaker", "second", 15_000_000),
        ("cube:4,3", "tic-tac-toe", "first", 25_000_000),
    ],
)
def test_a_proof_is_small_under_any_labels(board: str, game: str, outcome: str, most_bytes: int) -> None:
    results = [verifier.solve(shuffled(board, seed), game, engine="search") for seed in range(2)]
    assert {result.outcome for result in results} == {outcome}
    least, most = sorted(map(size_of, results))
    assert most <= min(most_bytes, 2 * least)


@pytest.mark.parametrize(("end", "outcome"), [([], "second"), ([("a300", "end")], "first")])
def test_a_long_ladder_is_one_step(end: list[tuple[str, str]], outcome: str) -> None:
    rungs = [(f"a{i}", f"a{i + 1}", f"b{i + 1}") for i in range(300)]
    result = verifier.solve([("a0", "b0"), *rungs, *end], "maker-breaker", engine="search")
    assert result.outcome == outcome and size_of(result) < 20_000


@pytest.mark.parametrize("game", ["maker-breaker", "tic-tac-toe"])
def test_a_long_line_with_dead_ends_needs_little_memory(game: str) -> None:
    rungs = [(f"a{i}", f"a{i + 1}", f"b{i + 1}") for i in range(900)]
    dead_ends = [(f"a{i}", f"c{i}", f"d{i}") for i in range(0, 900, 7)]
    blocks = [("a0", "b0"), *rungs, *dead_ends, ("a900", "end")]
    result = verifier.solve(random.Random(1).sample(blocks, len(blocks)), game, memory="200M")
    assert (result.outcome, result.engine) == ("first", "search")


def test_a_long_pairing_needs_little_memory() -> None:
    assert verifier.solve("mnk:1500,1,3", "maker-breaker", engine="search", memory="200M").outcome == "second"


def test_a_long_row_is_one_pairing() -> None:
    result = verifier.solve("mnk:100,1,3", engine="search")
    assert result.outcome == "draw" and size_of(result) < 10_000
