"""Solving and checking every design of a family or catalogue, resumably."""
