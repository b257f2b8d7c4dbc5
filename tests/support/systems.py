"""Runs an installed tictacproof: this Python's own, or one that tests/ports/build.sh has made."""

import json
import os
import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import NamedTuple

from support.paths import ROOT

PORTS = Path(os.environ.get("PORTS", ROOT / "build/ports"))
WINE = ROOT / "tests/ports/wine.sh"


class System(NamedTuple):
    python: list
    command: list
    checker: list
    folder: Path

    def call(self, *words, code=0, stdin=b"", **variables):
        done = subprocess.run(
            words, cwd=self.folder, input=stdin, capture_output=True, env={**os.environ, **variables}
        )
        said = (done.stdout + done.stderr).decode(errors="replace")
        assert done.returncode == code and "Traceback" not in said, said
        return done

    def run(self, *words, **options):
        return self.call(*self.command, *words, **options).stdout.decode()

    def says(self, *words, **options):
        return json.loads(self.run(*words, "--json", **options))


def system_named(name, folder):
    if name == "windows":
        home = PORTS / "windows/python"
        checker = home / "Lib/site-packages/verifier/native_checker/tictacproof-check.exe"
        programs = home / "python.exe", home / "Scripts/tictacproof.exe", checker
        return System(*([WINE, program] for program in programs), folder)
    if name == "arm":
        home = PORTS / "arm/python"
        python = home / "bin/python3.12"
        checker = home / "lib/python3.12/site-packages/verifier/native_checker/tictacproof-check"
        return System([python], [python, home / "bin/tictacproof"], [checker], folder)
    from verifier.checking.native import executable

    command = Path(sysconfig.get_path("scripts"), "tictacproof")
    return System([sys.executable], [command], [executable()], folder)
