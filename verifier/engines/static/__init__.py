"""Defences that need no search: a pairing by SAT, and a cover by tiles and pairs by CP-SAT."""
