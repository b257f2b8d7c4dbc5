"""Asking each of the three checkers about a certificate whose only doubtful line is its first lemma."""

import subprocess

import pytest
from support.lean import agreed, line_named, python_says

from verifier.checking import native

VALID, INVALID = "second", "invalid at line 9"


def run_native(data, *options):
    return subprocess.run([native.executable(), *map(str, options), "-"], input=data, capture_output=True)


def native_says(data):
    done = run_native(data)
    assert done.returncode in (0, 1), done.stderr
    return line_named(done.stderr.decode()) if done.returncode else done.stdout.decode().split()[-3]


each_checker = pytest.mark.parametrize(
    "says", [python_says, native_says, pytest.param(agreed, marks=pytest.mark.outside)]
)
