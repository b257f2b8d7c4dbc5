"""Hands the views down to the classes that offer them. Each is imported on its first use."""

from typing import Any

from verifier.game import hooks


def _as_html(thing: object) -> str:
    from verifier.views.notebook import as_html

    return as_html(thing)


def _strategy_of(certificate: Any, player: str) -> Any:
    from verifier.views.strategies import strategy

    return strategy(certificate, player)


hooks.as_html, hooks.strategy_of = _as_html, _strategy_of
