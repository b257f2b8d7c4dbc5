"""Family certificates: making one, and checking one."""

import os
import time
from collections.abc import Sequence
from dataclasses import dataclass, field

from verifier import family_checker
from verifier.checking.certificates import CheckResult, received, refusals
from verifier.designs.names import Name, parse_name
from verifier.game.board import Board
from verifier.game.errors import EngineError, InputError, InvalidCertificate
from verifier.game.outcome import Outcome
from verifier.proof.certificate import Certificate, certificate_of
from verifier.runtime.limits import Limits

FAMILY_FILE = "family.cert.gz"  # in a survey's folder


@dataclass(frozen=True)
class FamilyCheckResult(CheckResult):
    """`complete`: every design of `family` is isomorphic to one of the `count` that were checked.

    `outcomes` counts a survey's results, and `outcome` is the one that all share, or else unknown.
    """

    family: str | None = None
    count: int = 0
    complete: bool = False
    outcomes: dict[str, int] = field(default_factory=dict)


def family_named(family: object) -> Name:
    if not isinstance(family, str) or "#" in family or not (name := parse_name(family)) or name.is_one_board:
        raise InputError(f"{family!r} is not a family's name, such as sts:13, bibd:9,4,3 or td:4,7")
    return name


def certify_family(name: Name, boards: Sequence[Board], limits: Limits) -> Certificate:
    """A certificate that lists just these boards, and that the checker has accepted."""
    from verifier.designs.enumerate.certifying import family_certificate

    with limits.enforced():
        proof = certificate_of(
            "".join(f"{line}\n" for line in family_certificate(name, boards, limits)).encode()
        )
    try:
        require_listing(proof, name, boards, limits)
    except InvalidCertificate as error:
        raise EngineError(f"the checker refused the family certificate, so there is none: {error}") from None
    return proof


def require_listing(
    path: str | os.PathLike[str], name: Name, boards: Sequence[Board], limits: Limits
) -> None:
    listed = designs_of(verdict_on(path, name, limits))
    if [sorted(board.masks()) for board in listed] != [sorted(board.masks()) for board in boards]:
        raise InvalidCertificate("it lists other designs")


def verdict_on(path: str | os.PathLike[str], wanted: Name | None, limits: Limits) -> family_checker.Verdict:
    def tick(cases: int) -> None:
        if cases % 1000 == 0:
            limits.tick(f"checking the family: {cases:,} cases")

    mended = received(path, limits)
    with refusals(), limits.enforced():
        verdict = family_checker.check(mended, tick)
    if wanted and str(verdict.family) != wanted.by_parameters:
        raise InvalidCertificate(f"it is about {verdict.family}, not {wanted}")
    return verdict


def designs_of(verdict: family_checker.Verdict) -> list[Board]:
    points = tuple(map(str, range(verdict.family.v)))
    return [Board(points, blocks, f"{verdict.family}#{i}") for i, blocks in enumerate(verdict.designs, 1)]


def listed_boards(path: str | os.PathLike[str], name: Name, limits: Limits) -> list[Board]:
    """The designs of a certificate, once it is accepted as one for this family."""
    return designs_of(verdict_on(path, name, limits))


def check_family(path: str | os.PathLike[str], family: str | None, limits: Limits) -> FamilyCheckResult:
    start = time.perf_counter()
    verdict = verdict_on(path, None if family is None else family_named(family), limits)
    statement, seconds = family_checker.describe(verdict), time.perf_counter() - start
    return FamilyCheckResult(
        Outcome.UNKNOWN,
        "",
        statement,
        0,
        seconds,
        family=str(verdict.family),
        count=len(verdict.designs),
        complete=True,
        asked=None,
    )
