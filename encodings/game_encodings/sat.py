"""A game as a SAT formula over the nodes of a strategy tree. Its size is exponential in the depth."""

from collections.abc import Callable

from game_encodings.bounded_game import BoundedGame
from game_encodings.formula import FALSE, TRUE, Formula, Tick, no_tick


class TreeFormula(Formula):
    """`moves` has the variable for each point at each node: a turn, and the defender's moves before it."""

    def __init__(self, tick: Tick = no_tick) -> None:
        super().__init__(tick)
        self.moves: dict[tuple[int, tuple[int, ...]], dict[int, int]] = {}


def count_nodes(game: BoundedGame) -> int:
    """The number of the attacker's decisions in the tree."""
    nodes, lines, choices = 0, 1, len(game.points)
    for attacker_moves in game.horizon:
        if attacker_moves:
            nodes += lines
        else:
            lines, choices = lines * choices, choices - 1
    return nodes


def encode(game: BoundedGame, name: Callable[[int], str] = str, tick: Tick = no_tick) -> TreeFormula:
    """Satisfiable exactly when the attacker wins."""
    f = TreeFormula(tick)

    def node(time: int, replies: tuple[int, ...], holds: dict[int, int], reached: int) -> None:
        if time == len(game.horizon) or any(set(s).issubset(replies) for s in game.defence):
            f.add(-reached)
        elif game.horizon[time]:
            after = f" after the replies {', '.join(map(name, replies))}" if replies else ""
            moves = f.moves[time, replies] = {
                p: f.variable(f"turn {time + 1}{after}: the first player takes {name(p)}") for p in holds
            }
            f.at_most_one(list(moves.values()))
            holds = {p: f.any_of([holds[p], moves[p]]) for p in holds}
            possible = (s for s in game.attack if len(s) <= time + 1 - len(replies))
            won = f.any_of(f.all_of(holds.get(p, FALSE) for p in s) for s in possible)
            node(time + 1, replies, holds, f.all_of([reached, -won]))
        else:
            for reply, taken in holds.items():
                rest = {p: held for p, held in holds.items() if p != reply}
                node(time + 1, (*replies, reply), rest, f.all_of([reached, -taken]))

    node(0, (), dict.fromkeys(game.points, FALSE), TRUE)
    return f
