"""Checking the certificates of the variations."""

import os
import re
from collections.abc import Sequence

from verifier import exact_checker
from verifier.checking import native
from verifier.checking.replaying import LEAN, NATIVE, OWN_BOARD, PYTHON, CertificateLike, Replayed, is_tiny
from verifier.checking.verified import lean_report, require_same_lines
from verifier.game.bits import mask_of
from verifier.game.board import matching_names
from verifier.game.errors import EngineError, InputError
from verifier.game.outcome import Outcome
from verifier.game.schedule import Schedule
from verifier.proof.certificate import stored_path
from verifier.proof.steps import spell_set
from verifier.runtime.limits import Limits
from verifier.variations.positions import position_of
from verifier.variations.rules import Variation, parse_move

_FIRST_VERSION_WITH_LEMMAS = 3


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


def has_lemmas(certificate: CertificateLike) -> bool:
    """Before version 3 a proof was a graph of positions, which only the Python checker reads."""
    return exact_checker.read_game(stored_path(certificate)).version >= _FIRST_VERSION_WITH_LEMMAS


def replay(
    certificate: CertificateLike,
    question: Variation | None,
    wanted_checker: str | None,
    verified: bool,
    limits: Limits,
) -> Replayed:
    header = exact_checker.read_game(certificate)
    mapping = _mapping(header, question) if question else ()
    if header.version < _FIRST_VERSION_WITH_LEMMAS:
        if verified or wanted_checker == LEAN:
            raise InputError(
                f"Lean's checker reads the variations from version 3 on, and this certificate has version "
                f"{header.version}: solve its board again"
            )
        wanted_checker = PYTHON
    wanted_checker = wanted_checker or (PYTHON if is_tiny(certificate) else NATIVE)
    if wanted_checker == PYTHON:
        verdict = exact_checker.check(certificate, lambda n: limits.tick(f"checking: {n:,} positions"))
    elif wanted_checker == LEAN:
        verdict = _verdict_in(lean_report(certificate, limits), header, "Lean", 0)
    else:
        report, positions = native.report_on(certificate, limits, native.EXACT_CHECKER)
        verdict = _verdict_in(report[:-1], header, "the native checker", positions)
    if verified and wanted_checker != LEAN:
        lean = _verdict_in(lean_report(certificate, limits), header, "Lean", verdict.positions)
        require_same_lines([f"outcome {lean.outcome}"], [f"outcome {verdict.outcome}"], "Lean")
    require_same_lines(_lines_of(verdict.game), _lines_of(header), "the checker")  # the file may have changed
    outcome, proved = Outcome(verdict.outcome), _variation(header).asked(OWN_BOARD)

    def statement() -> str:
        whole = exact_checker.describe(verdict)
        return whole.removesuffix(": 0 positions") if wanted_checker == LEAN else whole  # it counts none

    return Replayed(
        outcome, outcome, proved, header.names, statement, verdict.positions, mapping, wanted_checker
    )


def _verdict_in(
    report: list[str], header: exact_checker.Game, source: str, positions: int
) -> exact_checker.Verdict:
    """The game that the checker read must be the header that we read."""
    expected = _lines_of(header)
    require_same_lines(report[: len(expected)], expected, source)
    if not (outcome := re.fullmatch("outcome (first|second|draw)", report[-1])):
        raise EngineError(f"{source} accepted the certificate, but reported no outcome")
    return exact_checker.Verdict(header, outcome[1], positions)


def _lines_of(game: exact_checker.Game) -> list[str]:
    return [
        f"game {game.kind}",
        f"points {len(game.names)}",
        " ".join(["sets", *map(spell_set, game.sets)]),
        f"turns {game.turns}",
        f"optimizing {game.optimizing}",
        " ".join(["moves", *game.moves]),
    ]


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
