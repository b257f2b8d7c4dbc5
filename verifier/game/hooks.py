"""What boards and certificates offer, but only a higher layer can do. `verifier.wiring` sets them."""

from collections.abc import Callable
from typing import Any

as_html: Callable[[object], str]
strategy_of: Callable[[Any, str], Any]


class Displayed:
    """A notebook shows it."""

    def _repr_html_(self) -> str:
        return as_html(self)  # noqa: F821
