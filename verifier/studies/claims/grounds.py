"""What a piece of evidence rests on. docs/trust.md says what each ground trusts."""

from verifier.designs.enumerate.stored import STORED
from verifier.designs.existence import is_unique
from verifier.game.conventions import GAMES
from verifier.studies.claims.evidence import BoardFacts, EmptyFamilies, Evidence, Parameters, Theorem
from verifier.studies.claims.results import Trace
from verifier.studies.claims.sources import whole_name


def grounds_of(evidence: Evidence, trace: Trace) -> tuple[str, ...]:
    match evidence:
        case Theorem():
            return ("a Lean theorem",)
        case Parameters():
            return ("a direct computation",)
        case EmptyFamilies():
            return ("a family certificate",)
        case BoardFacts():
            return _of_boards(evidence, trace)


def _of_boards(evidence: BoardFacts, trace: Trace) -> tuple[str, ...]:
    chosen, facts = evidence.selection, {fact for fact, _ in evidence.facts()}
    tables = [table for fact, table in evidence.facts() if fact == "move"]
    of_moves = {key for table in tables for move in table.values() for key in move}
    families = [name for source in chosen.families if not chosen.certified and (name := whole_name(source))]
    designs = [name for source in chosen.boards if (name := whole_name(source)) and name.is_design]
    grounds = {
        "a certificate": facts & {*GAMES, "audit"} or "outcome" in of_moves,
        "a family certificate": chosen.certified,
        "the audit's own search": trace.audit_searched,
        "an enumeration": chosen.each or any(n not in STORED and not n.is_one_board for n in families),
        "a published count": any(name in STORED for name in families) or any(map(is_unique, designs)),
        "a direct computation": facts - {*GAMES, "audit", "move"} or of_moves - {"outcome"},
    }
    return tuple(ground for ground, applies in grounds.items() if applies)
