"""Proofs that need no search, and the moves that are left to consider when there is none."""

from collections.abc import Callable

from verifier.game.bits import lowest, points_of, union
from verifier.proof.bounds import dominators, open_replies, potential_holds, weigh
from verifier.proof.residual import Residual
from verifier.proof.steps import DONE, POTENTIAL, Step, move, pairing

Ending = Callable[[Residual], Step | None]


def plain_ending(residual: Residual) -> Step | None:
    """A finished game, a win at once, or the potential once the obvious pairs are set aside."""
    if residual.is_done:
        return DONE
    if residual.prover_moves and (own := residual.wins_at_once):
        return move(lowest(own), DONE)
    if residual.goal == "win" or not residual.turns.alternates:
        return None
    return paired_ending(residual)


def paired_ending(residual: Residual) -> Step | None:
    """The rule `E` in the core rules, if it holds. The goal is `hold`, and the turns alternate."""
    if residual.is_done:
        return DONE
    if potential_holds(residual):
        return POTENTIAL
    pairs = obvious_pairs(residual._replace(mine=()))
    rest = residual.paired(pairs)
    return pairing(pairs, DONE if rest.is_done else POTENTIAL) if pairs and potential_holds(rest) else None


def obvious_pairs(hold: Residual) -> list[tuple[int, int]]:
    """Two points from each of the opponent's sets that shares neither with a set that is left."""
    pairs: list[tuple[int, int]] = []
    sets = list(hold.theirs)
    while True:
        once = twice = union(hold.mine)
        for s in sets:
            twice |= once & s
            once |= s
        lone = [own for s in sets if (own := s & ~twice) & (own - 1)]
        if not lone:
            return pairs
        pairs += [(lowest(own), lowest(own & (own - 1))) for own in lone]
        paired = union(lone)
        sets = [s for s in sets if not s & paired]


def needed_replies(residual: Residual) -> list[int]:
    """The opponent's moves that need a case of their own, the likeliest to succeed first."""
    attack, defence = (
        (residual.mine, residual.theirs) if residual.goal == "win" else (residual.theirs, residual.mine)
    )
    (one, _, major), (other_one, _, minor) = weigh(attack), weigh(defence)
    replies = open_replies(residual)
    for point in points_of(replies):
        if dominators(residual, point) & replies:
            replies ^= 1 << point
    return sorted(points_of(replies), key=lambda p: -2 * major.get(p, 0) * other_one - minor.get(p, 0) * one)
