"""An audit's result, for the terminal."""

from verifier.game.outcome import count_of
from verifier.game.quoting import quoted
from verifier.studies.audit.results import AuditResult
from verifier.views.terminal import table
from verifier.views.wording import listed

_WAYS = {
    "lemma": "a lemma",
    "pairing": "a pairing",
    "potential": "the potential",
    "win": "a win at once",
    "cases": "the rows that continue it",
    "search": "SEARCH",
    "unused": "nothing: its * stands for no move",
}


def audit_lines(result: AuditResult, has_strategy: bool) -> list[str]:
    lines = []
    for fault in result.refutations:
        lines.append(f"REFUTED ({fault.kind}): {fault.detail}.")
        lines += [f"The play: {_play(fault.moves)}"] if fault.moves else []
    if result.holds:
        how = ", by the strategy given" * has_strategy
        if result.supplied:
            how = f", but only in part by the strategy given: search supplied {listed(result.supplied)}"
        lines.append(f"UPHELD: {result.statement}{how}.")
    elif result.refutation is None:
        lines.append(f"{result.statement}.")
    elif result.refutation.kind != "claim-false":
        verdict = {True: "is true all the same", False: "is false too", None: "was not settled"}
        faults = f"That makes {count_of(len(result.refutations), 'fault')}. " * (len(result.refutations) > 1)
        lines.append(f"{faults}The claim {verdict[result.claim_true]}. {result.statement}.")
    lines.append(f"The question: {result.asked}")
    if result.rows:
        open_row = "NOTHING" if result.claim_true is not None else "not settled"
        rows = [
            (str(row.line), _play(row.moves), _WAYS.get(row.closed_by or "", open_row)) for row in result.rows
        ]
        lines += ["", *table([("line", "row", "closed by"), *rows])]
    if result.lemmas:
        lemmas = [
            (
                str(lemma.line),
                quoted(lemma.name),
                _WAYS.get(lemma.proved_by or "", "nothing: it is false").lower(),
            )
            for lemma in result.lemmas
        ]
        lines += ["", *table([("line", "lemma", "proved by"), *lemmas])]
    return lines


def _play(moves: tuple[str, ...]) -> str:
    return ", ".join(move if move == "*" else quoted(move) for move in moves)
