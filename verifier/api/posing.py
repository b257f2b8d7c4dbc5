"""From what a user gives to the question that is asked."""

from collections.abc import Iterable
from dataclasses import replace

from verifier.api.boards import BoardLike, load_board, load_source
from verifier.game.board import Board
from verifier.game.errors import InputError
from verifier.game.outcome import TIC_TAC_TOE
from verifier.game.position import Game, Question
from verifier.game.schedule import Schedule

MovesLike = str | Iterable[object] | None


def pose(
    board: BoardLike,
    game: str | None = None,
    moves: MovesLike = None,
    depth: int | None = None,
    turns: str | None = None,
    second_sets: BoardLike | None = None,
    format: str | None = None,
) -> tuple[Board, Question]:
    """A `.pg` file poses a question of its own; each argument that is given overrules its part of that."""
    loaded, posed = load_source(board, format)
    if second_sets is None:
        start = Game.on(loaded, game or TIC_TAC_TOE)
    elif game:
        raise InputError("give either a game or the second player's sets, not both")
    else:
        start = Game.between(loaded, load_board(second_sets, format))
    if posed:
        rules = start if game or second_sets is not None else posed.game
        start = replace(rules, x=posed.game.x, o=posed.game.o, turns=posed.game.turns)
    if turns is not None:
        start = replace(start, turns=Schedule.parse(turns))
    position = start.after_moves(move_names(moves, start))
    if depth is None and posed and posed.depth is not None:
        depth = max(0, posed.depth - (position.x & ~start.x).bit_count())
    return loaded, Question(position, depth)


def move_names(moves: MovesLike, game: Game) -> list[str]:
    """Split a list of moves at commas and spaces, except for those inside a point's name."""
    if not isinstance(moves, str):
        return [str(move) for move in moves or ()]
    names: list[str] = []
    rest = moves.strip(", ")
    while rest:
        whole = (name for name in game.names if name and rest.startswith(name) and rest[len(name) :][:1] in ", ")
        names.append(max(whole, key=len, default=rest.replace(",", " ").split(" ")[0]))
        rest = rest[len(names[-1]) :].lstrip(", ")
    return names
