"""A proof as a case analysis: short cases in tables, long ones numbered, and lemmas for what recurs."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import assert_never

from verifier.game.bits import mask_of, points_of
from verifier.game.schedule import Schedule
from verifier.proof.follower import Plan
from verifier.proof.guarding import guard_begun
from verifier.proof.parser import ParsedCertificate, Renaming
from verifier.proof.residual import Residual
from verifier.proof.steps import Rule, Step, citations_in
from verifier.proof.unfolding import local_win_begun
from verifier.views.printed.branching import Branching, Case, branching
from verifier.views.printed.document import Block, Paragraph, Table
from verifier.views.printed.sentences import MOST_LISTED, Voice

_MOST_CASES = 200
_MOST_IN_A_CELL = 6
_TWINS_WIN = "One point of each pair of twins now completes a set."
_SPLIT = "The sets fall into parts with no point in common, and {} answers in the part where {} plays."


class TooLong(Exception):
    """The analysis has more cases than anyone would read."""


@dataclass
class Passage:
    """A line of play up to where it branches. `reply` is the prover's move, if it starts with one."""

    label: str
    depth: int
    reply: str = ""
    sentences: list[str] = field(default_factory=list)
    branches: list[Block] = field(default_factory=list)
    fits_a_row: bool = True

    def blocks(self, head: str, opening: str, prover: str) -> list[Block]:
        reply = f"{prover} plays {self.reply}." if self.reply else ""
        text = " ".join(filter(None, [opening, reply, *self.sentences]))
        return [Paragraph(head, text, self.depth), *self.branches]


