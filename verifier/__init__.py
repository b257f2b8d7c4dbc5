"""Decide who wins Tic-Tac-Toe and Maker-Breaker on boards and block designs, and prove it.

The names in `__init__.pyi` are the public API; the submodules are private. Each name is imported on first
use, so that the command starts quickly.
"""

import lazy_loader

import verifier.wiring  # noqa: F401

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
