"""Auditing a claimed outcome, alone or with the claimant's own strategy."""

import os
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass

from verifier import engines
from verifier.api.boards import BoardLike
from verifier.api.posing import MovesLike, pose
from verifier.api.solving import answer, certify
from verifier.engines.programs import ProgramFault
from verifier.engines.proving import prove
from verifier.formats import strategies
from verifier.formats.decoding import parse_file
from verifier.game.bits import mask_of, points_of
from verifier.game.errors import InputError, LimitReached
from verifier.game.limits import Limits
from verifier.game.outcome import MAKER_BREAKER, Outcome, fits_depth, in_words, parse_claim
from verifier.game.position import Game, Question
from verifier.proof.builder import Beaten, Strategy, build_from_strategy
from verifier.proof.certificate import Certificate
from verifier.proof.pool import Pool
from verifier.proof.residual import Residual
from verifier.proof.steps import DONE, move, pairing
from verifier.proof.writer import Lemma, ProofWriter
from verifier.studies.cases import Flaw, prove_cases
from verifier.studies.outside import LineSolver
from verifier.studies.policies import policy_named

Prover = Callable[[ProofWriter], Lemma]


@dataclass(frozen=True)
class Refutation:
    """`kind` is claim-false, beaten, missing-case, wrong-ending, bad-symmetry, crash, hang or bad-answer.

    `moves` is the play, from the start, that shows it.
    """

    kind: str
    detail: str
    moves: tuple[str, ...] = ()


@dataclass(frozen=True)
class AuditResult:
    """`holds`: the claim and, if one was given, its strategy stand.

    The certificate proves `outcome`; where a strategy stands, by that very strategy. `holds` and
    `claim_true` are None where a limit was reached before they were known.
    """

    holds: bool | None
    claim_true: bool | None
    outcome: Outcome
    statement: str
    refutation: Refutation | None
    certificate: Certificate | None


def audit(
    board: BoardLike,
    game: str | None = None,
    *,
    claim: str,
    moves: MovesLike = None,
    depth: int | None = None,
    turns: str | None = None,
    second_sets: BoardLike | None = None,
    pairing: str | os.PathLike[str] | None = None,
    cases: str | os.PathLike[str] | None = None,
    policy: str | None = None,
    tie_break: str = "every",
    player: str | None = None,
    patience: float = 10,
    engine: str = "auto",
    format: str | None = None,
    timeout: float | None = None,
    memory: int | str | None = None,
    jobs: int = 1,
    progress: Callable[[str], None] | None = None,
) -> AuditResult:
    """A strategy is the first player's if the claim is `first`, and otherwise the second player's."""
    limits = Limits.of(timeout, memory, jobs, progress)
    if sum(part is not None for part in (pairing, cases, policy, player)) > 1:
        raise InputError("give only one of a pairing, a table of cases, a policy and a player")
    if tie_break not in ("every", "best"):
        raise InputError(f"unknown tie-break {tie_break!r}: use every or best")
    if tie_break == "best" and policy is None:
        raise InputError("a tie-break goes with a policy")
    kind = parse_claim(claim, game)[1]
    try:
        question = pose(board, kind, moves, depth, turns, second_sets, format, limits)[1]
    except LimitReached as error:  # some designs are found by search
        statement = f"Unknown: {error} before the board was built"
        return AuditResult(None, None, Outcome.UNKNOWN, statement, None, None)
    claimed = parse_claim(claim, question.game.kind)[0]
    if not fits_depth(claimed, question.depth):
        if depth is not None or question.depth is None:
            raise InputError(
                "with a depth, claim first or not-within-depth"
                if depth is not None
                else "a claim of not-within-depth needs the depth"
            )
        question = Question(question.game)  # a .pg file's depth does not bound a claim about the whole game
    root = _root(question, claimed)
    prover: Prover | None = None
    if pairing is not None:
        pairs = parse_file(pairing, lambda text: strategies.read_pairing(text, question.game))
        prover = _pairing_prover(question.game, root, pairs, limits)
    elif cases is not None:
        table = parse_file(cases, lambda text: strategies.read_cases(text, question.game))
        prover = lambda out: prove_cases(question.game, root, table, engines.load(engine), out, limits)  # noqa: E731
    elif policy is not None:
        if policy.endswith("-scissors") and claimed is not Outcome.FIRST:
            raise InputError(f"{policy} is a rule for the first player, so the claim must be his win")
        strategy = Strategy(
            policy_named(policy, question.game), tie_break == "every", is_greedy=policy == "score-optimizing"
        )
        prover = _strategy_prover(question.game, root, strategy, limits)
    elif player is not None:
        prover = _program_prover(question, root, LineSolver(player, patience, limits), limits)
    return _judge(question, claimed, root, prover, engine, limits)


