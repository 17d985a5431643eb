"""Run a program that may never end, eat all memory, or flood its output."""

import contextlib
import itertools
import os
import resource
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import psutil

POLL_SECONDS = 0.025
POLLS_PER_SEARCH = 10  # A search for a process's children reads every process of the machine.


@dataclass(frozen=True)
class Limits:
    cpu_seconds: int  # Not the clock's, so that a busy machine gives the same marks.
    memory_mib: int = 560
    output_kib: int = 256

    @property
    def clock_seconds(self) -> int:
        return 20 * self.cpu_seconds


@dataclass(frozen=True)
class Outcome:
    status: int
    output: str  # Both streams.
    exceeded: str  # Why it was stopped, if it was.


def usages(leader: psutil.Process) -> Iterator[tuple[float, int]]:
    """Again and again, the CPU seconds and resident bytes of a process and all that it started."""
    children: list[psutil.Process] = []
    for poll in itertools.count(1):
        if poll % POLLS_PER_SEARCH == 0:
            with contextlib.suppress(psutil.NoSuchProcess):
                children = leader.children(recursive=True)
        seconds, resident = 0.0, 0
        for process in [leader, *children]:
            with contextlib.suppress(psutil.NoSuchProcess):
                seconds += sum(process.cpu_times()[:4])
                resident += process.memory_info().rss
        yield seconds, resident


def run_limited(
    command: list[str], folder: Path, limits: Limits, settings: dict[str, str] | None = None
) -> Outcome:
    """Runs `command` in `folder`. Of Strata's environment variables it has only `settings`."""
    inherited = {name: value for name, value in os.environ.items() if "STRATA_" not in name}
    with tempfile.TemporaryFile() as output:
        process = subprocess.Popen(
            command,
            cwd=folder,
            env=inherited | {"LC_ALL": "C"} | (settings or {}),
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
        # The system ends it if this process is gone, as when the terminal is closed.
        with contextlib.suppress(ProcessLookupError):
            resource.prlimit(process.pid, resource.RLIMIT_CPU, (2 * limits.cpu_seconds + 1,) * 2)
        usage, started, exceeded = usages(psutil.Process(process.pid)), time.monotonic(), ""
        try:
            while not exceeded and process.returncode is None:
                with contextlib.suppress(subprocess.TimeoutExpired):
                    process.wait(POLL_SECONDS)
                seconds, resident = next(usage)
                if os.fstat(output.fileno()).st_size > limits.output_kib << 10:
                    exceeded = f"prints more than {limits.output_kib} KiB"
                elif resident > limits.memory_mib << 20:
                    exceeded = f"needs more than {limits.memory_mib} MiB of memory"
                elif (
                    seconds > limits.cpu_seconds
                    or time.monotonic() - started > limits.clock_seconds
                ):
                    exceeded = f"does not end in {limits.cpu_seconds} seconds"
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
        status = process.wait()
        output.seek(0)
        text = output.read(limits.output_kib << 10).decode(errors="replace")
    return Outcome(status, text, exceeded)
