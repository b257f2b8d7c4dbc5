"""A duel as a SAT formula over the nodes of a strategy tree. Its size is exponential in the depth."""

from collections.abc import Callable

from game_encodings.duel import Duel
from game_encodings.formula import FALSE, TRUE, Formula


def count_nodes(duel: Duel) -> int:
    """The number of the attacker's decisions in the tree."""
    nodes, lines, choices = 0, 1, len(duel.points)
    for attacker_moves in duel.horizon:
        if attacker_moves:
            nodes += lines
        else:
            lines, choices = lines * choices, choices - 1
    return nodes


def encode(duel: Duel, name: Callable[[int], str] = str) -> Formula:
    """Satisfiable exactly when the attacker wins. A node is a turn and the defender's moves before it."""
    f = Formula()

    def node(time: int, replies: tuple[int, ...], holds: dict[int, int], reached: int) -> None:
        if time == len(duel.horizon) or any(set(s).issubset(replies) for s in duel.defence):
            f.add(-reached)
        elif duel.horizon[time]:
            after = f" after the replies {', '.join(map(name, replies))}" if replies else ""
            moves = {
                p: f.variable(f"turn {time + 1}{after}: the first player takes {name(p)}") for p in holds
            }
            f.at_most_one(list(moves.values()))
            holds = {p: f.any_of([holds[p], moves[p]]) for p in holds}
            possible = (s for s in duel.attack if len(s) <= time + 1 - len(replies))
            won = f.any_of(f.all_of(holds.get(p, FALSE) for p in s) for s in possible)
            node(time + 1, replies, holds, f.all_of([reached, -won]))
        else:
            for reply, taken in holds.items():
                rest = {p: held for p, held in holds.items() if p != reply}
                node(time + 1, (*replies, reply), rest, f.all_of([reached, -taken]))

    node(0, (), dict.fromkeys(duel.points, FALSE), TRUE)
    return f
