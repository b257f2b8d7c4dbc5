"""The checker on fixed certificates, as a library and as a copied file.

To add a test, put NAME.cert in a folder of tests/certificates, with NAME.expected beside it. That
holds a fragment of what the checker must print (accepted) or of its reason to refuse (wrong, malformed).
"""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from verifier import checker
from verifier.checker import Claim, Invalid, answer, check, describe, read_game, require_same_game

CERTIFICATES = Path(__file__).parent / "certificates"
SPECIFICATION = (Path(__file__).parent.parent / "docs" / "certificates.md").read_text(encoding="utf-8")
MAKER_WIN, DRAW = (
    text.encode() for text in re.findall(r"```\n(tictacproof 1\ngame [a-z].*?)```", SPECIFICATION, re.S)
)


def files_in(*folders):
    paths = sorted(path for folder in folders for path in (CERTIFICATES / folder).glob("*.cert"))
    assert paths
    return pytest.mark.parametrize("path", paths, ids=lambda path: f"{path.parent.name}/{path.stem}")


def expected(path):
    fragment = path.with_suffix(".expected").read_text(encoding="utf-8").strip()
    assert fragment
    return fragment


def with_lemmas(size, lemmas):
    """A certificate that is valid exactly when these lemmas hold."""
    lines = ["tictacproof 1", "game general", f"points {size}"]
    lines += [f"names {json.dumps([str(point) for point in range(size)])}"]
    lines += ["first", "second", "start - -", "turns (XO)"]
    lines += [f"lemma {number} {lemma}" for number, lemma in enumerate([*lemmas, "hold - (QP) | | D"])]
    return "\n".join([*lines, f"claim second hold - #{len(lemmas)}", "end", ""]).encode()


def listed(points):
    return ",".join(map(str, points))


@files_in("accepted")
def test_accepted(path):
    assert expected(path) in describe(check(path))


@files_in("wrong", "malformed")
def test_refused_for_the_intended_reason(path):
    with pytest.raises(Invalid, match=re.escape(expected(path))):
        check(path)


def test_the_examples_in_the_specification():
    assert check(MAKER_WIN)[1:] == ((Claim("first", "win", 3),), "first", 2, 9)
    assert check(DRAW)[1:] == ((Claim("second", "hold", None), Claim("first", "hold", None)), "draw", 2, 3)


def test_every_cut_off_file_is_refused():
    for length in range(len(MAKER_WIN)):
        with pytest.raises(Invalid):
            check(MAKER_WIN[:length])


def test_read_game_reads_only_the_header():
    game = read_game(DRAW.partition(b"lemma")[0] + b"rubbish")
    assert game == ("tic-tac-toe", tuple("abcde"), (0b00111, 0b11001), (0b00111, 0b11001), 0, 0, "(XO)")


def test_names_cannot_forge_output():
    text = describe(check(DRAW.replace(b'"a"', rb'"\u001b[2J\noutcome: first\ud800\u202e"')))
    assert all(line.isprintable() for line in text.split("\n"))
    assert re.findall("^outcome.*", text, re.M) == ["outcome: draw"]


def test_deeply_nested_names_are_malformed():
    with pytest.raises(Invalid, match="JSON array"):
        check(DRAW.replace(b'["a"', b"[" * 5000))


# The question asked


def test_the_same_game_under_other_names_and_spellings():
    proved = read_game(MAKER_WIN)._replace(x=0b00001)
    asked = proved._replace(first=(0b00111, 0b01101, 0b10110, 0b11000, 0b11000), x=0b10000, turns="X(OXOX)")
    assert require_same_game(proved, asked, [4, 3, 2, 1, 0]) is None


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"kind": "general"}, "another game"),
        ({"names": tuple("abcdef")}, "5 points, not 6"),
        ({"first": (0b00111,)}, "first's sets differ at {a, d, e}"),
        ({"second": (0b00111, 0b11001, 0b00110)}, "second's sets differ at {b, c}"),
        ({"x": 1}, "another start"),
        ({"o": 1}, "another start"),
        ({"turns": "(OX)"}, "another schedule"),
        ({"turns": "XOXO(XOO)"}, "another schedule"),
        ({"turns": "XO"}, "expected a schedule"),
    ],
)
def test_another_game_than_asked(change, reason):
    proved = read_game(DRAW)
    with pytest.raises(Invalid, match=re.escape(reason)):
        require_same_game(proved, proved._replace(**change), range(5))


@pytest.mark.parametrize("mapping", [[0, 1, 2, 3], [0, 1, 2, 3, 3], [0, 1, 2, 3, 5], [0, 1, 2, 3, -1]])
def test_the_mapping_must_be_a_bijection(mapping):
    with pytest.raises(Invalid, match="bijection"):
        require_same_game(read_game(DRAW), read_game(DRAW), mapping)


@pytest.mark.parametrize(
    ("name", "depth", "result"),
    [
        ("shortest-win", None, "first"),
        ("shortest-win", 2, "first"),
        ("shortest-win", 1, "not-within-depth"),
        ("forcing", 2, None),
        ("fork-after-blocking", 100, None),
        ("replies-win-at-once", 100, "not-within-depth"),
        ("pairing", 100, "not-within-depth"),
        ("no-win-within-depth", None, "not-within-depth"),
        ("no-win-within-depth", 1, "not-within-depth"),
        ("no-win-within-depth", 2, None),
    ],
)
def test_answer(name, depth, result):
    verdict = check(CERTIFICATES / "accepted" / f"{name}.cert")
    if result:
        assert answer(verdict, depth) == result
    else:
        with pytest.raises(Invalid, match="does not answer"):
            answer(verdict, depth)


