"""The entry to the `sat` engine."""

from verifier.engines.sat.facts import Stage
from verifier.engines.sat.search import Search
from verifier.engines.sat.writing import write
from verifier.proof.bounds import density_depth
from verifier.proof.endings import plain_ending
from verifier.proof.residual import Residual
from verifier.proof.steps import Rule, Step
from verifier.proof.writer import Lemma, ProofWriter
from verifier.runtime.limits import Limits


def decide(residual: Residual, out: ProofWriter, limits: Limits, **switches: bool) -> Lemma:
    """`switches` are for benchmarks: `pairings` and `cores` can each be turned off."""
    if (depth := density_depth(residual)) is not None:
        return out.lemma(residual._replace(budget=depth), Step(Rule.DENSITY))
    if step := plain_ending(residual.dual()):
        return out.lemma(residual.dual(), step)
    is_bound = residual.budget is not None and residual.budget < residual.points.bit_count()
    stage = Stage(residual.turns, residual.budget if is_bound else None)
    return write(Search(residual, limits, **switches).settle(0, 0, stage), out)
