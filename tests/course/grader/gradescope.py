"""Mark one submission into Gradescope's results.json."""

from collections.abc import Iterator
from pathlib import Path

import msgspec

from .assignment import Assignment
from .files import replace
from .marking import MarkedPart, Marker, Row, marks_of
from .solutions import Solutions
from .submissions import handed_in

# Gradescope gives no marks at all after 600 s. What has begun by now is over by then.
SECONDS = 480


class Test(msgspec.Struct, omit_defaults=True):
    name: str
    output: str
    visibility: str
    score: int | None = None
    max_score: int | None = None


class Results(msgspec.Struct):
    score: int
    output: str
    tests: list[Test]


def tests_of(assignment: Assignment, marked: MarkedPart) -> Iterator[Test]:
    """Each check twice: what `check` would say, at once; and its marks, when they are published."""
    refused = [Row(check, marked.refusal) for check in marked.part.checks]
    for row in refused if marked.refusal and not marked.is_hidden else marked.rows:
        name = f"{assignment.number}. {marked.part.file}: {row.check.title}"
        visible = "" if row.is_hidden else row.failure
        yield Test(f"{'FAILED' if visible else 'ok'}: {name}", visible, "visible")
        failure = marked.refusal or row.failure
        score = 0 if failure else row.check.marks
        yield Test(f"Marks for {name}", failure, "after_published", score, row.check.marks)


def autograde(
    marker: Marker, folder: Path, keys: list[tuple[Assignment, Solutions]], results: Path
) -> None:
    marked = [(each, marker.mark(handed_in(each, folder), hidden)) for each, hidden in keys]
    tests = [test for each, parts in marked for part in parts for test in tests_of(each, part)]
    score = sum(marks_of(parts) for _, parts in marked)
    note = "These are the checks of `./strata course check`. Marks need hidden inputs to pass too."
    replace(results, msgspec.json.encode(Results(score, note, tests)))
    results.chmod(0o644)
