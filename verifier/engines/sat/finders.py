"""Pairings and forcing lines from python-sat. The `sat` engine uses the first, and printed proofs both."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property
from itertools import combinations

from game_encodings.forcing import ForcingFinder
from game_encodings.pairing import PairingFinder

from verifier.engines.formulas import family_of
from verifier.game.bits import mask_of, points_of, union
from verifier.game.polling import poll
from verifier.proof.residual import Residual
from verifier.proof.steps import DONE, Rule, Step, move, pairing

_LONGEST_LINE = 4
_LARGEST_PAIRED = 8  # a set has quadratically many pairs, so larger ones offer only their first points


class Pairings:
    def __init__(self) -> None:
        self._finder = PairingFinder(poll)

    def lemma(self, hold: Residual, tick: Callable[[], None] | None = None) -> tuple[Residual, Step] | None:
        """A lemma about the pairs alone, which covers every position in which each set contains one.

        With `tick` the search never gives up, and calls that between its rounds.
        """
        if hold.goal != "hold" or not hold.turns.alternates or _too_crowded(hold := hold.tidied()):
            return None
        sets = [s if tick else s[:_LARGEST_PAIRED] for s in family_of(hold.theirs)]
        parts = self._finder.find(sets, hold.prover_moves, tick)
        if parts is None:
            return None
        step = pairing([(part[0], part[1]) for part in parts if len(part) == 2], DONE)
        for (point,) in (part for part in parts if len(part) == 1):
            step = move(point, step)
        return Residual("hold", None, hold.turns, (), tuple(map(mask_of, parts))), step


def _too_crowded(hold: Residual) -> bool:
    """Where no two sets share a pair, each needs two points of its own. SAT is slow to see that."""
    sets, room = set(hold.theirs), union(hold.theirs).bit_count()
    if 2 * len(sets) <= room or any((s & t).bit_count() > 1 for s, t in combinations(sets, 2)):
        return False
    spared = max(Counter(p for s in sets for p in points_of(s)).values()) if hold.prover_moves else 0
    return 2 * (len(sets) - spared) > room


class ForcingLines:
    """For the attacker, in the residuals that arise from `root`."""

    def __init__(self, root: Residual) -> None:
        self._root = root

    @cached_property
    def _finder(self) -> ForcingFinder:
        return ForcingFinder(family_of(self._root.mine), family_of(self._root.theirs), _LONGEST_LINE)

    def line(self, win: Residual) -> Step | None:
        """A fork step. The attacker is to move, and has no threat."""
        short = [s for s in win.mine if s.bit_count() == 2]
        if not (short and win.turns.alternates and win.affords(2)):
            return None
        points, root = win.points, self._root
        live = {i for i, s in enumerate(root.mine) if s & points in win.mine}
        live |= {i for i, s in enumerate(root.theirs, len(root.mine)) if s & points in win.theirs}
        moves = self._finder.find(
            live, set(points_of(points)), _LONGEST_LINE if win.budget is None else win.budget - 1
        )
        return Step(Rule.FORK, tuple(moves)) if moves else None
