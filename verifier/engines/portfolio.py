"""The `auto` engine: the kernel and the static defences take turns, each with a growing share of effort."""

from collections.abc import Iterator
from itertools import islice

from verifier.engines import extra_turns, search
from verifier.engines.crediting import Found
from verifier.proof.residual import Residual
from verifier.proof.writer import Lemma, ProofWriter
from verifier.runtime.limits import Limits

_POINTS_OF_A_SMALL_BOARD = 32  # the kernel settles these before a solver could be loaded
_GROWTH = 4
# A slice of a static defence takes about as long as the kernel does to look at this many sets.
_SETS_OF_A_SLICE = 2_000_000
# The same for loading the solvers, with sets of one word. Wider ones are slower, and suit the solvers better.
_SETS_OF_A_HEAD_START = 250_000_000


def decide(residual: Residual, out: ProofWriter, limits: Limits) -> Lemma | Found:
    return _race(residual, out, limits) or search.decide(residual, out, limits)


def _race(residual: Residual, out: ProofWriter, limits: Limits) -> Lemma | Found | None:
    """None once the kernel has no rival left."""
    plainer = extra_turns.taken_away(residual)
    rivals = _static_rivals(plainer.attack if plainer and plainer.goal == "hold" else residual, out, limits)
    words = (residual.points.bit_length() + 63) // 64
    one_chain = 2 * (
        len(residual.mine) + residual.points.bit_count()
    )  # enough for a forcing line or a pairing
    slices, tried = 1, 0
    while rivals or plainer:
        sets = max(slices * _SETS_OF_A_SLICE, _SETS_OF_A_HEAD_START // max(words, 1) ** 2)
        nodes = max(sets // max(len(residual.mine + residual.theirs), 1), one_chain)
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
        for name, rival in list(rivals.items()):
            results = list(islice(rival, slices))
            if found := next(filter(None, results), None):
                return found
            if len(results) < slices:
                del rivals[name]
        slices *= _GROWTH
    return None


def _static_rivals(attack: Residual, out: ProofWriter, limits: Limits) -> dict[str, Iterator[Found | None]]:
    if attack.points.bit_count() <= _POINTS_OF_A_SMALL_BOARD:
        return {}
    from verifier.engines.static import engine as static

    return {name: static.attempt(name, attack, out, limits) for name in static.plausible(attack)}
