"""The entry to the static defences.

A finder works in slices of about equal effort, counted in conflicts or deterministic time, so that a
portfolio can share out the effort and still give the same proof each time. It yields None after each slice,
and at last its find. One that gives up just ends, which says nothing of the game.
"""

from collections.abc import Iterator
from importlib import import_module
from typing import NamedTuple

from verifier.engines.crediting import Found
from verifier.engines.static.pairs import POINTS_PER_SET, Incidence
from verifier.game.errors import LimitReached
from verifier.proof.residual import Residual
from verifier.proof.writer import ProofWriter
from verifier.runtime.limits import Limits


class Method(NamedTuple):
    """`points_per_set` is the least that a set costs in the parts that `module` finds.

    `deep_slices` is what it may spend on lines of more than one round.
    """

    module: str
    finds: str
    points_per_set: float
    deep_slices: int


METHODS = {
    "sat:pairing": Method("pairing", "pairing", 2, 20_000),
    "cpsat:cover": Method("covering", "cover", POINTS_PER_SET, 300),
}


def plausible(attack: Residual) -> list[str]:
    """The methods for which the board has enough points."""
    if not attack.turns.alternates:
        return []
    board = Incidence(attack.mine)
    return [name for name, method in METHODS.items() if board.has_room(method.points_per_set, moves=1)]


def attempt(
    name: str, attack: Residual, out: ProofWriter, limits: Limits, is_deep: bool = False
) -> Iterator[Found | None]:
    """None after each slice of effort, with nothing written; then the defender's lemma, if one is found.

    A portfolio leaves lines of more than one round to the kernel, which ends them sooner.
    """
    from verifier.engines.static.defending import defend  # it loads python-sat, which `plausible` must not

    if attack.turns.alternates:
        method = METHODS[name]
        finder = import_module(f"verifier.engines.static.{method.module}").Finder(
            Incidence(attack.mine), limits
        )
        slices = method.deep_slices * is_deep
        yield from defend(attack, name, finder, method.points_per_set, slices, out, limits)


def decide(residual: Residual, out: ProofWriter, limits: Limits, name: str) -> Found:
    finds = METHODS[name].finds
    if not residual.turns.alternates:
        raise LimitReached(f"{name} looks for a {finds} only where the players alternate: use --engine auto")
    for found in attempt(name, residual, out, limits, is_deep=True):
        if found:
            return found
    raise LimitReached(f"{name} found no {finds}, which does not show that there is none: use --engine auto")
