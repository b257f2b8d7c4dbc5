"""Certificates that several tests read, and a judge of the play that follows one."""

from collections import Counter
from functools import cache

import verifier
from verifier import Board
from verifier.checking.certificates import check_against, question_of
from verifier.game.bits import points_of
from verifier.proof.follower import Follower
from verifier.proof.parser import ParsedCertificate
from verifier.runtime.limits import Limits

ODD_NAMES = ["<b>", "</script>", "a_1%", "=1+1", "\\input", "α₂", "点", "\x1b[2J\n", "é #$&^~{'`"]


@cache
def certificate(board, game=None):
    return verifier.solve(board, game).certificate


@cache
def odd_certificate():
    return verifier.solve(Board(tuple(ODD_NAMES), verifier.load_board("3x3").blocks)).certificate


def parsed_of(certificate):
    check_against(certificate, None, Limits())
    return ParsedCertificate(certificate, question_of(certificate).game)


def play_one_line(parsed, opponent):
    """The end of a game against the first claim, and the number of the prover's moves."""
    follower, moves = Follower.start(parsed, parsed.claims[0]), 0
    while not follower.is_over:
        if follower.prover_moves:
            follower, moves = follower.answer()[2], moves + 1
        else:
            follower = follower.hear(opponent(follower))
    return follower, moves


def blocking_or_threatening(rng):
    """An opponent who takes a point of one of either player's shortest sets."""

    def choose(follower):
        sets = follower.real.mine + follower.real.theirs
        return rng.choice(points_of(min(sets, key=lambda s: s.bit_count() + 1.5 * rng.random())))

    return choose


def threatening(rng):
    """An opponent who takes a point of one of his own shortest sets, if he has any left."""

    def choose(follower):
        sets = follower.real.theirs or [follower.game.free]
        return rng.choice(points_of(min(sets, key=lambda s: s.bit_count() + 1.5 * rng.random())))

    return choose


def blocking(rng):
    """An opponent who takes a point of one of the prover's shortest sets."""

    def choose(follower):
        return rng.choice(points_of(min(follower.real.mine, key=lambda s: (s.bit_count(), rng.random()))))

    return choose


def play_every_line(parsed):
    """Judged by the rules of the game alone. Returns how often each kind of remark was made."""
    remarks, seen = Counter(), set()

    def explore(follower, counted):
        game, (player, goal, budget, _) = follower.game, follower.claim
        won, lost = (game.first_has_won, game.second_has_won)[:: 1 if player == "first" else -1]
        assert not lost
        if game.is_over or counted == budget:
            assert won or goal == "hold"
            assert follower.is_over
        elif (state := (player, game.x, game.o, follower.plan)) not in seen:
            seen.add(state)
            assert not follower.is_over
            if follower.prover_moves:
                point, reason, later = follower.answer()
                assert game.free >> point & 1 and later.game == game.after(point)
                remarks.update(remark.kind for remark in reason)
                explore(later, counted + (goal == "win"))
            else:
                for a, b in [pair[::way] for pair in follower.pairs for way in (1, -1)]:
                    if not (heard := follower.hear(a)).is_over:
                        point, reason, _ = heard.answer()
                        assert point == b or reason[0].kind == "win"
                for point in points_of(game.free):
                    explore(follower.hear(point), counted + (goal == "hold"))

    for claim in parsed.claims:
        explore(Follower.start(parsed, claim), 0)
    return remarks
