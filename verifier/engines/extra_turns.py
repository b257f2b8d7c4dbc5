"""An extra turn never hurts its owner, so he may prove the game without any.

Pairings, potentials and forcing lines all need alternating turns, so that game is often far easier.
"""

from typing import NamedTuple

from verifier.engines import search
from verifier.game.schedule import ALTERNATING
from verifier.proof.certificate import lines_of
from verifier.proof.residual import Goal, Residual
from verifier.proof.writer import Lemma, ProofWriter
from verifier.runtime.limits import Limits


class Plainer(NamedTuple):
    """A game with alternating turns. Only a proof of `goal` in it carries over to the real one."""

    attack: Residual
    goal: Goal


def taken_away(attack: Residual) -> Plainer | None:
    """None if the turns alternate already, or favour neither player throughout."""
    if attack.turns.alternates:
        return None
    for turns in (ALTERNATING, ALTERNATING.swapped()):
        if attack.turns.swapped().adds_turns_to(turns):
            return Plainer(attack._replace(turns=turns.swapped()), "hold")
        # Extra turns would spend the budget of a win.
        if attack.budget is None and attack.turns.adds_turns_to(turns):
            return Plainer(attack._replace(turns=turns), "win")
    return None


def attempt(plainer: Plainer, out: ProofWriter, limits: Limits, most_nodes: int) -> tuple[bool, Lemma | None]:
    """Whether the kernel settles it in about that many nodes, and the lemma if it carries over."""
    with out.aside() as aside:
        lemma = search.attempt(plainer.attack, aside, limits, most_nodes)
        if not lemma or lemma.goal != plainer.goal:
            return lemma is not None, None
        number = lemma.number + out.include(lines_of(aside.finish()))
    return True, Lemma(number, lemma.goal, plainer.attack.budget)
