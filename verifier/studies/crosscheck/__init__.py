"""Holding solvers against certified answers."""
