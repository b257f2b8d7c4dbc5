"""Auditing a table of cases: every case that it needs is there, and ends as it says."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from verifier.designs.isomorphism import automorphism_generators
from verifier.engines import Engine
from verifier.engines.proving import decide
from verifier.engines.sat_endings import Pairings
from verifier.engines.symmetry import labels_of
from verifier.formats.strategies import ANY, Case, CaseTable
from verifier.game.bits import image, mask_of, points_of
from verifier.game.errors import InputError
from verifier.game.limits import Limits
from verifier.game.position import Game
from verifier.proof.bounds import open_replies, potential_holds
from verifier.proof.endings import plain_ending
from verifier.proof.pool import standard_form
from verifier.proof.residual import Residual
from verifier.proof.steps import POTENTIAL, Rule, Step, citation, move, replies
from verifier.proof.writer import Lemma, ProofWriter

Stones = tuple[int, int]
Permutation = tuple[int, ...]


@dataclass
class Flaw(Exception):
    """Why a strategy does not stand, and the play from the start that shows it."""

    kind: str
    detail: str
    play: tuple[int, ...] = ()


def prove_cases(
    game: Game, root: Residual, table: CaseTable, engine: Engine, out: ProofWriter, limits: Limits
) -> Lemma:
    """The table's own moves as a proof of `root`. `engine` supplies what follows the end of a row."""
    audit = _Audit(game, table, engine, out, limits)
    for case in sorted(table.cases, key=lambda case: ANY in case.play):
        audit.enter(case, game, root, 0)
    return out.lemma(root, audit.prove(game, root, (), tuple(range(len(game.names)))))


