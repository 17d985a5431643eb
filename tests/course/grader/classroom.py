"""Mark a whole class."""

import csv
from pathlib import Path

from .assignment import Assignment
from .feedback import feedback
from .files import CourseError, create
from .marking import CONTROLS, Marker, marks_of, threads
from .solutions import Solutions
from .submissions import handed_in, is_clutter


def students_in(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise CourseError(f"{folder} is not a folder")
    entries = sorted(path for path in folder.iterdir() if not is_clutter(path.name))
    students = [path for path in entries if path.is_dir() and not path.is_symlink()]
    if not students:
        raise CourseError(f"{folder} must hold a folder for each student")
    for path in entries:
        if path not in students:
            print(f"{shown(path.name)} is not a folder, so it is not marked.")
    return students


def shown(name: str) -> str:
    return CONTROLS.sub("?", name.encode(errors="replace").decode())


def as_text(cell: str) -> str:
    """A spreadsheet would run a cell that begins as a formula does."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def grade(
    marker: Marker,
    students: list[Path],
    keys: list[tuple[Assignment, Solutions]],
    out: Path,
    jobs: int,
) -> None:
    """Writes each student's row as it is ready, so an interruption keeps those."""

    def marks_for(student: Path) -> tuple[list[int], str]:
        """The marks, and what is amiss with the files as they were handed in."""
        found = [(handed_in(each, student), hidden) for each, hidden in keys]
        marked = [(each.assignment, marker.mark(each, hidden)) for each, hidden in found]
        text = "\n\n\n".join(feedback(each, parts) for each, parts in marked)
        create(out / "feedback" / f"{student.name}.txt", text + "\n")
        notes = " ".join(fault for each, _ in found for fault in each.faults.values())
        return [marks_of(parts) for _, parts in marked], shown(notes)

    # Excel reads UTF-8 only after a byte order mark.
    file = (out / "marks.csv").open("x", newline="", encoding="utf-8-sig")
    with file, threads(jobs) as pool:
        table = csv.writer(file)
        table.writerow(["student", *(assignment.name for assignment, _ in keys), "total", "notes"])
        for student, (marks, notes) in zip(students, pool.map(marks_for, students), strict=True):
            table.writerow([as_text(shown(student.name)), *marks, sum(marks), notes])
            file.flush()
            print(f"{sum(marks):>5}  {shown(student.name)}  {notes}".rstrip(), flush=True)
    print(
        f"The marks are in {out / 'marks.csv'}, and each student's feedback in {out / 'feedback'}."
    )
