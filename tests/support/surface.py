"""All that a program can rely on, one fact to a line.

A release records it with `python tests/support/surface.py > tests/stored/RELEASE.surface`, and keeps only
the lines about what its manual shows.
"""

import enum
import inspect
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import typer

import verifier
import verifier.cli

CLAIMS = """version = 1
[[claim]]
id = "a"
source = "b"
statement = "c"
status = "confirmed"
[[claim.evidence]]
boards = ["3x3"]
expect = { points = 9 }
"""
# Between them, these reach every shape of JSON that a command prints.
RUNS = [
    "solve 3x3 --all-moves -o proof.cert",
    "solve nowhere",
    "check proof.cert --board 3x3",
    "check proof.cert --board 3x3 --claim maker",
    "check proof.cert proof.cert",
    "explain proof.cert",
    "play proof.cert",
    "audit 3x3 --claim breaker",
    "crosscheck 3x3 --against false --engines search",
    "encode 3x3 --to qdimacs",
    "info td:3,3",
    "iso 3x3 3x3",
    "convert 3x3",
    "enumerate sts:7",
    "survey sts:7 --out survey --jobs 1",
    "minimize 3x3 --keep maker-breaker=maker",
    "claims claims.toml --jobs 1",
    "table 3x3 --jobs 1",
]
# One process makes all the runs, since most of a run's time would go to loading the libraries.
RUNNER = r"""
import sys
from verifier.cli import main
for words in sys.argv[1:]:
    sys.argv[1:] = [*words.split(), "--json"]
    try:
        main()
    except SystemExit as end:
        print(int(end.code or 0), end="\0")
"""
# Their keys are data, not names.
MAPS = ("legend", "mapping", "answered", "outcomes", "automorphisms")


def python_names():
    for name in verifier.__all__:
        thing = getattr(verifier, name)
        yield name
        if not inspect.isclass(thing):
            yield from _parameters(name, thing)
            continue
        yield from (f"{name} is {base.__name__}" for base in thing.__mro__[1:])
        if issubclass(thing, enum.Enum):
            yield from (f"{name}.{member.name} = {member.value}" for member in thing)
            continue
        if thing is verifier.Board:  # users only receive the other classes
            yield from _parameters(name, thing)
        for attribute in (*vars(thing), *getattr(thing, "__annotations__", ())):
            if not attribute.startswith("_"):
                yield f"{name}.{attribute}"
                if inspect.isroutine(method := getattr(thing, attribute, None)):
                    yield from _parameters(f"{name}.{attribute}", method)


def _parameters(name, function):
    """A new parameter with no default would break callers, so the required ones are one fact."""
    parameters = [p for p in inspect.signature(function).parameters.values() if not p.name.startswith("_")]
    yield f"{name} needs ({', '.join(p.name for p in parameters if p.default is p.empty)})"
    for place, p in enumerate(parameters):
        where = "by keyword" if p.kind is p.KEYWORD_ONLY else f"in place {place}"
        yield f"{name}({p.name}{'' if p.default is p.empty else f'={p.default!r}'}) {where}"


def command_line():
    root = typer.main.get_command(verifier.cli.application.app)
    for name, command in {"tictacproof": root, **root.commands}.items():
        required = (p.opts[0] for p in command.params if p.required and p.opts[0].startswith("-"))
        yield f"{name} needs ({', '.join(required)})"
        arguments = [p for p in command.params if p.param_type_name == "argument"]
        yield from (f"{name} argument {place} takes {p.nargs}" for place, p in enumerate(arguments))
        for p in command.params:
            if p not in arguments:
                kind = "flag" if p.is_flag else "repeatable" if p.multiple else "value"
                yield from (f"{name} {spelling} {kind}, default {p.default}" for spelling in p.opts)


def json_keys():
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "claims.toml").write_text(CLAIMS)
        command = [sys.executable, "-c", RUNNER, *RUNS]
        done = subprocess.run(command, input="", capture_output=True, encoding="utf-8", cwd=folder)
    assert done.returncode == 0, done.stderr
    for words, printed in zip(RUNS, done.stdout.split("\0")[:-1], strict=True):
        text, _, code = printed.rpartition("\n")
        yield f"{words}: exits with {code}"
        yield from _keys(f"{words}: ", json.loads(text))


def _keys(path, value):
    if isinstance(value, list):
        for member in value:
            yield from _keys(f"{path}[]", member)
    elif isinstance(value, dict) and not path.endswith(MAPS):
        for key, member in value.items():
            yield f"{path}.{key}"
            yield from _keys(f"{path}.{key}", member)


def surface():
    return list(dict.fromkeys([*python_names(), *command_line(), *json_keys()]))


if __name__ == "__main__":
    print(*surface(), sep="\n")
