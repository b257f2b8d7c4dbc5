"""The one follower: from an accepted certificate to moves, each with its reason.

The prover plays an imagined game, the residual of the step that he has reached. It always covers the real
one, so a point that it asks for and that is really taken is one that he can do without. On a turn that only
the real game gives him, he takes a spare point and the imagined game stands still. Reasons are given to
someone who sees only the real board, so their numbers are counted there.
views/page/follower.js is a port of this file, and is tested against its traces.
"""

from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple, assert_never

from verifier.game.bits import lowest, mask_of, points_of, union
from verifier.game.conventions import MAKER_BREAKER
from verifier.game.outcome import Outcome
from verifier.game.position import Game
from verifier.proof.bounds import dominators, heaviest, score_of, weigh
from verifier.proof.guarding import guard_begun
from verifier.proof.parser import Claim, ParsedCertificate, Renaming
from verifier.proof.residual import Residual, threats
from verifier.proof.steps import DONE, POTENTIAL, Rule, Step, move, replies
from verifier.proof.unfolding import local_win_begun


class Remark(NamedTuple):
    """One part of a reason. `kind` is a key of `views.wording.REMARKS`, and `points` are real."""

    kind: str
    points: tuple[int, ...] = ()
    number: str = ""


Reason = tuple[Remark, ...]


class Plan(NamedTuple):
    """Where the prover stands in the proof. `residual` and `step` are in the lemma's own points.

    `pairs` are real points, and come before the step. Some are also `twins`, of which a win needs one. Once
    the step is a split, `parts` has each part's real points and its plan. `due` is the opponent's last move,
    while a pair or a part has to answer it.
    """

    residual: Residual
    step: Step
    renaming: Renaming
    lemma: int
    pairs: tuple[tuple[int, int], ...] = ()
    twins: tuple[tuple[int, int], ...] = ()
    parts: tuple[tuple[int, "Plan"], ...] = ()
    due: int | None = None


class Follower(NamedTuple):
    """A game in progress, in which one player follows a claim's proof. It is immutable, so undo is free."""

    parsed: ParsedCertificate
    claim: Claim
    game: Game
    plan: Plan
    remarks: Reason = ()  # how the opponent's last move was read

    @staticmethod
    def start(parsed: ParsedCertificate, claim: Claim) -> "Follower":
        # A reader sees a repeated set once.
        first, second = (tuple(dict.fromkeys(sets)) for sets in (parsed.game.first, parsed.game.second))
        plan = _opened(parsed, _cited(parsed, claim.citation, parsed.unrenamed))
        return Follower(parsed, claim, replace(parsed.game, first=first, second=second), plan)

    @property
    def prover_moves(self) -> bool:
        return self.game.turns.x_moves == (self.claim.player == "first")

    @property
    def real(self) -> Residual:
        return Residual.at(self.game, self.claim.player, self.claim.goal)

    @property
    def is_over(self) -> bool:
        """Whether the game has ended, or the opponent has used all the moves that a `hold` speaks of."""
        if self.claim.goal == "win" or self.claim.budget is None:
            return self.game.is_over
        now, start = self.game, self.parsed.game
        taken = now.o & ~start.o if self.claim.player == "first" else now.x & ~start.x
        return now.is_over or taken.bit_count() >= self.claim.budget

    @property
    def result(self) -> Outcome | None:
        game = self.game
        if not self.is_over:
            return None
        if game.first_has_won or game.second_has_won:
            return Outcome.FIRST if game.first_has_won else Outcome.SECOND
        if game.free:
            return Outcome.NOT_WITHIN_DEPTH
        return Outcome.SECOND if game.kind == MAKER_BREAKER else Outcome.DRAW

    @property
    def pairs(self) -> list[tuple[int, int]]:
        """The pairs of free points in which the prover will answer either with the other."""
        return [] if self.is_over else _pairs_within(self.plan, self.game.free)

    def hear(self, point: int) -> "Follower":
        """The opponent takes a free point."""
        plan, remarks = _hear(self.parsed, self.plan, point)
        return self._replace(game=self.game.after(point), plan=plan, remarks=remarks)

    def answer(self) -> tuple[int, Reason, "Follower"]:
        """The prover's move, the reason for it, and what follows."""
        real = self.real
        if wins := threats(real.mine):
            return (
                lowest(wins),
                (Remark("win"),),
                self._replace(game=self.game.after(lowest(wins)), remarks=()),
            )
        point, why, plan = _choose(self.parsed, self.plan)
        if point is None or not self.game.free >> point & 1:
            why = why if point is None else (Remark("taken", (point,)),)
            point = _spare_point(real, self.game.free)
        later = self._replace(game=self.game.after(point), plan=plan, remarks=())
        seen = filter(None, (_on_the_board(remark, real, point, later) for remark in why))
        block = [Remark("block")] * (threats(real.theirs) >> point & 1)  # the plainest reason comes first
        return point, (*block, *self.remarks, *seen), later


