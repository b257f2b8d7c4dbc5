"""Checking the certificates of the variations."""

import os
import re
from collections.abc import Sequence

from verifier import exact_checker
from verifier.game.bits import mask_of
from verifier.game.board import matching_names
from verifier.game.schedule import Schedule
from verifier.runtime.limits import Limits
from verifier.variations.rules import Move, Variation


def variation_of(certificate: str | os.PathLike[str]) -> Variation:
    """The game that a certificate says it is about."""
    return variation_from(exact_checker.read_game(certificate))


def variation_from(game: exact_checker.Game) -> Variation:
    return Variation(
        game.kind,
        game.names,
        game.sets,
        Schedule.parse(game.turns),
        game.optimizing,
        tuple(map(parse_move, game.moves)),
    )


def parse_move(word: str) -> Move:
    """
    >>> parse_move("3-5"), parse_move("4:x")
    (Move(form='{}-{}', points=(3, 5)), Move(form='{}:x', points=(4,)))
    """
    return Move(re.sub(r"\d+", "{}", word), tuple(map(int, re.findall(r"\d+", word))))


def replay(
    certificate: str | os.PathLike[str], asked: Variation | None, limits: Limits
) -> tuple[exact_checker.Verdict, Sequence[int]]:
    """The verdict, and which point of `asked` each of the certificate's points was found to be."""
    verdict = exact_checker.check(certificate, lambda n: limits.tick(f"checking: {n:,} positions"))
    if asked is None:
        return verdict, ()
    moves = tuple(move.spell() for move in asked.moves)
    wanted = exact_checker.Game(
        asked.kind, asked.names, asked.sets, asked.turns.spell(), asked.optimizing, moves
    )
    mapping: Sequence[int] = matching_names(verdict.game.names, asked.names)
    try:
        exact_checker.require_same_game(verdict.game, wanted, mapping)
    except exact_checker.Invalid:
        mapping = _isomorphism(variation_of(certificate), asked) or mapping
        exact_checker.require_same_game(verdict.game, wanted, mapping)
    return verdict, mapping


def _isomorphism(proved: Variation, asked: Variation) -> Sequence[int] | None:
    from verifier.designs.isomorphism import find_isomorphism

    if len(proved.names) != len(asked.names):
        return None
    features = [game.position().features() for game in (proved, asked)]
    tags = dict.fromkeys(feature.tag for both in features for feature in both)
    families = [
        [game.sets if game.optimizing != "none" else sorted(set(game.sets))]
        + [[mask_of(f.points) for f in own if f.tag == tag] for tag in tags]
        for game, own in zip((proved, asked), features, strict=True)
    ]
    size = len(asked.names)
    return find_isomorphism(size, *families) or find_isomorphism(size, families[0][:1], families[1][:1])
