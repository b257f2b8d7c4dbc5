"""The words under a figure: its question, what is proved, and what its letters do and do not show."""

import textwrap
from collections.abc import Iterable, Sequence

from verifier.game.asked import Asked
from verifier.game.bits import mask_of
from verifier.game.outcome import Outcome, count_of
from verifier.proof.bounds import potential_holds, score_of
from verifier.proof.follower import Follower
from verifier.proof.steps import Rule
from verifier.views.figures.scene import LETTER_WIDTH, TALLEST, WIDTH, Label, Scene, flowed, framed
from verifier.views.wording import plain_name, sides, visible

_SIZE, _LINE_HEIGHT, _NARROWEST = 0.27, 1.35, 8.5
ON_OFFER = "The two lettered points are on offer."


def captioned(scene: Scene, paragraphs: Iterable[str]) -> Scene:
    # A large picture is scaled down to fit a page, and its caption must stay legible.
    zoom = max(1, scene.width / WIDTH, scene.height / TALLEST)
    size, room = _SIZE * zoom, max(_NARROWEST * zoom, scene.width - 1)
    shown = [visible(paragraph) for paragraph in paragraphs if paragraph]
    letters = int(room / (size * LETTER_WIDTH))
    lines = [
        line for paragraph in shown for line in textwrap.wrap(paragraph, letters, break_on_hyphens=False)
    ]
    words = framed(
        [Label((0, i * size * _LINE_HEIGHT), s, size, room, "caption") for i, s in enumerate(lines)]
    )
    stacked = flowed([scene, words], 0, size / 2)
    return stacked._replace(names=scene.names, description=scene.description)


def question_in_words(asked: Asked, outcome: Outcome, moves: Sequence[str]) -> list[str]:
    """`moves` lead to the position that is drawn, and a reader must not take the verdict to be about it."""
    lines = [f"Game: {asked.heading}.", f"Proved: {asked.verdict(outcome)}."]
    if moves:
        played = ", ".join(map(plain_name, moves))
        lines.append(f"The proof is for the start. Drawn: the position after {played}.")
    return lines


def pairs_in_words(follower: Follower) -> str:
    """What the lettered pairs stop, and what stops the opponent's other sets. All is counted on the board."""
    if not follower.pairs:
        return ""
    prover, opponent = sides(follower.game, follower.claim)
    if not follower.real.theirs and any(pair in follower.plan.twins for pair in follower.pairs):
        return f"{prover} answers a lettered point with its twin, and so is sure of one point of each pair."
    pairs, live = [mask_of(pair) for pair in follower.pairs], follower.real.theirs
    others = [s for s in live if not any(s & pair == pair for pair in pairs)]
    sentences = [
        f"{prover} answers a lettered point with its twin, which stops {len(live) - len(others):,} of "
        f"{opponent}'s {count_of(len(live), 'live set')}."
    ]
    later = follower
    if others and follower.prover_moves:
        point, _, later = follower.answer()
        if stopped := sum(s >> point & 1 for s in others):
            name = plain_name(follower.game.names[point])
            sentences.append(f"{prover}'s next move, {name}, stops {stopped:,} more.")
            others = [s for s in others if not s >> point & 1]
    if others:
        sentences.append(_others_in_words(later, others, sum(pairs)))
    if follower.claim.goal == "win" and not follower.plan.twins:
        sentences.append(f"The pairs only defend: {prover}'s win needs the rest of the proof.")
    return " ".join(sentences)


def _others_in_words(follower: Follower, others: list[int], lettered: int) -> str:
    subject = "The other set is" if len(others) == 1 else f"The other {len(others):,} sets are"
    rule, rest = (
        follower.plan.step.core_rule,
        follower.real._replace(theirs=tuple(s & ~lettered for s in others)),
    )
    if rule is Rule.POTENTIAL and potential_holds(rest):
        return (
            f"{subject} stopped by the Erdős-Selfridge potential: without the lettered points "
            f"the score is {score_of(rest.theirs)}, and no move can raise it to 1."
        )
    opponent = sides(follower.game, follower.claim)[1]
    means = {
        Rule.REPLIES: f"a case analysis of {opponent}'s next move",
        Rule.SPLIT: "a separate defence in each part of the board",
    }
    return f"{subject} settled by {means.get(rule, 'the rest of the proof')}, which is not drawn."
