"""The `info` command."""

import sys
from fractions import Fraction
from typing import TYPE_CHECKING

from verifier.cli import options
from verifier.cli.output import report, tell
from verifier.game.outcome import count_of
from verifier.game.quoting import quoted

if TYPE_CHECKING:
    from verifier.api.designs import Info


def run(
    board: options.BoardArgument,
    derive: options.Derive = None,
    format: options.Format = None,
    timeout: options.Timeout = None,
    memory: options.Memory = None,
    as_json: options.Json = False,
) -> None:
    """Say what a board is: its kind of design, its symmetries, and what the counting bounds decide."""
    from verifier.api import designs

    found = designs.info(board, derive=derive, format=format, timeout=timeout, memory=memory)
    tell(found.board.note)
    sys.set_int_max_str_digits(0)  # isolated points give a group whose order has thousands of digits
    data = {
        **vars(found),
        "board": found.board.name,
        "points": len(found.board.points),
        "blocks": len(found.board.blocks),
        "point_names": found.board.points,
        "note": found.board.note or None,
    }
    for key, bound in (("erdos_selfridge", found.erdos_selfridge), ("beck", found.beck)):
        data[key] = {"score": str(bound.score), "threshold": str(bound.threshold), "decides": bound.decides}
    report(as_json, data, _described(found))


def _described(found: "Info") -> list[str]:
    board, breaker, maker = found.board, found.erdos_selfridge, found.beck
    answers = {True: "yes", False: "no", None: "not decided: the search gave up"}
    rows = [
        ("Design", found.design or f"none: {found.obstacle}"),
        *([("t-design", found.t_design)] if found.t_design else []),
        *(("Group", " ".join(map(quoted, group))) for group in found.groups or ()),
        *([] if found.groups else [("Points", " ".join(map(quoted, board.points)))]),
        ("Repeated blocks", str(found.repeated_blocks or "none")),
        ("Linear", answers[found.linear]),
        ("Resolvable", answers[found.resolvable]),
    ]
    if found.pan_hamiltonian:
        rows += [
            ("Pan-Hamiltonian", ", ".join(answers[each] for each in found.pan_hamiltonian) + " (by group)")
        ]
        rows += [("Atomic", answers[found.atomic])]
    rows += [("Automorphisms", f"{found.automorphisms:,}")]
    rows += [
        ("Generator", "".join(f"({','.join(cycle)})" for cycle in cycles)) for cycles in found.generators
    ]
    rows += [
        (
            "Erdős–Selfridge",
            f"Breaker wins and Ophelia draws: {_number(breaker.score)} < 1"
            if breaker.decides
            else f"decides nothing: {_number(breaker.score)} ≥ 1",
        ),
        (
            "Beck",
            f"Maker wins: {_number(maker.score)} > {_number(maker.threshold)}"
            if maker.decides
            else f"decides nothing: {_number(maker.score)} ≤ {_number(maker.threshold)}",
        ),
    ]
    size = f"{count_of(len(board.points), 'point')}, {count_of(len(board.blocks), 'block')}"
    heading = f"{quoted(board.name)}: {size}"
    return [heading, *(f"{label:<17}{value}" for label, value in rows)]


def _number(value: Fraction) -> str:
    return str(value) if value.denominator < 10**6 else f"{float(value):.6g}"
