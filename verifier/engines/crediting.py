"""What an engine is, and what really found a proof: that is not always the engine that was asked."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from verifier.proof.residual import Residual
from verifier.proof.writer import Lemma, ProofWriter
from verifier.runtime.limits import Limits

INSPECTION, POTENTIAL, PRIVATE_PAIRS = "inspection", "potential", "private-pairs"


class Found(NamedTuple):
    """A lemma, and each engine or plain argument that it rests on."""

    lemma: Lemma
    by: tuple[str, ...]


class Credited:
    """An engine that remembers what found its lemmas. `decide` returns `Found` where that is not `name`."""

    def __init__(self, name: str, decide: Callable[[Residual, ProofWriter, Limits], Lemma | Found]) -> None:
        self._name, self._decide = name, decide
        self._finders: dict[str, None] = {}
        self._was_asked = self._was_spared = False

    def __call__(self, residual: Residual, out: ProofWriter, limits: Limits) -> Lemma:
        self._was_asked = True
        found = self._decide(residual, out, limits)
        lemma, by = found if isinstance(found, Found) else (found, (self._name,))
        self._finders |= dict.fromkeys(by)
        return lemma

    def spare(self) -> None:
        """Note a game that was decided already, so that the engine was not asked."""
        self._was_spared = True

    @property
    def finders(self) -> list[str]:
        return [INSPECTION] if self._was_spared and not self._was_asked else list(self._finders)


class Engine(Protocol):
    def __call__(self, residual: Residual, out: ProofWriter, limits: Limits) -> Lemma:
        """Write a lemma that covers the `win` residual, or one that covers its dual.

        The residual is tidied, and neither player has completed a set.
        """
