"""One hard game as parts that can be solved apart, and whose proofs join into one certificate.

Only the top of the game tree is walked here. The joined proof is an ordinary one, so the checker itself
tests that the parts cover the whole.
"""

import hashlib
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path

from verifier.engines import proving
from verifier.engines.crediting import Engine
from verifier.engines.symmetry import labels_of
from verifier.game.conventions import GENERAL
from verifier.game.position import Game
from verifier.proof.bounds import weigh
from verifier.proof.certificate import Certificate, lines_of
from verifier.proof.endings import needed_replies
from verifier.proof.parser import Claim, claims_of
from verifier.proof.pool import standard_form
from verifier.proof.residual import Goal, Residual
from verifier.proof.steps import Step, citation, move, replies
from verifier.proof.writer import Lemma, ProofWriter
from verifier.runtime.limits import Limits

# A part is a `win` residual under canonical labels, so that isomorphic positions are one part.
Part = Residual
PartSolver = Callable[[list[Part]], Mapping[Part, Path]]


def name_of(part: Part) -> str:
    return hashlib.sha256(
        repr((part.budget, part.turns.spell(), part.mine, part.theirs)).encode()
    ).hexdigest()[:24]


def prove_part(part: Part, engine: Engine, limits: Limits) -> Certificate:
    """A certificate with one claim: that the attacker wins the part, or that the defender holds."""
    names = tuple(map(str, range(part.points.bit_length())))
    with ProofWriter(Game(GENERAL, names, part.mine, part.theirs, turns=part.turns), movable=True) as out:
        lemma = proving.decide(part, engine, out, limits)
        out.claim("first" if lemma.goal == "win" else "second", lemma)
        return out.finish()


def decide(residual: Residual, out: ProofWriter, limits: Limits, turns: int, solve: PartSolver) -> Lemma:
    """The parts are the positions `turns` turns on. `solve` gives the certificates of a batch of them."""
    tree = _Tree(out, limits)
    one, score, _ = weigh(residual.mine)
    # Guessing the winner wrongly costs work, and changes nothing else.
    guess: Goal = "win" if 2 * score > 5 * one else "hold"
    root = _canonical(residual)[0]
    while batch := tree.wanted(root, turns, guess):
        tree.solved.update({part: (path, claims_of(path)[0]) for part, path in solve(batch).items()})
    step, lemma = tree.cite(residual, turns)
    return out.lemma(_statement(residual, lemma.goal, lemma.budget), step)


def _canonical(attack: Residual) -> tuple[Part, list[int]]:
    """The part, and which point of `attack` each of its labels is."""
    attack = attack.tidied()
    labels = labels_of(attack)
    return standard_form(attack, labels), sorted(labels, key=labels.__getitem__)


def _statement(attack: Residual, goal: Goal, depth: int | None) -> Residual:
    return attack._replace(budget=depth) if goal == "win" else attack.dual()


def _longest(budgets: list[int | None]) -> int | None:
    return None if None in budgets else max(filter(None, budgets), default=0)


class _Tree:
    def __init__(self, out: ProofWriter, limits: Limits) -> None:
        self.solved: dict[Part, tuple[Path, Claim]] = {}
        self._out, self._limits = out, limits
        self._goals: dict[tuple[Part, int], Goal] = {}
        self._lemma = cache(self._write)
        self._children = cache(self._expand)

    def _expand(self, part: Part, turns: int) -> tuple[Goal, dict[int, Part]] | None:
        """The waiting player's goal and the mover's options; None where the part is handed to an engine."""
        self._limits.tick()
        waiting = part.dual() if part.prover_moves else part
        if turns == 0 or not part.mine or any(s.bit_count() == 1 for s in part.mine + part.theirs):
            return None
        return waiting.goal, {point: _canonical(part.after(point))[0] for point in needed_replies(waiting)}

    def wanted(self, root: Part, turns: int, guess: Goal) -> list[Part]:
        """The unsolved parts of the best unrefuted strategy for `guess`; none once the game is decided."""

        @cache
        def visit(part: Part, turns: int) -> tuple[Part, ...]:
            if (expansion := self._children(part, turns)) is None:
                if part not in self.solved:
                    return (part,)
                self._goals[part, turns] = self.solved[part][1].goal
                return ()
            waiting, children = expansion
            open_parts: list[tuple[Part, ...]] = []
            for child in dict.fromkeys(children.values()):
                if unsolved := visit(child, turns - 1):
                    open_parts.append(unsolved)
                elif self._goals[child, turns - 1] != waiting:
                    self._goals[part, turns] = self._goals[child, turns - 1]
                    return ()
            if not open_parts:
                self._goals[part, turns] = waiting
            return sum(open_parts if waiting == guess else open_parts[:1], ())

        return list(dict.fromkeys(visit(root, turns)))

    def cite(self, attack: Residual, turns: int) -> tuple[Step, Lemma]:
        part, points = _canonical(attack)
        lemma = self._lemma(part, turns)
        return citation(lemma.number, points), lemma

    def _write(self, part: Part, turns: int) -> Lemma:
        goal = self._goals[part, turns]
        if (expansion := self._children(part, turns)) is None:
            path, claim = self.solved[part]
            step = claim.citation._replace(lemma=claim.citation.lemma + self._out.include(lines_of(path)))
            return self._out.lemma(_statement(part, goal, claim.budget), step)
        waiting, children = expansion
        if goal == waiting:
            cases = {point: self.cite(part.after(point), turns - 1) for point in children}
            step = replies({point: cited for point, (cited, _) in cases.items()})
            depth = _longest([lemma.budget for _, lemma in cases.values()])
        else:
            point = next(p for p, child in children.items() if self._goals.get((child, turns - 1)) == goal)
            cited, lemma = self.cite(part.after(point), turns - 1)
            step, depth = move(point, cited), None if lemma.budget is None else lemma.budget + 1
        return self._out.lemma(_statement(part, goal, depth), step)
