"""How many moves Breaker needs to meet every set, as papers on the domination game count them.

She has met them all once she holds a minimal transversal. So this is her shortest win, as Maker, on those.
"""

import math
from dataclasses import replace

from verifier.designs.transversals import search_transversals
from verifier.engines import registry, search
from verifier.engines.crediting import Engine
from verifier.engines.static import engine as static
from verifier.game.bits import minimal_sets
from verifier.game.errors import LimitReached
from verifier.game.position import Question
from verifier.proof.residual import Residual, Sets
from verifier.proof.writer import Lemma, ProofWriter
from verifier.runtime.limits import Limits

# The count is an extra, so it must not hold up an answer that is known already. A timeout lifts these.
_MOST_TRANSVERSALS, _MOST_STEPS, _MOST_SETS_SEEN = 20_000, 300_000, 2_000_000_000
_ADVICE = "; --timeout gives it longer"
_STEPS_OF_A_TICK = 1024


def minimal_transversals(sets: Sets, limits: Limits, room: float = math.inf) -> Sets:
    """`room` is the most that the engine can take."""
    found: list[int] = []
    for step, transversal in enumerate(search_transversals(sets)):
        if transversal is not None:
            found.append(transversal)
        if len(found) > room:
            raise LimitReached(f"the board has over {room:,} minimal transversals, too many for the engine")
        if _has_fixed_effort(limits) and (step == _MOST_STEPS or len(found) > _MOST_TRANSVERSALS):
            raise LimitReached(f"the minimal transversals are too many to list with a fixed effort{_ADVICE}")
        if step % _STEPS_OF_A_TICK == 0:
            limits.tick(f"counting Breaker's moves: {len(found):,} minimal transversals")
    return tuple(sorted(found))


def as_breakers_race(question: Question, engine: str, limits: Limits) -> Question:
    game = question.game
    live = minimal_sets(Residual.at(game, "first", "win").mine)
    room = search.MOST_SETS if registry.choose(engine) == "search" else math.inf
    transversals = minimal_transversals(live, limits, room)
    return Question(replace(game, first=transversals, x=game.o, o=game.x, turns=game.turns.swapped()))


def bounded_engine(name: str) -> Engine:
    if name in static.METHODS:
        raise LimitReached(f"{name} finds only defences, and the count needs a win: use --engine auto")
    return _bounded_search if registry.choose(name) == "search" else registry.load(name)


def _bounded_search(residual: Residual, out: ProofWriter, limits: Limits) -> Lemma:
    if not _has_fixed_effort(limits):
        return search.decide(residual, out, limits)
    if lemma := search.attempt(residual, out, limits, _MOST_SETS_SEEN // len(residual.mine)):
        return lemma
    raise LimitReached(f"the search used up its fixed effort{_ADVICE}")


def _has_fixed_effort(limits: Limits) -> bool:
    return limits.deadline == math.inf
