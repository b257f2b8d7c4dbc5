"""Residuals as the formulas of `game_encodings`."""

from collections.abc import Callable

from game_encodings import qbf, sat
from game_encodings.bounded_game import BoundedGame, Family
from game_encodings.formula import Formula

from verifier.engines.symmetry import openings
from verifier.game.bits import points_of
from verifier.game.errors import InputError
from verifier.game.polling import poll
from verifier.proof.residual import Residual, Sets

_MOST_CHOICES = 2_000_000  # move variables of a SAT formula; about a gigabyte of text


def family_of(sets: Sets) -> Family:
    return tuple(tuple(points_of(s)) for s in sets)


def bounded_game_of(attack: Residual) -> BoundedGame:
    """A `win` residual in which nobody has won yet."""
    turns = attack.turns.take(attack.points.bit_count())
    while attack.budget is not None and sum(turns) > attack.budget:
        turns.pop()
    return BoundedGame(family_of(attack.mine), family_of(attack.theirs), tuple(turns))


def qbf_of(
    attack: Residual, plain: bool = False, symmetry: bool = True, name: Callable[[int], str] = str
) -> Formula:
    game = bounded_game_of(attack)
    return qbf.encode(
        game, openings(attack, list(game.horizon)) if symmetry and not plain else {}, plain, name, poll
    )


def tree_formula_of(attack: Residual, name: Callable[[int], str] = str) -> sat.TreeFormula:
    """What `encode --to dimacs` writes, `decode` reads models of, and the `sat:formula` engine solves."""
    if 0 in attack.mine + attack.theirs:
        formula = sat.TreeFormula()
        formula.add(*([formula.variable("the game is already won")] if attack.is_done else []))
        return formula
    game = bounded_game_of(attack.tidied())
    if (nodes := sat.count_nodes(game)) * len(game.points) > _MOST_CHOICES:
        raise InputError(f"the strategy tree has {nodes:,} nodes: lower --depth, or use the QBF")
    return sat.encode(game, name, poll)
