"""The eccentric proofs are valid, and use all that a follower must know."""

from collections import Counter

from support.abbreviated import ABBREVIATED, abbreviated_parsed
from support.eccentric import SEEDS, eccentric_parsed

from verifier.game.bits import image
from verifier.proof.parser import parse_lemma
from verifier.proof.steps import Rule, ShortRule


def steps_in(step):
    yield step
    for inner in step.then:
        yield from steps_in(inner)


def test_they_are_valid_and_use_every_rule():
    used = Counter()
    for parsed in map(eccentric_parsed, SEEDS):
        for number in range(len(parsed.lines)):
            for step in steps_in(parsed.lemma(number)[1]):
                used["zone" if step.rule is Rule.REPLIES and step.cited else step.rule] += 1
    # Their engines' tests play against the proofs with T, Z and H.
    assert set(used) == {*Rule, "zone"} - {Rule.TWINS, Rule.ZONES, Rule.HIDDEN} and min(used.values()) >= 5, (
        used
    )


def test_the_abbreviated_ones_use_every_short_rule_and_unfold_into_none():
    used = Counter()
    for parsed in map(abbreviated_parsed, ABBREVIATED):
        for number, text in enumerate(parsed.lines):
            assert not any(step.is_short for step in steps_in(parsed.lemma(number)[1]))
            for step in steps_in(parse_lemma(text.decode(), parsed.game)[1]):
                used.update(E=step.rule is ShortRule.ENDING, B=bool(step.blocks), K=bool(step.forks))
                used["long K"] += any(line[1:] for line in step.forks)
    assert min(used.values()) >= 5, used


def test_a_renaming_is_a_permutation_that_extends_the_citation():
    for parsed in map(eccentric_parsed, SEEDS[:40]):
        cited = parsed.lemma(parsed.claims[0].citation.lemma)[1]
        statement, renaming = parsed.lemma(cited.lemma)[0], parsed.renaming(cited, parsed.unrenamed)
        assert sorted(renaming) == list(parsed.unrenamed)
        assert tuple(image(s, renaming) for s in statement.mine) == statement.renamed(cited.points).mine
