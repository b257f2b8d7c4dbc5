"""Auditing a table of cases: every row ends as it says, and every case that the table needs is there."""

from collections import defaultdict

from verifier.designs.isomorphism import Permutation, automorphism_generators
from verifier.engines.crediting import Engine
from verifier.game.bits import image, points_of
from verifier.game.conventions import MAKER_BREAKER
from verifier.game.errors import LimitReached
from verifier.game.position import Game, Question
from verifier.game.schedule import ALTERNATING
from verifier.proof.bounds import open_replies, potential_holds, score_of
from verifier.proof.endings import plain_ending
from verifier.proof.residual import Goal, Player, Residual
from verifier.proof.steps import DONE, POTENTIAL, Rule, Step, citation, move, replies
from verifier.proof.writer import Lemma, ProofWriter
from verifier.runtime.limits import Limits
from verifier.solving.answering import certify
from verifier.studies.audit.cases_file import Case, CaseTable, StatedLemma
from verifier.studies.audit.closing import CLOSINGS, Closer, Closing, leaves_union, what_is_left
from verifier.studies.audit.results import AuditLemma, AuditRow, Flaw, Record
from verifier.studies.audit.spelling import ANY
from verifier.studies.audit.strategies import follow_pairing
from verifier.studies.audit.tree import Node, Stones, Tree


def prove_cases(
    game: Game,
    root: Residual,
    table: CaseTable,
    engine: Engine,
    out: ProofWriter,
    limits: Limits,
    record: Record,
) -> Lemma | None:
    """The table's own moves as a proof of `root`; or None, with every fault in `record`."""
    tree = Tree(game, root, table.cases, _checked_symmetries(game, table, record), limits)
    for name, lemma in table.lemmas.items():
        record.lemmas.append(AuditLemma(lemma.line, name, _prove_lemma(lemma, root.goal, engine, limits)))
    audit = _Audit(tree, table, Closer(engine, out, limits), out, limits, record)
    finished = False
    try:
        # From the ends of the rows upwards, so that a long row needs no deep recursion.
        for node in sorted(tree.nodes.values(), key=lambda node: -len(node.play)):
            audit.cite(node)
        finished = True
    finally:
        for case in table.cases:
            ways = audit.closings[case] or ["unused" if finished else None]
            moves = tuple("*" if point == ANY else game.names[point] for point in case.play)
            closed_by = None if None in ways else max(ways, key=("unused", *CLOSINGS).index)
            record.rows.append(AuditRow(case.line, moves, closed_by))
    return None if record.refutations else out.lemma(root, audit.cite(tree.root))


