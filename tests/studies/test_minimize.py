import itertools
import random

import pytest

import verifier
from verifier.engines import brute
from verifier.game.query import Query
from verifier.posing.questions import pose


def has(blocks, keep):
    return all(brute.outcome(pose(blocks, Query(game))) == outcome for game, outcome in keep.items())


@pytest.mark.parametrize("by", ["blocks", "points"])
@pytest.mark.parametrize(
    "keep",
    [{"maker-breaker": "first"}, {"tic-tac-toe": "first"}, {"maker-breaker": "first", "tic-tac-toe": "draw"}],
)
def test_agreement_with_trying_every_sub_board(keep, by):
    found = 0
    for seed in range(6):
        rng = random.Random(seed)
        blocks = ["01", "023", "124", "234"][: 2 + seed % 3] + [
            "".join(rng.sample("012345", 3)) for _ in range(3)
        ]
        choices = (c for size in range(1, len(blocks) + 1) for c in itertools.combinations(blocks, size))
        sizes = [len(c) if by == "blocks" else len(set("".join(c))) for c in choices if has(c, keep)]
        result = verifier.minimize(blocks, keep, by=by)
        assert result.minimal and (result.board and len(getattr(result.board, by))) == min(
            sizes, default=None
        )
        for game, proof in result.certificates.items():
            found += verifier.check(proof, result.board, game=game, claim=keep[game]).valid
    assert found


def test_the_command(command, tmp_path):
    run = command(
        "minimize", "3x3", "--keep", "maker-breaker=maker", "tic-tac-toe=draw", "-o", "small.txt", "--json"
    )
    assert (run.code, run.json["minimal"]) == (0, True)
    assert has(verifier.load_board(tmp_path / "small.txt"), {"maker-breaker": "first", "tic-tac-toe": "draw"})
    assert command("minimize", "abc.txt", "--keep", "draw").code == 2
    assert command("minimize", "td:4,3", "--keep", "maker-breaker=maker").code == 1
