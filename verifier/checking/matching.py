"""Which point of a certificate is which of the user's. It is a guess, and the checker tests it."""

from collections.abc import Sequence
from dataclasses import replace

from verifier import checker
from verifier.game.bits import image, points_of
from verifier.game.board import matching_names
from verifier.game.conventions import GENERAL
from verifier.game.position import Game


def for_checker(game: Game) -> checker.Game:
    return checker.Game(game.kind, game.names, game.first, game.second, game.x, game.o, game.turns.spell())


def find_mapping(proved: Game, asked: Game) -> Sequence[int]:
    """Equal names are tried first."""
    size = len(proved.names)
    by_name = matching_names(proved.names, asked.names)
    try:
        checker.require_same_game(for_checker(proved), for_checker(asked), by_name)
    except checker.Invalid:
        if size == len(asked.names):
            from verifier.designs.isomorphism import find_isomorphism

            # Matching the board alone lets the checker name the part that really differs.
            for parts in (4, 1):
                if found := find_isomorphism(size, _families(proved)[:parts], _families(asked)[:parts]):
                    return found
    return by_name


def _families(game: Game) -> list[list[int]]:
    stones = [[1 << point for point in points_of(held)] for held in (game.x, game.o)]
    return [sorted(set(game.first)), sorted(set(game.second)), *stones]


def with_second_family(asked: Game, proved: Game) -> Game:
    """The user's board and position, with the sets that the certificate gives the second player."""
    one_family = replace(asked, kind=GENERAL, second=())
    if len(asked.names) != len(proved.names):
        return one_family  # the checker will say what differs
    mapping = find_mapping(replace(proved, second=()), one_family)
    return replace(one_family, second=tuple(image(s, mapping) for s in proved.second))
