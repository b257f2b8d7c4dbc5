"""Load a board, solve, check: what the commands and the Python API are made of."""
