"""The speed baseline shares no code with us, so it is a second opinion too."""

import subprocess

import pytest
from support.paths import ROOT

import verifier


@pytest.mark.outside
def test_the_baseline_agrees(tmp_path):
    subprocess.run(["g++", "-O2", "-o", tmp_path / "plain", ROOT / "benchmarks/plain_search.cpp"], check=True)
    solver, out = str(tmp_path / "plain"), tmp_path / "findings"
    result = verifier.crosscheck(random=150, against=solver, patience=60, out=out)
    assert result.agreed, result.findings
