"""The status of a claim, from what became of its evidence (docs/claims.md has the table)."""

from verifier.studies.claims.claims_file import Claim
from verifier.studies.claims.results import ClaimResult, EvidenceResult


def _status_by_roles(roles: set[str], is_general: bool) -> str:
    if "refutes" in roles:
        return "corrected" if "repairs" in roles else "refuted"
    if "strengthens" in roles:
        return "strengthened"
    if "proves" in roles:
        return "proved"
    if "supports" in roles:
        return "confirmed-in-cases" if is_general else "confirmed"
    return "open"


def judge(claim: Claim, evidence: tuple[EvidenceResult, ...]) -> ClaimResult:
    status = _status_by_roles({piece.role for piece in evidence}, claim.general)
    as_recorded = status == claim.status and all(piece.passed is not False for piece in evidence)
    in_favour = [piece for piece in evidence if piece.role in ("supports", "proves")]
    if missing := [piece for piece in evidence if not piece.passed]:
        lacks_only_lean = all(piece.theorem and piece.passed is None for piece in missing)
        # Evidence that is missing or broken shows nothing. Only a computed counterexample refutes.
        if any(piece.contradicts for piece in in_favour):
            status = "refuted"
        elif status == "proved" and claim.general and lacks_only_lean and any(p.passed for p in in_favour):
            status = "confirmed-in-cases"
        else:
            status = "unchecked"
    return ClaimResult(
        claim.id,
        claim.source,
        claim.statement,
        status,
        claim.status,
        as_recorded,
        claim.general,
        claim.note,
        evidence,
    )
