"""Running the checker that is proved sound in Lean."""

import math
import os
import shutil
from pathlib import Path

from verifier.game.errors import InputError, InvalidCertificate, LimitReached
from verifier.game.limits import Limits
from verifier.proof.certificate import Scratch, lines_of

_NAME = "tictacproof-verified"


def require_verified_checker() -> str:
    """Its path: the one on PATH, or else the one that `make lean` builds in a checkout."""
    found = shutil.which(_NAME) or shutil.which(
        _NAME, path=Path(__file__).parents[2] / "lean/.lake/build/bin"
    )
    if not found:
        raise InputError(
            "the verified checker is not built: run `make lean` in a checkout of tictacproof, "
            "and put its lean/.lake/build/bin on PATH"
        )
    return found


def check_verified(certificate: str | os.PathLike[str], limits: Limits) -> None:
    """Raise unless the Lean checker accepts the file too."""
    from verifier.engines.programs import Program

    plain = Scratch()  # it reads no gzip
    with plain.path.open("wb") as file:
        file.writelines(lines_of(certificate))
    with Program([require_verified_checker(), str(plain.path)], math.inf, limits) as program:
        code, _ = program.run()
        if code == 1:
            raise InvalidCertificate(f"the verified checker {program.crash()}")
        if code == 2:
            raise InputError(f"the verified checker {program.crash()}")
        if code:
            raise LimitReached(f"the verified checker {program.crash()}")
