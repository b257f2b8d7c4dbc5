"""A proof of the same claims that is short enough to print. CP-SAT picks its replies and lemmas."""

from verifier.checking.certificates import check_against
from verifier.engines.cpsat import prove_briefly
from verifier.engines.proving import steal
from verifier.engines.sat.finders import ForcingLines, Pairings
from verifier.game.errors import EngineError, InvalidCertificate, LimitReached
from verifier.proof.endings import plain_ending
from verifier.proof.parser import ParsedCertificate
from verifier.proof.residual import Residual
from verifier.proof.steps import Rule, Step
from verifier.proof.writer import Lemma, ProofWriter
from verifier.runtime.limits import Limits

# The budget of one attempt counts work and not time, so that every machine prints the same proof.
_MOST_POSITIONS = 2000
_MOST_EFFORT = 1.0


def shortened(parsed: ParsedCertificate, limits: Limits) -> ParsedCertificate | None:
    """The shorter proof, which the checker has accepted; or None if the search is beyond the budget."""
    game = parsed.game
    proved: list[tuple[Residual, Lemma]] = []
    with ProofWriter(game) as out:
        for claim in parsed.claims:
            root = Residual.at(game, claim.player, claim.goal, claim.budget).tidied()
            try:
                stolen = steal(root, *proved[0], out) if proved else None
                lemma = stolen or _brief(root, out, limits)
            except LimitReached:
                limits.tick()  # the user's own limit ends the command, and ours only the attempt
                return None
            proved.append((root, lemma))
            out.claim(claim.player, lemma._replace(budget=claim.budget))
        certificate = out.finish()
    try:
        check_against(certificate, None, limits)
    except InvalidCertificate as error:
        raise EngineError(f"the checker refused the shortened proof; try --as-is: {error}") from None
    return ParsedCertificate(certificate, game)


def _brief(root: Residual, out: ProofWriter, limits: Limits) -> Lemma:
    # A defence that makes no threats of its own is easier to read, so that is tried first.
    for claim in (root._replace(mine=()), root) if root.goal == "hold" and root.mine else (root,):
        if not claim.is_lost and (lemma := prove_briefly(claim, out, limits, _Endings(claim), _MOST_EFFORT)):
            return lemma
    raise EngineError("CP-SAT found no proof of a claim that the checker has accepted; try --as-is")


class _Endings:
    """The arguments that fit on one line. It also counts the positions that it is asked about."""

    def __init__(self, root: Residual) -> None:
        self._pairings = Pairings()
        self._lines = ForcingLines(root if root.goal == "win" else root.dual())
        self._asked = 0

    def __call__(self, residual: Residual) -> Step | None:
        self._asked += 1
        if self._asked > _MOST_POSITIONS:
            raise LimitReached("too many positions")
        step = plain_ending(residual)
        if residual.goal == "win":
            return self._lines.line(residual) if residual.prover_moves and not step else step
        if step and step.rule is not Rule.PAIR:
            return step
        paired = self._pairings.lemma(residual)
        return paired[1] if paired else step