class _Audit:
    def __init__(
        self, game: Game, table: CaseTable, engine: Engine, out: ProofWriter, limits: Limits
    ) -> None:
        self._table, self._engine, self._out, self._limits = table, engine, out, limits
        self._generators = _checked_symmetries(game, table)
        self._identity = tuple(range(len(game.names)))
        # The positions that rows pass through, each with the claimant's move if it is her turn.
        self._inner: dict[Stones, tuple[int, Case]] = {}
        self._last: dict[Stones, Case] = {}
        self._spelled_out: set[Stones] = set()  # those that some row reaches without a `*`
        self._proved: dict[Stones, tuple[Residual, Lemma]] = {}

    def enter(self, case: Case, position: Game, residual: Residual, index: int, wild: bool = False) -> None:
        """Record a row from its move `index` on. A `*` stands for each move that no other row has."""
        stones = position.x, position.o
        if not wild:
            self._spelled_out.add(stones)
        if index == len(case.play):
            self._last.setdefault(stones, case)
            return
        point = case.play[index]
        if point == ANY and not residual.prover_moves and index + 1 < len(case.play):
            self._inner.setdefault(stones, (ANY, case))
            for other in points_of(position.free & ~mask_of(p for p in case.play[index:] if p != ANY)):
                self.enter(case, position.after(other), residual.after(other), index + 1, wild=True)
            return
        if point == ANY or not position.free >> point & 1:
            raise InputError(f"line {case.line} of the table: move {index + 1} is not a free point")
        if residual.prover_moves:
            known, other_case = self._inner.get(stones, (point, case))
            if known != point and wild:
                return
            if known != point:
                raise InputError(
                    f"lines {other_case.line} and {case.line} of the table answer one position differently"
                )
        self._inner.setdefault(stones, (point, case))
        self.enter(case, position.after(point), residual.after(point), index + 1, wild)

    def prove(self, position: Game, residual: Residual, play: tuple[int, ...], frame: Permutation) -> Step:
        """`frame` undoes the symmetries used so far, so that `play` stays a play from the start."""
        self._limits.tick(f"auditing the table: {len(self._proved):,} positions")
        stones = position.x, position.o
        if residual.is_lost:
            raise Flaw("beaten", "the table's moves lose", play)
        listed = self._listed(stones)
        if listed is None:
            # The potential and a win at once are the only things that a table may leave unsaid.
            step = plain_ending(residual)
            if step is None or step.rule is Rule.PAIR:
                raise Flaw("missing-case", "the table has no case for this position", play)
            return step
        twin, mapping = listed
        if twin != stones:
            # The row is about `twin`, so its proof is made there and cited under the symmetry.
            moved = replace(position, x=twin[0], o=twin[1])
            twin_residual = residual.renamed(mapping[p] for p in points_of(residual.points))
            back = {new: old for old, new in enumerate(mapping)}
            self.prove(moved, twin_residual, play, tuple(frame[back[p]] for p in self._identity))
            stated, lemma = self._proved[twin]
            return citation(lemma.number, (back[p] for p in points_of(stated.points)))
        if stones not in self._proved:
            self._proved[stones] = (
                residual,
                self._out.lemma(residual, self._follow(position, residual, play, frame)),
            )
        return citation(self._proved[stones][1].number)

    def _follow(self, position: Game, residual: Residual, play: tuple[int, ...], frame: Permutation) -> Step:
        def after(point: int) -> Step:
            return self.prove(position.after(point), residual.after(point), (*play, frame[point]), frame)

        stones = position.x, position.o
        if stones not in self._inner or residual.is_done:
            return self._end(self._last.get(stones) or self._inner[stones][1], residual, play)
        if residual.prover_moves:
            return move(self._inner[stones][0], after(self._inner[stones][0]))
        return replies({point: after(point) for point in points_of(open_replies(residual))})

    def _listed(self, stones: Stones) -> tuple[Stones, Permutation] | None:
        """A position of the table that the symmetries carry this one to; rows without `*` come first."""
        fallback = None
        for twin, mapping in self._orbit(stones):
            if twin in self._spelled_out:
                return twin, mapping
            if (twin in self._inner or twin in self._last) and (fallback is None or twin < fallback[0]):
                fallback = twin, mapping
        return fallback

    def _orbit(self, stones: Stones) -> Iterator[tuple[Stones, Permutation]]:
        found = [(stones, self._identity)]
        seen = {stones}
        for (x, o), mapping in found:
            self._limits.tick()
            yield (x, o), mapping
            for g in self._generators:
                if (twin := (image(x, g), image(o, g))) not in seen:
                    seen.add(twin)
                    found.append((twin, tuple(g[p] for p in mapping)))

    def _end(self, case: Case, residual: Residual, play: tuple[int, ...]) -> Step:
        where = f"line {case.line}"
        attack = (residual if residual.goal == "win" else residual.dual()).tidied()
        lemma = decide(attack, self._engine, self._out, self._limits)
        if lemma.goal != residual.goal:
            raise Flaw("beaten", f"after the row in {where} the opponent succeeds by force", play)
        if case.ending == ("potential",):
            if not potential_holds(residual):
                raise Flaw("wrong-ending", f"the potential does not settle the row in {where}", play)
            return POTENTIAL
        if case.ending == ("pairing",):
            if not (paired := Pairings().lemma(residual)):
                raise Flaw("wrong-ending", f"no pairing was found for the row in {where}", play)
            return citation(self._out.lemma(*paired).number)
        if case.ending and not self._is_union(case.ending, attack):
            raise Flaw("wrong-ending", f"the row in {where} does not leave {' + '.join(case.ending)}", play)
        return citation(lemma.number)

    def _is_union(self, names: tuple[str, ...], attack: Residual) -> bool:
        sets: list[int] = []
        offset = 0
        for name in names:
            sets += [s << offset for s in self._table.lemmas[name].masks()]
            offset += len(self._table.lemmas[name].points)
        said, left = (
            attack._replace(mine=tuple(family), theirs=()).tidied() for family in (sets, attack.mine)
        )
        return standard_form(said, labels_of(said)) == standard_form(left, labels_of(left))


def _checked_symmetries(game: Game, table: CaseTable) -> list[Permutation]:
    families = [sorted(set(game.first)), sorted(set(game.second))]
    for name, mapping in table.symmetries.items():
        for sets in families:
            if stray := next((s for s in sets if image(s, mapping) not in sets), None):
                block, moved = (" ".join(game.named(s)) for s in (stray, image(stray, mapping)))
                raise Flaw("bad-symmetry", f"{name} is no automorphism: it maps the block {block} to {moved}")
    computed = automorphism_generators(len(game.names), families) if table.all_symmetries else []
    return [*table.symmetries.values(), *computed]
