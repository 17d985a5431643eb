"""An assignment's whole text: its README.md, and what assignment.toml adds to that."""

import re
from pathlib import Path

from .assignment import Assignment, Part
from .files import ROOT, read_text


def questions(assignment: Assignment) -> list[str]:
    return [
        f"{i}. {' '.join(text.split())}" for i, text in enumerate(assignment.about.questions, 1)
    ]


def rubric(part: Part) -> list[str]:
    return [
        f"| {f'`{part.file}`' if i == 0 else ''} | {check.title} | {check.marks} |"
        for i, check in enumerate(part.checks)
    ]


def page(assignment: Assignment) -> str:
    about, number = assignment.about, assignment.number
    lines = [
        f"# {assignment.heading}",
        "",
        f"Week {about.week}, about {about.hours} hours. `./strata course start {number}` gives you",
        f"the files, `./strata course check {number}` marks them, and",
        f"`./strata course hint {number}` helps.",
        "",
        read_text(assignment.folder / "README.md").strip(),
        "",
        "## Questions",
        "",
        "Answer these in `answers.md`. A person reads them; they carry none of the marks below.",
        "",
        *questions(assignment),
        "",
        "## Rubric",
        "",
        "| File | Check | Marks |",
        "|---|---|--:|",
        *(row for part in assignment.parts for row in rubric(part)),
        "",
        "A file whose kernels leave the work to one thread, or repeat it in all, earns nothing.",
        "[The course's page](../index.md) says how to read a check, and has the other rules.",
    ]
    for part in assignment.parts:
        if part.bans:
            bans = ", ".join(f"`{ban}`" for ban in part.bans)
            lines += ["", f"`{part.file}` may not include {bans}, even by way of another header."]
    return "\n".join(lines) + "\n"


def page_for_elsewhere(assignment: Assignment) -> str:
    """The page, with links that hold wherever it is put."""

    def absolute(link: re.Match[str]) -> str:
        return f"](<{Path(assignment.folder, link[1]).resolve()}{link[2]}>)"

    built = ROOT / ".build" / "docs" / "html" / "course" / assignment.name / "README.html"
    note = (
        f"\nRun the commands in `{ROOT}`. The reading has its listings and figures only when it is "
        f"built: run `./strata docs` once, and read this page at <{built.as_uri()}>.\n"
    )
    text = page(assignment).replace("helps.\n", "helps.\n" + note, 1)
    return re.sub(r"\]\((\.\./[^)#]*)([^)]*)\)", absolute, text)
