"""usage: python3 -I -S survey_checker.py FOLDER

Check a certified survey (see docs/families.md): its family certificate, and for each design listed there a
certificate of a game on just that board, from the empty position. This file needs only Python 3.9 or
later, and checker.py, exact_checker.py and family_checker.py beside it.

Exit status: 0 valid, and nothing else; 1 invalid, with the file and the cause; 2 wrong usage, a file in
place of the folder, or a file cannot be read; 3 out of memory or stack.
"""

from __future__ import annotations

import sys

if sys.version_info < (3, 9):  # noqa: UP036  # a traceback would exit with 1, which means invalid
    print("no verdict: this checker needs Python 3.9 or later", file=sys.stderr)
    sys.exit(2)

import gzip
import runpy
import zlib
from collections import Counter
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace
from typing import Any

family_checker, checker, exact_checker = (
    SimpleNamespace(**runpy.run_path(str(Path(__file__).with_name(f"{name}.py"))))
    for name in ("family_checker", "checker", "exact_checker")
)
REFUSALS = (
    family_checker.Invalid,
    checker.Invalid,
    exact_checker.Invalid,
    EOFError,
    zlib.error,
    gzip.BadGzipFile,
)
CHECKERS = {**checker.OTHER_CHECKERS, **exact_checker.OTHER_CHECKERS}


def first_word(path: Path) -> str:
    """It names the kind of a certificate. It is empty if the file cannot be unpacked."""
    with suppress(*REFUSALS), open(path, "rb") as file:
        stream = gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == b"\x1f\x8b" else file
        return "".join(stream.read(100).decode(errors="replace").split()[:1])
    return ""


def require_design(game: Any, points: int, blocks: tuple[tuple[int, ...], ...]) -> None:
    """Hold the game of either checker to its design. `tictacproof check FOLDER` calls this too."""
    require, is_exact = family_checker.require, hasattr(game, "optimizing")
    sets, wanted = game.sets if is_exact else game.first, [sum(1 << p for p in block) for block in blocks]
    require(not (game.moves if is_exact else game.x | game.o), "it does not start from the empty board")
    require(game.kind != "general", "the players' sets differ, so it is not about that design alone")
    is_same = len(game.names) == points and set(sets) == set(wanted)
    require(is_same, "it is not about that design of the family certificate")
    if is_exact and game.optimizing != "none":  # a repeated set weighs more
        require(sorted(sets) == sorted(wanted), "its sets are repeated differently")


def proved_of(path: Path, points: int, blocks: tuple[tuple[int, ...], ...]) -> str:
    """The game and its outcome, in words."""
    is_exact = first_word(path) == "tictacproof-exact"
    verdict = (exact_checker if is_exact else checker).check(path)
    require_design(game := verdict.game, points, blocks)
    rider = f"score-optimizing {game.optimizing}" if is_exact else ""
    if verdict.outcome == "not-within-depth":  # only the second player's claims say how long she holds
        held = [budget for player, goal, budget in verdict.claims if (player, goal) == ("second", "hold")]
        rider = "every depth" if None in held else f"depth {max(held)}"
    return ", ".join(filter(None, [game.kind, f"turns {game.turns}", rider, f"outcome {verdict.outcome}"]))


def main(arguments: list[str]) -> int:
    if len(arguments) != 1 or arguments[0].startswith("-"):
        print(__doc__, end="", file=sys.stderr)
        return 2
    folder, proved = Path(arguments[0]), Counter[str]()
    path = folder / "family.cert.gz"
    try:
        if folder.is_file():
            other = CHECKERS.get(first_word(folder))
            advice = f"check it with {other}" if other else "name the survey's folder"
            print(f"no verdict: {folder} is a file, not a folder: {advice}", file=sys.stderr)
            return 2
        verdict = family_checker.check(path)
        for number, design in enumerate(verdict.designs, 1):
            path = folder / "certificates" / f"{number}.cert.gz"
            family_checker.require(path.exists(), "it is missing")
            proved[proved_of(path, verdict.family.v, design)] += 1
    except REFUSALS as error:
        print(f"invalid: {path}: {error}", file=sys.stderr)
        return 1
    except (OSError, MemoryError, RecursionError) as error:
        print(f"no verdict: {path}: {str(error) or 'out of memory'}", file=sys.stderr)
        return 2 if isinstance(error, OSError) else 3
    print(family_checker.describe(verdict))
    for words, count in proved.items():
        print(f"proved for {count} of the {len(verdict.designs)}: {words}")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
