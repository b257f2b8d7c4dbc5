import gzip
import pickle
import signal
import subprocess
import sys
import threading
from fractions import Fraction

import pytest
from support.command import COMMAND

import verifier
from verifier import Outcome
from verifier.game.query import Query
from verifier.posing.questions import pose
from verifier.runtime.limits import Limits
from verifier.solving.answering import certify

OUT_OF_REACH = ("td:5,9", "--game", "maker-breaker")


def test_xeno_wins_td_4_7():
    assert verifier.solve("td:4,7").outcome is Outcome.FIRST


@pytest.mark.parametrize(("board", "game"), [("affine:4", "tic-tac-toe"), ("td:4,5", "maker-breaker")])
def test_shortest_wins(board, game):
    result = verifier.solve(board, game, shortest=True)
    assert (result.outcome, result.depth) == ("first", 8)
    assert verifier.check(result.certificate, board, game=game, depth=8).outcome == "first"
    assert verifier.check(result.certificate, board, game=game, depth=7).outcome == "not-within-depth"


def test_a_handicap_lets_the_second_player_win():
    assert verifier.solve("td:3,3", turns="XOO(XO)").outcome is Outcome.SECOND


def test_unequal_families():
    assert verifier.solve(["abc"], second_sets=["de", "df", "ef", "gh", "gi"]).outcome is Outcome.SECOND


@pytest.mark.parametrize("engine", ["search", "sat", "cpsat"])
def test_the_same_input_gives_the_same_bytes(engine, command, tmp_path, monkeypatch):
    for seed in "12":
        monkeypatch.setenv("PYTHONHASHSEED", seed)
        assert command("solve", "td:4,4", "--engine", engine, "-o", f"{seed}.cert.gz").code == 0
    assert (tmp_path / "1.cert.gz").read_bytes() == (tmp_path / "2.cert.gz").read_bytes()
    assert gzip.decompress((tmp_path / "1.cert.gz").read_bytes()).endswith(b"end\n")


def test_two_threads_give_a_checked_proof():
    assert verifier.solve("td:6,8", "maker-breaker", jobs=2).outcome is Outcome.SECOND


@pytest.mark.parametrize("engine", ["search", "sat", "cpsat", "brute"])
def test_a_timeout_is_unknown(engine, command, tmp_path):
    run = command("solve", *OUT_OF_REACH, "--engine", engine, "--timeout", "0.3", "--json", "-o", "none.cert")
    assert (run.code, run.json["outcome"], run.json["checked"]) == (3, "unknown", False)
    assert not list(tmp_path.iterdir())


def test_too_little_memory_is_unknown():
    result = verifier.solve("td:5,8", "maker-breaker", memory="500K")
    assert (result.outcome, result.certificate) == (Outcome.UNKNOWN, None)
    assert "memory" in result.reason


@pytest.mark.parametrize("engine", ["search", "sat"])
def test_progress_shows_and_ctrl_c_stops(engine):
    with subprocess.Popen(
        [*COMMAND, "solve", *OUT_OF_REACH, "--engine", engine],
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        assert "searching" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 130
        assert "Traceback" not in process.stderr.read()


def test_the_kernel_releases_the_gil():
    searching, counted = threading.Event(), threading.Event()

    def count():
        searching.wait()
        sum(range(10**6))
        counted.set()

    def progress(_):
        searching.set()
        if counted.is_set():
            raise verifier.LimitReached("the other thread ran")

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # so that only a released GIL lets the other thread run
    try:
        threading.Thread(target=count).start()
        assert (
            verifier.solve("td:5,9", "maker-breaker", progress=progress, timeout=60).reason
            == "the other thread ran"
        )
    finally:
        sys.setswitchinterval(interval)


def test_a_refused_proof_is_never_an_outcome():
    other = verifier.solve("3x3", "maker-breaker").certificate
    with pytest.raises(verifier.EngineError, match="no outcome"):
        certify(pose("3x3", Query()), lambda: other, "faulty", Limits())


def test_results_survive_pickling():
    result = pickle.loads(pickle.dumps(verifier.solve("3x3")))
    assert verifier.check(result.certificate).outcome is Outcome.DRAW


def test_the_value_of_every_move():
    values = {value.move: value for value in verifier.solve("3x3", moves="1,2,5,9", all_moves=True).moves}
    assert {move: value.outcome for move, value in values.items()} == dict(
        zip("34678", ["draw", "first", "draw", "first", "draw"], strict=True)
    )
    assert (values["4"].threats, values["4"].fork, values["4"].weight) == (("6", "7"), True, Fraction(1, 2))
    assert [move for move, value in values.items() if value.score_optimizing] == ["4", "7"]


def test_the_command(command):
    run = command("solve", "-", "--game", "maker-breaker", "--shortest", "--json", stdin="a b\nb c\n")
    assert run.code == 0
    assert {"outcome": "first", "checked": True, "engine": "search", "depth": 2}.items() <= run.json.items()
    assert run.json["solve_seconds"] > 0 < run.json["check_seconds"]
    assert "Ophelia draws" in command("solve", "3x3").out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["nothing.txt"], "nothing.txt"),
        (["3x3", "-o", "no/where.cert"], "does not exist"),
        (["3x3", "--depth", "x"], "--depth"),
    ],
)
def test_bad_input_exits_with_2(words, cause, command):
    run = command("solve", *words, "--json")
    assert run.code == 2 and cause in run.err and cause in run.json["error"]
