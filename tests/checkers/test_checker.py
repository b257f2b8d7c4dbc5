"""The checker on fixed certificates, as a library and as a copied file.

To add a test, put NAME.cert in a folder of tests/certificates, with NAME.expected beside it. That
holds a fragment of what the checker must print (accepted) or of its reason to refuse (wrong, malformed).
"""

import json
import multiprocessing
import os
import re
import shutil
import signal
import subprocess
import sys
import tracemalloc
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import combinations
from pathlib import Path
from typing import Any

import pytest
from support.paths import CERTIFICATES, ROOT

from verifier import checker
from verifier.checker import Claim, Invalid, answer, check, describe, read_game, require_same_game
from verifier.checking import parallel as parallel_check

SPECIFICATION = (ROOT / "docs" / "certificates.md").read_text(encoding="utf-8")
MAKER_WIN, DRAW = (
    text.encode() for text in re.findall(r"```\n(tictacproof 1\ngame [a-z].*?)```", SPECIFICATION, re.S)
)


def files_in(*folders: str) -> pytest.MarkDecorator:
    paths = sorted(path for folder in folders for path in (CERTIFICATES / folder).glob("*.cert"))
    assert paths
    return pytest.mark.parametrize("path", paths, ids=lambda path: f"{path.parent.name}/{path.stem}")


def expected(path: Path) -> str:
    fragment = path.with_suffix(".expected").read_text(encoding="utf-8").strip()
    assert fragment
    return fragment


def with_lemmas(size: int, lemmas: list[str]) -> bytes:
    """A certificate that is valid exactly when these lemmas hold."""
    lines = ["tictacproof 1", "game general", f"points {size}"]
    lines += [f"names {json.dumps([str(point) for point in range(size)])}"]
    lines += ["first", "second", "start - -", "turns (XO)"]
    lines += [f"lemma {number} {lemma}" for number, lemma in enumerate([*lemmas, "hold - (QP) | | D"])]
    return "\n".join([*lines, f"claim second hold - #{len(lemmas)}", "end", ""]).encode()


def listed(points: Iterable[int]) -> str:
    return ",".join(map(str, points))


@files_in("accepted")
def test_accepted(path: Path) -> None:
    assert expected(path) in describe(check(path))


@files_in("wrong", "malformed")
def test_refused_for_the_intended_reason(path: Path) -> None:
    with pytest.raises(Invalid, match=re.escape(expected(path))):
        check(path)


def test_the_examples_in_the_specification() -> None:
    assert check(MAKER_WIN)[1:] == ((Claim("first", "win", 3),), "first", 2, 9)
    assert check(DRAW)[1:] == ((Claim("second", "hold", None), Claim("first", "hold", None)), "draw", 2, 3)


def test_every_cut_off_file_is_refused() -> None:
    for length in range(len(MAKER_WIN)):
        with pytest.raises(Invalid):
            check(MAKER_WIN[:length])


def test_read_game_reads_only_the_header() -> None:
    game = read_game(DRAW.partition(b"lemma")[0] + b"rubbish")
    assert game == ("tic-tac-toe", tuple("abcde"), (0b00111, 0b11001), (0b00111, 0b11001), 0, 0, "(XO)")


def test_names_cannot_forge_output() -> None:
    text = describe(check(DRAW.replace(b'"a"', rb'"\u001b[2J\noutcome: first\ud800\u202e"')))
    assert all(line.isprintable() for line in text.split("\n"))
    assert re.findall("^outcome.*", text, re.M) == ["outcome: draw"]


def test_deeply_nested_names_are_malformed() -> None:
    with pytest.raises(Invalid, match="JSON array"):
        check(DRAW.replace(b'["a"', b"[" * 5000))


# The question asked


def test_the_same_game_under_other_names_and_spellings() -> None:
    proved = read_game(MAKER_WIN)._replace(x=0b00001)
    asked = proved._replace(first=(0b00111, 0b01101, 0b10110, 0b11000, 0b11000), x=0b10000, turns="X(OXOX)")
    require_same_game(proved, asked, [4, 3, 2, 1, 0])
    with pytest.raises(Invalid, match="another board"):
        require_same_game(proved, asked, range(5))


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
def test_another_game_than_asked(change: dict[str, Any], reason: str) -> None:
    proved = read_game(DRAW)
    with pytest.raises(Invalid, match=re.escape(reason)):
        require_same_game(proved, proved._replace(**change), range(5))


@pytest.mark.parametrize("mapping", [[0, 1, 2, 3], [0, 1, 2, 3, 3], [0, 1, 2, 3, 5], [0, 1, 2, 3, -1]])
def test_the_mapping_must_be_a_bijection(mapping: list[int]) -> None:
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
def test_answer(name: str, depth: int | None, result: str | None) -> None:
    verdict = check(CERTIFICATES / "accepted" / f"{name}.cert")
    if result:
        assert answer(verdict, depth) == result
    else:
        with pytest.raises(Invalid, match="does not answer"):
            answer(verdict, depth)


