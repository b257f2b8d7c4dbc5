"""The abbreviations of version 2, as the steps of version 1 that they stand for."""

from verifier.proof.endings import paired_ending
from verifier.proof.residual import Residual
from verifier.proof.steps import Step


def unfolded_ending(residual: Residual) -> Step:
    step = paired_ending(residual)
    assert step, "the checker has accepted this ending"
    return step
