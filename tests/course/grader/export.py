"""Write the students' hand-out, and Gradescope's autograder."""

import zipfile
from collections.abc import Iterator
from pathlib import Path

from .assignment import Assignment
from .files import COURSE, ROOT, TOOL
from .solutions import Solutions

# Named one by one, since an instructor's marks, submissions and drafts may lie among them.
TO_BUILD = """
    .cmake .tools 0[1-4]_* CMakeLists.txt strata
    tests/CMakeLists.txt tests/script.sh tests/0[1-4]_* tests/bench tests/package tests/simulator
    tests/support tests/course/CMakeLists.txt tests/course/README.md tests/course/tests.cmake
    tests/course/build.sh tests/course/colab.sh tests/course/course.py tests/course/grader
    tests/course/gradescope tests/course/harness tests/course/stack tests/course/template
    tests/course/tests
"""
TO_READ = """
    .clang-format .devcontainer .gitattributes README.md
    docs/*.md docs/conf.py docs/Doxyfile docs/_ext docs/_static docs/book docs/data docs/reference
    docs/course/index.md docs/course/guide.md docs/course/syllabus.md docs/course/colab.ipynb
"""


def files_under(patterns: str, left_out: list[Path]) -> Iterator[Path]:
    for top in (path for pattern in patterns.split() for path in sorted(ROOT.glob(pattern))):
        for path in sorted(top.rglob("*")) if top.is_dir() else [top]:
            is_left_out = any(path.resolve().is_relative_to(folder) for folder in left_out)
            if path.is_file() and not is_left_out and "__pycache__" not in path.parts:
                yield path


def files_of(assignment: Assignment) -> Iterator[Path]:
    """Only those that it names, so that no draft of a solution goes along."""
    yield from (assignment.folder / name for name in ("README.md", "assignment.toml"))
    yield from assignment.shared_headers()
    for part in assignment.parts:
        if not part.replaces:
            yield assignment.folder / part.file
        sources = assignment.sources(part, ".cu") + assignment.sources(part, ".cpp")
        yield from (path for path in sources if path.is_relative_to(COURSE))


def write_zip(path: Path, files: dict[str, Path], texts: dict[str, str]) -> None:
    with zipfile.ZipFile(path, "x", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name, source in files.items():
            archive.write(source, name)
        for name, text in texts.items():
            archive.writestr(name, text)


def export(keys: list[tuple[Assignment, Solutions]], seed: int, out: Path) -> None:
    private = [keys[0][1].folder.parent, out]
    assignments = [path for assignment, _ in keys for path in files_of(assignment)]

    def checkout(patterns: str) -> dict[str, Path]:
        paths = [*files_under(patterns, [path.resolve() for path in private]), *assignments]
        return {f"strata/{path.relative_to(ROOT)}": path for path in paths}

    scripts = {name: TOOL / "gradescope" / name for name in ("setup.sh", "run_autograder")}
    hidden = {
        f"hidden/{path.relative_to(solutions.folder.parent)}": path
        for assignment, solutions in keys
        for path in [
            solutions.folder / "hidden.toml",
            *(case for part in assignment.parts for case in solutions.hidden_cases(part)),
        ]
    }
    write_zip(out / "handout.zip", checkout(TO_BUILD + TO_READ), {})
    write_zip(out / "autograder.zip", checkout(TO_BUILD) | scripts | hidden, {"seed": f"{seed}\n"})
    print(f"For the students: {out / 'handout.zip'}\nFor Gradescope:   {out / 'autograder.zip'}")
