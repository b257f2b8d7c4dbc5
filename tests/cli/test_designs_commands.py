"""The four commands, run as a user runs them."""

import json
import signal
import subprocess

import pytest
from support.command import COMMAND


def run(*arguments, given=""):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)], input=given, capture_output=True, encoding="utf-8"
    )


def test_info():
    data = json.loads(run("info", "-", "--json", given="{0,1,3} mod 7").stdout)
    assert [data[key] for key in ("points", "blocks", "design", "automorphisms")] == [
        7,
        7,
        "BIBD(7,3,1)",
        168,
    ]
    done = run("info", "td:3,5")
    assert "Atomic           yes" in done.stdout
    assert "one standard construction" in done.stderr


def test_iso():
    done = run("iso", "sts:9", "affine:3", "--json")
    assert (done.returncode, len(json.loads(done.stdout)["mapping"])) == (0, 9)
    done = run("iso", "sts:13#1", "sts:13#2", "--json")
    assert (done.returncode, json.loads(done.stdout)["isomorphic"]) == (1, False)


def test_convert(tmp_path):
    assert (
        run("convert", "rtd:2,2", "--derive", "add-groups", "--to", "hgr", "-o", tmp_path / "k4").returncode
        == 0
    )
    assert len(json.loads(run("convert", tmp_path / "k4", "--to", "json").stdout)["blocks"]) == 6


def test_enumerate():
    catalogue = run("enumerate", "ts:7,2").stdout
    assert "4 classes" in catalogue.splitlines()[-1]
    assert json.loads(run("info", "--json", "--", "-#4", given=catalogue).stdout)["design"] == "BIBD(7,3,2)"
    done = run("enumerate", "sts:19", "--timeout", 0.3, "--json")
    assert (done.returncode, json.loads(done.stdout)["complete"]) == (3, False)


def test_bad_input_has_its_exit_code():
    done = run("info", "-", given="1 2 3\n4 4 5")
    assert done.returncode == 2
    assert done.stderr.startswith("tictacproof: standard input: line 2:")


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_ends_a_search(jobs):
    with subprocess.Popen([*COMMAND, "enumerate", "sts:19", "-j", jobs], stdout=-1, stderr=-1) as process:
        assert process.stdout.readline() == b"design 1\n"
        process.send_signal(signal.SIGINT)
        output, errors = process.communicate()
    assert process.returncode == 130
    assert b"Traceback" not in errors
    assert b"Complete" not in output
