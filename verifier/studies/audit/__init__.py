"""Auditing a claimed outcome, alone or with the claimant's own strategy."""
