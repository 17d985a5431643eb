"""An assignment's folder. docs/course/guide.md describes the fields."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from .edits import Edit, edited
from .files import COURSE, ROOT, TOOL, CourseError, read_text, read_toml

FOLDER_NAME = r"[0-9]{2}_[a-z][a-z0-9_]*"
FULL_MARKS = 100

Sizes = tuple[int | tuple[int, int], ...]


def listed(sizes: Sizes) -> list[int]:
    """The sizes in order. A pair stands for all from its first to its second."""
    pairs = [(size, size) if isinstance(size, int) else size for size in sizes]
    if not all(0 <= first <= last < 1 << 63 for first, last in pairs):
        raise CourseError(f"the sizes {list(sizes)} must be from 0 up, and each pair in order")
    if sum(last - first + 1 for first, last in pairs) > 10_000:
        raise CourseError(f"the sizes {list(sizes)} are more than 10,000")
    return sorted({size for first, last in pairs for size in range(first, last + 1)})


class Check(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    case: str
    title: str
    marks: Annotated[int, msgspec.Meta(gt=0)]
    sizes: Annotated[Sizes, msgspec.Meta(min_length=1)]


class Part(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One file of the student's."""

    file: Annotated[str, msgspec.Meta(pattern=r"^[a-z][a-z0-9_]*\.(cuh|hpp|cpp)\Z")]
    checks: Annotated[tuple[Check, ...], msgspec.Meta(min_length=1)]
    hints: tuple[str, ...]
    replaces: str = ""
    edits: tuple[Edit, ...] = ()
    stack: Literal["", "reduce", "scan", "select", "sort", "search"] = ""
    rebuilds: tuple[str, ...] = ()
    bans: tuple[str, ...] = ()

    @property
    def marks(self) -> int:
        return sum(check.marks for check in self.checks)

    @property
    def include_name(self) -> str:
        """The name under which the rest of the program finds it."""
        return self.replaces.partition("/include/")[2] or self.file


class Description(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    week: int
    hours: int
    questions: tuple[str, ...]
    parts: tuple[Part, ...] = msgspec.field(name="part")


@dataclass(frozen=True)
class Assignment:
    folder: Path
    about: Description

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def number(self) -> int:
        return int(self.name[:2])

    @property
    def heading(self) -> str:
        return f"{self.number}. {self.about.title}"

    @property
    def parts(self) -> tuple[Part, ...]:
        return self.about.parts

    def starter(self, part: Part) -> str:
        if not part.replaces:
            return read_text(self.folder / part.file)
        return edited(read_text(ROOT / part.replaces), part.edits, part.replaces)

    def sources(self, part: Part, suffix: Literal[".cu", ".cpp"]) -> list[Path]:
        """The drivers (.cu) or the cases (.cpp) of `part`: its own, and its stack's."""
        own = (self.folder / "checks" / part.file).with_suffix(suffix)
        stack = [TOOL / "stack" / (part.stack + suffix)] if part.stack else []
        return [own, *stack] if own.exists() else stack

    def shared_headers(self) -> list[Path]:
        """Those that its drivers and cases include."""
        checks = self.folder / "checks"
        return sorted([*checks.glob("*.cuh"), *checks.glob("*.hpp")])


def folders() -> list[Path]:
    return sorted(path for path in COURSE.iterdir() if re.fullmatch(FOLDER_NAME, path.name))


def load(folder: Path) -> Assignment:
    return Assignment(folder, read_toml(folder / "assignment.toml", Description))


def find(name: str) -> Assignment:
    """The assignment that has this number, or this folder's name."""
    for folder in folders():
        if folder.name == Path(name).name or folder.name[:2] == name.zfill(2):
            return load(folder)
    raise CourseError(f"there is no assignment {name!r}. `./strata course list` shows them")


def chosen(names: list[str]) -> list[Assignment]:
    """Those that are named, or with no names all."""
    found = [find(name) for name in names] or [load(folder) for folder in folders()]
    return sorted({each.name: each for each in found}.values(), key=lambda each: each.name)