class _Audit:
    """After a fault it goes on with `DONE` in the proof's place, since that proof is never used."""

    def __init__(
        self, tree: Tree, table: CaseTable, closer: Closer, out: ProofWriter, limits: Limits, record: Record
    ) -> None:
        self._tree, self._table, self._closer = tree, table, closer
        self._out, self._limits, self._record = out, limits, record
        self._cited: dict[Node, Step] = {}
        self._missing: set[Stones] = set()
        self.closings: defaultdict[Case, list[str | None]] = defaultdict(list)

    def cite(self, node: Node) -> Step:
        if node not in self._cited:
            self._limits.tick(
                f"auditing the table: {len(self._cited):,} of {len(self._tree.nodes):,} positions"
            )
            self._cited[node] = citation(self._out.lemma(node.residual, self._prove(node)).number)
        return self._cited[node]

    def _cite_twin(self, twin: Node, mapping: Permutation) -> Step:
        back = {new: old for old, new in enumerate(mapping)}
        return citation(self.cite(twin).lemma, (back[p] for p in points_of(twin.residual.points)))

    def _prove(self, node: Node) -> Step:
        stated = {case: self._ending(node, case) for case in node.ending_here if case.ending}
        # Pairs that are written out are the table's own moves, so they are preferred.
        sound = sorted((case for case in stated if stated[case]), key=lambda case: not case.pairs)
        closing = stated[sound[0]] if sound else None
        is_complete = True
        if node.going_on and not node.is_over:
            step, is_complete = self._continuation(node, sound[0] if sound else None)
            closing = Closing("cases", step)
        elif not closing and (
            twin := next((t for t in self._tree.twins(node.stones) if t[0].going_on), None)
        ):
            closing = Closing("cases", self._cite_twin(*twin))
        elif not closing:
            closing = self._closer.close(node.residual)
        doubted = node.ending_here and not sound and not is_complete
        is_beaten = not closing or (doubted and not self._closer.close(node.residual))
        for case in node.ending_here:
            if is_beaten:
                self._refute_row(node, case)
            own = stated.get(case, closing)
            self.closings[case].append(own.by if own and not is_beaten else None)
        return closing.step if closing else DONE

    def _refute_row(self, node: Node, case: Case) -> None:
        if 0 in node.residual.theirs:
            detail = f"the moves of the row in line {case.line} lose"
        else:
            left = what_is_left(node.residual, node.position.names)
            detail = f"after the row in line {case.line} the opponent succeeds by force: it leaves {left}"
        self._record.refute("beaten", detail, node.play, case.line)

    def _continuation(self, node: Node, ending: Case | None) -> tuple[Step, bool]:
        """The step, and whether no case is missing. A sound `ending` settles the replies that have no row."""
        position, residual = node.position, node.residual
        if node.move is not None:
            after = position.after(node.move)
            return move(node.move, self.cite(self._tree.nodes[after.x, after.o])), True
        if not residual.points:
            return DONE, True
        cases, is_complete, needed = {}, True, open_replies(residual)
        for point in points_of(position.free):
            after = position.after(point)
            if twin := next(self._tree.twins((after.x, after.o)), None):
                cases[point] = self._cite_twin(*twin)
            elif ending and ending.pairs:
                paired = follow_pairing(after, residual.after(point), ending.pairs, self._out, self._limits)
                cases[point] = citation(paired.number)
            elif needed >> point & 1:
                step = self._unlisted(node, point, bool(ending))
                cases[point], is_complete = step or DONE, is_complete and step is not None
        return replies(cases), is_complete

    def _unlisted(self, node: Node, point: int, is_covered: bool) -> Step | None:
        position, residual, play = node.position.after(point), node.residual.after(point), (*node.play, point)
        if is_covered and (closing := self._closer.close(residual)):
            return closing.step
        # The potential and a win at once are the only things that a table may leave unsaid.
        if not residual.is_lost and (step := plain_ending(residual)) and step.rule is not Rule.PAIR:
            return step
        if (position.x, position.o) not in self._missing:
            self._missing.update(stones for stones, _ in self._tree.orbit((position.x, position.o)))
            if residual.is_lost:
                self._record.refute("beaten", "the table's moves lose", play)
            else:
                self._record.refute("missing-case", "the table has no case for this position", play)
        return None

    def _ending(self, node: Node, case: Case) -> Closing | None:
        """The proof that a row states, if the row ends so."""
        residual, row = node.residual, f"the row in line {case.line}"
        if 0 in residual.mine:
            return Closing("win", DONE)
        if residual.is_lost:
            return None
        if case.pairs:
            try:
                paired = follow_pairing(node.position, residual, case.pairs, self._out, self._limits)
                return Closing("pairing", citation(paired.number))
            except Flaw as flaw:
                left = what_is_left(residual, node.position.names)
                detail = f"the pairing in line {case.line} is beaten: {flaw.detail}. The row leaves {left}"
                self._record.refute("beaten", detail, node.play + flaw.play, case.line)
                return None
        if case.ending == ("potential",):
            if potential_holds(residual) or residual.is_done:
                return Closing("potential", DONE if residual.is_done else POTENTIAL)
            complaint = f"the potential does not settle {row}, where the score is {score_of(residual.theirs)}"
        elif case.ending == ("pairing",):
            if (
                closing := Closing("pairing", DONE)
                if residual.is_done
                else self._closer.some_pairing(residual)
            ):
                return closing
            complaint = f"no pairing settles {row}"
        elif leaves_union(residual, [self._table.lemmas[name].board for name in case.ending]):
            return self._by_lemmas(residual, case.ending)
        else:
            complaint = f"{row} does not leave {' + '.join(case.ending)}"
        detail = (
            f"{complaint}: it leaves {what_is_left(residual, node.position.names)}{self._shape(residual)}"
        )
        self._record.refute("wrong-ending", detail, node.play, case.line)
        return None

    def _by_lemmas(self, residual: Residual, names: tuple[str, ...]) -> Closing | None:
        """The lemmas speak of the attacker's sets alone. Where that is not enough, the rest is search."""
        true = [lemma.proved_by is not None for lemma in self._record.lemmas if lemma.name in names]
        if residual.goal == "hold":
            suffice = all(true)
        else:
            suffice = any(true) and not residual.theirs and residual.budget is None
        if not (suffice and residual.turns.alternates):
            return self._closer.close(residual)
        # A hold that makes no use of her own sets is a lemma apart, which covers the real position.
        stated = residual._replace(mine=()) if residual.goal == "hold" else residual
        closing = self._closer.close(stated)
        return closing and Closing("lemma", citation(self._out.lemma(stated, closing.step).number))

    def _shape(self, residual: Residual) -> str:
        fitting = (
            name for name, lemma in self._table.lemmas.items() if leaves_union(residual, [lemma.board])
        )
        return next((f", which is {name}" for name in fitting), "")


def _prove_lemma(lemma: StatedLemma, goal: Goal, engine: Engine, limits: Limits) -> str | None:
    """How the claimant succeeds on the lemma's own board, moving second. The checker replays that too."""
    player: Player = "first" if goal == "win" else "second"
    game = Game.on(lemma.board, MAKER_BREAKER, ALTERNATING.swapped() if goal == "win" else ALTERNATING)
    residual = Residual.at(game, player, goal)
    with ProofWriter(game) as out:
        if (closing := Closer(engine, out, limits).close(residual)) is None:
            return None
        out.claim(player, out.lemma(residual, closing.step))
        result = certify(Question(game), out.finish, "audit's", limits)
    if not result.checked:
        raise LimitReached(result.reason)
    return closing.by


def _checked_symmetries(game: Game, table: CaseTable, record: Record) -> list[Permutation]:
    families = [sorted(set(game.first)), sorted(set(game.second))]
    sound = automorphism_generators(len(game.names), families) if table.all_symmetries else []
    for name, mapping in table.symmetries.items():
        strays = (s for sets in map(set, families) for s in sorted(sets) if image(s, mapping) not in sets)
        if stray := next(strays, None):
            block, moved = (" ".join(game.named(s)) for s in (stray, image(stray, mapping)))
            record.refute("bad-symmetry", f"{name} is no automorphism: it maps the block {block} to {moved}")
        else:
            sound.append(mapping)
    return sound
