"""The `sat` engine: a formula for each player, and lemmas from its cores (docs/encodings.md)."""