class Analysis:
    """Writes each lemma that `is_named` once, and every other where it is cited.

    `proved` has the lemmas that earlier claims have proved, each with its renaming and its prover.
    """

    def __init__(self, parsed: ParsedCertificate, is_named: Callable[[int], bool]) -> None:
        self.parsed, self.is_named = parsed, is_named
        self.proved: dict[tuple[int, Renaming], str] = {}
        self.lemmas: list[Block] = []
        self.citations: Counter[int] = Counter()
        self.cases = 0
        self._named: dict[tuple[int, str], tuple[int, Renaming]] = {}

    def of_claim(self, head: str, opening: str, voice: Voice, root: Residual, cited: Step) -> list[Block]:
        passage = Passage("", 0)
        self._follow(passage, voice, root, cited)
        self.proved[cited.lemma, self.parsed.renaming(cited, voice.renaming)] = voice.prover
        return passage.blocks(head, opening, voice.prover)

    def of_plan(self, head: str, opening: str, voice: Voice, real: Residual, plan: Plan) -> list[Block]:
        """From the middle of a game, with the opponent to move."""
        passage = Passage("", 0)
        self._resume(passage, voice, real.turns, plan)
        return passage.blocks(head, opening, voice.prover)

    def _resume(self, passage: Passage, voice: Voice, turns: Schedule, plan: Plan) -> None:
        if pairs := [pair for pair in plan.pairs if pair not in plan.twins]:
            passage.sentences.append(f"{voice.prover} pairs {voice.pairing(pairs)}.")
        passage.sentences += [voice.twins(pair) for pair in plan.pairs if pair in plan.twins]
        if plan.residual.turns != turns:
            passage.sentences.append(voice.fewer_turns(plan.residual.turns))
        if plan.step.rule is Rule.SPLIT:
            passage.sentences.append(_SPLIT.format(voice.prover, voice.opponent))
            for number, (_, part) in enumerate(plan.parts, 1):
                inner = Passage(f"{passage.label}{number}.", passage.depth + 1)
                self._resume(inner, voice, plan.residual.turns, part)
                passage.branches += inner.blocks(f"Part {inner.label}", "", voice.prover)
            return
        voice = voice._replace(renaming=plan.renaming)
        if plan.step.rule not in (Rule.DONE, Rule.POTENTIAL):
            self._narrow(passage, voice, plan.residual)
        if plan.step.rule is Rule.DONE and plan.pairs:
            passage.sentences.append(_TWINS_WIN if plan.twins else "That leaves no live set to be stopped.")
        else:
            self._follow(passage, voice, plan.residual, plan.step)

    def _follow(self, passage: Passage, voice: Voice, residual: Residual, step: Step) -> None:
        say = passage.sentences.append
        if residual.budget is not None:
            voice.terms.add("budget")
        while True:
            match rule := step.core_rule:
                case Rule.CITE:
                    return self._cite(passage, voice, residual, step, is_known=True)
                case Rule.REPLIES:
                    return self._branch(passage, voice, residual, branching(self.parsed, residual, step))
                case Rule.SPLIT:
                    return self._split(passage, voice, residual, step)
                case Rule.ZONES:
                    step = local_win_begun(residual, step)
                    continue
                case Rule.HIDDEN:
                    step = guard_begun(residual, step)
                    continue
                case Rule.DONE:
                    say(voice.done(residual))
                case Rule.POTENTIAL:
                    say(voice.potential(residual))
                case Rule.DENSITY:
                    say(voice.density(residual))
                case Rule.PAIR if step.then[0].rule is Rule.DONE and 0 not in residual.mine:
                    live = residual.tidied().theirs
                    used = [(a, b) for a, b in step.pairs if any(s >> a & s >> b & 1 for s in live)]
                    return say(f"Pairing: {voice.pairing(used)}." if used else voice.done(residual))
                case Rule.PAIR:
                    say(f"{voice.prover} pairs {voice.pairing(step.pairs)}, and sets those points aside.")
                    residual = residual.paired(step.pairs)
                case Rule.TWINS:
                    say(voice.twins(voice.renaming[point] for point in step.points))
                    residual = residual.twinned(*step.points)
                    if 0 in residual.mine:
                        return say(_TWINS_WIN)
                case Rule.MOVE:
                    if passage.sentences or passage.reply:
                        say(f"{voice.prover} plays {voice.point(step.points[0])}.")
                    else:
                        passage.reply = voice.point(step.points[0])
                    residual = residual.after(step.points[0])
                case Rule.ABSORB:
                    core = voice.sets([mask_of(step.points)])
                    say(f"Count {core} as a set of {voice.opponent}'s, in place of any that contain it.")
                    residual = residual.absorbed(mask_of(step.points))
                case Rule.FORCING | Rule.FORK:
                    sentence, residual = voice.forcing(residual, step)
                    say(sentence)
                case _:
                    assert_never(rule)
            if not step.then:
                return None
            step = step.then[0]

    def _narrow(self, passage: Passage, voice: Voice, lemma: Residual) -> None:
        voice.terms.add("cover")
        passage.sentences.append(f"It is enough to suppose that {voice.live_sets(lemma.tidied())}.")

    def _cite(self, passage: Passage, voice: Voice, residual: Residual, cited: Step, is_known: bool) -> None:
        """Unless the reader has `residual` in mind (`is_known`), the lemma's sets have to be stated."""
        statement, step = self.parsed.lemma(cited.lemma)
        lemma = statement.shed()
        if lemma.turns != residual.turns:
            passage.sentences.append(voice.fewer_turns(lemma.turns))
        inner = voice._replace(renaming=self.parsed.renaming(cited, voice.renaming))
        if (owner := self.proved.get((cited.lemma, inner.renaming), voice.prover)) != voice.prover:
            passage.sentences.append(f"From then on {voice.prover} follows {owner}'s strategy above.")
            return
        stated = (statement.renamed(cited.points) if cited.points else statement).shed().tidied()
        known = residual.tidied() if is_known else None
        is_same = known and (stated.mine, stated.theirs) == (known.mine, known.theirs)
        if _branches(step):
            self.citations[cited.lemma] += 1
            if self.is_named(cited.lemma):
                voice.terms.update(() if is_same else ("cover",))
                passage.sentences.append(self._apply(inner, cited.lemma))
                return
        if known and not is_same:
            if stated.mine or stated.theirs != known.theirs:
                known = known if _speaks_for_itself(step, stated, known) else None
            elif _branches(step) or any(citations_in(step)):
                passage.sentences.append(f"{voice.prover} only defends, and makes no use of threats.")
        if not known:
            self._narrow(passage, inner, lemma)
        self._follow(passage, inner, lemma, step)

    def _apply(self, voice: Voice, number: int) -> str:
        """A lemma is stated in the points of its first use, and after the lemmas that it uses."""
        statement, step = self.parsed.lemma(number)
        if (number, voice.prover) not in self._named:
            passage = Passage("", 0)
            self._follow(passage, voice, statement.shed(), step)
            self._named[number, voice.prover] = len(self._named) + 1, voice.renaming
            self.lemmas.append(
                Paragraph(f"Lemma {len(self._named)}.", voice.statement(statement.shed().tidied()))
            )
            self.lemmas += concluded(passage.blocks("Proof.", "", voice.prover), voice.notation.end)
        name, first = self._named[number, voice.prover]
        notation = voice.notation
        changes = sorted((first[p], voice.renaming[p]) for p in points_of(statement.shed().tidied().points))
        arrows = [
            notation.math.format(f"{notation.names[old]}{notation.arrow}{notation.names[new]}")
            for old, new in changes
            if old != new
        ]
        return f"Lemma {name} applies{', with ' if arrows else ''}{', '.join(arrows)}."

    def _split(self, passage: Passage, voice: Voice, residual: Residual, step: Step) -> None:
        if not step.cited:
            passage.sentences.append(voice.done(residual))
            return
        passage.sentences.append(_SPLIT.format(voice.prover, voice.opponent))
        for number, cited in enumerate(step.cited, 1):
            inner = self._open(passage, number)
            self._cite(inner, voice, residual, cited, is_known=False)
            passage.branches += inner.blocks(f"Part {inner.label}", "", voice.prover)

    def _open(self, passage: Passage, number: int) -> Passage:
        self.cases += 1
        if self.cases > _MOST_CASES:
            raise TooLong
        return Passage(f"{passage.label}{number}.", passage.depth + bool(passage.label))

    def _branch(self, passage: Passage, voice: Voice, residual: Residual, split: Branching) -> None:
        say, seen = passage.sentences.append, residual.tidied()
        is_start = not (passage.sentences or passage.reply or passage.label)
        was_stated = passage.sentences and passage.sentences[-1].startswith("It is enough")
        worth_listing = len(split.cases) > 1 and len(seen.mine + seen.theirs) <= MOST_LISTED
        if worth_listing and not (is_start or was_stated):
            say(f"Now {voice.live_sets(seen)}.")
        only = split.cases[0] if len(split.cases) == 1 and not split.cases[0].is_zone else None
        unsettled = points_of(seen.points & ~split.settled)
        if only and len(unsettled) == 1:
            why = (
                voice.settled(seen, split.settled, "any other move")
                if split.settled
                else "nothing else is live"
            )
            say(f"{voice.opponent} must play {voice.point(only.points[0])}, since {why}.")
            self._follow(passage, voice, only.residual, only.step)
            return
        if split.settled:
            subject = f"Any move but {voice.points(unsettled, 'or')}" if unsettled else "Any move"
            say(f"{voice.settled(seen, split.settled, subject)}.")
        if not seen.points:
            say(voice.done(residual))
        if split.lines:
            say(voice.threatened(residual, split.lines, split.spoilers))
            passage.fits_a_row &= len(split.lines) == 1
        if split.dominated:
            say(voice.dominated(split.dominated))
        lead = voice.by_symmetry(split.symmetries) or "So"
        if only:
            say(f"{lead} let {voice.opponent} play {voice.point(only.points[0])}.")
            self._follow(passage, voice, only.residual, only.step)
        elif split.cases:
            say(f"{lead} there {f'are {len(split.cases)} cases' if split.cases[1:] else 'is one case'}.")
            self._list_cases(passage, voice, split.cases)

    def _list_cases(self, passage: Passage, voice: Voice, cases: list[Case]) -> None:
        short: list[tuple[str, Passage]] = []
        long: list[tuple[str, Passage]] = []
        for case in sorted(cases, key=lambda case: voice.renaming[case.points[0]]):
            inner = self._open(passage, len(long) + 1)
            played = voice.point(case.points[0])
            if case.is_zone:
                self._cite(inner, voice, case.residual, case.step, is_known=False)
                played = voice.points(case.points, "or")
            else:
                self._follow(inner, voice, case.residual, case.step)
                played += f" (or {voice.points(case.points[1:], 'or')})" if case.points[1:] else ""
            is_short = inner.fits_a_row and not inner.branches and len(case.points) <= _MOST_IN_A_CELL
            (short if is_short else long).append((played, inner))
        if len(short) == 1:  # one row makes no table
            short[0][1].label = f"{passage.label}{len(long) + 1}."
            long.append(short.pop())
        if short:
            rows: list[tuple[str, ...]] = [(voice.opponent, voice.prover, "Then")]
            rows += [(played, inner.reply, " ".join(inner.sentences)) for played, inner in short]
            has_replies = any(inner.reply for _, inner in short)
            passage.branches.append(Table(rows if has_replies else [row[::2] for row in rows], passage.depth))
        for played, inner in long:
            passage.branches += inner.blocks(
                f"Case {inner.label}", f"{voice.opponent} plays {played}.", voice.prover
            )


def concluded(blocks: list[Block], mark: str) -> list[Block]:
    """With the mark for the end of a proof."""
    *rest, last = blocks
    if isinstance(last, Paragraph):
        return [*rest, last._replace(text=f"{last.text} {mark}")]
    return [*blocks, Paragraph("", f"That settles every case. {mark}")]


def _branches(step: Step) -> bool:
    """Whether a proof is long enough to be worth a name."""
    has_cases = step.rule in (Rule.ZONES, Rule.HIDDEN) or (
        step.rule is Rule.REPLIES and (step.then or step.shared)
    )
    return bool(step.cited or has_cases) or any(map(_branches, step.then))


def _speaks_for_itself(step: Step, stated: Residual, known: Residual) -> bool:
    """Whether a fork or a pairing can be followed on the reader's own sets."""
    if step.rule is Rule.FORK:
        return set(stated.mine) <= set(known.mine)
    if step.rule in (Rule.MOVE, Rule.PAIR):
        return _speaks_for_itself(step.then[0], stated, known)
    return step.rule is Rule.DONE
