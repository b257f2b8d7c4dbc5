"""The limits hold on any thread, and nothing stays behind when a run is ended."""

import json
import math
import multiprocessing
import os
import shlex
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import psutil
import pytest
from support.command import COMMAND
from support.lean import breaker_wins
from support.paths import ROOT
from typer.testing import CliRunner

import verifier
from verifier import InputError, LimitReached, cli
from verifier.cli.application import app
from verifier.designs.components import group_of
from verifier.designs.isomorphism import Colourings, canonical_labelling
from verifier.game.polling import polled
from verifier.runtime.apart import call_apart
from verifier.runtime.limits import Limits

GOMOKU = "mnk:15,15,5"
LARGE_PROOF = ROOT / "certificates/td-6-8-maker-breaker.cert.gz"


def test_a_poll_keeps_every_limit_in_force_and_no_other():
    with pytest.raises(LimitReached, match="time"), Limits.of(timeout=0.1).enforced():
        sum(polled(count()))
    with pytest.raises(LimitReached, match="memory"), Limits.of(memory="50M").enforced(), Limits().enforced():
        list(map(str, polled(range(30_000_000))))
    assert sum(polled(range(1000))) == 499_500


@pytest.mark.parametrize("options", [{"game": "wild-misere"}, {"engine": "cpsat"}, {"all_moves": True}])
def test_a_board_that_is_too_large_is_unknown(options):
    result = verifier.solve(GOMOKU, timeout=0.5, **options)
    assert (result.outcome, result.reason) == ("unknown", "the time limit was reached")
    assert len(result.moves) == 225 * ("all_moves" in options)


def test_explain_keeps_its_time_limit_off_the_main_thread():
    with ThreadPoolExecutor(1) as thread, pytest.raises(LimitReached, match="time"):
        thread.submit(verifier.explain, LARGE_PROOF, to="json", timeout=1).result()


def test_explain_keeps_its_memory_limit_on_a_proof_that_the_checker_can_take(tmp_path):
    head, claim = breaker_wins("0,1,2", "W").split(b"claim")
    with (path := tmp_path / "large.cert").open("wb") as file:
        file.write(head)
        file.writelines(b"lemma %d hold - (QP) | | %s D\n" % (i, b" " * 100_000) for i in range(1, 1500))
        file.write(b"claim" + claim)
    checked, explained = (
        subprocess.run([*COMMAND, word, path, "--memory", "100M"], capture_output=True, text=True)
        for word in ("check", "explain")
    )
    assert (checked.returncode, explained.returncode) == (0, 3) and "memory limit" in explained.stderr


def test_the_memory_of_a_solver_behind_a_shell_counts():
    hog = shlex.join([sys.executable, "-c", "import time; held = b'x' * (200 << 20); time.sleep(20)"])
    result = verifier.solve("3x3", engine=f"qbf:sh -c {shlex.quote(hog + '; exit 1')}", memory="100M")
    assert (result.outcome, result.reason) == ("unknown", "the memory limit was reached")


def test_bliss_on_a_large_board_gives_the_same_in_a_process_that_a_limit_ends():
    grid, hard = (verifier.load_board(name) for name in (GOMOKU, "sts:151"))
    stones = [1, 2] + [0] * 223

    def symmetry():
        colourings = Colourings(225, [grid.masks()])
        return canonical_labelling(225, [grid.masks()]), group_of(grid), colourings.canonical(stones)

    here, before = symmetry(), set(psutil.Process().children())
    with Limits.of(timeout=600).enforced():
        assert symmetry() == here and len(set(psutil.Process().children()) - before) == 1
    with pytest.raises(LimitReached, match="time"), Limits.of(timeout=0.5).enforced():
        canonical_labelling(151, [hard.masks()])
    assert set(psutil.Process().children()) <= before


def test_the_memory_of_a_second_process_counts_while_it_waits():
    with Limits.of(memory="1G").enforced():
        call_apart(int)
        with pytest.raises(LimitReached, match="memory"):
            Limits.of(memory="5M").tick()


def test_a_function_under_test_is_not_blamed_for_the_time_limit(tmp_path):
    def endless(request):
        for _ in count():
            pass

    result = verifier.crosscheck("3x3", against=endless, engines=[], timeout=1.5, out=tmp_path)
    assert not result.findings and not result.complete


def test_a_name_that_shows_too_many_sets_is_refused_unbuilt(monkeypatch):
    monkeypatch.setattr("verifier.api.solve.pose_any", None)
    with pytest.raises(InputError, match="takes up to"):
        verifier.solve("td:4,700")


def test_many_small_parts_have_few_generators():
    found = verifier.info([[(i, j) for j in range(3)] for i in range(300)], memory="200M")
    assert len(found.generators) == 4 and found.automorphisms == 6**300 * math.factorial(300)


