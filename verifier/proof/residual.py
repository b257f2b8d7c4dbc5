"""Residual games: what a step of a proof is about (docs/certificates.md)."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from verifier.game.bits import image, minimal_sets, points_of, union
from verifier.game.polling import polled
from verifier.game.position import Game
from verifier.game.schedule import Schedule

Goal = Literal["win", "hold"]
Player = Literal["first", "second"]
Sets = tuple[int, ...]


class Residual(NamedTuple):
    """What the prover (`mine`) and the opponent (`theirs`) still need. True in `turns` is the prover."""

    goal: Goal
    budget: int | None
    turns: Schedule
    mine: Sets
    theirs: Sets

    @staticmethod
    def at(game: Game, player: Player, goal: Goal, budget: int | None = None) -> "Residual":
        first, second = game.first, game.second
        if game.x or game.o:  # a copy of a wide board's sets takes much memory
            first, second = left_of(polled(first), game.x, game.o), left_of(polled(second), game.o, game.x)
        if player == "first":
            return Residual(goal, budget, game.turns, first, second).shed()
        return Residual(goal, budget, game.turns.swapped(), second, first).shed()

    @property
    def points(self) -> int:
        return union(self.mine) | union(self.theirs)

    @property
    def prover_moves(self) -> bool:
        return self.turns.x_moves

    @property
    def is_done(self) -> bool:
        return 0 in self.mine or (self.goal == "hold" and not self.theirs)

    @property
    def is_lost(self) -> bool:
        """Whether the goal is plainly out of reach."""
        if 0 in self.theirs:
            return True
        return self.goal == "win" and not any(self.affords(s.bit_count()) for s in self.mine)

    @property
    def wins_at_once(self) -> int:
        """The prover's threats, if his budget lets him carry one out."""
        return threats(self.mine) if self.goal == "hold" or self.affords(1) else 0

    def affords(self, moves: int) -> bool:
        return self.budget is None or moves <= self.budget

    def dual(self) -> "Residual":
        """The other player's claim, which is true exactly when this one is false."""
        goal: Goal = "hold" if self.goal == "win" else "win"
        return Residual(goal, self.budget, self.turns.swapped(), self.theirs, self.mine).shed()

    def shed(self) -> "Residual":
        if self.goal == "win" or self.budget is None:
            return self
        return self._replace(theirs=tuple(s for s in self.theirs if s.bit_count() <= self.budget))

    def passed(self) -> "Residual":
        """The residual one turn later, with no set changed and nothing shed."""
        budget = self.budget
        if budget is not None and self.prover_moves == (self.goal == "win"):
            budget = max(budget - 1, 0)
        return Residual(self.goal, budget, self.turns.advanced(), self.mine, self.theirs)

    def after(self, point: int) -> "Residual":
        """The residual after the player whose turn it is takes `point`."""
        own, other = (1 << point, 0) if self.prover_moves else (0, 1 << point)
        goal, budget, turns, mine, theirs = self.passed()
        return Residual(goal, budget, turns, left_of(mine, own, other), left_of(theirs, other, own)).shed()

    def paired(self, pairs: Iterable[tuple[int, int]]) -> "Residual":
        masks = [1 << a | 1 << b for a, b in pairs]
        used = union(masks)
        theirs = tuple(s & ~used for s in self.theirs if all(pair & ~s for pair in masks))
        budget = self.budget
        if budget is not None and self.goal == "win":
            budget -= len(masks)
        return Residual(self.goal, budget, self.turns, left_of(self.mine, 0, used), theirs)

    def twinned(self, one: int, other: int) -> "Residual":
        """What the prover still needs, if he is sure to get one of the two points but cannot choose which."""
        a, b, listed = 1 << one, 1 << other, set(self.mine)
        mine = tuple(s & ~a for s in self.mine if not s & b and (not s & a or s ^ a ^ b in listed))
        return self._replace(budget=self.budget and self.budget - 1, mine=mine)

    def absorbed(self, part: int) -> "Residual":
        return self._replace(theirs=(*(s for s in self.theirs if part & ~s), part))

    def tidied(self) -> "Residual":
        """An equivalent residual that covers this one, in a standard order and with no idle set."""
        mine, theirs = minimal_sets(self.mine), minimal_sets(self.theirs)
        if self.goal == "win":
            mine = tuple(s for s in mine if self.affords(s.bit_count()))
        return Residual(self.goal, self.budget, self.turns, mine, theirs)

    def renamed(self, images: Iterable[int]) -> "Residual":
        """The residual whose points, in increasing order, have become `images`."""
        mapping = dict(zip(points_of(self.points), images, strict=True))
        mine, theirs = (tuple(image(s, mapping) for s in sets) for sets in (self.mine, self.theirs))
        return self._replace(mine=mine, theirs=theirs)

    def covers(self, other: "Residual") -> bool:
        if self.goal != other.goal or self.turns != other.turns:
            return False
        small, large = (self, other) if self.goal == "win" else (other, self)
        if large.budget is not None and (small.budget is None or small.budget > large.budget):
            return False
        return each_contains_one(self.mine, other.mine) and each_contains_one(other.theirs, self.theirs)


def left_of(sets: Iterable[int], own: int, other: int) -> Sets:
    """What a player who holds `own` still needs of the sets that avoid `other`."""
    return tuple([s & ~own for s in sets if not s & other])


def each_contains_one(sets: Sets, parts: Sets) -> bool:
    return all(any(not part & ~s for part in parts) for s in set(sets).difference(parts))


def threats(sets: Sets) -> int:
    """The points that complete a set at once."""
    return union([s for s in sets if not s & (s - 1)])
