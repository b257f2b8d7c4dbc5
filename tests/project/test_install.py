"""Installs as a user makes them: from git on the newest libraries, and from a wheel on the lowest."""

import json
import os
import re
import subprocess
import sys
import tomllib
import venv

import pytest
from support.paths import ROOT

pytestmark = pytest.mark.outside

# With the doctests, these use every library.
QUICK_TESTS = [
    "project/test_libraries.py",
    "api/test_solve.py::test_too_little_memory_is_unknown",
    "api/test_solve.py::test_bad_input_exits_with_2",
    "cli/test_command_line.py::test_help_lists_every_format",
    "designs/test_designs_info.py::test_a_limit_reaches_the_search_for_symmetry",
    "designs/test_designs_info.py::test_networkx_in_both_directions",
    "designs/test_enumerate.py::test_a_search_with_a_prescribed_group_is_not_complete",
    "engines/test_encodings.py::test_cp_sat_finds_the_smallest_strategy",
    "engines/test_engines.py::test_search_and_sat_agree_beyond_the_model",
    "studies/test_survey.py::test_a_lost_local_worker_costs_nothing",
    "studies/test_survey.py::test_a_dask_cluster_that_loses_a_worker",
]


class Environment:
    """A fresh virtual environment, whose programs run outside the checkout with `path` after their own."""

    def __init__(self, folder, path=()):
        venv.create(folder, with_pip=True)
        self.folder = folder
        self.variables = {**os.environ, "PATH": os.pathsep.join([str(folder / "bin"), *path])}
        self.variables.pop("PYTHONPATH", None)

    def run(self, *words, code=0):
        done = subprocess.run(words, cwd=self.folder, env=self.variables, stdout=subprocess.PIPE, text=True)
        assert done.returncode == code, done.stdout
        return done.stdout

    def install(self, *words):
        self.run("pip", "install", "--quiet", "--no-compile", *words)

    def says(self, *words, code=0):
        return json.loads(self.run("tictacproof", *words, "--json", code=code))


def lowest(requirements):
    assert all(re.fullmatch(r"[\w\[\]-]+>=[\w.]+", line) for line in requirements), requirements
    return [line.replace(">=", "==") for line in requirements]


def require_that_it_works(installed):
    assert installed.says("solve", "td:4,4", "--game", "maker-breaker", "-o", "c")["engine"] == "search"
    assert installed.says("check", "c", "--board", "td:4,4", "--claim", "breaker")["valid"]
    assert installed.says("claims", code=3)["as_recorded"]  # the long evidence is not run


def test_a_copy_from_git_works_outside_the_checkout(tmp_path):
    installed = Environment(tmp_path / "env", os.get_exec_path())
    installed.install(f"git+{ROOT.as_uri()}")
    require_that_it_works(installed)


def test_a_wheel_works_on_the_lowest_versions_and_without_a_compiler(tmp_path):
    """One test, because each build of the kernel costs a minute."""
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())
    project, extras = declared["project"], declared["project"]["optional-dependencies"]
    cmake = re.search(
        r"cmake_minimum_required\(VERSION ([\d.]+)", (ROOT / "native/CMakeLists.txt").read_text()
    )

    subprocess.run([sys.executable, "-m", "build", "--sdist", "--outdir", tmp_path, ROOT], check=True)
    builder = Environment(tmp_path / "builder", os.get_exec_path())
    builder.install(*lowest(declared["build-system"]["requires"]), f"cmake=={cmake[1]}.*", "ninja")
    builder.run(
        "pip", "wheel", "--no-build-isolation", "--no-deps", "--no-cache-dir", *tmp_path.glob("*.tar.gz")
    )
    (wheel,) = builder.folder.glob("*.whl")

    installed = Environment(tmp_path / "env")  # nothing else is on its PATH, so no compiler is
    runner = [line for line in extras["dev"] if line.startswith("pytest>")]
    installed.install(
        "--only-binary=:all:", wheel, *lowest(project["dependencies"] + extras["cluster"] + runner)
    )
    require_that_it_works(installed)

    options = ["-q", "-p", "no:cacheprovider", "--basetemp", tmp_path / "quick"]
    installed.run("pytest", *options, "--doctest-modules", "--pyargs", "verifier", "game_encodings")
    installed.run("pytest", *options, *(f"{ROOT}/tests/{name}" for name in QUICK_TESTS))
