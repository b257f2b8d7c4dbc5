"""For every command: no empty or dropped option, no output over an input, and a quiet closed pipe."""

import os
import sys
import warnings
from collections import Counter
from collections.abc import Callable, Mapping
from functools import wraps
from pathlib import Path
from typing import Any

from typer.core import TyperCommand, TyperOption

from verifier.cli import output
from verifier.game.errors import InputError
from verifier.runtime.saving import is_standard_output, require_writable
from verifier.runtime.system import is_closed_pipe


class StrictCommand(TyperCommand):
    """Left alone, the parser keeps only the last value of a repeated option."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        _, _, given = self.make_parser(ctx).parse_args(args=list(args))
        for option, times in Counter(given).items():
            if times > 1 and isinstance(option, TyperOption) and not (option.multiple or option.is_flag):
                raise InputError(f"{option.opts[0]} was given {times} times, and takes one value")
        return super().parse_args(ctx, args)


def guarded(command: Callable[..., None]) -> Callable[..., None]:
    @wraps(command)
    def run(**options: object) -> None:
        _refuse_slips(options)
        target = options.get("output")
        output.run.warnings, output.run.failure = [], ""
        output.run.output_is_taken = isinstance(target, Path) and is_standard_output(target)
        try:
            with warnings.catch_warnings():
                warnings.showwarning = _show_warning
                command(**options)
        except OSError as error:
            if not is_closed_pipe(error):
                raise
            # Typer would exit with 1, which means "refuted". Python flushes once more on its way out.
            for stream in (sys.stdout, sys.stderr):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
            sys.exit(output.ExitCode.CLOSED_PIPE)

    return run


def _show_warning(message: Warning | str, *_: object, **__: object) -> None:
    if str(message) not in output.run.warnings:
        output.tell(f"tictacproof: warning: {message}")
        output.run.warnings.append(str(message))


def _refuse_slips(options: Mapping[str, object]) -> None:
    for name, value in options.items():
        if value == "" and name != "moves":  # an unset shell variable must not switch a test off
            raise InputError(f"the value given for {name.replace('_', '-')} is empty")
    target = options.get("output")
    if not isinstance(target, Path):
        return
    other = options.get("certificate")
    if isinstance(other, Path) and "family" in options and other.resolve() == target.resolve():
        raise InputError("give -o and --certificate different files")
    if str(target) == "-":
        raise InputError("-o takes a file name; for standard output, write -o /dev/stdout")
    require_writable(target)
    several = options.get("boards")
    sources = [
        (name, str(options.get(name) or "")) for name in ("board", "certificate", "pairing", "cases", "model")
    ]
    for name, source in sources + [
        ("board", each) for each in (several if isinstance(several, list | tuple) else ())
    ]:
        for path in (source, source.rpartition("#")[0]):
            if target.is_file() and os.path.isfile(path) and target.samefile(path):
                raise InputError(f"{target} is the {name} that is being read: give -o another name")
