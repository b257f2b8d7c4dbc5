"""Time `enumerate` beside GAP's DESIGN package, on one core and without either program's start-up.

Usage: python benchmarks/enumeration.py [--gap-timeout SECONDS]

Prints a Markdown table. Exits with 1 if the counts differ, or if a target is missed: 5 times as fast
wherever GAP needs a second, and 30 s for any family. Our times include the completeness check.
"""

import argparse
import shutil
import subprocess
import sys
import time

from verifier.api.designs import enumerate_designs

BIBDS = [
    (13, 3, 1),
    (15, 3, 1),
    (7, 3, 4),
    (9, 3, 2),
    (10, 3, 2),
    (8, 4, 3),
    (9, 4, 3),
    (10, 4, 2),
    (16, 4, 1),
]
OURS_ONLY = ["bibd:16,6,2", "td:3,7", "td:4,7", "td:5,7"]
GAP_PROGRAM = """
if LoadPackage("design") = fail then QuitGap(1); fi;
start := NanosecondsSinceEpoch();;
found := BlockDesigns(rec(v := {}, blockSizes := [{}], tSubsetStructure := rec(t := 2, lambdas := [{}])));;
Print(Length(found), " ", NanosecondsSinceEpoch() - start, "\\n");
QuitGap(0);
"""
START_UP_ALLOWANCE = 10


def ours(family: str) -> tuple[int, float]:
    start = time.perf_counter()
    found = enumerate_designs(family)
    if not found.complete:
        sys.exit(str(found))
    return found.count, time.perf_counter() - start


def gap(parameters: tuple[int, int, int], timeout: float) -> tuple[int | None, float]:
    """No count, and the timeout as a lower bound, if GAP did not finish."""
    try:
        done = subprocess.run(
            ["gap", "-q", "-b", "--quitonbreak"],
            input=GAP_PROGRAM.format(*parameters),
            capture_output=True,
            text=True,
            timeout=timeout + START_UP_ALLOWANCE,
        )
    except subprocess.TimeoutExpired:
        return None, timeout
    if done.returncode:
        sys.exit(f"GAP failed; is its DESIGN package installed?\n{done.stdout}{done.stderr}")
    count, nanoseconds = map(int, done.stdout.split()[-2:])
    return count, nanoseconds / 1e9


def main() -> int:
    parser = argparse.ArgumentParser(description="Time enumeration beside GAP's DESIGN package.")
    parser.add_argument("--gap-timeout", type=float, default=60, metavar="SECONDS")
    timeout = parser.parse_args().gap_timeout
    if not shutil.which("gap"):
        sys.exit("This needs GAP with its DESIGN package: on Debian, install gap-design.")
    ours("sts:7")  # loads igraph
    failed = False
    print("| Family | Classes | tictacproof | GAP DESIGN | Ratio |\n|---|---|---|---|---|")
    for parameters in BIBDS:
        family = "bibd:{},{},{}".format(*parameters)
        (count, seconds), (their_count, theirs) = ours(family), gap(parameters, timeout)
        over = "over " if their_count is None else ""
        ratio = f"{over}{theirs / seconds:.0f}"
        print(
            f"| `{family}` | {count} | {seconds:.3f} s | {over}{theirs:.2f} s | {ratio} |",
            flush=True,
        )
        failed |= their_count not in (None, count) or (theirs >= 1 and theirs < 5 * seconds) or seconds > 30
    for family in OURS_ONLY:
        count, seconds = ours(family)
        print(f"| `{family}` | {count} | {seconds:.3f} s | | |", flush=True)
        failed |= seconds > 30
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
