"""Where `--save` may write. Every path is approved here, before any work is done."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, NamedTuple

from verifier.game.errors import InputError
from verifier.runtime.archives import gunzipped, is_zipped, open_zip, unpacking
from verifier.studies.claims.classifications import file_of
from verifier.studies.claims.evidence import BoardFacts, Evidence, certified_families
from verifier.studies.claims.sources import is_plain_file, resolved

_FIRST_LINE = re.compile(rb"(\xef\xbb\xbf)?tictacproof(-exact|-family)? [0-9]+\r?\n")
# A proof holds names that the file chose. As `.profile` or `conftest.py`, another program would run it.
_ENDINGS = (".cert", ".cert.gz", ".zip")


class _Destination(NamedTuple):
    """`content` is equal for two destinations just when they would get proofs of the same things."""

    name: str
    path: Path
    content: object


def require_safe_saving(
    running: Sequence[Evidence], whole_file: Iterable[Evidence], store: Path, allowed: Sequence[Path]
) -> None:
    """The evidence that is `running` may write below the `allowed` folders, and spoil no other's proofs."""
    others = [place for evidence in whole_file for place in _destinations(evidence, store)]
    for evidence in running:
        if isinstance(evidence, BoardFacts):
            _require_room(evidence)
        for place in _destinations(evidence, store):
            if fault := _fault(place.path, allowed) or _clash(place, others):
                raise InputError(f"cannot save {place.name}: {fault}")


def _destinations(evidence: Evidence, store: Path) -> Iterator[_Destination]:
    for name in map(file_of, certified_families(evidence)):
        yield _Destination(name, resolved(store, name), name)
    if isinstance(evidence, BoardFacts) and (name := evidence.proving.certificate):
        # A board's facts are tested until one fails, so all of them decide which proofs a zip gets.
        wanted = evidence.expectation
        facts = (list(wanted.where.items()), list(wanted.expect.items()))
        content = evidence.selection, evidence.play, facts if name.endswith(".zip") else evidence.games
        yield _Destination(name, resolved(store, name), content)


def _require_room(evidence: BoardFacts) -> None:
    name, selection, wanted = evidence.proving.certificate, evidence.selection, evidence.expectation
    if not name or name.endswith(".zip"):
        return
    is_single = (
        not (selection.families or selection.each) and len(selection.boards) + bool(selection.blocks) == 1
    )
    is_counted = wanted.count == 1 and not evidence.games.intersection(wanted.where)
    if len(evidence.games) > 1 or not (is_single or is_counted):
        raise InputError(
            f"cannot save {name}: it holds one certificate, and its evidence may need several. "
            "Name a .zip or, if there is one game and one board, say count = 1"
        )


def _fault(path: Path, allowed: Sequence[Path]) -> str:
    if not any(folder in path.parents for folder in allowed):
        return (
            f"{path} is not below {' or '.join(map(str, allowed))}. "
            "To allow another folder, name it with --save-under"
        )
    if os.path.lexists(path):
        if not _holds_only_certificates(path):
            return f"{path} is not a certificate or a zip of certificates, so it is not replaced"
    elif not path.name.endswith(_ENDINGS):
        return f"the name of a new file must end in {', '.join(_ENDINGS)}"
    folder = next(parent for parent in path.parents if os.path.lexists(parent))
    return (
        "" if folder.is_dir() and os.access(folder, os.W_OK) else f"{folder} is no folder that can be written"
    )


def _clash(place: _Destination, others: Iterable[_Destination]) -> str:
    # Some file systems ignore case.
    mine = Path(str(place.path).casefold())
    for other in others:
        theirs = Path(str(other.path).casefold())
        if mine in theirs.parents or (mine == theirs and place.content != other.content):
            return f"other evidence keeps other proofs in {other.name}. Give each its own file"
    return ""


def _holds_only_certificates(path: Path) -> bool:
    if not is_plain_file(path):
        return False
    with suppress(InputError), unpacking(path.name), path.open("rb") as file:
        if not is_zipped(file):
            return _is_certificate(file)
        with open_zip(file) as archive:
            return all(_is_certificate(archive.open(member)) for member in archive.infolist())
    return False


def _is_certificate(file: IO[bytes]) -> bool:
    """By its first line, so that a faulty proof can be replaced by a sound one."""
    return bool(_FIRST_LINE.match(gunzipped(file).read(100)))
