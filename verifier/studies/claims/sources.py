"""What the names and paths in a claims file stand for. It may open only plain files, so it cannot hang."""

import os
import re
import stat
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from verifier.designs.instances import instances_folder
from verifier.designs.names import Name, parse_name
from verifier.game.errors import InputError
from verifier.studies.claims.evidence import BoardFacts

_PICK = re.compile(r"#[0-9]{1,9}\Z")  # one design of a family or catalogue


def is_name(source: str) -> bool:
    try:
        return parse_name(_PICK.sub("", source)) is not None
    except InputError:
        return False


def whole_name(source: str) -> Name | None:
    """The name that a source is, unless it picks one design."""
    return parse_name(source) if is_name(source) and not _PICK.search(source) else None


def resolved(folder: Path, name: str) -> Path:
    """With every link followed, so that it is the place that would really be read or written."""
    if "\0" in name:
        raise InputError("a file's name cannot hold a NUL character")
    return Path(os.path.realpath(folder / name))


def is_plain_file(path: Path) -> bool:
    """Not a pipe, a device or standard input. Nor empty, as the system's endless files claim to be."""
    try:
        found = path.stat()
    except (OSError, ValueError):
        return False
    with suppress(OSError):
        if os.path.samestat(found, os.fstat(0)):
            return False
    return stat.S_ISREG(found.st_mode) and found.st_size > 0


def file_named(name: str, folder: Path) -> Path:
    """A path starts from the claims file's `folder`. `instances/NAME` may also be one that we ship."""
    path = folder / name
    if os.path.dirname(name) == "instances" and not os.path.lexists(path):
        path = instances_folder() / os.path.basename(name)
    if not os.path.exists(path):
        raise InputError(f"{name!r}: there is no such file in {folder}")
    if not is_plain_file(path):
        raise InputError(f"{name!r} is empty, or is a folder, a pipe, a device or standard input")
    return path


def located(source: str, folder: Path) -> str:
    """A board's name or file, as the loaders take it. A name wins over a file that is called so."""
    if is_name(source):
        # The loaders would prefer a file `sts:13#2` in the working folder, and they ignore a name's spaces.
        while os.path.lexists(source):
            source = f" {source}"
        return source
    file = source if os.path.lexists(folder / source) else _PICK.sub("", source)
    if not os.path.lexists(folder / file):
        parse_name(file)  # if it is a faulty name, this says what is wrong with it
    return f"{file_named(file, folder)}{source.removeprefix(file)}"


def require_sources(evidence: BoardFacts, folder: Path) -> None:
    for source in _boards_named(evidence):
        located(source, folder)
    for name in evidence.audit.files.values() if evidence.audit else ():
        file_named(name, folder)


def _boards_named(evidence: BoardFacts) -> Iterator[str]:
    yield from evidence.selection.boards + evidence.selection.families
    yield from (value for fact, value in evidence.facts() if fact == "same_as")
