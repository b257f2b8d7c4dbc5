"""The `cpsat` engine: a strategy for either side, as a CP-SAT model that grows from counterexamples."""

import math

from game_encodings.cpsat import Options, StrategyModel

from verifier.engines.symmetry import labels_of
from verifier.game.errors import EngineError
from verifier.proof.builder import build_from_oracle
from verifier.proof.endings import Ending, needed_replies, plain_ending
from verifier.proof.pool import Labeller, Pool, standard_form
from verifier.proof.residual import Goal, Residual
from verifier.proof.writer import Lemma, ProofWriter
from verifier.runtime.cpsat_errors import cpsat_errors
from verifier.runtime.limits import Limits


def decide(residual: Residual, out: ProofWriter, limits: Limits, smallest: bool = False) -> Lemma:
    """With `smallest`, the proof has the fewest positions, counting isomorphic ones once."""
    # All positions are relabelled or none, since the proof may go on from any isomorphic copy of one.
    labeller = labels_of if smallest or residual.points.bit_count() > 12 else None
    graph = _Graph(labeller, plain_ending, limits)
    for root in (residual.dual().tidied(), residual):
        if (strategy := graph.strategy(root, smallest)) is not None:
            break
    else:
        raise EngineError("CP-SAT found a strategy for neither player, so there is no outcome")
    return graph.write(root, strategy, out)


def prove_briefly(
    root: Residual, out: ProofWriter, limits: Limits, ending: Ending, effort: float
) -> Lemma | None:
    """The proof with the fewest positions and cases together, for print; None if `root` is false.

    `effort` is in CP-SAT's deterministic seconds, and `LimitReached` is raised when it is spent.
    """
    graph = _Graph(labels_of, ending, limits)
    strategy = graph.strategy(root, smallest=True, case_size=1, effort=effort)
    return None if strategy is None else graph.write(root, strategy, out)


class _Graph:
    """The positions met so far, numbered up to isomorphism and shared by both players' models."""

    def __init__(self, labeller: Labeller | None, ending: Ending, limits: Limits) -> None:
        self._labeller, self._ending, self._limits = labeller, ending, limits
        self._numbers: dict[Residual, int] = {}
        self._positions: list[Residual] = []
        self._expansions: dict[int, tuple[Goal, list[int]]] = {}

    def strategy(
        self, root: Residual, smallest: bool, case_size: int = 0, effort: float = math.inf
    ) -> set[int] | None:
        def options(number: int) -> Options:
            waiting, successors = self._expand(number)
            every = waiting == root.goal
            return Options(every, successors, 1 + every * case_size * len(successors))

        def tick() -> None:
            self._limits.tick(f"CP-SAT: {len(self._positions):,} positions")

        model = StrategyModel(self.number(root), options, tick, effort)
        with cpsat_errors():
            strategy = model.solve()
            return model.solve(smallest=True) if strategy and smallest else strategy

    def write(self, root: Residual, strategy: set[int], out: ProofWriter) -> Lemma:
        def choose(claim: Residual) -> int:
            return next(p for p in needed_replies(claim.dual()) if self.number(claim.after(p)) in strategy)

        pool = Pool(self._labeller)
        return pool.write(build_from_oracle(root, choose, pool, self._limits, self._ending), out)

    def number(self, claim: Residual) -> int:
        attack = (claim if claim.goal == "win" else claim.dual()).tidied()
        if attack not in self._numbers:
            labels = self._labeller(attack) if self._labeller else None
            form = standard_form(attack, labels) if labels else attack
            if form not in self._numbers:
                self._numbers[form] = len(self._positions)
                self._positions.append(attack)
            self._numbers[attack] = self._numbers[form]
        return self._numbers[attack]

    def _expand(self, number: int) -> tuple[Goal, list[int]]:
        """The goal of the player who must meet every successor. With none, that player has succeeded."""
        if number not in self._expansions:
            self._limits.tick()
            attack = self._positions[number]
            claims = (attack, attack.dual())
            if ended := next((c for c in claims if not c.is_lost and self._ending(c)), None):
                self._expansions[number] = ended.goal, []
            else:
                waiting = claims[attack.prover_moves]
                successors = dict.fromkeys(self.number(waiting.after(p)) for p in needed_replies(waiting))
                self._expansions[number] = waiting.goal, list(successors)
        return self._expansions[number]
