"""Mark a student's files, on several cores."""

import re
import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from .assignment import Assignment, Check, Part, listed
from .files import ROOT, require_room
from .program import Failure, Program, Refusal, compile_cases
from .solutions import Solutions, Trial
from .toolchain import Toolchain

CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")  # They would command a terminal.


@dataclass(frozen=True)
class Submission:
    assignment: Assignment
    sources: dict[str, str]  # By the parts' file names.
    faults: dict[str, str]  # Why each of the others could not be had.
    place: str = ""  # What a message puts before a file's name.


@dataclass(frozen=True)
class Row:
    check: Check
    failure: str = ""
    is_hidden: bool = False  # Whether only a hidden test fails.


@dataclass(frozen=True)
class MarkedPart:
    part: Part
    rows: list[Row]
    refusal: str = ""  # Why it earns nothing.
    is_hidden: bool = False  # Whether a hidden test gave that reason.

    @property
    def marks(self) -> int:
        return 0 if self.refusal else sum(row.check.marks for row in self.rows if not row.failure)


def marks_of(parts: list[MarkedPart]) -> int:
    return sum(part.marks for part in parts)


class Marker:
    """Use it from `marker`. It compiles each part's cases once, for all submissions."""

    def __init__(self, tools: Toolchain, folder: Path, jobs: int, deadline: float) -> None:
        self.tools, self.folder, self.deadline = tools, folder, deadline
        self.cores = threading.Semaphore(jobs)
        self.pool = ThreadPoolExecutor(jobs)  # Its tasks wait for no others.
        self.cases: dict[tuple[Path, ...], Path] = {}
        self.locks: dict[tuple[Path, ...], threading.Lock] = {}

    def cases_object(self, sources: list[Path]) -> Path:
        key = tuple(sources)
        with self.locks.setdefault(key, threading.Lock()):
            if key not in self.cases:
                folder = Path(tempfile.mkdtemp(dir=self.folder))
                with self.cores:
                    self.cases[key] = compile_cases(self.tools, sources, folder)
        return self.cases[key]

    @contextmanager
    def program(
        self, submission: Submission, part: Part, hidden: Solutions | None = None
    ) -> Iterator[Program]:
        if part.file not in submission.sources:
            raise Refusal(submission.faults[part.file])
        if time.monotonic() > self.deadline:
            raise Refusal("The time for the whole submission ran out before this part.")
        cases = submission.assignment.sources(part, ".cpp")
        cases += hidden.hidden_cases(part) if hidden else []
        with tempfile.TemporaryDirectory(dir=self.folder) as folder:
            program = Program(self.tools, submission.assignment, part, Path(folder))
            try:
                with self.cores:
                    program.compile(submission.sources)
                compiled = self.cases_object(cases)
                with self.cores:
                    program.link(compiled)
            except Refusal as refusal:
                raise Refusal(as_told(str(refusal), program, submission)) from None
            yield program

    def failure(self, program: Program, trial: Trial) -> Failure | None:
        with self.cores:
            if time.monotonic() > self.deadline:
                return Failure("The time for the whole submission ran out before this check.")
            return program.smallest_failure(trial)

    def mark_part(
        self, submission: Submission, part: Part, hidden: Solutions | None = None
    ) -> MarkedPart:
        def outcome(check: Check) -> tuple[Failure | None, bool]:
            failure = self.failure(program, Trial(check.case, listed(check.sizes)))
            if failure or not hidden:
                return failure, False
            failure = self.failure(program, hidden.hidden_trial(part, check))
            return failure, failure is not None

        try:
            with self.program(submission, part, hidden) as program:
                outcomes = list(self.pool.map(outcome, part.checks))
        except Refusal as error:
            return MarkedPart(part, [], str(error))

        rows, refusal, is_secret = [], "", False
        for check, (failure, is_hidden) in zip(part.checks, outcomes, strict=True):
            text = as_told(failure.text, program, submission) if failure else ""
            rows.append(Row(check, text, is_hidden))
            if failure and failure.is_serial and not refusal:
                refusal = (
                    f"It is not parallel, so it earns no marks, whichever checks pass.\n{text}"
                )
                is_secret = is_hidden
        return MarkedPart(part, rows, refusal, is_secret)

    def mark(self, submission: Submission, hidden: Solutions | None = None) -> list[MarkedPart]:
        with threads(len(submission.assignment.parts)) as pool:
            parts = submission.assignment.parts
            marked = list(pool.map(lambda part: self.mark_part(submission, part, hidden), parts))
        if any(each.marks < each.part.marks for each in marked):
            require_room(self.folder)  # A full disk must not be blamed on the student.
        return marked


def as_told(text: str, program: Program, submission: Submission) -> str:
    """`text`, with the student's names for the copies of their files, and short ones for others."""
    for link in program.folder.glob("folder*"):
        text = text.replace(f"{link}/", f"{link.resolve()}/")
    for part in submission.assignment.parts:
        text = text.replace(str(program.path_of(part)), submission.place + part.file)
    text = re.sub(rf"(?<![\w/]){re.escape(str(ROOT))}/", "", text.replace(f"{program.folder}/", ""))
    return CONTROLS.sub("?", text)


@contextmanager
def threads(count: int) -> Iterator[ThreadPoolExecutor]:
    """A pool that drops what has not begun, if its user fails or is interrupted."""
    pool = ThreadPoolExecutor(count)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def marker(tools: Toolchain, jobs: int, seconds: float = float("inf")) -> Iterator[Marker]:
    """After `seconds`, whatever has not begun fails."""
    with tempfile.TemporaryDirectory(prefix="strata-course-") as folder:
        require_room(Path(folder))
        made = Marker(tools, Path(folder).resolve(), jobs, time.monotonic() + seconds)
        try:
            yield made
        finally:
            made.pool.shutdown(cancel_futures=True)
