"""A game as a quantified Boolean formula of polynomial size, true exactly when the attacker wins."""

from collections.abc import Callable, Collection, Mapping
from itertools import pairwise

from game_encodings.bounded_game import BoundedGame
from game_encodings.formula import FALSE, TRUE, Formula, Tick, no_tick

# For some opening sequences of moves, one next move from each orbit of that position's automorphisms.
Openings = Mapping[tuple[int, ...], Collection[int]]
_FINEST_WEIGHT = 6  # larger sets are rounded up to 2^-6, which keeps the potential sound and small


def encode(
    game: BoundedGame,
    openings: Openings | None = None,
    plain: bool = False,
    name: Callable[[int], str] = str,
    tick: Tick = no_tick,
) -> Formula:
    """The plain form states the rules alone: no openings, no forced moves and no early endings."""
    encoder = _Encoder(game, {} if plain else openings or {}, plain, name, tick)
    for time, attacker_moves in enumerate(game.horizon):
        if attacker_moves:
            encoder.attack(time)
        else:
            encoder.defend(time)
    encoder.formula.add(-encoder.running)
    return encoder.formula


class _Encoder:
    """Everything but the moves is a gate, so the state after each turn is a function of the moves."""

    def __init__(
        self, game: BoundedGame, openings: Openings, plain: bool, name: Callable[[int], str], tick: Tick
    ) -> None:
        self.formula = Formula(tick)
        self.game, self.openings, self.plain, self.name = game, openings, plain, name
        self.running = TRUE  # the attacker has not won yet
        self.attacker = dict.fromkeys(game.points, FALSE)
        self.defender = dict.fromkeys(game.points, FALSE)
        self.moves: list[dict[int, int]] = []
        self.forced: dict[int, int] = {}
        # held[s][j]: the attacker holds at least j points of s
        self.held = {s: [TRUE] + [FALSE] * len(s) for s in game.attack}

    def attack(self, time: int) -> None:
        f = self.formula
        banned = self._banned(time)
        moves = {
            p: FALSE
            if banned[p] == TRUE
            else f.variable(f"turn {time + 1}: the first player takes {self.name(p)}")
            for p in self.game.points
        }
        f.add(-self.running, *moves.values())
        f.at_most_one(list(moves.values()))
        for p, move in moves.items():
            for reason in (-self.running, self.attacker[p], self.defender[p], banned[p]):
                f.add(-move, -reason)
            self.attacker[p] = f.any_of([self.attacker[p], move])
        self.moves.append(moves)
        for s, held in self.held.items():
            hit = f.any_of(moves[p] for p in s)
            self.held[s] = [
                TRUE,
                *(f.any_of([more, f.all_of([fewer, hit])]) for fewer, more in pairwise(held)),
            ]
        self._end_if(f.any_of(held[-1] for held in self.held.values()))
        if not self.plain:
            self._look_ahead(self.game.horizon[time + 1 :])

    def defend(self, time: int) -> None:
        f = self.formula
        banned = self._banned(time)
        choices = [p for p in self.game.points if banned[p] != TRUE]
        chooses = f.all_of([self.running, -f.any_of(self.forced.values())])
        legal = {p: f.all_of([chooses, -self.attacker[p], -self.defender[p], -banned[p]]) for p in choices}
        order = ", ".join(map(self.name, choices))
        bits = [
            f.variable(f"turn {time + 1}: bit {i} of the second player's choice among {order}", "a")
            for i in range((len(choices) - 1).bit_length())
        ]
        moves = dict.fromkeys(self.game.points, FALSE) | self.forced
        for code, p in enumerate(choices):
            chosen = f.all_of([legal[p], *(bit if code >> i & 1 else -bit for i, bit in enumerate(bits))])
            moves[p] = f.any_of([moves[p], chosen])
        self.forced = {}
        self.moves.append(moves)
        self.running = f.any_of(moves.values())  # a code that names no legal move forfeits the game
        for p, move in moves.items():
            self.defender[p] = f.any_of([self.defender[p], move])
        for s in self.game.defence:
            f.add(*(-self.defender[p] for p in s))

    def _end_if(self, won: int) -> None:
        self.running = self.formula.all_of([self.running, -won])

    def _banned(self, time: int) -> dict[int, int]:
        """For each point, whether the position is an opening in which it is not a representative."""
        f = self.formula
        reasons: dict[int, list[int]] = {p: [] for p in self.game.points}
        for opening, allowed in self.openings.items():
            if len(opening) == time:
                played = f.all_of(moves[p] for moves, p in zip(self.moves, opening, strict=True))
                for p in set(reasons).difference(allowed):
                    reasons[p].append(played)
        return {p: f.any_of(reasons[p]) for p in reasons}

    def _needs_at_most(self, s: tuple[int, ...], count: int) -> int:
        """Whether the defender has not touched s, and the attacker lacks at most `count` of its points."""
        f = self.formula
        held = self.held[s][max(0, len(s) - count)]
        return FALSE if held == FALSE else f.all_of([held, f.all_of(-self.defender[p] for p in s)])

    def _look_ahead(self, later: tuple[bool, ...]) -> None:
        """What the attacker's move must achieve, when the defender moves next."""
        if not later or later[0]:
            return
        f = self.formula
        for s in self.game.defence:
            for last in s:
                f.add(-self.running, self.attacker[last], *(-self.defender[p] for p in s if p != last))
        if later[1]:
            threats: dict[int, list[int]] = {p: [] for p in self.game.points}
            for s in self.game.attack:
                for p in s:
                    threats[p].append(self._needs_at_most(s, 1))
            at = {p: f.all_of([f.any_of(threats[p]), -self.attacker[p]]) for p in threats}
            self._end_if(f.at_least_two(at.values()))
            if later == (False, True):
                f.add(-self.running)
                self.running = FALSE
            self.forced = {p: f.all_of([self.running, at[p]]) for p in at}
        if self.running != FALSE and not any(a and b for a, b in pairwise(later)):
            self._require_potential(moves_left=sum(later))

    def _require_potential(self, moves_left: int) -> None:
        """The Erdős–Selfridge score is at least 1, as a decision diagram over the sets."""
        f = self.formula
        finest = min(_FINEST_WEIGHT, moves_left, max(map(len, self.game.attack), default=1))
        terms = []
        for s in self.game.attack:
            lacking = [*range(1, min(finest, len(s) + 1)), *([moves_left] if len(s) >= finest else [])]
            levels = [(self._needs_at_most(s, n), 1 << finest - min(n, finest)) for n in lacking]
            terms.append([level for level in levels if level[0] != FALSE])
        reach = sum(term[0][1] for term in terms if term)
        owed = {1 << finest: self.running}  # weight that the remaining sets must supply
        for term in filter(None, terms):
            reach -= term[0][1]
            later: dict[int, int] = {}
            for amount, node in owed.items():
                heavier = FALSE
                for literal, weight in [*term, (FALSE, 0)]:
                    rest = amount - weight
                    if rest > 0:
                        if rest <= reach and rest not in later:
                            later[rest] = f.variable()
                        f.add(-node, heavier, later.get(rest, FALSE))
                    heavier = literal
            owed = later
        for node in owed.values():
            f.add(-node)
