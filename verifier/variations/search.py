"""The `exact` engine, for the variations: a search over exact positions, up to the board's symmetry."""

from collections import Counter
from collections.abc import Iterator
from itertools import count

from verifier.designs.isomorphism import automorphism_generators
from verifier.game.bits import mask_of
from verifier.game.outcome import Outcome
from verifier.game.polling import poll, polled
from verifier.proof.certificate import Certificate, certificate_of
from verifier.proof.steps import spell_set
from verifier.proof.writer import spell_names
from verifier.runtime.limits import Limits
from verifier.variations.positions import position_of
from verifier.variations.rules import Feature, Move, Position, Variation

Permutation = tuple[int, ...]
_LARGEST_GROUP = 1200  # every position is mapped by every element


def prove(game: Variation, limits: Limits) -> Certificate:
    """An unchecked certificate of the game's outcome."""
    start = position_of(game)
    symmetry = _Symmetry(game)
    claims = []
    for attacker, winner, holder in ((True, "first", "second"), (False, "second", "first")):
        search = _Search(symmetry, attacker, limits)
        if search.wins(start):
            claims = [f"claim {winner} win", *search.nodes(start, attacker)]
            break
        if not game.convention.has_draw:  # so the holder wins
            claims = [f"claim {holder} win", *search.nodes(start, not attacker)]
            break
        claims += [f"claim {holder} hold", *search.nodes(start, not attacker)]
    lines = [
        f"tictacproof-exact {game.convention.certificate_version}",
        f"game {game.kind}",
        f"points {len(game.names)}",
        f"names {spell_names(game.names)}",
        " ".join(["sets", *map(spell_set, game.sets)]),
        f"turns {game.turns.spell()}",
        f"optimizing {game.optimizing}",
        " ".join(["moves", *(move.spell() for move in game.moves)]),
        *("symmetry " + ",".join(map(str, g)) for g in symmetry.cited),
        *claims,
        "end\n",
    ]
    return certificate_of("\n".join(lines).encode())


class _Symmetry:
    """A position's images under a group of automorphisms, each as one bit for each of its features."""

    def __init__(self, game: Variation) -> None:
        self.group = _subgroup(len(game.names), automorphism_generators(len(game.names), [game.sets]))
        self.cited: dict[Permutation, int] = {}
        self.mirrors = [
            (g, mask_of(p for p, q in enumerate(g) if p == q))
            for g in self.group[1:]
            if all(g[q] == p for p, q in enumerate(g)) and sum(p == q for p, q in enumerate(g)) < 2
        ]
        self._bits: dict[Feature, int] = {}
        self._rows: dict[Feature, tuple[int, ...]] = {}

    def images(self, position: Position) -> list[int]:
        rows = [self._rows.get(feature) or self._row(feature) for feature in position.features()]
        return list(map(sum, zip(*rows, strict=True))) or [0]

    def _row(self, feature: Feature) -> tuple[int, ...]:
        poll()
        moved = (Feature(feature.tag, tuple(sorted(g[p] for p in feature.points))) for g in self.group)
        self._rows[feature] = tuple(self._bits.setdefault(f, 1 << len(self._bits)) for f in moved)
        return self._rows[feature]

    def cite(self, element: int) -> str:
        return f"/{self.cited.setdefault(self.group[element], len(self.cited) + 1)}" if element else ""


def _subgroup(size: int, generators: list[Permutation]) -> list[Permutation]:
    """The group of as many generators as keep it small, with the identity first."""
    kept: list[Permutation] = []
    group = [tuple(range(size))]
    for generator in generators:
        grown, seen = group[:1], set(group[:1])
        for element in polled(grown):
            for g in (*kept, generator):
                if (product := tuple(g[p] for p in element)) not in seen and len(grown) <= _LARGEST_GROUP:
                    seen.add(product)
                    grown.append(product)
        if len(grown) <= _LARGEST_GROUP:
            kept, group = [*kept, generator], grown
    return group


class _Search:
    """Whether the first player wins or, with `attacker` false, the second."""

    def __init__(self, symmetry: _Symmetry, attacker: bool, limits: Limits) -> None:
        self._symmetry, self._attacker, self._limits = symmetry, attacker, limits
        self._target = Outcome.FIRST if attacker else Outcome.SECOND
        self._known: dict[int, bool] = {}
        self._successes: Counter[Move] = Counter()
        self._visits = count()

    def _key(self, position: Position) -> int:
        if next(self._visits) % 2048 == 0:
            self._limits.tick(f"searching: {len(self._known):,} positions")
        return min(self._symmetry.images(position))

    def wins(self, position: Position) -> bool:
        if position.result:
            return position.result is self._target
        key = self._key(position)
        if key not in self._known:
            self._known[key] = (self._good_move(position) is not None) == (
                position.first_moves == self._attacker
            )
        return self._known[key]

    def _good_move(self, position: Position) -> tuple[Move, Position] | None:
        wanted = position.first_moves == self._attacker
        open_moves = []
        for option in polled(position.options()):
            if not option[1].result:
                open_moves.append(option)
            elif (option[1].result is self._target) == wanted:
                return option
        is_urgent = position.try_first(self._symmetry.mirrors)
        open_moves.sort(key=lambda option: (is_urgent(*option), self._successes[option[0]]), reverse=True)
        for option in open_moves:
            if self.wins(option[1]) == wanted:
                self._successes[option[0]] += 1
                return option
        return None

    def nodes(self, start: Position, prover: bool) -> Iterator[str]:
        """The lines of the strategy of the side that succeeds."""
        positions = [] if start.result else [start]
        images = self._symmetry.images(start)
        introduced = {min(images): (0, images[0])}

        def target(position: Position) -> str:
            images = self._symmetry.images(position)
            number, itself = introduced.setdefault(min(images), (len(positions), images[0]))
            if number == len(positions):
                positions.append(position)
            return f"{number}{self._symmetry.cite(images.index(itself))}"

        def is_known_good(option: tuple[Move, Position]) -> bool:
            return not option[1].result and self._key(option[1]) in introduced

        for number, position in enumerate(positions):
            options = list(polled(position.options()))
            if position.first_moves == prover:
                ending = (o for o in options if o[1].result and self.wins(o[1]) == (prover == self._attacker))
                chosen = (
                    next(ending, None)
                    or next(filter(is_known_good, options), None)
                    or self._good_move(position)
                )
                options = [chosen] if chosen else []
            else:
                options = [option for option in options if not option[1].result]
            cases = (f"{move.spell()} {'.' if after.result else target(after)}" for move, after in options)
            yield " ".join([f"node {number}", *cases])
