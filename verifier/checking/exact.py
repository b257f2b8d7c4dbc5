"""Checking the certificates of the variations."""

import os
import re
from collections.abc import Sequence

from verifier import exact_checker
from verifier.checking.replaying import LEAN, OWN_BOARD, PYTHON, CertificateLike, Replayed
from verifier.checking.verified import lean_report
from verifier.game.bits import mask_of
from verifier.game.board import matching_names
from verifier.game.outcome import Outcome
from verifier.game.schedule import Schedule
from verifier.runtime.limits import Limits
from verifier.variations.positions import position_of
from verifier.variations.rules import Move, Variation


def question_of(certificate: str | os.PathLike[str]) -> Variation:
    """The game that a certificate says it is about."""
    return _variation(exact_checker.read_game(certificate))


def _variation(game: exact_checker.Game) -> Variation:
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
    certificate: CertificateLike,
    question: Variation | None,
    wanted_checker: str | None,
    verified: bool,
    limits: Limits,
) -> Replayed:
    verdict = exact_checker.check(certificate, lambda n: limits.tick(f"checking: {n:,} positions"))
    mapping = _mapping(verdict.game, question) if question else ()
    if verified or wanted_checker == LEAN:
        lean_report(certificate, limits)  # it says that it has no proof for this game
    outcome, statement = Outcome(verdict.outcome), exact_checker.describe(verdict)
    proved = _variation(verdict.game).asked(OWN_BOARD)
    return Replayed(
        outcome, outcome, proved, verdict.game.names, statement, verdict.positions, mapping, PYTHON
    )


def _mapping(proved: exact_checker.Game, asked: Variation) -> Sequence[int]:
    """Which point of `asked` each of the certificate's points is."""
    moves = tuple(move.spell() for move in asked.moves)
    wanted = exact_checker.Game(
        asked.kind, asked.names, asked.sets, asked.turns.spell(), asked.optimizing, moves
    )
    mapping: Sequence[int] = matching_names(proved.names, asked.names)
    try:
        exact_checker.require_same_game(proved, wanted, mapping)
    except exact_checker.Invalid:
        mapping = _isomorphism(_variation(proved), asked) or mapping
        exact_checker.require_same_game(proved, wanted, mapping)
    return mapping


def _isomorphism(proved: Variation, asked: Variation) -> Sequence[int] | None:
    from verifier.designs.isomorphism import find_isomorphism

    if len(proved.names) != len(asked.names):
        return None
    features = [position_of(game).features() for game in (proved, asked)]
    tags = dict.fromkeys(feature.tag for both in features for feature in both)
    families = [
        [game.sets if game.optimizing != "none" else sorted(set(game.sets))]
        + [[mask_of(f.points) for f in own if f.tag == tag] for tag in tags]
        for game, own in zip((proved, asked), features, strict=True)
    ]
    size = len(asked.names)
    return find_isomorphism(size, *families) or find_isomorphism(size, families[0][:1], families[1][:1])
