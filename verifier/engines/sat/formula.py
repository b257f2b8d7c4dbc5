"""The `sat:formula` engine: the exported formula, solved; and any solver's model of it, as a proof."""

from collections.abc import Container

from game_encodings.incremental import Incremental
from game_encodings.sat import TreeFormula

from verifier.engines.asking import prove_by_asking
from verifier.engines.formulas import tree_formula_of
from verifier.game.bits import lowest
from verifier.game.polling import polled
from verifier.proof.endings import needed_replies, plain_ending
from verifier.proof.pool import Pool, Proof
from verifier.proof.residual import Residual
from verifier.proof.steps import move, replies
from verifier.proof.writer import Lemma, ProofWriter
from verifier.runtime.limits import Limits


def decide(residual: Residual, out: ProofWriter, limits: Limits) -> Lemma:
    formula = tree_formula_of(residual)
    if (solver := Incremental(polled(formula.clauses))).settle(limits.tick):
        return prove_from_model(residual, formula, set(solver.model()), out, limits)

    def wins(attack: Residual) -> bool:
        return Incremental(polled(tree_formula_of(attack).clauses)).settle(limits.tick)

    return prove_by_asking(residual.dual(), wins, "the SAT solver", out, limits)


def prove_from_model(
    attack: Residual, formula: TreeFormula, model: Container[int], out: ProofWriter, limits: Limits
) -> Lemma:
    """`model` has the true literals of an assignment that satisfies the formula of `attack`."""
    pool = Pool()

    def prove(residual: Residual, time: int, played: tuple[int, ...]) -> Proof:
        limits.tick(f"building the proof: {len(pool):,} lemmas")

        def after(point: int, played: tuple[int, ...]) -> Proof:
            return pool.once(residual.after(point).tidied(), lambda later: prove(later, time + 1, played))

        if step := plain_ending(residual):
            return pool.add(residual, step)
        if not residual.prover_moves:
            cases = {p: after(p, (*played, p)).citation for p in needed_replies(residual)}
            return pool.add(residual, replies(cases))
        # The formula lets him pass. Any move is as good, since an extra point never hurts.
        chosen = (point for point, variable in formula.moves[time, played].items() if variable in model)
        point = next(chosen, lowest(residual.points))
        return pool.add(residual, move(point, after(point, played).citation))

    return pool.write(prove(attack, 0, ()), out)
