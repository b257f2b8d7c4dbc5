"""Reading and following the certificate of a variation, once the checker has accepted it."""

from collections.abc import Sequence
from typing import NamedTuple

from verifier.checking.exact import parse_move
from verifier.checking.replaying import CertificateLike
from verifier.game.errors import InputError
from verifier.game.outcome import Outcome
from verifier.proof.certificate import lines_of
from verifier.variations.positions import position_of
from verifier.variations.rules import Move, Position, Variation

Permutation = tuple[int, ...]


class Target(NamedTuple):
    """`node` is None where the game ends. `symmetry` counts from 0, and maps the position to the node's."""

    node: int | None = None
    symmetry: int | None = None


class Graph(NamedTuple):
    """One claim. Its nodes are kept as lines, since a game reaches few of them."""

    player: str
    goal: str
    symmetries: list[Permutation]
    lines: list[bytes]

    def node(self, number: int) -> dict[Move, Target]:
        words = self.lines[number].decode().split()[2:]
        return {parse_move(move): _target(word) for move, word in zip(words[::2], words[1::2], strict=True)}


def _target(word: str) -> Target:
    node, _, symmetry = word.partition("/")
    return Target() if word == "." else Target(int(node), int(symmetry) - 1 if symmetry else None)


def graphs_of(certificate: CertificateLike) -> list[Graph]:
    symmetries: list[Permutation] = []
    graphs: list[Graph] = []
    for line in lines_of(certificate):
        match line.split(maxsplit=1):
            case [b"symmetry", images]:
                symmetries.append(tuple(map(int, images.split(b","))))
            case [b"claim", claim]:
                player, goal = claim.decode().split()
                graphs.append(Graph(player, goal, symmetries, []))
            case [b"node", _]:
                graphs[-1].lines.append(line)
    return graphs


class GraphWalker(NamedTuple):
    """`seen_as` maps the real `position` to that of the node."""

    game: Variation
    graph: Graph
    position: Position
    node: int
    seen_as: Permutation

    @staticmethod
    def start(game: Variation, graph: Graph) -> "GraphWalker":
        return GraphWalker(game, graph, position_of(game), 0, tuple(range(len(game.names))))

    @property
    def names(self) -> Sequence[str]:
        return self.game.names

    @property
    def result(self) -> Outcome | None:
        return self.position.result

    @property
    def prover_moves(self) -> bool:
        return self.position.first_moves == (self.graph.player == "first")

    def legal(self) -> list[str]:
        return [move.spell(self.names) for move, _ in self.position.options()]

    def spelling(self, move: str) -> str:
        turned = {
            legal._replace(points=legal.points[::-1]).spell(self.names): legal.spell(self.names)
            for legal, _ in (() if self.result else self.position.options())
        }
        return move if move in turned.values() else turned.get(move, move)

    def hear(self, move: str) -> "GraphWalker":
        meant, *others = (o for o in self.position.options() if o[0].spell(self.names) == move)
        if others:
            raise InputError(f"with these names for the points, {move!r} spells more than one move")
        return self._after(*meant)

    def answer(self) -> tuple[str, str, "GraphWalker"]:
        (listed,) = self.graph.node(self.node)
        move, later = next(o for o in self.position.options() if self._seen(o[0]) == listed)
        return move.spell(self.names), "The proof lists it for this position.", self._after(move, later)

    def _seen(self, move: Move) -> Move:
        return move._replace(points=tuple(sorted(self.seen_as[p] for p in move.points)))

    def _after(self, move: Move, later: Position) -> "GraphWalker":
        if later.result:  # such a move need not be listed
            return self._replace(position=later)
        node, symmetry = self.graph.node(self.node)[self._seen(move)]
        assert node is not None
        images = range(len(self.names)) if symmetry is None else self.graph.symmetries[symmetry]
        return self._replace(position=later, node=node, seen_as=tuple(images[p] for p in self.seen_as))
