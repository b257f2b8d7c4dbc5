"""Testing the facts about one board."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, replace
from functools import cached_property, partial
from typing import Any

from verifier.api import designs
from verifier.designs import bounds
from verifier.designs.isomorphism import automorphism_generators, orbits_on
from verifier.game.board import Board
from verifier.game.conventions import GAMES
from verifier.game.errors import InputError, LimitReached
from verifier.game.outcome import parse_claim
from verifier.game.position import Question
from verifier.game.query import Query
from verifier.posing.boards import board_from
from verifier.posing.questions import AnyQuestion, pose, pose_any, successors
from verifier.proof.bounds import score_of
from verifier.proof.residual import Residual
from verifier.runtime.limits import Limits
from verifier.studies.audit.auditing import audit
from verifier.studies.claims.evidence import Audit, BoardFacts
from verifier.studies.claims.proofs import Proofs
from verifier.studies.claims.results import Trace
from verifier.studies.claims.setting import Setting
from verifier.studies.claims.sources import file_named, located

_INFO_FACTS = ("design", "linear", "resolvable", "atomic", "automorphisms")
# It says how the board differs from what is expected, or gives nothing.
Test = Callable[[], str]


class NothingToTest(Exception):
    """A fact is about nothing. It is then neither true nor false, and its evidence fails."""


@dataclass
class Facts:
    """`number` is the board's place among those of the evidence, which names its certificates."""

    board: Board
    number: int
    evidence: BoardFacts
    setting: Setting
    proofs: Proofs
    trace: Trace
    limits: Limits

    def difference(self, expected: Mapping[str, Any]) -> str:
        """The first fact that is not as expected, or nothing.

        Every question is posed before any is answered, so that a false fact cannot hide a senseless one.
        """
        tests = [self._test(fact, value) for fact, value in expected.items()]
        return next(filter(None, (test() for test in tests)), "")

    def _test(self, fact: str, value: Any) -> Test:
        used = self.evidence.keys_used_by(fact, value)
        query = Query(**{key: given for key, given in asdict(self.evidence.play).items() if key in used})
        find: Callable[[], object]
        if fact == "move":
            return self._test_of_moves(value, pose_any(self.board, query).question)
        if fact == "same_as":
            other = board_from(located(value, self.setting.folder), None, self.limits)
            return lambda: (
                "" if designs.iso(self.board, other).isomorphic else f"it is not isomorphic to {value}"
            )
        if fact in GAMES:
            question = pose_any(self.board, replace(query, game=fact)).question
            find = partial(self.proofs.of_board, self.number, fact, question)
        elif fact == "audit" and (wanted := self.evidence.audit):
            posed = pose(self.board, replace(query, game=parse_claim(wanted.claim, query.game)[1]))
            find = self._audit(wanted, query, posed)
        elif fact == "score":
            find = partial(str, score_of(Residual.at(pose(self.board, query).game, "first", "win").mine))
        else:
            find = partial(self._of_the_board, fact)
        return lambda: "" if (found := find()) == value else f"{fact} is {found}, not {value}"

    def _of_the_board(self, fact: str) -> object:
        board = self.board
        if fact in _INFO_FACTS:
            value = getattr(self._info, fact)
            if value is None and fact == "resolvable":
                raise LimitReached("the search for a resolution gave up")
            return {"design": "none", "atomic": False}[fact] if value is None else value
        if fact == "transitive":
            size = len(board.points)
            return len(orbits_on(range(size), automorphism_generators(size, [board.masks()]))) == 1
        if fact in ("points", "blocks"):
            return len(getattr(board, fact))
        return {"beck": bounds.beck, "erdos_selfridge": bounds.erdos_selfridge}[fact](board).decides

    @cached_property
    def _info(self) -> designs.Info:
        return designs.info(self.board)

    def _audit(self, wanted: Audit, query: Query, question: Question) -> Callable[[], str]:
        self.trace.games["audit"].add(question.kind)
        if wanted.has_strategy and question.game.is_over:
            raise InputError(f"{self.board.name}: the game is over, so there is no strategy to audit")
        files = {key: file_named(name, self.setting.folder) for key, name in wanted.files.items()}
        options: dict[str, Any] = asdict(wanted) | files

        def verdict() -> str:
            result = audit(
                self.board,
                query.game,
                moves=query.moves,
                depth=query.depth,
                turns=query.turns,
                engine=self.setting.engine or "auto",
                timeout=self.limits.timeout_left,
                **options,
            )
            if result.holds is None:
                raise LimitReached(result.statement)
            self.trace.certificates += 1
            # A certificate holds one move for each position, and no refuted strategy at all.
            is_refuted = any(fault.kind != "claim-false" for fault in result.refutations)
            self.trace.audit_searched |= bool(result.supplied) or is_refuted or wanted.policy is not None
            return result.refutation.kind if result.refutation else "holds"

        return verdict

    def _test_of_moves(self, table: Mapping[str, Mapping[str, Any]], question: AnyQuestion) -> Test:
        """`table` has facts for some moves, and under `*` those for all the others."""
        self.trace.games["move"].add(question.kind)
        legal = {v.move: (v, after) for v, after in successors(question)}
        if not legal:
            raise InputError(f"{self.board.name}: the game is over, so there is no move to test")
        if unknown := [name for name in table if name not in legal and name != "*"]:
            raise InputError(f"{unknown[0]!r} is no legal move: use one of {', '.join(legal)}, *")
        if "*" in table and set(legal) <= set(table) - {"*"}:
            raise NothingToTest(f'{self.board.name}: every legal move is named, so "*" stands for none')
        expected = {
            name: {k: parse_claim(v, question.kind)[0] if k == "outcome" else v for k, v in facts.items()}
            for name, facts in table.items()
        }

        def test() -> str:
            for name, (value, after) in legal.items():
                facts = expected.get(name, expected.get("*", {}))
                if "outcome" in facts:
                    value = replace(value, outcome=self.proofs.after_move(after))
                found = vars(value) | {"weight": str(value.weight), "threats": len(value.threats)}
                for key in facts:
                    if found[key] != facts[key]:
                        return f"the move {name} has {key} {found[key]}, not {facts[key]}"
            return ""

        return test
