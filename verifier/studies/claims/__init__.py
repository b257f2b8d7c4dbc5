"""A ledger of claims, each with evidence that is checked again on the spot (docs/claims.md)."""
