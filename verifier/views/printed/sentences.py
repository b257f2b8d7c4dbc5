"""The sentence for each rule of a proof, with its pairs, threats and scores spelled out."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from verifier.designs.isomorphism import Permutation, cycles_of
from verifier.game.bits import image, lowest, points_of
from verifier.game.schedule import Schedule
from verifier.proof.bounds import most_shared, score_of, weigh
from verifier.proof.parser import Renaming
from verifier.proof.residual import Residual, Sets, threats
from verifier.proof.steps import Rule, Step
from verifier.views.printed.document import Notation
from verifier.views.wording import feat, listed

# More live sets than this are quicker to find on the board than in a list.
MOST_LISTED = 12


class Voice(NamedTuple):
    """Speaks of a lemma's own points by their real names. `terms` collects what needs a definition."""

    notation: Notation
    prover: str
    opponent: str
    terms: set[str]
    renaming: Renaming

    def point(self, point: int) -> str:
        return self.notation.point(self.renaming[point])

    def points(self, points: Iterable[int], last: str = "and") -> str:
        return listed([self.notation.point(p) for p in sorted(self.renaming[p] for p in points)], last)

    def sets(self, sets: Iterable[int]) -> str:
        return self.notation.sets(image(s, self.renaming) for s in sets)

    def number(self, value: Fraction) -> str:
        return self.notation.math.format(self.notation.fraction(value))

    def live_sets(self, residual: Residual) -> str:
        """Such as "Maker's live sets are {a, b}, {c}"."""
        if 0 in residual.mine:
            return f"{self.prover} has completed a set"
        if set(residual.mine) == set(residual.theirs) and residual.mine:
            return f"both players' live sets are {self.sets(residual.mine)}"
        families = [(self.prover, residual.mine), (self.opponent, residual.theirs)]
        clauses = [
            f"{player}'s live {'sets are' if len(sets) > 1 else 'set is'} {self.sets(sets)}"
            for player, sets in families
            if sets
        ]
        return ", and ".join(clauses) or "no set is live"

    def _turns(self, turns: Schedule) -> str:
        if turns.alternates:
            return f"{self.prover if turns.x_moves else self.opponent} is to move"
        return f"the turns are {turns.spell(self.prover[0] + self.opponent[0])}"

    def statement(self, lemma: Residual) -> str:
        outcome = feat(self.prover, self.opponent, lemma.goal, lemma.budget)
        return f"Suppose that {self._turns(lemma.turns)}, and that {self.live_sets(lemma)}. Then {outcome}."

    def fewer_turns(self, turns: Schedule) -> str:
        self.terms.add("turns")
        supposed = f"{'the players alternate, and ' * turns.alternates}{self._turns(turns)}"
        return f"Extra moves do {self.prover} no harm, so suppose that {supposed}."

    def done(self, residual: Residual) -> str:
        if 0 in residual.mine:
            return f"{self.prover} has won."
        in_time = "" if residual.budget is None else " that can be filled in time"
        return f"{self.opponent} has no live set{in_time}."

    def twins(self, real_points: Iterable[int]) -> str:
        self.terms.add("twins")
        return f"{self.prover} plays {' and '.join(map(self.notation.point, sorted(real_points)))} as twins."

    def pairing(self, pairs: Iterable[tuple[int, int]]) -> str:
        self.terms.add("pair")
        return self.sets(1 << a | 1 << b for a, b in pairs)

    def score(self, sets: Sets) -> str:
        """The sum, a term for each size, such as "2/4 + 1/8 = 5/8"."""
        self.terms.add("score")
        sizes = sorted(Counter(s.bit_count() for s in sets).items())
        terms = " + ".join(self.notation.ratio.format(count, 1 << size) for size, count in sizes)
        total = self.notation.fraction(score_of(sets))
        return self.notation.math.format(total if terms in (total, "") else f"{terms} = {total}")

    def potential(self, residual: Residual) -> str:
        sets = residual.tidied().theirs
        if not sets:
            return self.done(residual)
        which = f"{self.opponent}'s {len(sets)} live sets"
        which = self.sets(sets) if len(sets) <= MOST_LISTED else which
        if residual.prover_moves:
            return f"The score of {which} is then {self.score(sets)}, below 1."
        one, _, weights = weigh(sets)
        heaviest = self.number(Fraction(max(weights.values()), one))
        return f"The score of {which} is then {self.score(sets)}, and the next move adds at most {heaviest}."

    def density(self, residual: Residual) -> str:
        self.terms.update(("score", "density"))
        if not residual.prover_moves:
            return f"{self.prover} goes on taking a heaviest point, and wins by Beck's criterion."
        size, most = residual.points.bit_count(), most_shared(residual.mine)
        return (
            f"Counting every one, {self.prover}'s live sets have {size} points, no two of which share more "
            f"than {most} of them. Their score is {self.score(residual.mine)}, which is above "
            f"{self.number(Fraction(most * size, 8))}, so {self.prover} wins by Beck's criterion."
        )

    def forcing(self, residual: Residual, line: Step) -> tuple[str, Residual]:
        """The moves of a forcing line or a fork, and the residual at its end."""
        moves, residual = self._line(residual, line)
        return f"{self.prover} plays {moves}.", residual

    def threatened(self, residual: Residual, lines: list[Step], spoilers: int) -> str:
        """The forcing lines that the opponent, who is to move, has to spoil."""
        self.terms.update(("spoil", "counter") if residual.theirs else ("spoil",))
        spelt = [self._line(residual.passed(), line)[0] for line in lines]
        if len(spelt) == 1:
            threat, them, one = f"threatens to play {spelt[0]}.", "this line", "it"
        else:
            numbered = " ".join(f"({number}) {moves}." for number, moves in enumerate(spelt, 1))
            threat, one = f"threatens {len(spelt)} forcing lines. {numbered}", "one of them"
            them = "them all" if spelt[2:] else "both"
        only = f"Only {self.points(points_of(spoilers), 'or')}" if spoilers else "No reply"
        otherwise = f", and {one} wins against any other reply" if spoilers else ""
        return f"{self.prover} {threat} {only} can spoil {them}{otherwise}."

    def _line(self, residual: Residual, line: Step) -> tuple[str, Residual]:
        clauses = []
        for point in line.points:
            residual = residual.after(point)
            made = threats(residual.mine)
            if line.rule is Rule.FORK and point == line.points[-1]:
                clauses.append(f"{self.point(point)}, threatening {self.points(points_of(made))} at once")
            else:
                clauses.append(f"{self.point(point)}, forcing {self.point(lowest(made))}")
                residual = residual.after(lowest(made))
        return "; then ".join(clauses), residual

    def settled(self, residual: Residual, replies: int, subject: str) -> str:
        """Why these replies, which `subject` stands for, need no case."""
        if (wins := residual.wins_at_once) and residual.turns.advanced().x_moves:
            lost = f"{subject} lets {self.prover} win at {self.points(points_of(wins), 'or')}"
            if wins.bit_count() > 1 or not wins & replies:
                return lost
            subject = f"{lost}, except {self.point(lowest(wins))} itself, which"
        return f"{subject} leaves the score, now {self.score(residual.theirs)}, below 1"

    def dominated(self, pairs: list[tuple[int, int]]) -> str:
        self.terms.add("dominated")
        clauses = [
            f"{self.point(better)} dominates {self.points(p for p, q in pairs if q == better)}"
            for better in dict.fromkeys(better for _, better in pairs)
        ]
        return f"Here {'; '.join(clauses)}."

    def by_symmetry(self, symmetries: list[Permutation]) -> str:
        spelt = []
        for symmetry in symmetries:
            self.terms.add("symmetry")
            real = dict(zip(self.renaming, (self.renaming[p] for p in symmetry), strict=True))
            cycles = cycles_of(tuple(real[p] for p in sorted(real)))
            spelt.append(self.notation.math.format(self.notation.cycles(cycles)))
        return f"By symmetry, using {listed(spelt)}," if spelt else ""


