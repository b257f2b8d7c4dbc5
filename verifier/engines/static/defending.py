"""From a finder of disjoint parts to a proof: at the start, or else after each opening of the attacker's."""

from collections.abc import Callable, Generator, Iterator

from game_encodings.cover import Part

from verifier.engines.crediting import INSPECTION, POTENTIAL, PRIVATE_PAIRS, Found
from verifier.engines.static.pairs import Incidence
from verifier.engines.static.tiles import cover_step
from verifier.engines.symmetry import labels_of
from verifier.proof.bounds import open_replies
from verifier.proof.endings import needed_replies, plain_ending
from verifier.proof.pool import Pool, Proof, standard_form
from verifier.proof.residual import Residual
from verifier.proof.steps import Rule, Step, replies
from verifier.proof.writer import ProofWriter
from verifier.runtime.limits import Limits

# Given the attacker's sets, and whether the defender is to move.
Finder = Callable[[Incidence, bool, Limits], Iterator[list[Part] | None]]


def defend(
    attack: Residual, name: str, finder: Finder, points_per_set: float, out: ProofWriter, limits: Limits
) -> Iterator[Found | None]:
    """`name` gets the credit only for what `finder` found."""
    pool, by = Pool(labels_of), list[str]()

    def prove(hold: Residual) -> Generator[None, None, Proof | None]:
        if step := plain_ending(hold):
            by.extend(_arguments_of(step))
            return pool.add(hold, step)
        board = Incidence(hold.theirs)
        has_room = not hold.is_lost and board.has_room(points_per_set, moves=hold.prover_moves)
        finds: Iterator[list[Part] | None] = (
            finder(board, hold.prover_moves, limits) if has_room else iter(())
        )
        for parts in finds:
            if parts is not None:
                by.append(name)
                return pool.add(hold, cover_step(hold, parts, pool, limits))
            yield None
        return None

    def prove_after_each_opening(hold: Residual) -> Generator[None, None, Proof | None]:
        if open_replies(hold) != hold.points:
            by.append(POTENTIAL)  # it settles the light openings, which get no case
        cases, proofs, forms = {}, dict[Residual, Proof](), set[Residual]()
        for point in needed_replies(hold):
            limits.tick()
            later = hold.after(point).tidied()
            if (form := standard_form(later, labels_of(later))) not in forms:
                if not (proof := (yield from prove(later))):
                    return None
                forms.add(form)
                proofs[later] = proof
            cases[point] = pool.once(later, proofs.__getitem__).citation
        return pool.add(hold, replies(cases))

    root = attack.dual()._replace(budget=None, mine=())
    proof = yield from prove(root)
    if not proof and not root.prover_moves:
        proof = yield from prove_after_each_opening(root)
    if proof:
        yield Found(pool.write(proof, out), tuple(by) or (INSPECTION,))


def _arguments_of(ending: Step) -> list[str]:
    names = {Rule.PAIR: [PRIVATE_PAIRS], Rule.POTENTIAL: [POTENTIAL]}
    return [name for step in (ending, *ending.then) for name in names.get(step.core_rule, [])]
