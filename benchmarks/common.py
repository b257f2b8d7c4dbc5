"""What the benchmarks share: shuffled boards, and timing a child process."""

import json
import os
import random
import subprocess
import sys
import tempfile
import threading
from pathlib import Path
from typing import Any, NamedTuple

import verifier

SHARED = Path(__file__).resolve().parents[2] / "shared"


class Timed(NamedTuple):
    code: int
    output: str
    user_seconds: float
    peak_megabytes: float


def timed(*words: str | Path, stdin: str = "", timeout: float = 3600) -> Timed:
    """A child that runs out of time is killed, and has a negative code."""
    with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as said:
        given.write(stdin.encode())
        given.seek(0)
        child = subprocess.Popen(words, stdin=given, stdout=said, stderr=subprocess.DEVNULL)
        timer = threading.Timer(timeout, child.kill)
        timer.start()
        _, status, usage = os.wait4(child.pid, 0)
        timer.cancel()
        child.returncode = os.waitstatus_to_exitcode(status)
        said.seek(0)
        return Timed(child.returncode, said.read().decode(), usage.ru_utime, usage.ru_maxrss / 1024)


def solved(*words: str, stdin: str = "") -> dict[str, Any]:
    """The JSON of `tictacproof solve` in a fresh process, with its user time, proof size and peak memory."""
    with tempfile.TemporaryDirectory() as folder:
        proof = Path(folder, "proof.cert")
        command = [sys.executable, "-c", "from verifier.cli import main; main()", "solve", "--json", "-o"]
        run = timed(*command, proof, *words, stdin=stdin)
        size = proof.stat().st_size if proof.exists() else 0
    return {
        **json.loads(run.output),
        "bytes": size,
        "megabytes": run.peak_megabytes,
        "user": run.user_seconds,
    }


def shuffled(name: str, seed: int) -> str:
    """A block list with random labels, in random order. Names joined by + are boards side by side."""
    parts, rng = [verifier.load_board(part) for part in name.split("+")], random.Random(seed)
    apart = ([f"{i}.{point}" for point in block] for i, part in enumerate(parts) for block in part.blocks)
    board = verifier.load_board(list(apart)) if parts[1:] else parts[0]
    labels = rng.sample(range(len(board.points)), len(board.points))
    blocks = rng.sample(board.blocks, len(board.blocks))
    return "".join(" ".join(str(labels[p]) for p in rng.sample(b, len(b))) + "\n" for b in blocks)


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(*cells: str) -> None:
    row(*cells)
    row(*["---"] * len(cells))
