"""The `hidden` engine: the defender plays towards a pairing, and ignores his points until they matter.

Its proof is one step of the rule `H`. It never finds the attacker's win.
"""

from collections import Counter
from collections.abc import Generator, Iterator

from verifier.engines import _hidden
from verifier.engines.crediting import Found
from verifier.engines.symmetry import some_automorphisms
from verifier.game.bits import image, points_of
from verifier.game.errors import LimitReached
from verifier.game.polling import polled
from verifier.proof.bounds import heaviest
from verifier.proof.residual import Residual, Sets
from verifier.proof.steps import DONE, Guard, Guards, Rule, Step, move
from verifier.proof.writer import ProofWriter
from verifier.runtime.engines import engine_errors, shares
from verifier.runtime.limits import Limits

NAME = "hidden"
_MOST_POINTS = _MOST_SETS = 4096
_MOST_STONES = 12
_MOST_IMAGES = 1 << 20  # of all points under all the symmetries that it uses
_MOST_SYMMETRIES = 5000
# In points looked at. The first takes about 0.1 s, and the later ones repay the walk down from the start.
_FIRST_SLICE, _LATER_SLICE = 10_000_000, 60_000_000
_SHARES_OF_MEMORY = 3  # writing the guards out takes the rest
_POINTS_OF_A_SMALL_BOARD = 64


def applies(attack: Residual) -> bool:
    is_small = attack.points.bit_count() <= _MOST_POINTS and len(attack.mine) <= _MOST_SETS
    return attack.turns.alternates and is_small and _is_linear(attack.mine)


def _is_linear(sets: Sets) -> bool:
    neighbours: dict[int, int] = {}
    for s in polled(sets):
        for point in points_of(s):
            if neighbours.get(point, 0) & s:
                return False
            neighbours[point] = neighbours.get(point, 0) | s ^ 1 << point
    return True


def _most_stones(sets: Sets) -> int:
    """With more points he could fill all but one of a set and make a crossing too."""
    return max(1, min(3 * max(map(int.bit_count, sets), default=0) - 8, _MOST_STONES))


def suits(attack: Residual) -> bool:
    """Whether the board is large and sparse, and her stones might free enough points for a pairing."""
    points, sets = attack.points.bit_count(), attack.mine
    if points <= _POINTS_OF_A_SMALL_BOARD or len(sets) > points or not applies(attack):
        return False
    degrees = Counter(point for s in polled(sets) for point in points_of(s))
    gains = (2 * degree - 2 for _, degree in degrees.most_common(_most_stones(sets)))
    return 2 * len(sets) <= len(degrees) + sum(gains)


def attempt(attack: Residual, out: ProofWriter, limits: Limits) -> Iterator[Found | None]:
    """None after each slice of work, with nothing written; then the defender's lemma, if one is found."""
    hold = attack.dual()._replace(budget=None, mine=())
    if hold.prover_moves and hold.theirs:
        opening = heaviest(hold.theirs)
        step = yield from _search(hold.after(opening), limits)
        step = step and move(opening, step)
    else:
        step = yield from _search(hold, limits)
    if step:
        yield Found(out.lemma(hold, step), (NAME,))


def _search(hold: Residual, limits: Limits) -> Generator[None, None, Step | None]:
    if hold.is_done:
        return DONE
    points = points_of(hold.points)
    index = {point: i for i, point in enumerate(points)}
    sets = [image(s, index) for s in hold.theirs]
    group = some_automorphisms(len(points), sets, min(_MOST_SYMMETRIES, _MOST_IMAGES // len(points)))

    def tick(views: int) -> None:
        limits.tick(f"searching with hidden points: {views:,} positions")

    memory = shares(limits)[0] // _SHARES_OF_MEMORY
    search = _hidden.Search(list(map(points_of, sets)), group, _most_stones(hold.theirs), memory, tick)
    work = _FIRST_SLICE
    while (holds := search.go_on(work)) is None:
        work = _LATER_SLICE
        yield None
    return Step(Rule.HIDDEN, hidden=_guards(search, points, group)) if holds else None


def _guards(search: _hidden.Search, points: list[int], group: list[tuple[int, ...]]) -> Guards:
    """Only the guards and symmetries that the last guard rests on. `group` starts with the identity."""
    needed = {search.guard_count() - 1}
    for number in polled(range(search.guard_count())[::-1]):
        if number in needed:
            needed.update(case for case, _ in search.guard(number)[2])
    numbers = {old: new for new, old in enumerate(sorted(needed))}
    used: dict[int, int] = {}
    guards = []
    for stones, seen, cases in map(search.guard, polled(numbers)):
        uses = ((numbers[case], used.setdefault(g, len(used)) if g else None) for case, g in cases)
        guards.append(Guard(tuple(points[i] for i in stones), tuple(points[i] for i in seen), tuple(uses)))
    inverses = (sorted(range(len(points)), key=group[g].__getitem__) for g in used)
    return Guards(tuple(tuple(points[i] for i in inverse) for inverse in inverses), tuple(guards))


def decide(residual: Residual, out: ProofWriter, limits: Limits) -> Found:
    if not applies(residual):
        raise LimitReached(
            f"{NAME} takes only alternating turns, up to {_MOST_POINTS:,} points and {_MOST_SETS:,} sets, "
            "and no two sets that share two points: use --engine auto"
        )
    with engine_errors(NAME):
        found = next(filter(None, attempt(residual, out, limits)), None)
    if not found:
        raise LimitReached(f"{NAME} found no hold, which does not show that there is none: use --engine auto")
    return found
