"""Seeded random questions and joined boards for the tests."""

import random
from dataclasses import replace

import verifier
from verifier.game.bits import mask_of, points_of
from verifier.game.position import Game, Question
from verifier.game.schedule import Schedule

SCHEDULES = ["(XO)"] * 8 + [
    "(OX)",
    "(OX)",
    "XOO(XO)",
    "X(OOXX)",
    "XX(OX)",
    "(XXO)",
    "(XOO)",
    "O(X)",
    "XXX(O)",
]


def random_question(seed, most_points=9):
    rng = random.Random(seed)
    size = rng.randint(max(1, most_points - 6), most_points)

    def family():
        sizes = rng.choice([[3], [3], [2, 3, 3], [2, 3, 4], [3, 3, 4], [1, 2, 3, 3, 3, 3, 4]])
        count = rng.randint(0, 3 * size // 2)
        return tuple(mask_of(rng.sample(range(size), min(size, rng.choice(sizes)))) for _ in range(count))

    first = family()
    kind = rng.choice(["tic-tac-toe", "maker-breaker", "general"])
    second = {"tic-tac-toe": first, "maker-breaker": ()}.get(kind)
    game = Game(kind, tuple(f"p{i}" for i in range(size)), first, family() if second is None else second)
    game = replace(game, turns=Schedule.parse(rng.choice(SCHEDULES)))
    for _ in range(rng.choice([0, 0, 0, 1, 2, 3, 5])):
        if not game.is_over:
            game = game.after(rng.choice(points_of(game.free)))
    return Question(game, rng.choice([None, None, None, None, 0, 1, 2, 3, 3, 4, 5]))


def side_by_side(*boards):
    loaded = map(verifier.load_board, boards)
    return [[f"{copy}.{p}" for p in points_of(s)] for copy, board in enumerate(loaded) for s in board.masks()]
