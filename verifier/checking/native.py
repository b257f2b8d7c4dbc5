"""Running the native checker, native/check/checker.cpp, under our limits."""

import io
import os
import re
import selectors
import signal
import subprocess
import sys
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

from verifier import checker
from verifier.checking.unpacking import CHUNK, unpacked
from verifier.checking.verified import verdict_of
from verifier.game.errors import EngineError, LimitReached
from verifier.runtime.limits import Limits
from verifier.runtime.progress import Status

_PROGRESS = re.compile(rb"checked ([0-9]+) positions\n")
_VALID, _INVALID, _NO_MEMORY = 0, 1, 3


@cache
def executable() -> Path:
    """Only the package's own, never one on PATH. An editable install has more than one folder."""
    for folder in sys.modules["verifier"].__path__:
        if (path := Path(folder, "native_checker", "tictacproof-check")).is_file():
            return path
    raise EngineError("the native checker is not built: install tictacproof again, or run `make setup`")


def check(certificate: str | os.PathLike[str], header: checker.Game, limits: Limits) -> checker.Verdict:
    """As `checker.check`, for a file whose header we have read. ChildProcessError means no verdict."""
    code, output, errors = _run(certificate, limits)
    report, complaint = output.splitlines(), errors.strip()
    if code == _INVALID and complaint.startswith("invalid: "):
        raise checker.Invalid(complaint.removeprefix("invalid: "))
    if code == _NO_MEMORY:
        raise LimitReached("the memory limit was reached")
    if code != _VALID:
        how = (
            f"was killed by a signal ({signal.strsignal(-code)})" if code < 0 else f"exited with code {code}"
        )
        raise ChildProcessError(f"the native checker {how}" + f": {complaint[-300:]}" * bool(complaint))
    if not (report and (positions := re.fullmatch("positions ([0-9]+)", report[-1]))):
        raise EngineError("the native checker gave no whole report, so there is no outcome")
    return verdict_of(report[:-1], header, "the native checker", int(positions[1]))


def _run(certificate: str | os.PathLike[str], limits: Limits) -> tuple[int, str, str]:
    """Its exit code, its output and its complaints."""
    command = [str(executable()), "--jobs", str(limits.jobs), "--memory", str(max(limits.memory, 1))]
    with open(certificate, "rb", buffering=0) as file:
        is_packed = os.pread(file.fileno(), 2, 0) == b"\x1f\x8b"
        try:
            # Should we be killed, the next line of progress meets a closed pipe, and that ends it too.
            process = subprocess.Popen(
                [*command, "--progress", "-"],
                bufsize=0,
                stdin=subprocess.PIPE if is_packed else file,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
            )
        except OSError as error:
            raise ChildProcessError(f"cannot run {command[0]}: {error.strerror}") from None
        with process:
            try:
                output, errors = _attend(process, file, limits)
                return process.wait(), output.decode(errors="replace"), errors.decode(errors="replace")
            finally:
                process.kill()


def _attend(process: "subprocess.Popen[bytes]", file: io.FileIO, limits: Limits) -> tuple[bytes, bytes]:
    """Feed it, if it has a pipe, and keep the limits until it has closed both of its outputs."""
    assert process.stdout and process.stderr
    output, errors = bytearray(), bytearray()
    size, positions, next_tick = os.fstat(file.fileno()).st_size, 0, 0.0
    chunks, unsent = unpacked(file), memoryview(b"")
    with selectors.PollSelector() as selector:
        selector.register(process.stdout, selectors.EVENT_READ, output)
        selector.register(process.stderr, selectors.EVENT_READ, errors)
        if process.stdin:
            _prepare_for_feeding(process.stdin.fileno())
            selector.register(process.stdin, selectors.EVENT_WRITE)
        while selector.get_map():
            if time.monotonic() >= next_tick:
                # A child that reads the file itself moves the same offset as ours.
                status = Status(f"checking: {positions:,} positions", file.tell(), size)
                limits.tick(status, child=process.pid if next_tick else None)
                next_tick = time.monotonic() + checker.TICK_SECONDS
            for key, _ in selector.select(checker.TICK_SECONDS):
                if process.stdin and key.fileobj is process.stdin:
                    unsent = unsent or memoryview(next(chunks, b""))
                    sent = _send(key.fd, unsent)
                    unsent = unsent[sent:]
                    if not sent:
                        selector.unregister(process.stdin)
                        process.stdin.close()
                elif received := os.read(key.fd, 1 << 16):
                    key.data.extend(received)
                else:
                    selector.unregister(key.fileobj)
            while found := _PROGRESS.match(errors):
                positions = int(found[1])
                del errors[: found.end()]
    return bytes(output), bytes(errors)


def _prepare_for_feeding(pipe: int) -> None:
    import fcntl

    os.set_blocking(pipe, False)
    # A wide pipe lets us unpack one batch of lemmas while the last is checked. Only Linux has the setting.
    with suppress(OSError, AttributeError):
        fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, CHUNK)


def _send(pipe: int, data: memoryview) -> int:
    try:
        return os.write(pipe, data)
    except BrokenPipeError:  # it has ended, and its exit code will tell why
        return 0
