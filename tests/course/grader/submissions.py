"""Find a student's files."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from .assignment import Assignment, Part
from .files import CourseError, read_text
from .marking import Submission

# What a browser or a course's site adds to a name that it has seen before.
COPY_NUMBER = re.compile(r"( ?\(\d+\)|-\d+)(?=\.\w+$)")
CHECKOUT_FOLDERS = {"01_block", "02_agent", "03_dispatch", "04_device_api", "docs", "tests"}


def source_among(assignment: Assignment, part: Part, paths: list[Path], folder: Path) -> str:
    """The one text that the student wrote. A starter counts only if there is no other."""
    try:
        texts = {read_text(path): path for path in paths}
    except (CourseError, OSError) as error:
        raise CourseError(f"{part.file} cannot be read: {error}.") from None
    if len(texts) > 1:
        texts.pop(assignment.starter(part), None)
    if len(texts) > 1:
        names = ", ".join(sorted(str(path.relative_to(folder)) for path in texts.values()))
        raise CourseError(f"There are {len(texts)} different files for {part.file}: {names}.")
    return next(iter(texts))


def gathered(assignment: Assignment, folder: Path, paths: list[Path], place: str) -> Submission:
    sources, faults = {}, {}
    for part in assignment.parts:
        own = [path for path in paths if COPY_NUMBER.sub("", path.name).lower() == part.file]
        if not own:
            faults[part.file] = f"There is no file named {place}{part.file}."
            continue
        try:
            sources[part.file] = source_among(assignment, part, own, folder)
        except CourseError as error:
            faults[part.file] = str(error)
    return Submission(assignment, sources, faults, place)


def in_work_folder(assignment: Assignment, folder: Path) -> Submission:
    paths = [folder / part.file for part in assignment.parts]
    return gathered(assignment, folder, [path for path in paths if path.is_file()], f"{folder}/")


def is_clutter(name: str) -> bool:
    """Whether an editor, git or an archiver made it."""
    return name.startswith(".") or name == "__MACOSX"


def files_in(folder: Path) -> Iterator[Path]:
    """At any depth, but not Strata's own. A link is not followed: it could lead to a solution."""
    for parent, folders, names in os.walk(folder):
        not_own = CHECKOUT_FOLDERS if "01_block" in folders else set()
        folders[:] = [name for name in folders if name not in not_own and not is_clutter(name)]
        paths = (Path(parent, name) for name in names)
        yield from (path for path in paths if path.is_file() and not path.is_symlink())


def handed_in(assignment: Assignment, folder: Path) -> Submission:
    return gathered(assignment, folder, list(files_in(folder)), "")
