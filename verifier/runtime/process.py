"""Running a child process under the limits, so that a crash or a hang is something we can report.

Each pipe has a thread, since Windows cannot wait for several pipes at once.
"""

import math
import shutil
import signal
import subprocess
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from io import BufferedReader
from queue import SimpleQueue
from threading import Event, Thread
from typing import IO, Self

import psutil

from verifier.game.errors import InputError
from verifier.runtime import system
from verifier.runtime.limits import Limits, with_descendants

_MOST_OUTPUT, _ERRORS_KEPT = 1 << 24, 1 << 16
_PIPE_BYTES = 1 << 20  # a wide pipe lets us unpack one batch of lemmas while the last is checked
_TICK_SECONDS = 0.05


class ProgramFault(Exception):
    """The program crashed, hung, or said something that its protocol does not allow."""

    def __init__(self, kind: str, detail: str) -> None:
        super().__init__(detail)
        self.kind = kind


def words_of(command: str, advice: str = "") -> list[str]:
    """Split a command as a shell would. No shell is run."""
    try:
        words = system.split_command(command)
    except ValueError as error:
        raise InputError(f"cannot read the command {command!r}: {error}") from None
    if not words or not shutil.which(words[0]):
        raise InputError(f"the program {(words or [''])[0]!r} was not found, or is not executable{advice}")
    return words


class Program:
    """A running program. Each exchange with it may take `patience` seconds.

    It reads the file `source`, or else what we send. `status` gives the line of progress while we wait.
    """

    def __init__(
        self,
        words: list[str],
        patience: float,
        limits: Limits,
        source: IO[bytes] | None = None,
        environment: Mapping[str, str] | None = None,
        most_output: float = _MOST_OUTPUT,
    ) -> None:
        self._patience, self._limits, self._most_output = patience, limits, most_output
        self.status: Callable[[], str | None] = lambda: None
        self._output, self._errors, self._news = bytearray(), bytearray(), Event()
        self._unsent: SimpleQueue[Iterable[bytes] | None] = SimpleQueue()
        self._failure: BaseException | None = None
        self._open_outputs: list[object] = []
        self._threads: list[Thread] = []
        try:
            self._process = process = subprocess.Popen(
                [shutil.which(words[0]) or words[0], *words[1:]],  # Windows by itself finds only an .exe
                stdin=source or subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                env=environment,
                start_new_session=True,
            )
        except OSError as error:
            raise InputError(f"cannot run {words[0]!r}: {error.strerror}") from None
        try:
            self._open_outputs += process.stdout, process.stderr
            self._start(self._receive, process.stdout, self._output)
            self._start(self._receive, process.stderr, self._errors)
            if process.stdin:
                system.widen_pipe(process.stdin, _PIPE_BYTES)
                self._start(self._send, process.stdin)
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """End it with all its descendants, since it may be a wrapper script."""
        if self._process.returncode is None:
            end_processes(with_descendants(self._process.pid))
        system.end_group(self._process.pid)
        self._process.wait()
        self._unsent.put(None)
        for thread in self._threads:
            thread.join(0.2)  # a descendant that got away may hold a pipe open

    def ask(self, line: str) -> str:
        """Send one line and read one line."""
        self._unsent.put([f"{line}\n".encode()])
        self._wait_until(lambda: b"\n" in self._output or self._process.stdout not in self._open_outputs)
        answer, newline, _ = self._output.partition(b"\n")
        if not (answer or newline):
            raise self.crash()
        del self._output[: len(answer + newline)]
        return answer.decode(errors="replace").removesuffix("\r")

    def run(self, chunks: Iterable[bytes] = ()) -> tuple[int, str]:
        """Send all of its input, and return its exit code and all of its output."""
        self._unsent.put(chunks)
        self._unsent.put(None)
        self._wait_until(self._has_ended)
        return self._process.returncode, self._output.decode(errors="replace").replace("\r\n", "\n")

    @cached_property
    def process(self) -> psutil.Process:
        return psutil.Process(self._process.pid)

    @property
    def errors(self) -> str:
        """The end of what it has written to standard error."""
        return self._errors.decode(errors="replace").replace("\r\n", "\n")

    @property
    def ending(self) -> str:
        if (code := self._process.returncode) is None:
            return "closed its output"
        return (
            f"exited with code {code}" if code >= 0 else f"was killed by a signal ({signal.strsignal(-code)})"
        )

    def crash(self) -> ProgramFault:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
            self._threads[1].join(0.2)
        return ProgramFault("crash", ": ".join([self.ending, *self.errors[-300:].strip().splitlines()[-1:]]))

    def _has_ended(self) -> bool:
        if self._process.stdout in self._open_outputs:
            return False
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_TICK_SECONDS)
            system.end_group(self._process.pid)  # what it left running may hold standard error open
            self._threads[1].join(1)
            return True
        return False

    def _wait_until(self, is_done: Callable[[], bool]) -> None:
        self._limits.tick(self.status())
        start = last_tick = time.monotonic()
        while True:
            self._news.clear()
            done = is_done()
            if self._failure:  # its input was cut short, so its answer counts for nothing
                raise self._failure
            if len(self._output) > self._most_output:
                raise ProgramFault("bad-answer", "printed without end")
            if done:
                return
            if (now := time.monotonic()) > start + self._patience:
                raise ProgramFault("hang", f"gave no answer within {self._patience:g} s")
            if now >= last_tick + _TICK_SECONDS:
                self._limits.tick(self.status(), child=self._process.pid)
                last_tick = now
            self._news.wait(_TICK_SECONDS)

    def _start(self, work: Callable[..., None], *arguments: object) -> None:
        (thread := Thread(target=work, args=arguments, daemon=True)).start()
        self._threads.append(thread)

    def _receive(self, pipe: BufferedReader, received: bytearray) -> None:
        most = self._most_output if received is self._output else math.inf
        with pipe:
            try:
                while len(received) <= most and (chunk := pipe.read1(1 << 16)):
                    received += chunk
                    del self._errors[:-_ERRORS_KEPT]
                    self._news.set()
            except Exception as error:
                self._failure = error
        self._open_outputs.remove(pipe)
        self._news.set()

    def _send(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            try:
                for chunks in iter(self._unsent.get, None):
                    for chunk in chunks:
                        pipe.write(chunk)
                        pipe.flush()
            except Exception as error:
                # If it stopped reading, what it printed or how it ended will tell why.
                if not (isinstance(error, OSError) and system.is_closed_pipe(error)):
                    self._failure = error


def end_processes(processes: Iterable[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.Error):
            process.kill()
