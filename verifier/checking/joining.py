"""A long run's proof as one ordinary certificate. A checker reads only the result, so this is not trusted."""

import hashlib
import os
import re
import shutil
from collections.abc import Iterator
from functools import cached_property, partial
from pathlib import Path
from typing import IO

from verifier.game.errors import InputError, LimitReached
from verifier.proof.certificate import Certificate, Scratch, certificate_of
from verifier.proof.volumes import Volume, WorkProof, lemmas_in, picked, statements_in
from verifier.runtime.archives import packed
from verifier.runtime.progress import amount_of_bytes
from verifier.runtime.saving import is_replaceable, named_in_errors

_MOST_LEMMAS = 10**9  # the format's numbers have nine digits
_FORGOTTEN = re.compile(rb"#([0-9]+)")
_CHUNK, _FORGOTTEN_PER_LINE = 1 << 20, 1000
_BYTES_PER_PACKED_BYTE = 4


class Joining:
    """The text, in whole lines: each volume renumbered, and then the opening."""

    def __init__(self, proof: WorkProof) -> None:
        self._proof, self._lemmas = proof, 0
        self.packed_bytes = 0  # read so far

    def __iter__(self) -> Iterator[bytes]:
        from verifier.engines._kernel import renumbered

        yield self._proof.header
        scratch, count = Scratch(), 0
        with named_in_errors(scratch.path), scratch.path.open("w+b") as opening:
            for entry in self._proof.entries():
                if isinstance(entry, bytes):
                    count += entry.startswith(b"lemma ")
                    opening.write(entry)
                    continue
                shift, statements = self._lemmas, []
                for name in self._proof.names_in(entry):
                    data, text = self._proof.piece(name)
                    statements.append(statements_in(text))
                    self.packed_bytes += len(data)
                    yield renumbered(text, shift)
                self._lemmas += sum(map(lemmas_in, statements))
                if self._lemmas + count > _MOST_LEMMAS:
                    raise LimitReached(f"one certificate holds at most {_MOST_LEMMAS:,} lemmas")
                yield from _forgetting(statements, entry, shift)
                for lemma, statement in zip(entry.lemmas, picked(statements, entry), strict=True):
                    # The sign keeps this number, which is final, from being shifted with the opening's own.
                    opening.write(b"lemma %d %b !%d\n" % (count, statement, shift + lemma))
                    count += 1
            opening.seek(0)
            for lines in iter(partial(opening.readlines, _CHUNK), []):
                yield renumbered(b"".join(lines), self._lemmas).replace(b"!", b"#")


def _forgetting(statements: list[bytes], volume: Volume, shift: int) -> Iterator[bytes]:
    """Frees the checker of all the volume's lemmas that the opening does not use."""
    gone = {int(number) for text in statements for number in _FORGOTTEN.findall(text)}.union(volume.lemmas)
    left = [number + shift for number in range(sum(map(lemmas_in, statements))) if number not in gone]
    for start in range(0, len(left), _FORGOTTEN_PER_LINE):
        yield b"forget%b\n" % b"".join(
            b" #%d" % number for number in left[start : start + _FORGOTTEN_PER_LINE]
        )


class JoinedCertificate(Certificate):
    """It is joined each time that its text is needed, so it lasts only as long as its folder does."""

    def __init__(self, proof: WorkProof) -> None:
        self.proof = proof

    @cached_property
    def _scratch(self) -> Scratch:  # type: ignore[override]
        scratch = Scratch()
        self._require_room(scratch.path, is_packed=True)
        with named_in_errors(scratch.path), scratch.path.open("wb") as target:
            self._copy_gzipped(target)
        return scratch

    def __fspath__(self) -> str:
        return str(self._unpacked.path)

    def __repr__(self) -> str:
        return f"<Certificate in {self.proof.folder}>"

    def __reduce__(self) -> tuple[object, ...]:
        return certificate_of, (self.gzipped(), self.size)

    @cached_property
    def size(self) -> int:
        return sum(map(len, Joining(self.proof)))

    def sha256(self) -> str:
        digest = hashlib.sha256()
        for text in Joining(self.proof):
            digest.update(text)
        return digest.hexdigest()

    def save(self, path: str | os.PathLike[str]) -> None:
        if is_replaceable(path) and Path(path).parent.is_dir():
            self._require_room(Path(path), os.fspath(path).endswith(".gz"))
        super().save(path)

    def _copy(self, target: IO[bytes]) -> None:
        target.writelines(Joining(self.proof))

    def _copy_gzipped(self, target: IO[bytes]) -> None:
        target.writelines(map(packed, Joining(self.proof)))

    def _require_room(self, path: Path, is_packed: bool) -> None:
        needed = self.proof.packed_size * (1 if is_packed else _BYTES_PER_PACKED_BYTE)
        if needed > (free := shutil.disk_usage(path.parent).free):
            raise InputError(
                f"the joined proof needs about {amount_of_bytes(needed)}, "
                f"and {path.parent} has {amount_of_bytes(free)} free"
            )
