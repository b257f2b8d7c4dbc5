"""The rules of version 2, held against a literal reading of the specification and against the real game."""

import re
import subprocess
from collections import Counter
from collections.abc import Iterator
from itertools import product
from math import inf
from random import Random

import pytest
from support.author import is_true
from support.lean import certificate, line_named, python_says
from support.mutants import mutant_of, set_in
from support.naive_prover import (
    RULES_OF_VERSION_2,
    Family,
    Header,
    Residual,
    adds_turns,
    joined,
    random_proof,
    rules_in,
    spell,
)

from verifier import checker
from verifier.checking import native as native_check

SHORT_STATEMENT = re.compile(r"([XO])/(\S+)/(\S+)")


def outside(*values):
    return pytest.param(*values, marks=pytest.mark.outside)


def family_in(words: str) -> Family:
    return tuple(frozenset(set_in(word)) for word in words.split())


def header_in(text: str) -> Header:
    first, second, start = (line.partition(" ")[2] for line in text.split("\n")[4:7])
    return Header(family_in(first), family_in(second), *map(set_in, start.split()))


def spelt_out(text: str) -> str:
    """With a list of sets in place of each short statement."""
    header = header_in(text)
    return SHORT_STATEMENT.sub(
        lambda found: " ".join(map(joined, header.needs(found[1], set_in(found[2]), set_in(found[3])))), text
    )


def statements_in(text: str) -> Iterator[tuple[str, str, str, Family, Family]]:
    """Those of the lemmas and of the claims."""
    header, lines = header_in(text), spelt_out(text).split("\n")
    for line in lines:
        if line.startswith("lemma"):
            terms, theirs, _ = line.split("|")
            _, _, goal, budget, turns, *mine = terms.split()
            yield goal, budget, turns, family_in(" ".join(mine)), family_in(theirs)
        elif line.startswith("claim"):
            _, player, goal, budget, _ = line.split()
            letters = "XO" if player == "first" else "OX"
            turns = lines[7].split()[1].translate(str.maketrans(letters, "PQ"))
            mine, theirs = (header.needs(letter, set(), set()) for letter in letters)
            yield goal, budget, turns, mine, theirs


def is_true_on(board: list[int], goal: str, budget: str, turns: str, *families: Family) -> bool:
    mine, theirs = ([frozenset(map(board.index, s)) for s in family] for family in families)
    return is_true(len(board), goal, budget, turns, mine, theirs)


@pytest.mark.parametrize("proofs", [40, outside(1500)])
def test_an_accepted_mutant_states_only_the_truth(proofs):
    seen, verdicts = Counter(), Counter()
    for seed in range(proofs):
        random = Random(f"truth {seed}")
        board, proof = random_proof(random, version=2)
        valid = spell(proof)
        checker.check(valid)
        seen.update(rules_in(proof))
        known = set(statements_in(valid.decode()))
        for _ in range(10):
            text = spell(mutant_of(proof, board, random, version=2)[0]).decode()
            verdict = python_says(text.encode())
            assert verdict == python_says(spelt_out(text).encode()), text
            verdicts[verdict.startswith("invalid")] += 1
            if not verdict.startswith("invalid"):
                assert all(is_true_on(board, *new) for new in set(statements_in(text)) - known), text
    assert set(seen) >= RULES_OF_VERSION_2 and min(verdicts[True], verdicts[False]) > proofs


def test_version_1_refuses_each_proof_at_its_first_new_rule():
    for seed in range(40):
        _, proof = random_proof(Random(seed), version=2)
        new = [number for number, line in enumerate(proof, 1) if rules_in([line]) & RULES_OF_VERSION_2]
        data = spell(proof).replace(b"tictacproof 2", b"tictacproof 1")
        expected = f"invalid at line {new[0]}" if new else "valid"
        assert verdicts_on(data) == {expected}, data.decode()


def verdicts_on(data: bytes) -> set[str]:
    """Those of the two checkers."""
    done = subprocess.run([native_check.executable(), "-"], input=data, capture_output=True)
    assert done.returncode in (0, 1), done.stderr
    python = python_says(data)
    return {
        python if python.startswith("invalid") else "valid",
        line_named(done.stderr.decode()) if done.returncode else "valid",
    }


def with_lemmas(lemmas: list[str], size: int) -> bytes:
    lines = [f"lemma {number} {lemma}" for number, lemma in enumerate([*lemmas, "hold - (QP) | | D"])]
    data = certificate("", "\n".join([*lines, f"claim second hold - #{len(lemmas)}"]), size)
    return data.replace(b"tictacproof 1", b"tictacproof 2")


