"""Running the native checker, native/check/checker.cpp, under our limits."""

import os
import re
import sys
from functools import cache
from pathlib import Path

from verifier import checker
from verifier.checking.feeding import run_checker
from verifier.checking.verified import verdict_of
from verifier.game.errors import EngineError, InputError, LimitReached
from verifier.runtime.limits import Limits
from verifier.runtime.process import Program
from verifier.runtime.system import PROGRAM_ENDING

_PROGRESS = re.compile(r"^checked ([0-9]+) positions\n", re.MULTILINE)
_VALID, _INVALID, _NO_MEMORY = 0, 1, 3


@cache
def executable() -> Path:
    """Only the package's own, never one on PATH. An editable install has more than one folder."""
    for folder in sys.modules["verifier"].__path__:
        if (path := Path(folder, "native_checker", f"tictacproof-check{PROGRAM_ENDING}")).is_file():
            return path
    raise EngineError("the native checker is not built: install tictacproof again, or run `make setup`")


def check(certificate: str | os.PathLike[str], header: checker.Game, limits: Limits) -> checker.Verdict:
    """As `checker.check`, for a file whose header we have read. ChildProcessError means no verdict."""
    # Should we be killed, its next line of progress meets a closed pipe, and that ends it too.
    options = ["--jobs", str(limits.jobs), "--memory", str(max(limits.memory, 1)), "--progress"]
    try:
        code, report, program = run_checker([str(executable()), *options], certificate, limits, _progress_of)
    except InputError as error:  # it could not be started
        raise ChildProcessError(error) from None
    complaint = _PROGRESS.sub("", program.errors).strip()
    if code == _INVALID and (reason := re.search("^invalid: (.*)", complaint, re.MULTILINE | re.DOTALL)):
        raise checker.Invalid(reason[1])
    if code == _NO_MEMORY:
        raise LimitReached("the memory limit was reached")
    if code != _VALID:
        raise ChildProcessError(
            f"the native checker {program.ending}" + f": {complaint[-300:]}" * bool(complaint)
        )
    if not (report and (positions := re.fullmatch("positions ([0-9]+)", report[-1]))):
        raise EngineError("the native checker gave no whole report, so there is no outcome")
    return verdict_of(report[:-1], header, "the native checker", int(positions[1]))


def _progress_of(program: Program) -> str:
    return f"checking: {max(map(int, _PROGRESS.findall(program.errors)), default=0):,} positions"
