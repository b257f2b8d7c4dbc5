"""Lemmas in memory: found again up to isomorphism, and trimmed when they are written."""

from collections.abc import Callable, Hashable, Mapping
from typing import NamedTuple

from verifier.game.bits import image, points_of
from verifier.proof.residual import Residual
from verifier.proof.steps import Rule, Step, citation, citations_in
from verifier.proof.writer import Lemma, ProofWriter

# Gives isomorphic residuals the same sets, or declines with None where that would not pay.
Labeller = Callable[[Residual], Mapping[int, int] | None]


class Proof(NamedTuple):
    """A citation, and the lemma's statement as that citation renames it."""

    statement: Residual
    citation: Step


class Pool:
    def __init__(self, labeller: Labeller | None = None) -> None:
        self._labeller = labeller
        self._lemmas: list[tuple[Residual, Step]] = []
        self._known: dict[Hashable, Proof] = {}
        self._canonical: dict[Hashable, Proof] = {}

    def __len__(self) -> int:
        return len(self._lemmas)

    def add(self, statement: Residual, step: Step) -> Proof:
        self._lemmas.append((statement, step))
        return Proof(statement, citation(len(self._lemmas) - 1))

    def once(self, residual: Residual, prove: Callable[[Residual], Proof], relabel: bool = True) -> Proof:
        """`prove(residual)`, unless that or an isomorphic residual has been settled already."""
        if residual not in self._known:
            labels = self._labeller(residual) if self._labeller and relabel else None
            if labels is None:
                self._known[residual] = prove(residual)
            elif known := self.find(residual, labels):
                self._known[residual] = known
            else:
                self._known[residual] = prove(residual)
                self.note(residual, labels, self._known[residual])
        return self._known[residual]

    def find(self, residual: Residual, labels: Mapping[int, int]) -> Proof | None:
        """The proof that was noted for an isomorphic residual. The labels are canonical."""
        known = self._canonical.get(standard_form(residual, labels))
        return known and self._renamed(known, {label: point for point, label in labels.items()})

    def note(self, residual: Residual, labels: Mapping[int, int], proof: Proof) -> None:
        self._canonical[standard_form(residual, labels)] = self._renamed(proof, labels)

    def _renamed(self, proof: Proof, mapping: Mapping[int, int]) -> Proof:
        stated = self._lemmas[proof.citation.lemma][0]
        images = [mapping[point] for point in proof.citation.points or points_of(stated.points)]
        return Proof(stated.renamed(images), citation(proof.citation.lemma, images))

    def write(self, root: Proof, out: ProofWriter) -> Lemma:
        """Write the lemmas that `root` rests on, and no others."""
        if root.citation.points:
            root = self.add(*root)
        needed = {root.citation.lemma}
        for number in range(root.citation.lemma, -1, -1):
            if number in needed:
                needed.update(cited.lemma for cited in citations_in(self._lemmas[number][1]))
        written: dict[int, Lemma] = {}

        def renumbered(step: Step) -> Step:
            if step.rule is Rule.CITE:
                return step._replace(lemma=written[step.lemma].number)
            return step._replace(
                then=tuple(map(renumbered, step.then)), cited=tuple(map(renumbered, step.cited))
            )

        for number in sorted(needed):
            statement, step = self._lemmas[number]
            written[number] = out.lemma(statement, renumbered(step))
        return written[root.citation.lemma]


def standard_form(residual: Residual, labels: Mapping[int, int]) -> Residual:
    mine, theirs = (
        tuple(sorted(image(s, labels) for s in sets)) for sets in (residual.mine, residual.theirs)
    )
    return residual._replace(mine=mine, theirs=theirs)
