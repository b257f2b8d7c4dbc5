"""A checked claims file, as a table and as Markdown. Both group by the status that this run computed."""

from collections import Counter
from collections.abc import Sequence
from textwrap import shorten

from verifier.game.outcome import count_of
from verifier.game.quoting import quoted
from verifier.studies.claims.results import ClaimResult, EvidenceResult
from verifier.views.terminal import in_markdown, table
from verifier.views.wording import listed

_SECTIONS = {
    "refuted": "Statements with a counterexample",
    "corrected": "Slips, each with a repair",
    "strengthened": "Statements that can be strengthened, and questions answered",
    "open": "Open",
    "proved": "Proved in full",
    "confirmed": "Confirmed",
    "confirmed-in-cases": "General statements, confirmed in the cases listed",
    "unchecked": "Not checked",
}
_REST = "Only the cases listed were checked; the rest stands on the source's own proof."
_PREFACES = {
    "proved": "The pieces marked “Proves” are the proof, and the others are cross-checks. "
    "No program checks that they cover the whole statement: read their ranges.",
    "unchecked": "Some of the evidence failed or was not run, so this run says nothing of these statements.",
    "confirmed-in-cases": _REST,
}


def as_lines(claims: Sequence[ClaimResult], with_evidence: bool) -> list[str]:
    """A line for each claim. The evidence is shown where asked for, and wherever something differs."""
    claims = sorted(claims, key=lambda claim: list(_SECTIONS).index(claim.status))
    rows = [
        (
            quoted(claim.id),
            claim.status,
            shorten(claim.statement, 1000 if with_evidence else 72, placeholder="…"),
        )
        for claim in claims
    ]
    lines = []
    for claim, row in zip(claims, table(rows), strict=True):
        lines.append(row)
        if not claim.as_recorded:
            lines.append(f"    DIFFERS: recorded as {claim.recorded}")
        if with_evidence or not claim.as_recorded:
            for piece in claim.evidence:
                lines += [
                    f"    {_evidence_line(piece)}",
                    *([f"        {piece.states}"] if piece.states else []),
                ]
            rest = _REST if claim.status == "confirmed-in-cases" else ""
            lines += [f"    Note: {' '.join(note.split())}" for note in (claim.note, rest) if note]
    return [*lines, "", *_closing_lines(claims)]


def _closing_lines(claims: Sequence[ClaimResult]) -> list[str]:
    counts = ", ".join(
        f"{number} {status}" for status, number in Counter(c.status for c in claims).most_common()
    )
    differing = sum(not claim.as_recorded for claim in claims)
    unfinished = sum(any(piece.passed is None for piece in claim.evidence) for claim in claims)
    verdicts = [
        *([f"{differing} DIFFER from the record."] if differing else []),
        *([f"INCOMPLETE: evidence was not run for {count_of(unfinished, 'claim')}."] if unfinished else []),
    ]
    return [*_not_run(claims), f"{counts}. {' '.join(verdicts) or 'Each is as recorded.'}"]


def _not_run(claims: Sequence[ClaimResult]) -> list[str]:
    """A line for each reason. Claims share evidence, and a piece counts once."""
    left = {piece for claim in claims for piece in claim.evidence if piece.passed is None}
    reasons = Counter(
        (detail, "Lean theorem" if theorem else "check")
        for detail, theorem, _ in {(piece.detail, piece.theorem, piece.description) for piece in left}
    )
    return [
        f"This run did not rerun {count_of(number, noun)} ({why})."
        for (why, noun), number in sorted(reasons.items())
    ]


def _evidence_line(piece: EvidenceResult) -> str:
    state = {True: "", False: "FAILED: ", None: "Not run: "}[piece.passed]
    detail = f" ({piece.detail})" if piece.detail else ""
    grounds = f"{'Rests' if piece.passed else 'Would rest'} on {listed(piece.rests_on)}"
    return f"{state}{piece.role.capitalize()}: {piece.description}{detail}. {grounds}."


def _against_the_record(claim: ClaimResult) -> str:
    if not claim.as_recorded:
        return f" **The evidence does not bear out the file's record, “{claim.recorded}”.**"
    if claim.status != claim.recorded:
        return f" **The file's record, “{claim.recorded}”, needs the evidence that was not run.**"
    return ""


def as_markdown(title: str, claims: Sequence[ClaimResult]) -> str:
    lines = [f"# {in_markdown(title or 'Claims')}", ""]
    lines += [
        "This page is written by `tictacproof claims --markdown`.",
        "Each piece of evidence says what it rests on, and a statement rests on the evidence under it.",
        "Each statement is under the status that this run computed.",
        "",
        *map(in_markdown, _closing_lines(claims)),
    ]
    for status, heading in _SECTIONS.items():
        if section := [claim for claim in claims if claim.status == status]:
            lines += ["", f"## {heading}", ""] + ([_PREFACES[status], ""] if status in _PREFACES else [])
        for claim in section:
            words = in_markdown(claim.statement) + (
                f" *Note:* {in_markdown(claim.note)}" if claim.note else ""
            )
            lines.append(f"- **{in_markdown(claim.source)}.** {words}{_against_the_record(claim)}")
            for piece in claim.evidence:
                lines.append(f"  - {in_markdown(_evidence_line(piece))}")
                # A backquote would end the code early, and no statement in Lean needs one.
                lines += [f"    `{piece.states.replace('`', '')}`"] if piece.states else []
    return "\n".join(lines)
