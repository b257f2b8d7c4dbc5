"""Family certificates as evidence: the designs of a family, from the proof that there are no others."""

from pathlib import Path

from verifier.checking.families import certify_family, family_named, listed_boards
from verifier.designs.enumerate.listing import list_family
from verifier.game.board import Board
from verifier.game.errors import InvalidCertificate, LimitReached
from verifier.runtime.limits import Limits
from verifier.studies.claims.sources import is_plain_file, resolved


class RefusedFamily(Exception):
    """Apart from `InvalidCertificate`, since the file at fault is not the one that the evidence names."""


def file_of(family: str) -> str:
    """Its place among the certificates. All names of a family share one.

    >>> file_of("fano"), file_of("TD(4,7)")
    ('families/bibd-7-3-1.cert.gz', 'families/td-4-7.cert.gz')
    """
    name = family_named(family)
    parts = ("bibd", *name.bibd) if name.bibd else (name.kind, *name.numbers)
    return f"families/{'-'.join(map(str, parts))}.cert.gz"


def stored_designs(family: str, store: Path, limits: Limits) -> list[Board]:
    path = resolved(store, file_of(family))
    try:
        if not is_plain_file(path):
            raise InvalidCertificate("the file is missing or empty")
        return listed_boards(path, family_named(family), limits)
    except InvalidCertificate as error:
        raise RefusedFamily(f"{file_of(family)} was refused: {error}") from None


def fresh_designs(family: str, store: Path | None, limits: Limits) -> list[Board]:
    """Enumerate and certify anew. The certificate is kept if there is a `store`."""
    name, boards = family_named(family), list[Board]()
    listing = list_family(family, [], lambda _number, board, _group_order: boards.append(board), limits)
    if not listing.complete:
        raise LimitReached(listing.reason)
    proof = certify_family(name, boards, limits)
    if store:
        (path := resolved(store, file_of(family))).parent.mkdir(parents=True, exist_ok=True)
        proof.save(path)
    # Under the certificate's labels, so that a move means the same as when it is read back.
    return listed_boards(proof, name, limits)
