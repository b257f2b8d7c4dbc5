"""A ledger of claims, each with evidence that is checked again on the spot (docs/claims.md)."""

from verifier.studies.claims.results import ClaimResult, ClaimsResult, EvidenceResult
from verifier.studies.claims.running import claims

__all__ = ["ClaimResult", "ClaimsResult", "EvidenceResult", "claims"]
