"""Random designs from a family too large to list. They are not drawn uniformly."""

import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from verifier.designs.construct import transversal
from verifier.designs.construct.standard import numbered, require_possible, require_small
from verifier.designs.existence import coverage_of
from verifier.designs.isomorphism import canonical_form
from verifier.designs.names import Name
from verifier.designs.structure import bibd_parameters, td_groups
from verifier.game.board import Board
from verifier.game.errors import EngineError, InputError
from verifier.runtime.limits import Limits

Triple = tuple[int, ...]
_LARGEST_ORDER_WITH_A_MATE = 10
_REPEATS_IN_A_ROW = 200  # then the family is taken to be used up
_STEPS_FOR_A_BLOCK = 200  # then the climb starts afresh


def sample(name: Name, count: int, seed: int, limits: Limits) -> Iterator[Board]:
    """Up to `count` designs, no two isomorphic. The same seed gives the same ones, whatever the count."""
    require_possible(name)
    if "simple" in name.options:
        raise InputError(f"a random design may repeat a block, so {name} cannot be drawn: leave out ,simple")
    if name.bibd and name.bibd[1] == 3:
        require_small(name, name.bibd[0], 3 * name.bibd[2] * name.fewest_sets)
    elif name.kind == "td" and name.numbers[0] in (3, 4):
        require_small(name, name.numbers[0] * name.numbers[1], name.numbers[0] * name.fewest_sets)
        if name.numbers[0] == 4 and name.numbers[1] > _LARGEST_ORDER_WITH_A_MATE:
            raise InputError(f"a TD(4,n) can be drawn at random only up to n = {_LARGEST_ORDER_WITH_A_MATE}")
    else:
        raise InputError(f"only triple systems, TD(3,n) and TD(4,n) can be drawn at random, not {name}")
    return _distinct(name, count, random.Random(seed), limits)


def _distinct(name: Name, count: int, rng: random.Random, limits: Limits) -> Iterator[Board]:
    forms: set[object] = set()
    repeats, (covers, classes) = 0, coverage_of(name)
    while len(forms) < count and repeats < _REPEATS_IN_A_ROW:
        board = _drawn(name, rng, limits)
        if not (bibd_parameters(board) == name.bibd if name.bibd else td_groups(board)):
            raise EngineError(f"a random {name} is not such a design")
        repeats += 1
        if (form := canonical_form(len(board.points), [board.masks()])) not in forms:
            forms.add(form)
            repeats = 0
            note = f"These are random {name}, not drawn uniformly, and they say nothing of the others."
            yield replace(
                board, name=f"random {name} {len(forms)}", note=note, covers=covers, classes=classes
            )


def _drawn(name: Name, rng: random.Random, limits: Limits) -> Board:
    if name.bibd:
        return numbered(name.bibd[0], _climb(name.bibd[0], 1, name.bibd[2], rng, limits))
    k, n = name.numbers
    while True:
        triples = sorted(_climb(3 * n, n, 1, rng, limits))
        rows = [[point % n for point in triple] for triple in triples]
        if k == 3:
            return transversal.as_board(rows)
        if mate := _mate(triples, n, limits):
            return transversal.as_board([[*row, mate[cell]] for cell, row in enumerate(rows)])


def _mate(triples: list[Triple], n: int, limits: Limits) -> dict[int, int]:
    """For each cell, its symbol in an orthogonal square; or nothing."""
    from verifier.designs._native import exact_covers

    classes = exact_covers(3 * n, triples, 10**6, 10**9, limits.tick)[0]
    covers = exact_covers(n * n, classes, 1, 10**9, limits.tick)[0]
    return {
        cell: symbol for cover in covers for symbol, chosen in enumerate(cover) for cell in classes[chosen]
    }


def _climb(v: int, group_size: int, index: int, rng: random.Random, limits: Limits) -> list[Triple]:
    """Stinson's hill-climbing: add a triple on two pairs that lack one, and drop any that it displaces."""
    wanted = index * v * (v - group_size) // 6
    while True:
        limits.tick()
        on_pair: defaultdict[tuple[int, ...], list[Triple]] = defaultdict(list)
        lacking = [[q for q in range(v) if q // group_size != p // group_size] * index for p in range(v)]
        size = 0
        for _ in range(_STEPS_FOR_A_BLOCK * wanted):
            x = rng.choice([p for p in range(v) if lacking[p]])
            y, z = sorted(rng.sample(lacking[x], 2))
            if y // group_size == z // group_size:
                continue
            if len(on_pair[y, z]) == index:
                size -= 1
                for p, q in combinations(old := rng.choice(on_pair[y, z]), 2):
                    on_pair[p, q].remove(old)
                    lacking[p].append(q)
                    lacking[q].append(p)
            for p, q in combinations(new := tuple(sorted((x, y, z))), 2):
                on_pair[p, q].append(new)
                lacking[p].remove(q)
                lacking[q].remove(p)
            if (size := size + 1) == wanted:
                return [
                    triple for pair, triples in on_pair.items() for triple in triples if triple[:2] == pair
                ]