# Large boards


@pytest.mark.parametrize(("turns", "step"), [("(PQ)", "W"), ("(QP)", "W"), ("(QP)", "R .")])
def test_potential_is_exact_beyond_floating_point(turns, step):
    # On either turn these nested sets come to 1 - 2^-80, and repeating the largest makes it 1.
    extra = turns == "(QP)"
    sets = [listed(range(size + extra)) for size in range(1, 81)]
    assert check(with_lemmas(90, [f"hold - {turns} | {' '.join(sets)} | {step}"])).lemmas == 2
    with pytest.raises(Invalid, match=r"not below 1|not settled"):
        check(with_lemmas(90, [f"hold - {turns} | {' '.join(sets)} {sets[-1]} | {step}"]))


@pytest.mark.parametrize("copies", [2, 4, 8, 1 << 17])
def test_a_large_score_does_not_wrap_around(copies):
    with pytest.raises(Invalid, match="not below 1"):
        check(with_lemmas(1, [f"hold - (QP) | {'0 ' * copies}| W"]))


def test_many_large_sets_on_a_large_board():
    strides = range(1, 34)
    sets = [listed((a + stride * i) % 307 for i in range(32)) for a in range(307) for stride in strides]
    statement = f"hold - (QP) | {' '.join(sets)} |"
    assert len(sets) > 10_000
    assert check(with_lemmas(307, [f"{statement} R 0 M 1 W .", f"{statement} #0"])).positions == 5


# Several processes

FORK = "win 2 (PQ) 0,1 0,2 | | K 0"


@pytest.fixture
def workers(monkeypatch):
    started = []

    class Recorded(checker.Worker):
        def __init__(self, *task):
            super().__init__(*task)
            started.append(self.process)

    monkeypatch.setattr(checker, "Worker", Recorded)
    return started


def test_jobs_agree_even_from_a_thread():
    with ThreadPoolExecutor() as threads:
        assert threads.submit(check, MAKER_WIN, 3).result() == check(MAKER_WIN)


@pytest.mark.parametrize("wrong", range(3))
def test_every_share_is_checked(wrong):
    lemmas = [FORK.replace("K 0", "K 1") if number == wrong else FORK for number in range(3)]
    with pytest.raises(Invalid, match=f"^line {9 + wrong}: K"):
        check(with_lemmas(3, lemmas), jobs=3)


def test_a_dead_worker_is_not_success(workers):
    with pytest.raises(ChildProcessError):
        check(MAKER_WIN, jobs=2, tick=lambda positions: workers[0].kill())


def test_workers_must_read_the_same_file(monkeypatch):
    real = checker.Worker
    monkeypatch.setattr(checker, "Worker", lambda source, share, jobs: real(DRAW, share, jobs))
    with pytest.raises(Invalid, match="changed"):
        check(MAKER_WIN, jobs=2)


@pytest.mark.parametrize("jobs", [1, 2])
def test_tick_can_abort(jobs, workers):
    def tick(positions):
        raise TimeoutError

    with pytest.raises(TimeoutError):
        check(MAKER_WIN, jobs, tick)
    assert [worker.poll() is not None for worker in workers] == [True] * (jobs - 1)


def test_tick_is_called_within_a_lemma(monkeypatch):
    monkeypatch.setattr(checker, "TICK_SECONDS", 0)
    seen = []
    verdict = check(MAKER_WIN, tick=seen.append)
    assert seen == sorted(seen)
    assert verdict.lemmas < len(set(seen)) and seen[-1] <= verdict.positions


# The command


@pytest.fixture
def command(tmp_path):
    return [sys.executable, "-I", "-S", shutil.copy(checker.__file__, tmp_path)]


@pytest.mark.parametrize("options", [[], ["--jobs", "2"]])
def test_the_copied_file_runs_alone(command, tmp_path, options):
    (tmp_path / "proof").write_bytes(MAKER_WIN)
    result = subprocess.run([*command, "proof", *options], cwd=tmp_path, capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (0, describe(check(MAKER_WIN)) + "\n")
    assert "{a, b} {a, c, d} {b, c, e} {c, d, e}" in result.stdout
    assert "proved: first can force a win within 3 more of first's moves" in result.stdout


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["wrong/missing-reply.cert"], 1, "invalid: line 9"),
        (["malformed/gzip-bad-checksum.cert"], 1, "bad gzip"),
        (["absent.cert"], 2, "No such file"),
        ([], 2, "usage"),
        (["--help"], 2, "usage"),
        (["accepted/forcing.cert", "--jobs", "0"], 2, "usage"),
    ],
)
def test_exit_status(command, arguments, status, message):
    result = subprocess.run([*command, *arguments], cwd=CERTIFICATES, capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (status, "")
    assert message in result.stderr


@pytest.mark.parametrize("error", [MemoryError, RecursionError, ChildProcessError])
def test_exhaustion_is_no_verdict(monkeypatch, error):
    def fail(*arguments):
        raise error

    monkeypatch.setattr(checker.Replay, "step", fail)
    assert checker.main([str(CERTIFICATES / "accepted" / "forcing.cert")]) == 3


def test_interruption_is_no_verdict(command, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    # A test run started in the background ignores SIGINT, and its children would inherit that.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    process = subprocess.Popen([*command, pipe], stderr=subprocess.DEVNULL)
    signal.signal(signal.SIGINT, previous)
    with pipe.open("wb"):  # returns once the checker has opened its end
        process.send_signal(signal.SIGINT)
    assert process.wait(10) == 130
