"""Where things are, and how text is read and written."""

import codecs
import os
import tempfile
from pathlib import Path
from typing import TypeVar

import msgspec

TOOL = Path(__file__).resolve().parent.parent
ROOT = TOOL.parent.parent
COURSE = ROOT / "docs" / "course"
SOLUTIONS = TOOL / "solutions"

MAX_SOURCE_BYTES = 1 << 20
BUILD_BYTES = 32 << 20

T = TypeVar("T")


class CourseError(Exception):
    """A mistake that the user can mend. Its text is all that they are shown."""


def read_text(path: Path) -> str:
    """Reads a file as editors save it: with any line ends, and with or without a BOM."""
    with path.open("rb") as file:
        data = file.read(MAX_SOURCE_BYTES + 1)
    if len(data) > MAX_SOURCE_BYTES:
        raise CourseError(f"{path.name} is larger than {MAX_SOURCE_BYTES >> 20} MiB")
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = data.decode("utf-16" if is_wide else "utf-8-sig", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_toml(path: Path, shape: type[T]) -> T:
    try:
        return msgspec.toml.decode(read_text(path), type=shape)
    except msgspec.DecodeError as error:
        raise CourseError(f"{path}: {error}") from None


def create(path: Path, text: str) -> bool:
    """Writes a new file, and returns whether it did. One that exists is left as it is."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        file = path.open("x", encoding="utf-8", errors="replace")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(text)
    except BaseException:
        path.unlink()  # Or the next try would keep half a file.
        raise
    return True


def require_room(folder: Path) -> None:
    """Fails unless `folder` has room to build a program in."""
    try:
        with tempfile.TemporaryFile(dir=folder) as file:
            os.posix_fallocate(file.fileno(), 0, BUILD_BYTES)
    except OSError as error:
        raise CourseError(
            f"{folder.parent} cannot take {BUILD_BYTES >> 20} MiB: {error.strerror}."
            " Make room there, or name another folder with TMPDIR"
        ) from None


def replace(path: Path, data: bytes) -> None:
    """Writes a file whole, or not at all."""
    with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as file:
        file.write(data)
    os.replace(file.name, path)


def make_empty_folder(path: Path) -> None:
    if path.exists() and (not path.is_dir() or any(path.iterdir())):
        raise CourseError(f"{path} exists, and nothing is overwritten. Name another with --out")
    path.mkdir(parents=True, exist_ok=True)
