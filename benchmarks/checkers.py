"""Time the three checkers on the same plain text, each on one core, by processor time."""

import argparse
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from common import heading, row

import verifier
from verifier import checker
from verifier.checking import native as native_check
from verifier.checking.verified import require_verified_checker
from verifier.proof.certificate import lines_of

QUESTIONS = [
    *((board, "maker-breaker") for board in ("td:5,7", "td:6,8", "td:7,11", "td:5,19")),
    *((board, "maker-breaker") for board in ("hex:6", "mnk:10,10,5", "mnk:15,15,5")),
    *((board, "tic-tac-toe") for board in ("td:4,32", "mnk:8,4,4")),
]
PATIENCE = 40
NATIVE_RUNS = 5  # it is too brief for one run to be steady


def timed(*words: str | Path) -> tuple[float, str]:
    """User and system seconds, and the outcome that was printed."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    said = subprocess.run(words, stdout=subprocess.PIPE, text=True, check=True, timeout=PATIENCE).stdout
    (outcome,) = (line.split()[1] for line in said.splitlines() if line.startswith("outcome"))
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, outcome


def compare(name: str, path: Path, lean_checker: str) -> None:
    python, outcome = timed(sys.executable, "-I", "-S", checker.__file__, path)
    try:
        lean, by_lean = timed(lean_checker, path)
    except subprocess.TimeoutExpired:
        lean, by_lean = None, outcome
    runs = [timed(native_check.executable(), path) for _ in range(NATIVE_RUNS)]
    if {by_lean, *(said for _, said in runs)} != {outcome}:
        sys.exit(f"the checkers disagree on {name}")
    native = statistics.median(seconds for seconds, _ in runs)
    seconds = (f"over {PATIENCE}" if value is None else f"{value:.2f}" for value in (python, lean, native))
    row(name, f"{path.stat().st_size / 1e6:.1f}", *seconds, f"{python / native:.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("certificates", type=Path, nargs="*", help="by default, fresh proofs of six boards")
    certificates = parser.parse_args().certificates
    lean_checker = require_verified_checker()
    heading("Proof", "MB", "Python s", "Lean s", "Native s", "Python ÷ native")
    with tempfile.TemporaryDirectory() as folder:
        plain = Path(folder, "plain.cert")
        for path in certificates:
            with plain.open("wb") as file:
                file.writelines(lines_of(path))
            compare(path.name, plain, lean_checker)
        for board, game in [] if certificates else QUESTIONS:
            verifier.solve(board, game).certificate.save(plain)
            compare(f"`{board}`, {game}", plain, lean_checker)


if __name__ == "__main__":
    main()
