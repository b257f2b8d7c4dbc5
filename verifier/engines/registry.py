"""The engines by name."""

from functools import partial
from importlib import import_module

from verifier.engines.crediting import Credited
from verifier.game.errors import InputError

# Each name's module, and the options that its `decide` gets.
_ENGINES: dict[str, tuple[str, dict[str, object]]] = {
    "search": ("search", {}),
    "best-first": ("best_first", {}),
    "hidden": ("hidden", {}),
    "sat": ("sat.engine", {}),
    "sat:formula": ("sat.formula", {}),
    "sat:pairing": ("static.engine", {"name": "sat:pairing"}),
    "qbf": ("qbf", {}),
    "cpsat": ("cpsat", {}),
    "cpsat:smallest": ("cpsat", {"smallest": True}),
    "cpsat:cover": ("static.engine", {"name": "cpsat:cover"}),
    "brute": ("brute", {}),
}
NAMES = tuple(_ENGINES)


def choose(name: str) -> str:
    """The engine that a user's choice stands for; for `auto`, the one that settles most boards."""
    if name == "auto":
        return "search"
    if name not in NAMES and not name.startswith("qbf:"):
        raise InputError(f"unknown engine {name!r}: use auto, {', '.join(NAMES)} or qbf:COMMAND")
    return name


def load(name: str) -> Credited:
    chosen = choose(name)
    outside = "qbf", {"command": chosen.removeprefix("qbf:")}
    module, options = ("portfolio", {}) if name == "auto" else _ENGINES.get(name, outside)
    return Credited(chosen, partial(import_module(f"verifier.engines.{module}").decide, **options))


def credit(name: str, engine: Credited) -> str:
    """What found the proofs of the engine that `load(name)` gave. Until there is one, who is looking."""
    return "+".join(engine.finders) or choose(name)
