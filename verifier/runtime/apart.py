"""Calling a function that cannot poll in a second Python process, which can be ended at a limit."""

import faulthandler
import math
import pickle
import sys
from base64 import b64decode, b64encode
from collections.abc import Callable
from typing import TypeVar

from verifier.game.errors import LimitReached
from verifier.runtime.limits import MOST_MEMORY, Limits, watch_in_force
from verifier.runtime.process import Program, ProgramFault

Result = TypeVar("Result")
_START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
_LONGEST_SECONDS = 1_000_000


def call_apart(function: Callable[..., Result], *arguments: object) -> Result:
    """One process serves all the calls, until no limits are in force any more."""
    watch = watch_in_force()
    if not watch.helper:
        words = [sys.executable, "-P", "-c", _START, *map(str, sys.path)]
        program = Program(words, math.inf, Limits(memory=MOST_MEMORY), most_output=math.inf)
        watch.helper = watch.cleanup.enter_context(program)
    try:
        reply = watch.helper.ask(_packed((function, arguments, watch.seconds_left)))
    except BaseException as error:
        watch.cleanup.close()
        watch.helper = None
        if isinstance(error, ProgramFault):
            raise LimitReached(f"a second process, perhaps for lack of memory, {error}") from None
        raise
    result: Result = pickle.loads(b64decode(reply))
    if isinstance(result, Exception):
        raise result
    return result


def serve() -> None:
    sys.modules["numpy"] = None  # type: ignore[assignment]  # igraph would load it, and has no need to
    for line in sys.stdin:
        function, arguments, seconds = pickle.loads(b64decode(line))
        # Should our parent be killed, this ends us. Its timer works even while a library holds the GIL.
        faulthandler.dump_traceback_later(min(max(seconds, 0) + 5, _LONGEST_SECONDS), exit=True)
        try:
            result = function(*arguments)
        except Exception as error:
            result = error
        faulthandler.cancel_dump_traceback_later()
        print(_packed(result), flush=True)


def _packed(value: object) -> str:
    return b64encode(pickle.dumps(value)).decode()