def _root(question: Question, claimed: Outcome) -> Residual:
    if claimed is Outcome.FIRST:
        return Residual.at(question.game, "first", "win", question.depth)
    wins = claimed is Outcome.SECOND and question.game.kind != MAKER_BREAKER
    return Residual.at(question.game, "second", "win" if wins else "hold", question.depth)


def _judge(
    question: Question, claimed: Outcome, root: Residual, prover: Prover | None, engine: str, limits: Limits
) -> AuditResult:
    decide = engines.load(engine)
    attack = (root if root.goal == "win" else root.dual()).tidied()

    def with_strategy(residual: Residual, out: ProofWriter, limits: Limits) -> Lemma:
        return prover(out) if prover and residual == attack else decide(residual, out, limits)

    refutation = None
    try:
        result = certify(question, lambda: prove(question, with_strategy, limits), engine, limits)
    except Flaw as flaw:
        refutation = Refutation(flaw.kind, flaw.detail, tuple(question.game.names[p] for p in flaw.play))
        result = answer(question, engine, limits)
    if not result.checked:
        return AuditResult(False if refutation else None, None, result.outcome, str(result), refutation, None)
    claim_true = result.outcome is claimed
    if not claim_true and not refutation:
        wanted = in_words(claimed, question.game.kind, question.depth)
        refutation = Refutation("claim-false", f"it is not true that {wanted}: {result}")
    return AuditResult(
        not refutation, claim_true, result.outcome, str(result), refutation, result.certificate
    )


def _strategy_prover(game: Game, root: Residual, strategy: Strategy, limits: Limits) -> Prover:
    def write(out: ProofWriter) -> Lemma:
        pool = Pool()
        result = build_from_strategy(game, root, strategy, pool, limits)
        if isinstance(result, Beaten):
            aim = "the opponent wins" if root.goal == "hold" else "the claimant can no longer win"
            raise Flaw("beaten", "the strategy has no move" if result.stuck else aim, result.play)
        return pool.write(result, out)

    return write


def _pairing_prover(game: Game, root: Residual, pairs: list[tuple[int, int]], limits: Limits) -> Prover:
    """Answer a point with its partner. A pairing says nothing of other moves, so any of them must do."""
    partner = dict(pairs) | {b: a for a, b in pairs}
    is_first = root.prover_moves == game.turns.x_moves

    def owed(position: Game) -> list[int]:
        taken = position.o if is_first else position.x
        return [partner[p] for p in points_of(taken) if p in partner and position.free >> partner[p] & 1]

    first_move = owed(game)[:1] if root.prover_moves else []
    start = root.after(first_move[0]) if first_move else root
    open_pairs = [pair for pair in pairs if not mask_of(pair) & ~game.free]
    uncovered = start.paired(open_pairs).theirs
    if root.goal == "hold" and root.turns.alternates and not uncovered and len(owed(game)) <= len(first_move):
        step = pairing(open_pairs, DONE)
        return lambda out: out.lemma(root, move(first_move[0], step) if first_move else step)

    probes = next((s for s in start.theirs if all(mask_of(pair) & ~s for pair in open_pairs)), 0)

    def allowed(position: Game, play: tuple[int, ...]) -> Sequence[int]:
        return owed(position) or sorted(points_of(position.free), key=lambda p: probes >> p & 1)

    return _strategy_prover(game, root, Strategy(allowed, probes=probes), limits)


def _program_prover(question: Question, root: Residual, solver: LineSolver, limits: Limits) -> Prover:
    def allowed(position: Game, play: tuple[int, ...]) -> Sequence[int]:
        made = (position.x & ~question.game.x).bit_count()
        depth = None if question.depth is None else max(0, question.depth - made)
        try:
            point = solver.ask(Question(position, depth), play).move
        except ProgramFault as fault:
            raise Flaw(fault.kind, f"the player {fault}", play) from None
        if point is None:
            raise Flaw("bad-answer", "the player gave no move", play)
        return [point]

    def write(out: ProofWriter) -> Lemma:
        with closing(solver):
            return _strategy_prover(question.game, root, Strategy(allowed), limits)(out)

    return write
