"""Eccentric proofs in version 2: endings, blocks, forks as cases, and lemmas that have fewer turns."""

import random
from functools import cache

from support.eccentric import Eccentric, is_true
from support.games import random_question
from support.proofs import parsed_of

from verifier.game.bits import lowest, mask_of, points_of
from verifier.game.position import Game, Question
from verifier.game.schedule import Schedule
from verifier.proof.certificate import certificate_of
from verifier.proof.endings import needed_replies, paired_ending
from verifier.proof.residual import Residual, threats
from verifier.proof.steps import ShortRule, Step, replies
from verifier.proof.unfolding import spoilers
from verifier.proof.writer import ProofWriter

ABBREVIATED = range(200)
TURNS = ["(PQ)", "(QP)", "(PQ)", "(QP)", "Q(QP)", "(QQP)", "(PQQ)", "(QPQ)", "P(Q)"]


def ends(residual):
    return 0 not in residual.theirs and paired_ending(residual._replace(mine=())) is not None


class Abbreviating(Eccentric):
    def prove(self, residual, whims):
        if residual.turns.alternates and self.rng.random() < 0.7:
            if residual.goal == "hold" and ends(residual) and self.rng.random() < 0.4:
                return Step(ShortRule.ENDING)
            if residual.points and not (residual.prover_moves or residual.is_done):
                return (self.blocks if residual.goal == "hold" else self.forks)(residual, max(whims - 1, 0))
        return super().prove(residual, whims)

    def cite(self, residual, whims):
        turns = Schedule.parse(self.rng.choice(TURNS), "PQ")
        if residual.turns.adds_turns_to(turns) and (residual.goal == "hold" or residual.budget is None):
            fewer = residual._replace(turns=turns)
            residual = fewer if is_true(fewer.shed()) else residual
        return super().cite(residual, whims)

    def answering(self, points, residual, whims):
        return replies({p: self.prove(residual.after(p), whims) for p in points})

    def blocks(self, residual, whims):
        blocks = tuple(tuple(self.some(self.rng.randint(1, 3))) for _ in range(self.rng.randint(1, 2)))
        left = [
            p
            for p in needed_replies(residual)
            if not any(ends(residual.after(p).after(q)) for q in sum(blocks, ()))
        ]
        return self.answering(left, residual, whims)._replace(blocks=blocks)

    def forks(self, residual, whims):
        lines = tuple(filter(None, (self.line(residual.passed()) for _ in range(2))))
        left = residual.points
        for line in lines:
            left &= spoilers(residual, line)
        needed = points_of(left) if lines else needed_replies(residual)
        return self.answering(needed, residual, whims)._replace(forks=lines)

    def line(self, residual):
        for point in self.some(self.size) if residual.affords(2) else ():
            later = residual.after(point)
            made = threats(later.mine)
            if made and residual.points >> point & 1 and not threats(later.theirs):
                if made.bit_count() > 1:
                    return (point,)
                if rest := self.line(later.after(lowest(made))):
                    return (point, *rest)


def full_of_forks(seed):
    """Few random games have a forcing line that waits while the defender moves."""
    rng = random.Random(seed)

    def family(count, *sizes):
        return tuple(mask_of(rng.sample(range(8), rng.choice(sizes))) for _ in range(count))

    first, second = family(9, 2, 2, 3), family(rng.randrange(4), 2, 3, 3)
    return Question(Game("general", tuple("abcdefgh"), first, second, turns=Schedule.parse("(OX)")))


@cache
def abbreviated_certificate(seed):
    question = random_question(seed, most_points=8) if seed % 4 else full_of_forks(seed)
    game = question.game
    attack = Residual.at(game, "first", "win", question.depth)
    player, root = ("first", attack) if attack.is_done or is_true(attack) else ("second", attack.dual())
    with ProofWriter(game) as out:
        author = Abbreviating(random.Random(seed), len(game.names), out)
        out.claim(player, out.lemma(root, author.cite(root, 3)))
        _, rest = out.finish().text().split("\n", 1)
    return certificate_of(f"tictacproof 2\n{rest}".encode())


@cache
def abbreviated_parsed(seed):
    return parsed_of(abbreviated_certificate(seed))
