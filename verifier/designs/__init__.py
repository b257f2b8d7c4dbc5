"""Constructions, isomorphism and enumeration of designs."""
