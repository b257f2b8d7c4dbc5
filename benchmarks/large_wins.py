"""usage: large_wins.py [TRIAL.cpp]

Maker's wins on large boards, and Breaker's on cubes, with no options, one thread and three shufflings, in
processor time. If the source of the short trial of the best-first search is given, it runs too. That needs
AVX2.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from common import heading, row, shuffled, solved, timed

from verifier.designs.isomorphism import automorphism_generators
from verifier.engines import proving, registry
from verifier.game.bits import mask_of
from verifier.game.query import Query
from verifier.posing.questions import pose
from verifier.runtime.limits import Limits

BOARDS = ["mnk:10,10,5", "mnk:15,15,5", "mnk:19,19,5", "hex:6"]
TRIED = BOARDS[:2]
CUBES = ["cube:7,3", "cube:6,3"]


def search_seconds(blocks: list[list[int]]) -> float:
    """With the proof written."""
    question = pose(blocks, Query("maker-breaker"))
    start = time.process_time()
    proving.prove(question, registry.load("auto"), Limits())
    return time.process_time() - start


def trial_seconds(program: Path, blocks: list[list[int]]) -> float:
    """It is handed the whole group of the board."""
    size = 1 + max(map(max, blocks))
    generators, group = automorphism_generators(size, [list(map(mask_of, blocks))]), [tuple(range(size))]
    for known in group:
        group += {tuple(g[p] for p in known) for g in generators}.difference(group)
    lines = [(size, len(blocks), len(group)), range(size), *((len(b), *b) for b in blocks), *group]
    (path := program.with_name("board")).write_text("\n".join(" ".join(map(str, line)) for line in lines))
    run = timed(program, path, "m")
    assert run.output.startswith("WIN"), run.output
    return run.user_seconds


def main(trial: list[str]) -> None:
    heading("Board", "Found by", "Search s", "Trial s", "Whole command s", "Largest proof MB")
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "trial")
        if trial:
            subprocess.run(["g++", "-std=c++20", "-O3", "-march=native", "-o", program, *trial], check=True)
        for name in BOARDS + CUBES:
            texts = [shuffled(name, seed) for seed in range(3)]
            boards = [[list(map(int, line.split())) for line in text.splitlines()] for text in texts]
            whole = [
                solved("-", "--format", "blocks", "--game", "maker-breaker", stdin=text) for text in texts
            ]
            assert all(run["outcome"] == ("second" if name in CUBES else "first") for run in whole)
            theirs = [trial_seconds(program, board) for board in boards if trial and name in TRIED]
            row(
                f"`{name}`",
                f"`{whole[0]['engine']}`",
                f"{median(map(search_seconds, boards)):.2f}",
                f"{median(theirs):.2f}" if theirs else "",
                f"{median(run['user'] for run in whole):.2f}",
                f"{max(run['bytes'] for run in whole) / 1e6:.2f}",
            )


if __name__ == "__main__":
    main(sys.argv[1:])
