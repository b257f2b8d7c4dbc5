"""From a finder of disjoint parts to a proof: at the start, or else at the end of each line of a search."""

from collections.abc import Generator, Iterator, Sequence
from itertools import count, islice
from typing import Protocol

from game_encodings.cover import Part

from verifier.engines.crediting import INSPECTION, POTENTIAL, PRIVATE_PAIRS, Found
from verifier.engines.static.pairs import Incidence
from verifier.engines.static.tiles import cover_step
from verifier.engines.symmetry import labels_of
from verifier.proof.bounds import open_replies
from verifier.proof.endings import needed_replies, plain_ending
from verifier.proof.pool import Pool, Proof
from verifier.proof.residual import Residual
from verifier.proof.steps import Rule, Step, citations_in, move, replies
from verifier.proof.writer import ProofWriter
from verifier.runtime.limits import Limits

Finds = Iterator[list[Part] | None]
Proving = Generator[None, None, Proof | None]

_MOVES_TRIED = 2


class Finder(Protocol):
    """Each method is given the attacker's sets, and whether the defender is to move."""

    def thoroughly(self, board: Incidence, may_move: bool) -> Finds: ...

    def nearby(self, board: Incidence, may_move: bool) -> Finds:
        """A short search, which starts from what it found in earlier positions."""


def defend(
    attack: Residual,
    name: str,
    finder: Finder,
    points_per_set: float,
    deep_slices: int,
    out: ProofWriter,
    limits: Limits,
) -> Iterator[Found | None]:
    """`name` gets the credit only for what `finder` found. Later rounds get at most `deep_slices`."""
    search = _Search(name, finder, points_per_set, limits)
    root = attack.dual()._replace(budget=None, mine=())
    proof = yield from search.ending(root)
    if not proof and not root.prover_moves:
        proof = yield from search.each_reply(root, rounds=0, is_opening=True)
    for found in islice(search.deepen(root), 0 if proof else deep_slices):
        proof = found
        yield None
    if proof:
        yield Found(search.pool.write(proof, out), search.credit[proof.citation.lemma] or (INSPECTION,))


class _Search:
    def __init__(self, name: str, finder: Finder, points_per_set: float, limits: Limits) -> None:
        self.pool = Pool(labels_of)
        self.credit: dict[int, tuple[str, ...]] = {}  # for each lemma, since some lines come to nothing
        self._name, self._finder, self._points_per_set, self._limits = name, finder, points_per_set, limits
        self._is_deep = self._was_cut = False
        self._proofs: dict[Residual, Proof] = {}
        self._unended: set[Residual] = set()

    def deepen(self, root: Residual) -> Iterator[Proof | None]:
        self._is_deep = True
        for rounds in count(1):
            self._was_cut = False
            if proof := (yield from self._hold(root, rounds, is_opening=True)):
                yield proof
            if proof or not self._was_cut:
                return

    def _hold(self, hold: Residual, rounds: int, is_opening: bool = False) -> Proving:
        """She may make that many moves before the one that belongs to an ending."""
        if hold in self._proofs or hold.is_lost:
            return self._proofs.get(hold)
        proof = None
        if not hold.prover_moves:
            proof = yield from self.each_reply(hold, rounds, is_opening)
        elif hold in self._unended or not (proof := (yield from self.ending(hold))):
            self._unended.add(hold)
            self._was_cut |= not rounds
            proof = (yield from self._some_move(hold, rounds - 1)) if rounds else None
        if proof:
            self._proofs[hold] = proof
        return proof

    def _some_move(self, hold: Residual, rounds: int) -> Proving:
        for point in needed_replies(hold.dual())[:_MOVES_TRIED]:
            if proof := (yield from self._hold(hold.after(point), rounds)):
                return self._add(hold, move(point, proof.citation))
        return None

    def each_reply(self, hold: Residual, rounds: int, is_opening: bool) -> Proving:
        """The proof after one reply also answers each reply outside its points."""
        if step := plain_ending(hold):
            return self._plain(hold, step)
        cases, zones = {}, list[tuple[int, Proof]]()
        for point in needed_replies(hold):
            self._limits.tick()
            if not (proof := next((known for zone, known in zones if not zone >> point & 1), None)):
                if not (proof := (yield from self._reply(hold.after(point).tidied(), rounds, is_opening))):
                    return None
                zones += [(proof.statement.points, proof)] * self._is_deep
            cases[point] = proof.citation
        # The potential settles the light replies, which get no case.
        return self._add(hold, replies(cases), [POTENTIAL] * (open_replies(hold) != hold.points))

    def _reply(self, later: Residual, rounds: int, is_opening: bool) -> Proving:
        if not is_opening:  # canonical labels are dear, and later positions are seldom symmetric
            return (yield from self._hold(later, rounds))
        proof = self.pool.find(later, labels := labels_of(later))
        if not proof and (proof := (yield from self._hold(later, rounds))):
            self.pool.note(later, labels, proof)
        return proof

    def ending(self, hold: Residual) -> Proving:
        if step := plain_ending(hold):
            return self._plain(hold, step)
        board, finder = Incidence(hold.theirs), self._finder
        if not hold.is_lost and board.has_room(self._points_per_set, moves=hold.prover_moves):
            for parts in (finder.nearby if self._is_deep else finder.thoroughly)(board, hold.prover_moves):
                if parts is not None:
                    step = cover_step(hold, parts, self.pool, self._limits)
                    cut = tuple(dict.fromkeys(s for part in parts for s in board.cut_to(part)))
                    return self._add(hold._replace(theirs=cut) if self._is_deep else hold, step, [self._name])
                yield None
        elif self._is_deep:
            yield None
        return None

    def _plain(self, hold: Residual, ending: Step) -> Proof:
        names = {Rule.PAIR: [PRIVATE_PAIRS], Rule.POTENTIAL: [POTENTIAL]}
        by = [name for step in (ending, *ending.then) for name in names.get(step.core_rule, [])]
        return self._add(hold, ending, by)

    def _add(self, hold: Residual, step: Step, by: Sequence[str] = ()) -> Proof:
        proof = self.pool.add(hold, step)
        inherited = (name for cited in citations_in(step) for name in self.credit.get(cited.lemma, ()))
        self.credit[proof.citation.lemma] = tuple(dict.fromkeys([*by, *inherited]))
        return proof
