"""The loop of the `sat` engine: play a move that the mover's formula allows, and learn from its failure."""

from collections import defaultdict
from functools import cached_property

from game_encodings.moves import MoveFormula

from verifier.engines.sat.endings import Endings, Position, blockers
from verifier.engines.sat.facts import Exclusion, Fact, Move, Paired, Renamed, Replies, Stage
from verifier.engines.symmetry import PositionForms
from verifier.game.bits import image, lowest, mask_of, points_of
from verifier.game.schedule import Schedule
from verifier.proof.endings import obvious_pairs
from verifier.proof.residual import Residual
from verifier.runtime.limits import Limits

_SYMMETRIC_STONES = 8  # later positions are seldom isomorphic without being equal
_POSITIONS_PER_TICK = 64


class _Player:
    """A player's formula, and its clauses as the proof will need them."""

    def __init__(self, points: int, is_attacker: bool) -> None:
        self.formula = MoveFormula(points_of(points))
        self.exclusions: defaultdict[Schedule, list[Exclusion]] = defaultdict(list)
        self._is_attacker, self._most_moves = is_attacker, points.bit_count()

    def enter(self, stage: Stage) -> None:
        """A win stands with more moves, and a hold against fewer."""
        if stage.budget is not None and not self.formula.knows(stage):
            for budget in range(self._most_moves):
                fewer, more = stage._replace(budget=budget), stage._replace(budget=budget + 1)
                self.formula.inherit(*((fewer, more) if self._is_attacker else (more, fewer)))

    def learn(self, stage: Stage, clause: Exclusion) -> None:
        self.exclusions[stage.turns].append(clause)
        self.formula.learn(stage, *map(points_of, clause[:3]))


class Search:
    """`x` and `o` are the points that the attacker and the defender have taken since the root."""

    def __init__(self, root: Residual, limits: Limits, cores: bool = True, **switches: bool) -> None:
        self._root, self._limits, self._cores, self._switches = root, limits, cores, switches
        self._families, self._points = (root.mine, root.theirs), root.points
        self._players = _Player(self._points, False), _Player(self._points, True)
        self._endings = Endings(**switches)
        self._forms = PositionForms(root)
        self._known: dict[object, tuple[Fact, dict[int, int]]] = {}
        self._positions = 0

    @cached_property
    def _unopposed(self) -> "Search":
        return Search(self._root._replace(theirs=()), self._limits, self._cores, **self._switches)

    def settle(self, x: int, o: int, stage: Stage) -> Fact:
        """A fact that fits this position, in which nobody has completed a set."""
        self._positions += 1
        if self._positions % _POSITIONS_PER_TICK == 0:
            self._limits.tick(f"searching: {self._positions:,} positions")
        x, o = x & self._points, o & self._points
        attacker_moves = stage.turns.x_moves
        own, other = (x, o) if attacker_moves else (o, x)
        mover = self._players[attacker_moves]
        mover.enter(stage)
        state = mover.formula.position(stage, points_of(other), points_of(self._points & ~own))
        if not mover.formula.allows(state):
            return self._refutation(mover, stage, own, other)
        position = Position.of(self._families, x, o, stage)
        if fact := self._endings.at_once(position):
            return fact
        for clause in self._endings.needless_moves(position):
            mover.learn(stage, clause)
            position.moves &= clause.escapes
        if (
            position.moves.bit_count() < 2
            or (x | o).bit_count() > _SYMMETRIC_STONES
            or not self._forms.is_useful
        ):
            return self._decide(position, mover, state)
        form, labels = self._forms.of(x, o)
        if (form, stage) not in self._known:
            self._known[form, stage] = self._decide(position, mover, state), labels
            return self._known[form, stage][0]
        twin, its_labels = self._known[form, stage]
        point_of = {label: point for point, label in labels.items()}
        images = {point: point_of[label] for point, label in its_labels.items()}
        need, clear = image(twin.need, images), image(twin.clear, images)
        return Fact(twin.attacker_wins, need, clear, stage, twin.families, Renamed(twin, images))

    def _decide(self, position: Position, mover: _Player, state: list[int]) -> Fact:
        x, o, stage = position.x, position.o, position.stage
        if position.moves and (fact := self._shortcut(position)):
            return fact
        attacker_moves, later = stage.turns.x_moves, stage.advanced()
        own, other = (x, o) if attacker_moves else (o, x)
        refuted: dict[int, Fact] = {}
        untried, order = position.moves, iter(position.likely_moves())
        while mover.formula.allows(state):
            point = next(p for p in order if untried >> p & 1 and mover.formula.allows(state, p))
            bit = 1 << point
            fact = self._dominated(position, point, refuted) or self.settle(
                x | bit * attacker_moves, o | bit * (not attacker_moves), later
            )
            if fact.attacker_wins == attacker_moves:
                return Fact(
                    attacker_moves,
                    fact.need & ~bit,
                    fact.clear | bit,
                    stage,
                    self._families,
                    Move(point, fact),
                )
            refuted[point], untried = fact, untried & fact.clear
            mover.learn(stage, Exclusion(fact.need, fact.clear, fact.clear, stage.budget, fact))
        return self._refutation(mover, stage, own, other)

    def _refutation(self, mover: _Player, stage: Stage, own: int, other: int) -> Fact:
        need, clear = (
            map(mask_of, mover.formula.refutation()) if self._cores else (other, self._points & ~own)
        )
        clauses = mover.exclusions[stage.turns]
        return Fact(
            not stage.turns.x_moves, need, clear, stage, self._families, Replies(clauses, len(clauses))
        )

    def _shortcut(self, position: Position) -> Fact | None:
        x, o, stage = position.x, position.o, position.stage
        if not stage.turns.alternates:
            return None
        if not stage.turns.x_moves:
            if not position.defence:
                return self._endings.pairing(position)
            # A holder who needs no threats of her own has a lemma that is far more general.
            fact = self._unopposed.settle(x, o, stage)
            return None if fact.attacker_wins else fact
        if not self._root.theirs and (pairs := obvious_pairs(position.hold())):
            paired = mask_of(point for pair in pairs for point in pair)
            rest = self.settle(x, o | paired, stage)
            if rest.attacker_wins:
                return rest
            masks = [1 << a | 1 << b for a, b in pairs]
            halved = [s for s in self._root.mine if s & paired and all(pair & ~s for pair in masks)]
            need, clear = position.kept_off(halved, rest.need & ~paired, rest.clear | paired)
            return Fact(False, need, clear, stage, self._families, Paired(pairs, rest))
        return None

    def _dominated(self, position: Position, point: int, refuted: dict[int, Fact]) -> Fact | None:
        """A point fails if one that is in all of its sets has failed: the two change places in that fact."""
        own, other = (position.x, position.o) if position.stage.turns.x_moves else (position.o, position.x)
        movers, waiting = self._families if position.stage.turns.x_moves else self._families[::-1]
        bit, better = 1 << point, mask_of(refuted)
        for sets, dead in ((movers, other), (waiting, own)):
            for s in sets if better else ():
                if s & bit and not s & dead and not (better := better & s):
                    return None
        if not better:
            return None
        twin = refuted[rival := lowest(better)]
        need = blockers((s for s in movers if s & bit and not s >> rival & 1), other, twin.need)
        clear = twin.clear & ~bit | 1 << rival
        return Fact(twin.attacker_wins, need, clear, twin.stage, twin.families, Renamed(twin, {point: rival}))
