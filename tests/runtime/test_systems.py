"""What must hold on a system that lacks the POSIX parts of Python."""

import subprocess
import sys

from verifier.runtime import system

WITHOUT_POSIX = """
import psutil, signal, subprocess, sys  # these choose for themselves what they use
sys.modules["resource"] = sys.modules["fcntl"] = None
del signal.SIGHUP, signal.SIGPROF, signal.setitimer
import importlib, pkgutil, verifier.cli
for package in "cli", "api", "studies":
    folders = importlib.import_module(f"verifier.{package}").__path__
    for module in pkgutil.walk_packages(folders, f"verifier.{package}."):
        importlib.import_module(module.name)
assert "verifier.studies.survey.folder" in sys.modules
verifier.cli.application.app()
"""


def test_every_command_loads_without_the_posix_modules():
    run = subprocess.run([sys.executable, "-c", WITHOUT_POSIX, "--version"], capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (0, "") and run.stdout.startswith("tictacproof ")


def test_a_backslash_is_part_of_a_path_only_on_windows(monkeypatch):
    assert system.split_command(r"my\ solver '#1' #2") == ["my solver", "#1", "#2"]
    monkeypatch.setattr(system, "IS_WINDOWS", True)
    assert system.split_command(r'"C:\My Tools\qbf.exe" in\put') == [r"C:\My Tools\qbf.exe", r"in\put"]
