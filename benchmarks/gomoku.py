"""usage: gomoku.py FOLDER

Proves Gomoku from the empty board: one search for each reply to h8, up to symmetry, joined into
FOLDER/gomoku.cert.gz. One search for all of them is slower, since each must look through the others' lemmas.
Proofs that are already in the folder are kept.
"""

import sys
import time
from pathlib import Path

from common import heading, row

import verifier
from verifier.game.bits import points_of
from verifier.game.position import Game
from verifier.proof.certificate import lines_of
from verifier.proof.parser import claims_of, parse_lemma
from verifier.proof.residual import Residual
from verifier.proof.steps import Step, citation, move, replies
from verifier.proof.writer import ProofWriter

BOARD, SIDE = "mnk:15,15,5", 15
CENTRE = SIDE * SIDE // 2
# The usual second moves of the opening books. A search would spend most of its time on choosing them.
SECOND_MOVES = {"h9": "i9", "i9": "i7"}


def symmetries() -> list[list[int]]:
    turned = [SIDE * (point % SIDE) + SIDE - 1 - point // SIDE for point in range(SIDE * SIDE)]
    found = [
        list(range(SIDE * SIDE)),
        [point + SIDE - 1 - 2 * (point % SIDE) for point in range(SIDE * SIDE)],
    ]
    while len(found) < 8:
        found.append([turned[point] for point in found[-2]])
    return found


def opening_of(reply: str) -> list[str]:
    return ["h8", reply, *SECOND_MOVES.get(reply, "").split()]


def proof_after(moves: list[str], folder: Path) -> Path:
    if not (path := folder / f"{'-'.join(moves)}.cert.gz").exists():
        start = time.process_time()
        result = verifier.solve(BOARD, moves=moves, engine="best-first", memory="8G")
        assert result.certificate, result.reason
        result.certificate.save(path)
        row(",".join(moves), f"{time.process_time() - start:.0f}", f"{result.positions:,}")
    return path


def main(folder: Path) -> None:
    game, group = Game.on(verifier.load_board(BOARD), "tic-tac-toe"), symmetries()
    classes = sorted(
        {max(images[point] for images in group) for point in range(SIDE * SIDE)} - {CENTRE}, reverse=True
    )
    cases: dict[int, Step] = {}
    longest = 0
    heading("Opening", "Seconds", "Local wins")
    with ProofWriter(game) as out:
        for reply in classes:
            moves = opening_of(game.names[reply])
            path = proof_after(moves, folder)
            (claim,) = claims_of(path)
            (line,) = (line for line in lines_of(path) if line.startswith(b"lemma"))
            points = points_of(parse_lemma(line.partition(b" Z ")[0].decode() + " D", game)[0].points)
            number = out.include([line])
            longest = max(longest, len(moves) - 1 + (claim.budget or 0))
            for images in group:
                step = citation(number, [images[point] for point in points])
                cases[images[reply]] = move(images[game.point(moves[2])], step) if moves[2:] else step
        root = Residual.at(game, "first", "win", longest)
        out.claim("first", out.lemma(root, move(CENTRE, replies(cases))))
        out.finish().save(folder / "gomoku.cert.gz")
    verifier.check(folder / "gomoku.cert.gz", board=BOARD, claim="xeno")
    print(f"Xeno wins within {longest} moves.")


if __name__ == "__main__":
    Path(sys.argv[1]).mkdir(exist_ok=True)
    main(Path(sys.argv[1]))
