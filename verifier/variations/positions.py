"""From a variation to its position, under the rules of its game."""

from verifier.variations import marks, offers, quantum
from verifier.variations.rules import Position, Variation


def position_of(game: Variation) -> Position:
    rules = {"marks": marks, "offers": offers, "quantum": quantum}[game.convention.rules]
    position: Position = rules.start(game)
    for move in game.moves:
        position = dict(position.options(free_choice=True))[move]
    return position