# Large boards


@pytest.mark.parametrize(("turns", "step"), [("(PQ)", "W"), ("(QP)", "W"), ("(QP)", "R .")])
def test_potential_is_exact_beyond_floating_point(turns: str, step: str) -> None:
    # On either turn these nested sets come to 1 - 2^-80, and repeating the largest makes it 1.
    extra = turns == "(QP)"
    sets = [listed(range(size + extra)) for size in range(1, 81)]
    assert check(with_lemmas(90, [f"hold - {turns} | {' '.join(sets)} | {step}"])).lemmas == 2
    with pytest.raises(Invalid, match=r"not below 1|not settled"):
        check(with_lemmas(90, [f"hold - {turns} | {' '.join(sets)} {sets[-1]} | {step}"]))


@pytest.mark.parametrize("copies", [2, 4, 8, 1 << 17])
def test_a_large_score_does_not_wrap_around(copies: int) -> None:
    with pytest.raises(Invalid, match="not below 1"):
        check(with_lemmas(1, [f"hold - (QP) | {'0 ' * copies}| W"]))


def test_many_large_sets_on_a_large_board() -> None:
    strides = range(1, 34)
    sets = [listed((a + stride * i) % 307 for i in range(32)) for a in range(307) for stride in strides]
    statement = f"hold - (QP) | {' '.join(sets)} |"
    assert len(sets) > 10_000
    assert check(with_lemmas(307, [f"{statement} R 0 M 1 W .", f"{statement} #0"])).positions == 5


def test_a_long_game_needs_no_recursion() -> None:
    # The opponent makes 1,200 moves in a row. The first point of the set dominates the others each time.
    size = 1201
    steps = "".join(f"R {point} " for point in range(size - 1)) + f"M {size - 1} D" + " ." * (size - 1)
    lemma = f"hold - {'Q' * (size - 1)}(P) | {listed(range(size))} | {steps}"
    assert check(with_lemmas(size, [lemma])).positions == size + 2


@pytest.mark.parametrize("budget", ["-", "3", "2"])
def test_the_shortcut_for_a_reply_and_its_answer_changes_nothing(
    budget: str, monkeypatch: pytest.MonkeyPatch
) -> None:
    def results() -> Iterator[checker.Verdict | str]:
        for sets in combinations(["0", "0,1", "0,2", "1,2", "0,1,2", "0,3,4", "1,3,4,5"], 3):
            for move in range(3):
                lemma = f"hold {budget} (QP) | {' '.join(sets)} | R 0 M {move} W 1 M 0 W 2 M 0 W ."
                try:
                    yield check(with_lemmas(6, [lemma]))
                except Invalid as error:
                    yield str(error)

    with_shortcut = list(results())
    monkeypatch.setattr(checker.WeightBound, "total_after", lambda bound, *case: bound.score_of_one)
    assert with_shortcut == list(results())
    assert any(isinstance(result, checker.Verdict) for result in with_shortcut)


# Several processes

FORK = "win 2 (PQ) 0,1 0,2 | | K 0"


def test_jobs_agree_even_from_a_thread() -> None:
    with ThreadPoolExecutor() as threads:
        assert threads.submit(parallel_check.check, MAKER_WIN, 3).result() == check(MAKER_WIN)


@pytest.mark.parametrize("wrong", range(3))
def test_every_share_is_checked(wrong: int) -> None:
    lemmas = [FORK.replace("K 0", "K 1") if number == wrong else FORK for number in range(3)]
    with pytest.raises(Invalid, match=f"^line {9 + wrong}: K"):
        parallel_check.check(with_lemmas(3, lemmas), jobs=3)


def in_version_2(first: str, lines: list[str]) -> bytes:
    """A certificate that is valid exactly when these lines are."""
    header = with_lemmas(40, []).decode().partition("lemma")[0]
    header = header.replace("tictacproof 1", "tictacproof 2").replace("first", f"first {first}")
    count = sum(line.startswith("lemma") for line in lines)
    ending = [f"lemma {count} hold 0 (QP) | | D", f"claim second hold 0 #{count}", "end", ""]
    return (header + "\n".join([*lines, *ending])).encode()


@pytest.mark.parametrize("citing", [2, 3, 4])
def test_every_share_forgets(citing: int) -> None:
    lines = [
        f"lemma {number} {FORK.replace('K 0', '#1') if number == citing else FORK}" for number in range(5)
    ]
    late, early = ([*lines[:at], "forget #1", *lines[at:]] for at in (citing + 1, citing))
    assert parallel_check.check(in_version_2("", late), jobs=3) == check(in_version_2("", late))
    with pytest.raises(Invalid, match=f"^line {10 + citing}: cite: #1 is forgotten"):
        parallel_check.check(in_version_2("", early), jobs=3)