def _pairs_within(plan: Plan, points: int) -> list[tuple[int, int]]:
    pairs = []
    for pair in plan.pairs:
        if not mask_of(pair) & ~points:
            pairs.append(pair)
        points &= ~mask_of(pair)  # a point is answered by the first pair that has it
    return pairs + [pair for zone, part in plan.parts for pair in _pairs_within(part, points & zone)]


def _on_the_board(remark: Remark, real: Residual, point: int, later: Follower) -> Remark | None:
    """What is true, on the real board, of a remark about the imagined one."""
    match remark.kind:
        case "chosen":
            return _effect(real, point)
        case "pairing":
            points = tuple(p for pair in later.pairs if pair[0] in remark.points for p in pair)
            return Remark("pairing", points) if points else None
        case "safe":
            one, score, weights = weigh(real.after(point).theirs)
            is_safe = score + max(weights.values(), default=0) < one
            return Remark("safe", number=str(Fraction(score, one))) if is_safe else None
        case "potential" | "density":
            one, score, weights = weigh(real.mine if remark.kind == "density" else real.theirs)
            is_heaviest = weights.get(point) == max(weights.values(), default=0)
            if is_heaviest and (remark.kind == "density" or score < one):
                return remark._replace(number=str(Fraction(score, one)))
            return _effect(real, point)
    return remark


def _effect(real: Residual, point: int) -> Remark | None:
    """What a move that the proof has chosen does on the real board. `answer` itself tells of a block."""
    made = tuple(points_of(threats(real.after(point).mine)))
    if len(made) > 1:
        return Remark("fork", made)
    if made:
        return Remark("threat", made)
    if threats(real.theirs) >> point & 1:
        return None
    kind, sets = ("builds", real.mine) if real.goal == "win" else ("stops", real.theirs)
    through = sum(s >> point & 1 for s in sets)
    return Remark(kind, number=str(through)) if through else Remark("idle")


def _spare_point(real: Residual, free: int) -> int:
    """Any free point would do, but an idle one looks like a mistake."""
    return heaviest(real.mine + real.theirs) if real.points else lowest(free)


def _cited(parsed: ParsedCertificate, citation: Step, outer: Renaming) -> Plan:
    statement, step = parsed.lemma(citation.lemma)
    return Plan(statement.shed(), step, parsed.renaming(citation, outer), citation.lemma)


def _opened(parsed: ParsedCertificate, plan: Plan) -> Plan:
    """Pass the steps that take no turn."""
    while True:
        residual, step, renaming = plan[:3]
        match rule := step.core_rule:
            case Rule.CITE:
                plan = _cited(parsed, step, renaming)._replace(pairs=plan.pairs, twins=plan.twins)
            case Rule.ABSORB:
                plan = plan._replace(residual=residual.absorbed(mask_of(step.points)), step=step.then[0])
            case Rule.PAIR:
                pairs = (*plan.pairs, *((renaming[a], renaming[b]) for a, b in step.pairs))
                plan = plan._replace(residual=residual.paired(step.pairs), step=step.then[0], pairs=pairs)
            case Rule.TWINS:
                pair = renaming[step.points[0]], renaming[step.points[1]]
                plan = plan._replace(pairs=(*plan.pairs, pair), twins=(*plan.twins, pair))
                plan = plan._replace(residual=residual.twinned(*step.points), step=step.then[0])
            case Rule.FORCING | Rule.FORK:
                return plan._replace(step=_first_threat(residual, step))
            case Rule.ZONES:
                return plan._replace(step=local_win_begun(residual, step))
            case Rule.HIDDEN:
                plan = plan._replace(step=guard_begun(residual, step))
            case Rule.SPLIT:
                parts = (_cited(parsed, cited, renaming) for cited in step.cited)
                return plan._replace(parts=tuple((_zone(parsed, p), _opened(parsed, p)) for p in parts))
            case Rule.MOVE | Rule.REPLIES | Rule.DONE | Rule.POTENTIAL | Rule.DENSITY:
                return plan  # `_hear` and `_choose` play these, and must know each one that is listed here
            case _:
                assert_never(rule)


def _first_threat(residual: Residual, line: Step) -> Step:
    """A forcing line as a move and its replies. Those that ignore the threat lose at once."""
    point, rest = line.points[0], line.points[1:]
    if line.rule is Rule.FORK and not rest:
        return move(point, replies({}))
    block = lowest(threats(residual.after(point).mine))
    return move(point, replies({block: line._replace(points=rest) if rest else line.then[0]}))


def _zone(parsed: ParsedCertificate, plan: Plan) -> int:
    return mask_of(plan.renaming[p] for p in points_of(parsed.statement(plan.lemma).points))