_DEFINITIONS = {
    "": "A player's live sets are the winning sets that the other has not touched, less the points already "
    "taken. A live set that contains another is left out. A move outside them gains nothing, and an extra "
    "point never hurts: if a prescribed point is taken, any other will do.",
    "cover": "A strategy still works where its player has more live sets or smaller ones, and where the "
    "opponent has fewer or larger ones.",
    "turns": "A strategy still works where its player has extra turns: they are spent on any free points, "
    "and otherwise ignored.",
    "spoil": "A forcing line is a run of threats that ends in two at once. A reply that takes none of the "
    "points that it names does not spoil it.",
    "counter": "The exception is a reply that gives the defender a threat, alone or with the forced moves.",
    "budget": "Where moves are counted, a set that cannot be filled in time is not live.",
    "symmetry": "A symmetry is an automorphism of the live sets, written in cycles.",
    "dominated": "A point dominates another if it is in every live set that the other is in; it is then at "
    "least as good a move.",
    "pair": "To pair points is to answer either point of a pair with the other; in a pairing, each of the "
    "opponent's live sets contains a pair.",
    "twins": "To play two points as twins is to answer either with the other, and to take one at the end if "
    "neither was played. A live set through one twin then counts without it, if the other would do as well, "
    "and is otherwise given up. From then on, a threat or a win counts on one point of each pair of twins.",
    "score": "A live set weighs 1, halved once for each of its points, and the score is the sum of the "
    "attacker's weights. A defender who is to move when it is below 1 stops every set, by always taking a "
    "point of greatest total weight (the {erdos}Selfridge criterion).",
    "density": "An attacker who is to move, and takes such a point each time, wins if the score is above an "
    "eighth of the number of points times the most sets that two points share (Beck's criterion).",
}


def definitions(terms: set[str], notation: Notation) -> str:
    """What a reader of this proof has to know, and no more."""
    needed = (text for term, text in _DEFINITIONS.items() if not term or term in terms)
    return " ".join(needed).format(erdos=notation.erdos)
