"""Checking one certificate with several processes, each of which replays a share of the lemmas."""

import json
import marshal
import os
import subprocess
import sys
import threading
from contextlib import ExitStack, suppress
from pathlib import Path

from verifier import checker

# Forking is unsafe when the caller has threads, and multiprocessing would rerun the caller's script.
PROGRAM = "import sys; sys.path.append(sys.argv[1]); from verifier.api.sharing import work; work()"


class WorkerRefusal(Exception):
    """Carries a worker's reason past our own replay, which would add its line number to an Invalid."""


class Worker:
    """A fresh interpreter that replays one share."""

    def __init__(self, source: str | bytes, share: int, jobs: int) -> None:
        command = [sys.executable, "-I", "-S", "-c", PROGRAM, str(Path(checker.__file__).parent.parent)]
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
        self.state, self.positions, self.detail = "running", 0, ""
        self.listener = threading.Thread(target=self.listen, args=(source, share, jobs), daemon=True)
        self.listener.start()

    def listen(self, *task: str | bytes | int) -> None:
        assert self.process.stdin and self.process.stdout
        with suppress(OSError, ValueError), self.process:  # a broken pipe leaves the state "running"
            with self.process.stdin:
                marshal.dump(task, self.process.stdin)
            for line in self.process.stdout:
                self.state, self.positions, self.detail = json.loads(line)

    def succeeded(self) -> bool:
        """False while it runs. Raises if it has ended in any way but by finding its share valid."""
        if self.listener.is_alive():
            return False
        if self.state == "invalid":
            raise WorkerRefusal(self.detail)
        if self.state == "exhausted":
            raise MemoryError("a worker ran out of memory or stack")
        if self.state != "valid" or self.process.returncode != 0:
            raise ChildProcessError(f"a worker died with status {self.process.returncode}")
        return True

    def stop(self) -> None:
        self.process.kill()
        self.listener.join()


def work() -> None:
    """The other end of Worker. If the parent dies, the next report fails and ends this process too."""

    def report(positions: int, state: str = "running", detail: str = "") -> None:
        print(json.dumps([state, positions, detail]), flush=True)

    source, share, jobs = marshal.loads(sys.stdin.buffer.read())
    try:
        with checker.replaying(source, report) as replay:
            replay.replay_share(share, jobs)
        report(replay.positions, "valid", replay.digest.hexdigest())
    except checker.Invalid as error:
        report(0, "invalid", str(error))
    except (MemoryError, RecursionError):
        report(0, "exhausted")


def check(source: checker.Source, jobs: int = 1, tick: checker.Tick = None) -> checker.Verdict:
    """As `checker.check`, in `jobs` processes, each of which keeps every lemma's statement in memory.

    A dead worker raises ChildProcessError, which means no verdict.
    """
    if jobs < 1:
        raise ValueError("jobs must be at least 1")
    shared = source if isinstance(source, bytes) else os.path.realpath(source)
    if jobs == 1 or (isinstance(shared, str) and not os.path.isfile(shared)):  # a pipe has only one reader
        return checker.check(source, tick)
    workers: list[Worker] = []

    def total(own_positions: int) -> int:
        return own_positions + sum(worker.positions for worker in workers)

    def poll(own_positions: int) -> None:
        for worker in workers:
            worker.succeeded()
        if tick:
            tick(total(own_positions))

    try:
        with ExitStack() as cleanup:
            for share in range(1, jobs):
                workers.append(Worker(shared, share, jobs))
                cleanup.callback(workers[-1].stop)
            with checker.replaying(source, poll) as replay:
                game, claims = replay.replay_share(0, jobs)
            for worker in workers:
                while not worker.succeeded():
                    worker.listener.join(checker.TICK_SECONDS)
                    poll(replay.positions)
                if worker.detail != replay.digest.hexdigest():
                    raise checker.Invalid("the file changed while it was being checked")
    except WorkerRefusal as refusal:
        raise checker.Invalid(str(refusal)) from None
    outcome = checker.outcome_of(game, claims)
    return checker.Verdict(game, claims, outcome, len(replay.lemmas), total(replay.positions))
