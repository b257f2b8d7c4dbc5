"""The `best-first` engine, for the attacker's wins on large boards. It never finds the defender's hold."""

from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

from verifier.engines import _best_first, search
from verifier.engines._best_first import Status
from verifier.engines.crediting import Found
from verifier.game.bits import points_of, union
from verifier.game.errors import EngineError, LimitReached
from verifier.game.polling import polled
from verifier.proof.bounds import weigh
from verifier.proof.residual import Residual
from verifier.proof.writer import Lemma, ProofWriter
from verifier.runtime.engines import shares
from verifier.runtime.limits import Limits

NAME = "best-first"
_SETS_OF_A_SLICE = 8_000_000  # about 30 ms, after which the limits are tested and the threads share lemmas
_POINTS_OF_A_SMALL_BOARD = 64  # the kernel's sets are then one word each, and it is the quicker
_POINTS_OF_A_TINY_BOARD = 32
# A point of five in a row weighs 20/32. One of six in a row, which nobody has settled, weighs 24/64.
_LEAST_WEIGHT = 0.4
_SAMPLED_POINTS = 8


def applies(attack: Residual) -> bool:
    return attack.turns.alternates and attack.budget is None and all(map(_is_small, attack.theirs))


def _is_small(each: int) -> bool:
    return bool(each.bit_count() <= _best_first.LARGEST_SET)


def suits(attack: Residual) -> bool:
    """Whether he may well win, and in a small part of the board. On a design every zone is all of it."""
    if not applies(attack) or (points := attack.points.bit_count()) <= _POINTS_OF_A_SMALL_BOARD:
        return False
    return 2 * _surroundings(attack).reach < points and _has_a_heavy_point(attack)


def deserves_a_glance(attack: Residual) -> bool:
    """If both have sets the kernel has no zones, so it is slow even on a small board where they overlap."""
    if not (attack.theirs and applies(attack)) or attack.points.bit_count() <= _POINTS_OF_A_TINY_BOARD:
        return False
    reach, sizes = _surroundings(attack)
    return 2 * reach < sizes and _has_a_heavy_point(attack)


class _Surroundings(NamedTuple):
    """Means over some points: how many points the sets through one reach, and the sum of their sizes."""

    reach: float
    sizes: float


def _surroundings(attack: Residual) -> _Surroundings:
    points = points_of(attack.points)
    sample = points[:: len(points) // _SAMPLED_POINTS]
    families = [[s for s in attack.mine if s >> point & 1] for point in polled(sample)]
    return _Surroundings(
        fmean(union(sets).bit_count() for sets in families),
        fmean(sum(map(int.bit_count, sets)) for sets in families),
    )


def _has_a_heavy_point(attack: Residual) -> bool:
    one, _, weights = weigh(attack.mine)
    return max(weights.values(), default=0) / one >= _LEAST_WEIGHT


def attempt(attack: Residual, out: ProofWriter, limits: Limits) -> Iterator[Found | None]:
    """None after each slice of work, with nothing written; then the attacker's lemma, if one is found.

    It keeps within `limits.memory` by itself, and ends when that is full.
    """
    search.require_room(attack.points.bit_length(), len(attack.mine + attack.theirs))
    # Doing without a set of his own never helps him.
    mine, theirs = ([points_of(each) for each in sets if _is_small(each)] for sets in attack[3:])
    if not mine:
        return

    def append(lines: bytes, count: int) -> None:
        out.append(lines, count)
        limits.tick("writing the proof")

    memory, _, threads = shares(limits)
    try:
        run = _best_first.start(mine, theirs, attack.prover_moves, memory, threads, _best_first.FIRST_TREE)
        while (status := run.go_on(_SETS_OF_A_SLICE)) is Status.OPEN:
            replies = len(run.open_replies())
            limits.tick(f"searching best-first: {run.nodes():,} positions; first replies open: {replies}")
            yield None
        if status is Status.OUT_OF_MEMORY:
            raise MemoryError
        if status is Status.WON:
            number, moves = run.write(append, out.count)
            yield Found(Lemma(number, "win", moves), (NAME,))
    except RuntimeError as error:
        raise EngineError(f"the {NAME} engine failed: {error}") from error


def decide(residual: Residual, out: ProofWriter, limits: Limits) -> Found:
    if not applies(residual):
        raise LimitReached(
            f"{NAME} takes only alternating turns with no limit on moves, and no set of the defender's "
            f"with over {_best_first.LARGEST_SET} points: use --engine auto"
        )
    try:
        found = next(filter(None, attempt(residual, out, limits)), None)
    except MemoryError:
        raise LimitReached("the memory limit was reached") from None
    if not found:
        raise LimitReached(f"{NAME} found no win, which does not show that there is none: use --engine auto")
    return found
