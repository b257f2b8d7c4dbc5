"""A piece of evidence in words: exactly which cases it covers, and what it says of them.

A rule is shown only with the facts that it bears on. Games, engines and certificates come from the trace of
the check, so that one which played no part is not shown.
"""

from collections.abc import Mapping
from typing import Any

from verifier.designs.existence import is_unique
from verifier.game.conventions import GAMES, GENERAL
from verifier.game.outcome import Outcome, count_of, in_words, parse_claim
from verifier.studies.claims.evidence import (
    Audit,
    BoardFacts,
    EmptyFamilies,
    Evidence,
    Parameters,
    Proving,
    Theorem,
)
from verifier.studies.claims.results import Trace
from verifier.studies.claims.sources import whole_name

_QUANTIFIERS = {"all": "", "some": "for at least one, ", "none": "for none, "}
_WORDS = {
    "erdos_selfridge": "within the Erdős–Selfridge bound",
    "beck": "within Beck's bound",
    "below_breaker_bound": "below the Breaker bound for λ = 1",
    "above_maker_bound": "above the Maker bound for λ = 1",
    "score_optimizing": "score-optimizing",
}


def describe(evidence: Evidence, trace: Trace) -> str:
    match evidence:
        case Theorem():
            return f"the theorem {evidence.theorem}"
        case Parameters():
            facts = ", ".join(_plain(key, value) for key, value in evidence.expect.items())
            return f"(v, k, λ) = ({', '.join(map(str, evidence.parameters))}): {facts}"
        case EmptyFamilies():
            return f"there is no {', '.join(evidence.families)}"
        case BoardFacts():
            return _about_boards(evidence, trace)


def _about_boards(e: BoardFacts, trace: Trace) -> str:
    wanted = e.expectation
    of_each = [_conditions(e, fact, value, trace) for fact, value in e.facts()]
    shared = [words for words in of_each[0] if all(words in conditions for conditions in of_each)]

    def listed(facts: Mapping[str, Any]) -> str:
        return ", ".join(
            _fact(e, fact, value) + _aside([c for c in _conditions(e, fact, value, trace) if c not in shared])
            for fact, value in facts.items()
        )

    details = [
        *e.selection.derive,
        _change(e, trace),
        f"where {listed(wanted.where)}" if wanted.where else "",
        "" if wanted.count is None else count_of(wanted.count, "board"),
        *shared,
    ]
    claimed = f"{_QUANTIFIERS[wanted.matches]}{listed(wanted.expect)}"
    return f"{_subject(e)}{_aside(details)}: {claimed}{_unkept_proof(e.proving, trace)}"


def _aside(details: list[str]) -> str:
    return f" ({shown})" if (shown := "; ".join(filter(None, details))) else ""


def _subject(e: BoardFacts) -> str:
    chosen = e.selection
    names = {source: name for source in chosen.families if (name := whole_name(source))}
    families = [source for source, name in names.items() if not name.is_one_board]
    files = [source for source in chosen.families if source not in names]
    # A name such as S(3,4,16) gives one construction, also where a family is asked for.
    singles = [*chosen.boards, *(source for source in names if source not in families)]
    # One labelling stands for its whole class only if nothing picks a point, a group or a parallel class.
    picks = e.play.moves or e.named_moves or (e.audit and e.audit.files)
    labels = " in one labelling each" * bool(picks or any(s.startswith("remove") for s in chosen.derive))
    parts = [
        chosen.blocks,
        *map(_one_board, singles),
        f"every class of {', '.join(families)}{labels}" if families else "",
        f"each design in {', '.join(files)}" if files else "",
    ]
    return ", ".join(filter(None, parts))


def _one_board(source: str) -> str:
    name = whole_name(source)
    return f"the standard {source}" if name and not is_unique(name) else source


def _change(e: BoardFacts, trace: Trace) -> str:
    if not e.selection.each:
        return ""
    cases = "every case" if e.audit and e.audit.files else "every class"
    kept = f" with {', '.join(sorted(trace.kept))} kept in place" if trace.kept else ""
    return f"{cases} of {e.selection.each}{kept}"


def _conditions(e: BoardFacts, fact: str, value: Any, trace: Trace) -> list[str]:
    """Under what one fact was tested."""
    play, used = e.play, e.keys_used_by(fact, value)
    asked = parse_claim(e.audit.claim, play.game)[1] if fact == "audit" and e.audit else play.game
    games = sorted(trace.games.get(fact) or filter(None, [asked]))
    named = " or ".join("the file's own game" if game == GENERAL else game for game in games)
    engines = " and ".join(sorted(trace.engines.get(fact, ())))
    words = {
        "game": f"in {named or 'the default game'}",
        "moves": play.moves and f"after {play.moves}",
        "turns": play.turns and f"turns {play.turns}",
        # The words of a game's outcome already have the depth.
        "depth": play.depth is not None and fact not in GAMES and f"outcomes to depth {play.depth}",
        "score_optimizing": play.score_optimizing and f"{play.score_optimizing} score-optimizing",
        "engine": engines and f"by {engines}",
        "certificate": fact in trace.read and f"from {e.proving.certificate}",
    }
    return [text for key, text in words.items() if text and key in used]


def _fact(e: BoardFacts, fact: str, value: Any) -> str:
    if fact in GAMES:
        return in_words(Outcome(value), fact, e.play.depth) + ("" if GAMES[fact].monotone else f" {fact}")
    if fact == "audit" and e.audit:
        return f"the audit of {_audited(e.audit)} gives “{value}”"
    if fact == "same_as":
        return f"isomorphic to {_one_board(value)}"
    if fact == "move":
        others = "any other" if len(value) > 1 else "any"
        moves = (
            f"{others if name == '*' else name}: {', '.join(_plain(*each) for each in facts.items())}"
            for name, facts in value.items()
        )
        return f"moves {{{'; '.join(moves)}}}"
    return _plain(fact, value)


def _audited(audit: Audit) -> str:
    parts = [
        audit.claim,
        *(f"{key} {name}" for key, name in audit.files.items()),
        audit.policy and f"policy {audit.policy} with {audit.tie_break} tie-break",
        audit.strict and "strict",
    ]
    return ", ".join(part for part in parts if part)


def _plain(fact: str, value: object) -> str:
    words = _WORDS.get(fact, fact.replace("_", " "))
    return {True: words, False: f"not {words}"}[value] if isinstance(value, bool) else f"{words} {value}"


def _unkept_proof(proving: Proving, trace: Trace) -> str:
    if trace.proof:
        size, sha256 = trace.proof
        return f" [this run's proof, not kept: {count_of(size, 'byte')}, SHA-256 {sha256}]"
    if not proving.sha256:
        return ""
    recorded_size = "" if proving.bytes is None else f"{count_of(proving.bytes, 'byte')}, "
    return f" [the file's record of a proof, not checked: {recorded_size}SHA-256 {proving.sha256}]"
