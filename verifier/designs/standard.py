"""The one board that a name stands for."""

from dataclasses import replace

from verifier.designs import grids, transversal
from verifier.designs.fields import is_prime_power
from verifier.designs.names import Name
from verifier.game.board import Board
from verifier.game.errors import InputError


def construct(name: Name) -> Board:
    note = ""
    match name.kind, name.numbers:
        case "3x3", ():
            board = grids.classic()
        case "mnk", (m, n, k):
            board = grids.mnk(m, n, k)
        case "cube", (side, dimension):
            board = grids.cube(side, dimension)
        case "td", (k, n) if n > 1 and 2 <= k <= transversal.macneish_bound(n):
            board = transversal.as_board(transversal.from_products(k, n))
        case "affine", (n,) if is_prime_power(n):
            board = transversal.affine_plane(n)
        case "projective", (n,) if is_prime_power(n):
            board = transversal.projective_plane(n)
        case _:
            raise InputError(f"we have no construction for {name}")
    return replace(board, name=str(name), note=note)
