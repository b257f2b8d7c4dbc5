"""The facts that need no search, each about as few points as will do."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from verifier.engines.sat.facts import Ending, Exclusion, Fact, Stage
from verifier.engines.sat.finders import Pairings
from verifier.game.bits import lowest, mask_of, points_of, union
from verifier.proof.bounds import Weights, weigh
from verifier.proof.residual import Residual, Sets, threats
from verifier.proof.steps import DONE, move


def blockers(sets: Iterable[int], stones: int, need: int = 0) -> int:
    """`need`, with enough of `stones` to meet each of the sets that they can."""
    for s in sets:
        if not s & need and (inside := s & stones):
            need |= inside & -inside
    return need


@dataclass(slots=True)
class Position:
    """`attack` and `defence` are what the live sets still need, and `moves` the points worth a thought."""

    families: tuple[Sets, Sets]
    x: int
    o: int
    stage: Stage
    attack: Sets
    defence: Sets
    moves: int
    weights: Weights | None = None

    @staticmethod
    def of(families: tuple[Sets, Sets], x: int, o: int, stage: Stage) -> "Position":
        attack = [s & ~x for s in families[0] if not s & o]
        if stage.budget is not None:
            attack = [s for s in attack if s.bit_count() <= stage.budget]
        defence = tuple([s & ~o for s in families[1] if not s & x])
        free = union(families[0] + families[1]) & ~(x | o)
        return Position(families, x, o, stage, tuple(attack), defence, free)

    def hold(self) -> Residual:
        return Residual("hold", self.stage.budget, self.stage.turns.swapped(), self.defence, self.attack)

    def likely_moves(self) -> list[int]:
        (one, _, major), (other_one, _, minor) = self.weights or weigh(self.attack), weigh(self.defence)
        return sorted(
            points_of(self.moves), key=lambda p: -2 * major.get(p, 0) * other_one - minor.get(p, 0) * one
        )

    def kept_off(self, sets: Sets | list[int], need: int, clear: int) -> tuple[int, int]:
        """Each of these sets of the attacker's is to be blocked or, if it is not, no nearer to complete."""
        need = blockers(sets, self.o, need)
        return need, clear | union([s for s in sets if not s & need]) & ~self.x

    def fact(self, attacker_wins: bool, need: int, clear: int, why: Ending) -> Fact:
        return Fact(attacker_wins, need, clear, self.stage, self.families, why)


class Endings:
    def __init__(self, pairings: bool = True) -> None:
        self._pairings = Pairings() if pairings else None

    def at_once(self, position: Position) -> Fact | None:
        """The attacker has no live set, or the mover completes one."""
        if not position.attack:
            return position.fact(False, *position.kept_off(position.families[0], 0, 0), Ending(DONE))
        is_attacker = position.stage.turns.x_moves
        if not (wins := threats(position.attack if is_attacker else position.defence)):
            return None
        need, clear = _guarded_threats(position, is_attacker, wins & -wins, 1)
        return position.fact(is_attacker, need, clear, Ending(move(lowest(wins), DONE), 1))

    def needless_moves(self, position: Position) -> Iterator[Exclusion]:
        """The moves that lose at once or to the potential, which the rule `R` settles without a case."""
        stage = position.stage
        is_attacker = stage.turns.x_moves
        own, other = (position.attack, position.defence)[:: 1 if is_attacker else -1]
        if (dangers := threats(other)) and stage.advanced().turns.x_moves != is_attacker:
            rest = dangers & (dangers - 1)
            two = dangers ^ rest & (rest - 1)
            need, clear = _guarded_threats(position, not is_attacker, two, 2)
            yield Exclusion(need, clear, 0 if rest else dangers, stage.budget, None)
        elif is_attacker and stage.turns.alternates:
            one, score, of = position.weights = weigh(own)
            if score < one:
                heavy = mask_of(p for p, weight in of.items() if score + weight >= one)
                yield Exclusion(*position.kept_off(position.families[0], 0, 0), heavy, stage.budget, None)

    def pairing(self, position: Position) -> Fact | None:
        if not (self._pairings and (found := self._pairings.lemma(position.hold()))):
            return None
        parts = found[0].theirs
        unpaired = [s for s in position.families[0] if all(part & ~s for part in parts)]
        return position.fact(False, *position.kept_off(unpaired, 0, union(parts)), Ending(found[1]))


def _guarded_threats(position: Position, is_attacker: bool, wins: int, margin: int) -> tuple[int, int]:
    """The need and clear for a player to have these threats, while the other lacks `margin` of each set."""
    own, other = position.families if is_attacker else position.families[::-1]
    held, lost = (position.x, position.o) if is_attacker else (position.o, position.x)
    need, clear = 0, wins
    for point in points_of(wins):
        need |= next(s for s in own if s & ~held == 1 << point) & held
    for s in other:
        while not s & need and (s & clear).bit_count() < margin:
            spare = s & ~(clear | lost)
            if margin > 1 and s & held:
                need |= 1 << lowest(s & held)
            else:
                clear |= 1 << lowest(spare & held or spare)
    return need, clear