def _hear(parsed: ParsedCertificate, plan: Plan, point: int) -> tuple[Plan, Reason]:
    if any(point in pair for pair in plan.pairs):
        return plan._replace(due=point), ()
    residual, step, renaming = plan[:3]
    if step.rule is Rule.SPLIT:
        parts, remarks = list(plan.parts), Reason()
        for i, (zone, part) in enumerate(parts):
            if zone >> point & 1:
                part, remarks = _hear(parsed, part, point)
                parts[i], remarks = (zone, part), (Remark("part", tuple(points_of(zone))), *remarks)
        return plan._replace(parts=tuple(parts), due=point), remarks
    own = renaming.index(point)
    if step.rule is Rule.REPLIES:
        later, remarks = _settle(parsed, plan, own)
        return _opened(parsed, later), remarks
    if step.rule is Rule.DENSITY and residual.points and not residual.points >> own & 1:
        own = lowest(residual.points)  # the depth of Beck's win counts on two points going in each round
    return plan._replace(residual=residual.after(own)), ()


def _settle(parsed: ParsedCertificate, plan: Plan, own: int) -> tuple[Plan, Reason]:
    """Find the way in which a reply, given as the lemma's own point, is settled."""
    residual, step, renaming = plan[:3]
    after, inside = residual.after(own), residual.points >> own & 1
    if own in step.points:
        return plan._replace(residual=after, step=step.then[step.points.index(own)]), ()
    for line, spoilers in step.shared:
        if not spoilers >> own & 1:
            return plan._replace(residual=after, step=line), (Remark("unspoilt", (renaming[own],)),)
    for cited in step.cited:
        zone = _cited(parsed, cited, renaming)
        if not (inside and _zone(parsed, zone) >> renaming[own] & 1):
            return zone._replace(pairs=plan.pairs, twins=plan.twins), (Remark("zone", (renaming[own],)),)
    if after.is_done:
        return plan._replace(residual=after, step=DONE), ()
    if after.prover_moves and (wins := after.wins_at_once):
        return plan._replace(residual=after, step=move(lowest(wins), DONE)), ()
    if after.goal == "hold" and residual.turns.alternates and score_of(after.theirs) < 1:
        return plan._replace(residual=after, step=POTENTIAL), ()
    if not inside:
        other = lowest(residual.points & mask_of(step.points) or residual.points)
        return _settle(parsed, plan, other)[0], (Remark("outside", (renaming[own], renaming[other])),)
    other = lowest(dominators(residual, own) & mask_of(step.points))
    # The two points change roles: the better one, still free, stands in for the one that he took.
    swapped = list(renaming)
    swapped[own], swapped[other] = renaming[other], renaming[own]
    later, _ = _settle(parsed, plan._replace(renaming=tuple(swapped)), other)
    return later, (Remark("dominated", (renaming[own], renaming[other])),)


def _choose(parsed: ParsedCertificate, plan: Plan) -> tuple[int | None, Reason, Plan]:
    """The real point that the proof asks for, if it asks for one."""
    if plan.due is not None:
        return _answer_due(parsed, plan._replace(due=None), plan.due)
    residual, step, renaming = plan[:3]
    if not residual.prover_moves:
        return None, (Remark("extra"),), plan
    if step.rule is Rule.MOVE:
        later = _opened(parsed, plan._replace(residual=residual.after(step.points[0]), step=step.then[0]))
        why = [Remark("chosen")]
        if new_pairs := later.pairs[len(plan.pairs) :]:
            why.append(Remark("pairing", tuple(point for pair in new_pairs for point in pair)))
        if later.step.rule is Rule.POTENTIAL:
            why.append(Remark("safe"))
        return renaming[step.points[0]], tuple(why), later
    if 0 in residual.mine and (last := next((pair for pair in plan.pairs if pair in plan.twins), None)):
        rest = tuple(pair for pair in plan.pairs if pair != last)
        return last[0], (Remark("twin", last[1:]),), plan._replace(residual=residual.passed(), pairs=rest)
    kind, sets = {
        Rule.DENSITY: ("density", residual.mine),
        Rule.POTENTIAL: ("potential", residual.theirs),
        Rule.DONE: ("", ()),
    }[step.core_rule]
    if not union(sets):
        return None, (Remark("spare"),), plan._replace(residual=residual.passed())
    own = heaviest(sets)
    return renaming[own], (Remark(kind),), plan._replace(residual=residual.after(own))


def _answer_due(parsed: ParsedCertificate, plan: Plan, due: int) -> tuple[int | None, Reason, Plan]:
    for i, pair in enumerate(plan.pairs):
        if due in pair:
            rest = plan.pairs[:i] + plan.pairs[i + 1 :]
            return sum(pair) - due, (Remark("pair", (due,)),), plan._replace(pairs=rest)
    for i, (zone, part) in enumerate(plan.parts):
        if zone >> due & 1:
            point, why, part = _choose(parsed, part)
            return point, why, plan._replace(parts=(*plan.parts[:i], (zone, part), *plan.parts[i + 1 :]))
    return None, (Remark("spare"),), plan
