"""CP-SAT's failures as our own errors, which `game_encodings` cannot raise since it stands alone."""

from collections.abc import Iterator
from contextlib import contextmanager

from game_encodings.cpsat import InvalidModel, Undecided

from verifier.game.errors import EngineError, LimitReached


@contextmanager
def cpsat_errors() -> Iterator[None]:
    try:
        yield
    except InvalidModel as error:
        raise EngineError(str(error)) from None
    except Undecided as error:
        raise LimitReached(str(error)) from None
