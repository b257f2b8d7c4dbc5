"""How far each command and engine overruns --timeout and --memory, on a board too large for it.

The arguments pick the runs whose words contain them. Memory is that of all the run's processes together.
With `--thread`, each command works in a second thread, which gets no signals.
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
from common import heading, row

from verifier.engines import registry
from verifier.runtime.process import end_processes

SECONDS, MEGABYTES = 2, 400
LONGEST = 15  # a run that stays small is stopped then, by its own --timeout
STEADY = 4  # or once it has gone so many seconds without growing by a hundredth of the limit
COMMAND = [sys.executable, "-c", "from verifier.cli import main; main()"]
IN_A_THREAD = [
    sys.executable,
    "-c",
    "from concurrent.futures import ThreadPoolExecutor; from verifier.cli.application import run; "
    "ThreadPoolExecutor().submit(run).result()",
]
GOMOKU = "mnk:15,15,5"
CLAIMS = f"""version = 1
[[claim]]
id = "a"
source = "b"
statement = "c"
status = "confirmed"
[[claim.evidence]]
boards = ["{GOMOKU}"]
expect = {{ quantum = "first" }}
"""
RUNS = [
    *(f"solve {GOMOKU} --engine {engine}" for engine in ("auto", *registry.NAMES)),
    *(f"solve {GOMOKU} --game {game}" for game in ("quantum", "misere", "wild", "client-waiter")),
    f"solve {GOMOKU} --score-optimizing both",
    *(f"solve mnk:30,30,8 --engine {engine}" for engine in ("auto", "sat:pairing", "cpsat:cover")),
    "solve cube:6,3",
    f"solve {GOMOKU} --all-moves",
    f"solve {GOMOKU} --shortest",
    f"solve {GOMOKU} --jobs 2",
    "solve td:4,700",
    "solve td:4,700 --game maker-breaker",
    "solve large.txt",
    "check long-line.cert",
    "check slow.cert",
    "check slow.cert --jobs 2",
    "explain slow.cert",
    "play slow.cert",
    f"audit {GOMOKU} --claim breaker",
    f"audit {GOMOKU} --claim maker --policy score-optimizing",
    f"crosscheck {GOMOKU}",
    "encode mnk:30,30,5 --to qdimacs -o formula",
    "encode mnk:30,30,5 --to qdimacs --plain -o formula",
    "decode 3x3 --depth 5 --model large.txt",
    "info triples.txt --format blocks",
    "info sts:151",
    "info large.txt",
    "iso large.txt large.txt",
    "convert large.txt --to pg -o converted",
    "convert td:4,700 --derive dual -o converted",
    "enumerate td:3,9 -o catalogue",
    "enumerate sts:19 -o catalogue",
    "survey td:3,9 --game quantum --out survey",
    f"survey {GOMOKU} --split 2 --out parts",
    f"solve {GOMOKU} --work work",
    f"solve {GOMOKU} --estimate",
    "minimize mnk:6,6,4 --keep tic-tac-toe=draw --keep maker-breaker=maker",
    f"table {GOMOKU} td:3,9 --every-class",
    "claims claims.toml",
]


def write_inputs(folder: Path) -> None:
    rng = random.Random(0)
    blocks = (" ".join(f"p{point}" for point in rng.sample(range(50_000), 4)) for _ in range(200_000))
    (folder / "large.txt").write_text("\n".join(blocks))
    (folder / "triples.txt").write_text("\n".join(f"a{i} b{i} c{i}" for i in range(6666)))
    (folder / "claims.toml").write_text(CLAIMS)
    head = (
        'tictacproof 1\ngame maker-breaker\npoints 3\nnames ["a","b","c"]\nfirst 0,1,2\nsecond\nstart - -\n'
    )
    head, tail = head + "turns (XO)\n", "claim second hold - #0\nend\n"
    (folder / "long-line.cert").write_text(f"{head}lemma 0 hold - (QP) | {'0,1 ' * (8 << 20)}| W\n{tail}")
    lemmas = "".join(f"lemma {i} hold - (QP) | 0,1,2 | W\n" for i in range(4_000_000))
    (folder / "slow.cert").write_text(head + lemmas + tail)


def measured(words: list[str], folder: Path) -> tuple[int, float, float]:
    """The exit code, the seconds, and the most megabytes."""
    start, most, quiet = time.monotonic(), 0.0, subprocess.DEVNULL
    grown_at, grown_to = start, 0.0
    environment = {**os.environ, "TMPDIR": str(folder)}  # for the drafts of a run that we end
    run = psutil.Popen(words, cwd=folder, stdin=quiet, stdout=quiet, stderr=quiet, env=environment)
    while run.poll() is None:
        with suppress(psutil.NoSuchProcess):
            family = [run, *run.children(recursive=True)]
            most = max(most, sum(each.memory_info().rss for each in family) / 2**20)
            if most > grown_to + MEGABYTES / 100:
                grown_at, grown_to = time.monotonic(), most
            elif "--memory" in words and time.monotonic() > grown_at + STEADY:
                end_processes(family)
        time.sleep(0.02)
    return run.wait(), time.monotonic() - start, most


def main(arguments: list[str]) -> None:
    command = IN_A_THREAD if "--thread" in arguments else COMMAND
    picks = [word for word in arguments if word != "--thread"]
    heading("Run", "Exit code", f"Seconds over --timeout {SECONDS}", f"Share of --memory {MEGABYTES}M")
    with tempfile.TemporaryDirectory() as name:
        write_inputs(folder := Path(name))
        for run in (run for run in RUNS if not picks or any(pick in run for pick in picks)):
            words = [*command, *run.split(), "--timeout"]
            code, seconds, _ = measured([*words, str(SECONDS)], folder)
            _, _, most = measured([*words, str(LONGEST), "--memory", f"{MEGABYTES}M"], folder)
            row(run, code, f"{max(0, seconds - SECONDS):.1f}", f"{most / MEGABYTES:.2f}")


if __name__ == "__main__":
    main(sys.argv[1:])
