"""Boards, rules and positions, as plain frozen data."""
