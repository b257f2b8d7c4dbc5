"""How a position is finished once a table has no more to say, and what it leaves."""

from typing import NamedTuple

from verifier.engines.crediting import Engine
from verifier.engines.proving import decide
from verifier.engines.sat.finders import Pairings
from verifier.engines.symmetry import labels_of
from verifier.game.bits import points_of
from verifier.game.board import Board
from verifier.proof.bounds import open_replies
from verifier.proof.endings import plain_ending
from verifier.proof.pool import standard_form
from verifier.proof.residual import Residual
from verifier.proof.steps import POTENTIAL, Rule, Step, citation, replies
from verifier.proof.writer import ProofWriter
from verifier.runtime.limits import Limits

# From the plainest to the one that owes least to the author.
CLOSINGS = ("win", "potential", "pairing", "cases", "lemma", "search")


class Closing(NamedTuple):
    by: str
    step: Step


class Closer:
    def __init__(self, engine: Engine, out: ProofWriter, limits: Limits) -> None:
        self._engine, self._out, self._limits = engine, out, limits
        self._pairings = Pairings()

    def close(self, residual: Residual) -> Closing | None:
        """The plainest proof, or None if the opponent succeeds by force."""
        if residual.is_lost:
            return None
        if step := plain_ending(residual):
            no_live_set = residual.goal == "hold" and not residual.theirs
            by = "potential" if step == POTENTIAL or no_live_set else "win"
            return Closing("pairing" if step.rule is Rule.PAIR else by, step)
        if not residual.prover_moves and not open_replies(residual):
            return Closing("win", replies({}))
        if paired := self._pairings.lemma(residual):
            return Closing("pairing", citation(self._out.lemma(*paired).number))
        lemma = decide(attack_of(residual), self._engine, self._out, self._limits)
        return Closing("search", citation(lemma.number)) if lemma.goal == residual.goal else None

    def some_pairing(self, residual: Residual) -> Closing | None:
        """None means that there is no pairing, not that the search for one gave up."""
        paired = self._pairings.lemma(residual, self._limits.tick)
        return Closing("pairing", citation(self._out.lemma(*paired).number)) if paired else None


def attack_of(residual: Residual) -> Residual:
    return (residual if residual.goal == "win" else residual.dual()).tidied()


def leaves_union(residual: Residual, parts: list[Board]) -> bool:
    """Whether the attacker's live sets are the disjoint union of `parts`, up to isomorphism."""
    sets: list[int] = []
    offset = 0
    for part in parts:
        sets += [s << offset for s in part.masks()]
        offset += len(part.points)
    attack = attack_of(residual)._replace(theirs=())
    said = attack._replace(mine=tuple(sets)).tidied()
    return standard_form(said, labels_of(said)) == standard_form(attack, labels_of(attack))


def what_is_left(residual: Residual, names: tuple[str, ...]) -> str:
    sets = ["{" + ", ".join(names[p] for p in points_of(s)) + "}" for s in attack_of(residual).mine]
    more = f" and {len(sets) - 20:,} more" * (len(sets) > 20)
    return ", ".join(sets[:20]) + more or "no live set"
