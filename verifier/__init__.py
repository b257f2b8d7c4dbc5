"""Decide who wins Tic-Tac-Toe and Maker-Breaker on boards and block designs, and prove it.

The names here are the public API; the submodules are private. Each name is imported on first use,
so that the command starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from verifier.game.board import Board as Board

_HOMES = {
    "Board": "game.board",
}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'verifier' has no attribute {name!r}")
    return getattr(import_module(f"verifier.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