@pytest.mark.parametrize(("forgets", "bytes_each"), [(True, 10), (False, 500)])
def test_a_share_keeps_little_of_a_short_statement(forgets: bool, bytes_each: int) -> None:
    def kept(count: int) -> int:
        lines = [f"lemma {number} hold - (QP) | X/0/1 | E" for number in range(count)]
        if forgets:
            lines = [line for number, lemma in enumerate(lines) for line in (lemma, f"forget #{number}")]
        data = in_version_2(" ".join(listed(range(start, start + 20)) for start in range(20)), lines)
        tracemalloc.start()
        try:
            with checker.replaying(data) as replay:
                replay.replay_share(1, 100)
            return tracemalloc.get_traced_memory()[0]
        finally:
            tracemalloc.stop()

    assert kept(1200) - kept(200) < 1000 * bytes_each


def test_a_refusal_found_meanwhile_keeps_its_line(monkeypatch: pytest.MonkeyPatch) -> None:
    class Finished(ThreadPoolExecutor):
        def submit(self, *task: Any) -> Any:
            wait([share := super().submit(*task)])
            return share

    monkeypatch.setattr(parallel_check, "process_pool", Finished)
    with pytest.raises(Invalid, match=r"^line 10: K"):
        parallel_check.check(with_lemmas(3, [FORK, FORK.replace("K 0", "K 1")]), jobs=2)


def test_a_dead_worker_is_not_success(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(parallel_check, "replay_share", lambda *task: os._exit(0))
    with pytest.raises(ChildProcessError):
        parallel_check.check(MAKER_WIN, jobs=2)


def test_workers_must_read_the_same_file(monkeypatch: pytest.MonkeyPatch) -> None:
    other = parallel_check.replay_share(DRAW, 1, 2)
    monkeypatch.setattr(parallel_check, "replay_share", lambda *task: other)
    with pytest.raises(Invalid, match="changed"):
        parallel_check.check(MAKER_WIN, jobs=2)


@pytest.mark.parametrize("jobs", [1, 2])
def test_tick_can_abort(jobs: int) -> None:
    workers = []

    def tick(status: str) -> None:
        workers.extend(multiprocessing.active_children())
        raise TimeoutError

    with pytest.raises(TimeoutError):
        parallel_check.check(MAKER_WIN, jobs, tick)
    assert [not worker.is_alive() for worker in workers] == [True] * (jobs - 1)


def test_tick_is_called_within_a_lemma(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(checker, "TICK_SECONDS", 0)
    seen: list[int] = []
    verdict = check(MAKER_WIN, tick=seen.append)
    assert seen == sorted(seen)
    assert verdict.lemmas < len(set(seen)) and seen[-1] <= verdict.positions


# The command


@pytest.fixture
def command(tmp_path: Path) -> list[str]:
    return [sys.executable, "-I", "-S", str(shutil.copy(checker.__file__, tmp_path))]


def test_the_copied_file_runs_alone(command: list[str], tmp_path: Path) -> None:
    (tmp_path / "proof").write_bytes(MAKER_WIN)
    result = subprocess.run([*command, "proof"], cwd=tmp_path, capture_output=True, text=True)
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
        (["accepted/forcing.cert", "--jobs", "2"], 2, "usage"),
    ],
)
def test_exit_status(command: list[str], arguments: list[str], status: int, message: str) -> None:
    result = subprocess.run([*command, *arguments], cwd=CERTIFICATES, capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (status, "")
    assert message in result.stderr


@pytest.mark.parametrize("error", [MemoryError, RecursionError])
def test_exhaustion_is_no_verdict(monkeypatch: pytest.MonkeyPatch, error: type[Exception]) -> None:
    def fail(*arguments: object) -> None:
        raise error

    monkeypatch.setattr(checker.Replay, "prove", fail)
    assert checker.main([str(CERTIFICATES / "accepted" / "forcing.cert")]) == 3


def test_the_command_survives_deeply_nested_names(command: list[str], tmp_path: Path) -> None:
    (tmp_path / "proof").write_bytes(DRAW.replace(b'["a"', b"[" * 200_000))
    result = subprocess.run([*command, "proof"], cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 1 and "JSON array" in result.stderr


def test_interruption_is_no_verdict(command: list[str], tmp_path: Path) -> None:
    os.mkfifo(pipe := tmp_path / "pipe")
    process = subprocess.Popen([*command, pipe], stderr=subprocess.DEVNULL)
    with pipe.open("wb"):  # returns once the checker has opened its end
        process.send_signal(signal.SIGINT)
    assert process.wait(10) == 130