def test_any_amount_of_memory_may_be_allowed():
    assert verifier.solve("3x3", memory="999999999T").checked
    assert verifier.solve("3x3", memory="9" * 400 + "K").checked


@pytest.mark.parametrize("size", [8, "64", "1.5", 300_000, "2000000000"])
def test_a_bare_number_that_may_not_be_megabytes_needs_a_unit(size):
    with pytest.raises(verifier.InputError, match="needs a unit"):
        verifier.solve("3x3", memory=size)


@pytest.mark.parametrize("words", ["3x3", "td:4,5 --game maker-breaker --jobs 16", "3x3 --engine cpsat"])
def test_a_limit_on_address_space(words):
    script = f"ulimit -v 4000000; exec {shlex.join(COMMAND)} solve {words}"
    assert subprocess.run(["sh", "-c", script], capture_output=True).returncode == 0


@pytest.mark.parametrize(
    ("kilobytes", "words", "answer"),
    [
        (200_000, "survey sts:7 --out survey", "Xeno"),
        (300_000, "solve 3x3 --engine cpsat", "draw"),
        *(
            pytest.param(
                size, "solve mnk:19,19,9 --game maker-breaker", "Breaker wins", marks=pytest.mark.outside
            )
            for size in (300_000, 350_000, 400_000)
        ),
    ],
)
def test_too_little_address_space_is_a_limit_and_no_crash(kilobytes, words, answer, tmp_path):
    script = f"ulimit -v {kilobytes}; exec {shlex.join(COMMAND)} {words}"
    run = subprocess.run(["sh", "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert (
        run.returncode in (0, 3) and (answer if run.returncode == 0 else "memory") in run.stdout + run.stderr
    )


@pytest.mark.parametrize(
    ("words", "number"),
    [("solve 3x3", signal.SIGTERM), ("survey sts:7 --out survey --jobs 1", signal.SIGHUP)],
)
def test_a_signal_leaves_no_solver_and_no_draft(words, number, tmp_path):
    (drafts := tmp_path / "drafts").mkdir()
    solver = f"qbf:sh -c 'echo $$ > {tmp_path}/new; mv {tmp_path}/new {tmp_path}/pid; exec sleep 600'"
    with subprocess.Popen(
        [*COMMAND, *words.split(), "--engine", solver],
        cwd=tmp_path,
        env={**os.environ, "TMPDIR": str(drafts)},
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
        start_new_session=True,
        stderr=subprocess.PIPE,
    ) as run:
        while not (tmp_path / "pid").exists() and run.poll() is None:
            time.sleep(0.05)
        sleeper = psutil.Process(int((tmp_path / "pid").read_text()))
        os.killpg(run.pid, number)
        assert (run.communicate()[1], run.returncode) == (b"", 128 + number)
    assert not sleeper.is_running() or sleeper.status() == psutil.STATUS_ZOMBIE
    assert not list(drafts.iterdir())


def outcomes_of_a_survey(folder):
    return verifier.survey("sts:7", out=folder, jobs=2).outcomes


def test_a_survey_inside_a_pool(tmp_path):
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.map(outcomes_of_a_survey, [tmp_path]) == [{"first": 1}]


def test_an_internal_error_is_no_refutation(monkeypatch, capsys):
    monkeypatch.setattr(cli.application, "app", lambda **_: {}["key"])
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    with pytest.raises(SystemExit) as end:
        cli.main()
    assert end.value.code == 4 and "internal error" in capsys.readouterr().err


def test_deeply_nested_toml(tmp_path):
    (tmp_path / "claims.toml").write_text("version = 1\nclaim = " + "[" * 5000)
    with pytest.raises(InputError, match="nested too deeply"):
        verifier.claims(tmp_path / "claims.toml")


def test_a_limit_during_the_check_keeps_the_proof_and_gives_no_outcome(monkeypatch, tmp_path):
    def cut_short(*_):
        raise verifier.LimitReached("the time limit was reached")

    (tmp_path / "p.cert").write_text("an earlier proof")
    with monkeypatch.context() as patched:
        patched.setattr("verifier.solving.answering.replay", cut_short)
        patched.chdir(tmp_path)
        run = CliRunner().invoke(app, ["solve", "fano", "-o", "p.cert", "--json"])
    said = json.loads(run.stdout)
    assert (run.exit_code, said["outcome"], said["checked"], said["certificate"]) == (
        3,
        "unknown",
        False,
        None,
    )
    assert said["unchecked_proof"] == "unchecked-p.cert" and "during the check" in said["reason"]
    assert said["proof_bytes"] == (tmp_path / "unchecked-p.cert").stat().st_size and said["check_seconds"] > 0
    assert (tmp_path / "p.cert").read_text() == "an earlier proof"
    assert verifier.check(tmp_path / "unchecked-p.cert", board="fano").outcome == "first"
