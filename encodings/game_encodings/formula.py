"""Clauses, gates, quantifiers and a legend, with constants folded away."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, groupby
from operator import itemgetter

TRUE = 1 << 60
FALSE = -TRUE
Tick = Callable[[], object]  # it is called often, and may raise to end the work


def no_tick() -> None:
    """For work that has no limit."""


class Formula:
    def __init__(self, tick: Tick = no_tick) -> None:
        self.count, self._tick = 0, tick
        self.clauses: list[list[int]] = []
        self.blocks: list[tuple[str, list[int]]] = []
        self.legend: dict[int, str] = {}
        self._gates: dict[frozenset[int], int] = {}

    def variable(self, meaning: str = "", quantifier: str = "e") -> int:
        """A new variable, quantified inside all the earlier ones."""
        self._tick()
        self.count += 1
        if not self.blocks or self.blocks[-1][0] != quantifier:
            self.blocks.append((quantifier, []))
        self.blocks[-1][1].append(self.count)
        if meaning:
            self.legend[self.count] = meaning
        return self.count

    def add(self, *literals: int) -> None:
        self._tick()
        clause = dict.fromkeys(literal for literal in literals if literal != FALSE)
        if TRUE in clause or any(-literal in clause for literal in clause):
            return
        if clause:
            self.clauses.append(list(clause))
        else:  # QDIMACS has no empty clause
            contradiction = self.variable()
            self.clauses += [[contradiction], [-contradiction]]

    def all_of(self, literals: Iterable[int]) -> int:
        """A literal that is true exactly when all of these are."""
        inputs = frozenset(literals) - {TRUE}
        if FALSE in inputs or any(-literal in inputs for literal in inputs):
            return FALSE
        if len(inputs) < 2:
            return min(inputs, default=TRUE)
        if inputs not in self._gates:
            gate = self._gates[inputs] = self.variable()
            self.clauses += [[-gate, literal] for literal in sorted(inputs)]
            self.clauses.append([gate, *(-literal for literal in sorted(inputs))])
        return self._gates[inputs]

    def any_of(self, literals: Iterable[int]) -> int:
        return -self.all_of(-literal for literal in literals)

    def at_most_one(self, literals: Sequence[int]) -> None:
        """Pairwise for a few literals, and in groups (Klieber and Kwon's commanders) for many."""
        literals = [literal for literal in literals if literal != FALSE]
        if len(literals) > 32:
            groups = [literals[i : i + 6] for i in range(0, len(literals), 6)]
            for group in groups:
                self.at_most_one(group)
            self.at_most_one([self.any_of(group) for group in groups])
            return
        for a, b in combinations(literals, 2):
            self.add(-a, -b)

    def at_least_two(self, literals: Iterable[int]) -> int:
        one, twos = FALSE, []
        for literal in literals:
            twos.append(self.all_of([one, literal]))
            one = self.any_of([one, literal])
        return self.any_of(twos)

    def _ticking(self) -> Iterator[list[int]]:
        for clause in self.clauses:
            self._tick()
            yield clause

    def _prefix(self) -> list[tuple[str, list[int]]]:
        """QDIMACS quantifies only variables of the matrix, in blocks that alternate and end in "exists"."""
        used = {abs(literal) for clause in self._ticking() for literal in clause}
        kept = [(quantifier, v) for quantifier, block in self.blocks for v in block if v in used]
        if kept[-1][0] != "e":
            self.add(self.variable())
            kept.append(("e", self.count))
        return [(quantifier, [v for _, v in block]) for quantifier, block in groupby(kept, itemgetter(0))]

    def dimacs(self, comments: Iterable[str] = (), quantified: bool = False) -> str:
        if not self.clauses:  # nor has QDIMACS an empty matrix
            self.add(self.variable())
        prefix = self._prefix() if quantified else []
        lines = [f"c {comment}" for comment in comments]
        lines.append(f"p cnf {self.count} {len(self.clauses)}")
        lines += [" ".join([quantifier, *map(str, block), "0"]) for quantifier, block in prefix]
        lines += [" ".join(map(str, clause)) + " 0" for clause in self._ticking()]
        return "\n".join(lines) + "\n"
