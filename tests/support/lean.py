"""Building the Lean checker, and asking it and the Python one for their verdicts."""

import gzip
import json
import re
import subprocess
from functools import cache
from io import BufferedIOBase
from pathlib import Path

from support.paths import ROOT

from verifier import checker

BUILD = ROOT / "lean" / "build.sh"
EXAMPLES = sorted((ROOT / "tests" / "certificates").glob("*/*.cert"))


@cache
def build() -> str:
    done = subprocess.run([BUILD], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def executable() -> Path:
    build()
    return ROOT / "lean" / ".lake" / "build" / "bin" / "tictacproof-verified"


def run_lean(data: bytes) -> subprocess.CompletedProcess[bytes]:
    return subprocess.run([executable(), "-"], input=data, capture_output=True)


def line_named(message: str) -> str:
    found = re.search(r"line \d+", message)
    return f"invalid at {found[0] if found else 'no line'}"


def lean_says(done: subprocess.CompletedProcess[bytes]) -> str:
    """The outcome, or the line at fault."""
    assert done.returncode in (0, 1), done.stderr
    if done.returncode:
        assert not done.stdout
        return line_named(done.stderr.decode())
    return done.stdout.decode().splitlines()[-1].removeprefix("outcome ")


def python_says(source: bytes | Path) -> str:
    try:
        return checker.check(source).outcome
    except checker.Invalid as error:
        return line_named(str(error))


def agreed(data: bytes) -> str:
    verdict = lean_says(run_lean(data))
    assert verdict == python_says(data), data[:2000]
    return verdict


def plain(path: Path) -> BufferedIOBase:
    with path.open("rb") as file:
        packed = file.read(2) == b"\x1f\x8b"
    return gzip.open(path) if packed else path.open("rb")


def certificate(sets: str, body: str, points: int = 3, names: str = "", version: int = 1) -> bytes:
    names = names or json.dumps([str(point) for point in range(points)])
    return (
        f"tictacproof {version}\ngame maker-breaker\npoints {points}\nnames {names}\nfirst {sets}\nsecond\n"
        f"start - -\nturns (XO)\n{body}\nend\n"
    ).encode()


def breaker_wins(sets: str, step: str, points: int = 3, names: str = "") -> bytes:
    return certificate(sets, f"lemma 0 hold - (QP) | {sets} | {step}\nclaim second hold - #0", points, names)
