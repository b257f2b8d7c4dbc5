"""Posing Tic-Tac-Toe, Maker-Breaker and unequal families: the games in which an extra point never hurts."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from verifier.game.bits import points_of
from verifier.game.board import Board
from verifier.game.conventions import TIC_TAC_TOE
from verifier.game.errors import InputError
from verifier.game.position import Game, Question
from verifier.game.query import Query, split_moves
from verifier.game.schedule import Schedule
from verifier.game.scoring import completing, optimizing_moves, scaled_weights
from verifier.posing.boards import board_from
from verifier.posing.moves import MoveValue
from verifier.runtime.limits import Limits


def pose(board: Board, posed: Question | None, query: Query, limits: Limits) -> Question:
    """A `.pg` file poses a question of its own; each part of the query overrules its part of that."""
    if query.second_sets is None:
        start = Game.on(board, query.game or TIC_TAC_TOE)
    elif query.game:
        raise InputError("give either a game or the second player's sets, not both")
    else:
        start = Game.between(board, board_from(query.second_sets, query.format, limits))
    if posed:
        rules = start if query.game or query.second_sets is not None else posed.game
        start = replace(rules, x=posed.game.x, o=posed.game.o, turns=posed.game.turns)
    if query.turns is not None:
        start = replace(start, turns=Schedule.parse(query.turns))
    position = start.after_moves(split_moves(query.moves, start.names))
    depth = query.depth
    if depth is None and posed and posed.depth is not None:
        depth = max(0, posed.depth - (position.x & ~start.x).bit_count())
    return Question(position, depth)


def successors(question: Question) -> Iterator[tuple[MoveValue, Question]]:
    game = question.game
    first = game.turns.x_moves
    weights, scale = scaled_weights(game.first, game.x, game.o)
    optimizing = optimizing_moves(game.first, game.second, game.x, game.o, game.free, first)
    dangers = completing(game.second, game.o, game.x) if first else completing(game.first, game.x, game.o)
    for point in () if game.is_over else points_of(game.free):
        after = game.after(point)
        threats = (
            completing(game.first, after.x, after.o) if first else completing(game.second, after.o, after.x)
        )
        value = MoveValue(
            game.names[point],
            weight=Fraction(weights.get(point, 0), scale),
            threats=tuple(game.named(threats)),
            fork=threats.bit_count() > 1,
            blocks=bool(dangers >> point & 1),
            score_optimizing=point in optimizing,
        )
        yield value, question.after(point)
