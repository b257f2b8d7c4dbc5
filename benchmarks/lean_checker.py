"""Time the Lean checker and the Python checker on one certificate, each on one core."""

import argparse
import gzip
import resource
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter, process_time

from verifier import checker

EXECUTABLE = Path(__file__).parent.parent / "lean" / ".lake" / "build" / "bin" / "tictacproof-verified"


def unpacked(path: Path, directory: Path) -> Path:
    """Unpack beforehand, so that both checkers are timed on the same plain text."""
    with path.open("rb") as file:
        if file.read(2) != b"\x1f\x8b":
            return path
    with gzip.open(path) as packed, (directory / "plain.cert").open("wb") as plain:
        shutil.copyfileobj(packed, plain)
    return directory / "plain.cert"


def compare(path: Path) -> None:
    start = perf_counter()
    lean = subprocess.run([EXECUTABLE, path], stdout=subprocess.PIPE, text=True)
    lean_wall = perf_counter() - start
    if lean.returncode:
        sys.exit(lean.returncode)
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    lean_cpu = usage.ru_utime + usage.ru_stime
    print(f"Lean    {lean_wall:8.2f} s elapsed {lean_cpu:8.2f} s CPU", flush=True)

    start, start_cpu = perf_counter(), process_time()
    outcome = checker.check(path).outcome
    python_wall, python_cpu = perf_counter() - start, process_time() - start_cpu
    print(f"Python  {python_wall:8.2f} s elapsed {python_cpu:8.2f} s CPU")
    if lean.stdout.splitlines()[-1] != f"outcome {outcome}":
        sys.exit("the checkers disagree on the outcome")
    print(f"ratio   {python_wall / lean_wall:8.2f}   elapsed {python_cpu / lean_cpu:8.2f}   CPU")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("certificate", type=Path)
    path = parser.parse_args().certificate
    if not EXECUTABLE.exists():
        parser.error("the Lean checker is not built: run `make lean`")
    with tempfile.TemporaryDirectory() as directory:
        compare(unpacked(path, Path(directory)))


if __name__ == "__main__":
    main()