def assert_just_these_hold(lemmas: dict[str, bool], size: int) -> None:
    holding = [lemma for lemma, holds in lemmas.items() if holds]
    assert len(lemmas) // 10 < len(holding) < len(lemmas) * 9 // 10
    assert verdicts_on(with_lemmas(holding, size)) == {"valid"}
    for lemma in lemmas.keys() - holding:
        assert verdicts_on(with_lemmas([lemma], size)) == {"invalid at line 9"}, lemma


def lemma_of(r: Residual, step: str) -> str:
    mine, theirs = (" ".join(map(joined, family)) for family in (r.mine, r.theirs))
    return f"{r.goal} {'-' if r.budget == inf else r.budget} {r.turns} {mine} | {theirs} | {step}"


def random_family(random: Random, board: list[int], sizes: list[int], count: int) -> Family:
    return tuple(frozenset(random.sample(board, random.choice(sizes))) for _ in range(count))


def is_dominated(r: Residual, point: int, answered: list[int]) -> bool:
    return any(all(other in s for s in r.mine + r.theirs if point in s) for other in answered)


# One board for each kind of set in the native checker.
@pytest.mark.parametrize("size", [64, 128, 256, outside(1024), 1025])
@pytest.mark.parametrize("trials", [25, outside(1000)])
def test_blocks_and_endings_hold_just_when_the_specification_says(size, trials):
    random, lemmas = Random(size), {}
    for _ in range(trials):
        board = random.sample(range(size), random.choice([6, 9, 12, 16, 40]))
        sizes = random.choice([[1, 2, 3, 3, 4, 4, 5], [2, 3, 3, 4], [3, 4, 5], [2, 2, 3, len(board) - 1]])
        theirs = random_family(random, board, sizes, 40)
        mine = random_family(random, board, [2, 3], random.choice([0, 0, 2]))
        blocks = random.sample(board, random.randint(1, 6))
        budget, step = (
            random.choice([inf, inf, inf, 3, 4]),
            random.choice(["E", *[f"R B {joined(blocks)} ."] * 3]),
        )

        def holds(r, step=step, blocks=blocks):
            if step == "E":
                return r.has_an_ending()
            answered = [p for p in r.points if r.is_blocked(p, blocks)]
            return bool(r.points) and all(r.danger(p) < 1 or is_dominated(r, p, answered) for p in r.points)

        # Sets are added until the step fails, so the last two residuals lie on either side of the line.
        found = {}
        for count in range(1, len(theirs)):
            r = Residual("hold", budget, "(QP)", mine, theirs[:count])
            found[holds(r.shed())] = lemma_of(r, step)
            if False in found:
                break
        lemmas |= {lemma: verdict for verdict, lemma in found.items()}
    assert_just_these_hold(lemmas, size)


@pytest.mark.parametrize("trials", [60, outside(2000)])
def test_a_fork_case_settles_just_the_replies_that_are_no_spoilers(trials):
    random, lemmas, board = Random(0), {}, list(range(9))
    while len(lemmas) < trials:
        mine, theirs = (
            random_family(random, board, [2, 2, 3], 7),
            random_family(random, board, [2, 3, 3, 4], 3),
        )
        r = Residual("win", random.choice([inf, 4]), "(QP)", mine, theirs)
        line = random.sample(board, random.randint(1, 3))
        if not (spoilers := r.spoilers(line)) or (len(line) == 1 and random.random() < 0.8):
            continue
        for reply in set(r.points) - spoilers:
            lemmas[lemma_of(r.reply(reply), f"K {joined(line)}")] = True
        # A second fork settles most replies, so the verdict turns on whether this one spoils the first.
        for reply in random.sample(board, 3):
            second = (frozenset({9, 10}), frozenset({9, reply}))
            both = r._replace(mine=mine + second)
            if (of_first := both.spoilers(line)) and (of_second := both.spoilers([9])):
                unsettled = of_first & of_second & set(both.points)
                lemmas[lemma_of(both, f"R K {joined(line)} K 9 .")] = not unsettled
    assert_just_these_hold(lemmas, 11)


@pytest.mark.parametrize("pairs", [80, outside(4000)])
def test_turns_may_be_added_just_when_the_specification_says(pairs):
    words = ["".join(letters) for length in range(5) for letters in product("PQ", repeat=length)]
    random = Random(0)
    for _ in range(pairs):
        turns, stated = (f"{random.choice(words[:15])}({random.choice(words[1:])})" for _ in range(2))
        data = with_lemmas([f"hold - {stated} | | D", f"hold - {turns} | | #0"], 1)
        assert verdicts_on(data) == {"valid" if adds_turns(turns, stated) else "invalid at line 10"}, data
