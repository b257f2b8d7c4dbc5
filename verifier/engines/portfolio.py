"""The `auto` engine: the kernel and its rivals take turns, each with a growing share of effort."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice

from verifier.engines import best_first, extra_turns, hidden, search
from verifier.engines.crediting import Found
from verifier.proof.residual import Residual
from verifier.proof.writer import Lemma, ProofWriter
from verifier.runtime.limits import Limits

# It yields None after each slice of effort, and at last what it found. One that gives up just ends.
Rival = Iterator[Found | None]

_POINTS_OF_A_SMALL_BOARD = 32  # the kernel settles these before a solver could be loaded
_POINTS_OF_ONE_WORD = 64
_GROWTH = 4
# A slice of a rival takes about as long as the kernel does to look at this many sets.
_SETS_OF_A_SLICE = 2_000_000
# The same for loading the solvers, with sets of one word. Wider ones are slower, and suit the solvers better.
_SETS_OF_A_HEAD_START = 250_000_000
_SLICES_OF_A_HEAD_START = 32  # of the best-first search, where the board suits it: about a second
_SLICES_OF_A_GLANCE = 6
# Where both players have sets the kernel has no zones, so its positions are dear and seldom enough.
_SLICES_OF_A_TURN_IN_A_RACE = 64


def decide(residual: Residual, out: ProofWriter, limits: Limits) -> Lemma | Found:
    plainer = extra_turns.taken_away(residual)
    attack = plainer.attack if plainer and plainer.goal == "win" else residual
    rivals = []
    if best_first.suits(attack):
        # A long forcing line or a pairing is the kernel's, and takes it no time.
        if lemma := search.attempt(residual, out, limits, _nodes_of_one_chain(residual)):
            return lemma
        limits = replace(limits, engines=2)
        rivals.append(_best_first_rival(attack, attack is residual, out, limits))
        if found := _take_turns(rivals, _SLICES_OF_A_HEAD_START):
            return found
    elif best_first.deserves_a_glance(attack) and (found := _glance(attack, attack is residual, out, limits)):
        return found
    rivals += _defensive_rivals(
        plainer.attack if plainer and plainer.goal == "hold" else residual, out, limits
    )
    return _race(residual, plainer, rivals, out, limits) or search.decide(residual, out, limits)


def specialist_for(residual: Residual) -> str | None:
    """The member that may settle in seconds what would take the kernel years, if the board suits one."""
    return next((engine.NAME for engine in (best_first, hidden) if engine.suits(residual)), None)


def leaves_to_kernel(residual: Residual) -> bool:
    """Whether a long run should use the kernel alone, which can keep its tables from part to part."""
    if extra_turns.taken_away(residual) or specialist_for(residual):
        return False
    if residual.points.bit_count() <= _POINTS_OF_ONE_WORD:
        return True
    from verifier.engines.static import engine as static

    return not static.plausible(residual)


def _race(
    residual: Residual,
    plainer: extra_turns.Plainer | None,
    rivals: list[Rival],
    out: ProofWriter,
    limits: Limits,
) -> Lemma | Found | None:
    """None once the kernel has no rival left."""
    words = (residual.points.bit_length() + 63) // 64
    # Twins and absorption leave few of a great many sets.
    size = (
        residual.points.bit_count()
        if search.is_rich_in_twins(residual)
        else len(residual.mine + residual.theirs)
    )
    slices, tried = 1, 0
    while rivals or plainer:
        sets = max(slices * _SETS_OF_A_SLICE, _SETS_OF_A_HEAD_START // max(words, 1) ** 2)
        nodes = max(sets // max(size, 1), _nodes_of_one_chain(residual))
        if nodes > tried:
            if lemma := search.attempt(residual, out, limits, nodes):
                return lemma
            if plainer:
                is_settled, lemma = extra_turns.attempt(plainer, out, limits, nodes)
                if lemma:
                    return lemma
                if is_settled:
                    return None
        tried = nodes
        if found := _take_turns(rivals, slices):
            return found
        slices *= _GROWTH
    return None


def _take_turns(rivals: list[Rival], slices: int) -> Found | None:
    """Those that give up are removed."""
    for rival in list(rivals):
        taken = 0
        for found in islice(rival, slices):
            if found:
                return found
            taken += 1
        if taken < slices:
            rivals.remove(rival)
    return None


def _nodes_of_one_chain(residual: Residual) -> int:
    return 2 * (len(residual.mine) + residual.points.bit_count())


def _best_first_rival(attack: Residual, is_real: bool, out: ProofWriter, limits: Limits) -> Rival:
    """Unless the turns of `attack` are the real ones, its win gives no bound on the number of moves."""
    with suppress(MemoryError):
        for number, found in enumerate(best_first.attempt(attack, out, limits)):
            if found:
                yield found if is_real else found._replace(lemma=found.lemma._replace(budget=None))
            elif (
                not attack.theirs
                or number < _SLICES_OF_A_HEAD_START
                or not number % _SLICES_OF_A_TURN_IN_A_RACE
            ):
                yield None


def _glance(attack: Residual, is_real: bool, out: ProofWriter, limits: Limits) -> Found | None:
    return _take_turns([_best_first_rival(attack, is_real, out, limits)], _SLICES_OF_A_GLANCE)


def _defensive_rivals(attack: Residual, out: ProofWriter, limits: Limits) -> list[Rival]:
    if attack.points.bit_count() <= _POINTS_OF_A_SMALL_BOARD:
        return []
    from verifier.engines.static import engine as static

    rivals = [static.attempt(name, attack, out, limits) for name in static.plausible(attack)]
    if hidden.suits(attack):
        # After one slice it waits for the cover, which is far quicker on a large board that has one.
        slices = _hidden_rival(attack, out, limits)
        rivals[-1:] = [chain(islice(slices, 1), *rivals[-1:], slices)]
    return rivals


def _hidden_rival(attack: Residual, out: ProofWriter, limits: Limits) -> Rival:
    with suppress(MemoryError):
        yield from hidden.attempt(attack, out, limits)
