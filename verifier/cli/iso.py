"""The `iso` command."""

from verifier.cli import options
from verifier.cli.output import ExitCode, report, tell
from verifier.game.quoting import quoted
from verifier.runtime.limits import Limits


def run(
    board: options.BoardArgument,
    other: options.BoardArgument,
    derive: options.Derive = None,
    format: options.Format = None,
    timeout: options.Timeout = None,
    memory: options.Memory = None,
    as_json: options.Json = False,
) -> None:
    """Map one board onto another, or say that they are not isomorphic."""
    from verifier.api import designs
    from verifier.posing.boards import board_from

    limits = Limits.of(timeout, memory)
    with limits.enforced():
        boards = {source: board_from(source, format, limits) for source in dict.fromkeys((board, other))}
        for loaded in boards.values():
            tell(loaded.note and f"{quoted(loaded.name)}: {loaded.note}")
        found = designs.iso(
            boards[board], boards[other], derive=derive, timeout=limits.timeout_left, memory=memory
        )
    if found.mapping is None:
        report(as_json, vars(found), [f"Not isomorphic: {found.reason}."], ExitCode.NO)
    else:
        pairs = [f"  {quoted(old)} -> {quoted(new)}" for old, new in found.mapping.items()]
        report(as_json, vars(found), ["Isomorphic. This map was tested on every block:", *pairs])
