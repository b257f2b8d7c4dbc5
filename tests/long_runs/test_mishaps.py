"""Whatever stops a run or befalls its folder, the same command ends in a valid proof."""

import errno
import os
import random
import shutil
import signal
import subprocess
import time

import pytest
from support.long_runs import BREAKERS_WIN, COMMAND, MAKERS_WIN, pieces_in, run

import verifier
from verifier import InputError, InvalidCertificate
from verifier.long_runs import folder as work_folder


def start(question, folder):
    """Returns once the run has begun."""
    child = subprocess.Popen(
        [*COMMAND, *question, folder], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    )
    child.stdout.readline()
    return child


@pytest.mark.outside
@pytest.mark.usefixtures("may_litter")
@pytest.mark.filterwarnings("ignore:.*solved again")
@pytest.mark.parametrize(("question", "outcome"), [(MAKERS_WIN, "first"), (BREAKERS_WIN, "second")])
def test_kills_and_damage_at_random_moments(question, outcome, tmp_path):
    rng = random.Random(question[0])
    for sitting in range(8):
        with start(question, tmp_path) as child:
            time.sleep(rng.uniform(0.05, 0.5))
            child.send_signal(rng.choice([signal.SIGKILL, signal.SIGKILL, signal.SIGINT]))
            child.communicate()
        if sitting % 3 == 2 and (files := sorted(tmp_path.glob("volumes/*/[0-9]*"))):
            rng.choice(files).write_bytes(b"damage")
    result = run(*question, tmp_path)
    assert result.resumed and verifier.check(tmp_path, question[0], game=question[1]).outcome == outcome


def test_a_limit_keeps_what_was_found(tmp_path):
    def stop_once_there_is_an_estimate(status):
        if getattr(status, "done", 0) > 0.01 and pieces_in(tmp_path):
            raise verifier.LimitReached("enough")

    # Breaker's proof grows evenly, so the stop comes long before its end.
    question = "td:5,7", "maker-breaker"
    first = run(*question, tmp_path, progress=stop_once_there_is_an_estimate)
    kept = {piece: piece.read_bytes() for piece in pieces_in(tmp_path)}
    assert first.outcome == "unknown" and 0 < first.done < 1 and not first.resumed and first.estimate
    with pytest.raises(verifier.LimitReached, match="not finished"):
        verifier.check(tmp_path)
    second = run(*question, tmp_path, part_seconds=1)
    assert (second.outcome, second.done, second.resumed) == ("second", 1, True)
    assert all(piece.read_bytes() == content for piece, content in kept.items())


def flip_a_bit(path):
    content = bytearray(path.read_bytes())
    content[len(content) // 2] ^= 1
    path.write_bytes(content)


@pytest.mark.parametrize("harm", [flip_a_bit, lambda path: path.unlink()])
def test_a_damaged_piece_is_named_and_solved_again(harm, finished):
    piece = max(pieces_in(finished), key=lambda path: int(path.stem))
    harm(piece)
    with pytest.raises(InvalidCertificate, match=f"/{piece.name} is (damaged|missing)"):
        verifier.check(finished)
    with pytest.warns(UserWarning, match=f"{piece.name} is damaged or missing"):
        assert run(*MAKERS_WIN, finished).outcome == "first"
    assert verifier.check(finished).valid


@pytest.mark.parametrize("is_foreseen", [True, False])
def test_a_full_disk(is_foreseen, tmp_path, monkeypatch):
    usage, replacing = shutil.disk_usage(tmp_path), work_folder.replacing

    def nearly_full(_):
        return usage._replace(free=1000) if pieces_in(tmp_path) else usage

    def failing(path):
        if len(pieces_in(tmp_path)) > 1:
            raise OSError(errno.ENOSPC, "No space left on device")
        return replacing(path)

    with monkeypatch.context() as patch:
        patch.setattr(
            *((shutil, "disk_usage", nearly_full) if is_foreseen else (work_folder, "replacing", failing))
        )
        result = run(*MAKERS_WIN, tmp_path)
    assert result.outcome == "unknown" and "the disk that holds" in result.reason and "needs" in result.reason
    assert run(*MAKERS_WIN, tmp_path).outcome == "first"


def test_a_damaged_index_is_named_and_the_proof_still_checks(finished):
    (finished / "index.sqlite").write_bytes(b"not a database" * 100)
    with pytest.raises(InputError, match=r"index\.sqlite.*Restore it"):
        run(*MAKERS_WIN, finished)
    assert verifier.check(finished).outcome == "first"
    (finished / "index.sqlite").unlink()
    assert run(*MAKERS_WIN, finished).outcome == "first"


def test_another_question_or_a_users_folder_is_refused(finished, tmp_path):
    with pytest.raises(InputError, match=r"holds a run of maker-breaker on cube:4,3.*another folder"):
        verifier.solve("cube:4,3", work=finished)
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/index.sqlite").write_text("my own")
    with pytest.raises(InputError):
        verifier.solve("3x3", work=tmp_path / "mine")
    assert (tmp_path / "mine/index.sqlite").read_text() == "my own"


def test_two_runs_cannot_share_a_folder(tmp_path):
    refusals = []

    def intrude(_):
        with pytest.raises(InputError, match="another run") as refusal:
            run(*BREAKERS_WIN, tmp_path)
        refusals.append(refusal)
        raise verifier.LimitReached("enough")

    assert run(*BREAKERS_WIN, tmp_path, progress=intrude).outcome == "unknown" and refusals


@pytest.mark.outside
@pytest.mark.usefixtures("may_litter")
def test_a_cluster_that_loses_a_worker(tmp_path, monkeypatch):
    from distributed import Client, LocalCluster

    # So that, as on a slow network, answers take longer than that to arrive.
    monkeypatch.setattr("verifier.long_runs.crew._SECONDS_BETWEEN_ROLL_CALLS", 0.003)

    options = {
        "n_workers": 2,
        "threads_per_worker": 1,
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
    }
    with LocalCluster(**options) as cluster, Client(cluster, set_as_default=False) as client:
        victims = list(client.run(os.getpid).values())[:1]

        def kill_one(_):
            while victims and len(pieces_in(tmp_path / "a")) > 2:
                os.kill(victims.pop(), signal.SIGKILL)

        address = cluster.scheduler_address
        assert run(*MAKERS_WIN, tmp_path / "a", scheduler=address, progress=kill_one).outcome == "first"
        assert run(*BREAKERS_WIN, tmp_path / "b", 0.02, address).outcome == "second"
    assert not victims and len({piece.parent for piece in pieces_in(tmp_path / "a")}) > 1
