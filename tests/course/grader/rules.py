"""What a student's file may not do: borrow the answer, or reach out of its process.

Both are judged by what the compiler made of the file, so no macro hides them. It is no sandbox.
"""

import ctypes
import functools
import os
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

from .assignment import Part
from .files import ROOT

LINE_MARKER = re.compile(r'^# \d+ "(.*)"[ \d]*$', re.MULTILINE)
SEARCHED = re.compile(r"<\.\.\.> search starts here:\n(.*)End of search list", re.DOTALL)
STRING = re.compile(r'"(?:\\.|[^"\\\n])*"')
ASSEMBLY = re.compile(r"\b(asm|__asm|__asm__)\b")

C_LIBRARY = ctypes.CDLL("libc.so.6")
# The part of it that compilers call by themselves, or that only computes or prints.
ALLOWED_C = re.compile(
    r"""__(cxa|ctype|stack_chk|tls)_\w+ | __assert_fail | __libc_single_threaded
      | mem(cpy|move|set|cmp|chr) | bcmp | str(n?len|n?cmp|r?chr) | ffs(ll)? | l{0,2}(abs|div)
      | (ldexp|frexp|modf|scalbn|copysign|isnan|isinf)[fl]? | s?rand | qsort | bsearch
      | malloc | calloc | realloc | free | abort
      | (f|sn|vsn)?printf | f?puts | putchar | f?putc | fwrite | fflush | stdout | stderr""",
    re.VERBOSE,
)
# Of C++'s functions: files, threads, the checks' own, and the simulator's switches.
REFUSED_CXX = re.compile(
    r"fstream|filebuf|basic_file|filesystem|St6thread|^_ZNK?6course|simulator\d+(set_|mix_|profile)"
)


@functools.lru_cache(maxsize=4096)  # Every part meets the same few hundred headers, many times.
def path_from(quoted: str) -> Path:
    name = os.fsdecode(os.fsencode(quoted).decode("unicode_escape").encode("latin-1"))
    return Path(name).resolve()


def pieces(preprocessed: str) -> Iterator[tuple[Path, str]]:
    """Each stretch of the text, with the file that it came from."""
    _, *rest = LINE_MARKER.split(preprocessed)
    for quoted, text in zip(rest[::2], rest[1::2], strict=True):
        if not quoted.startswith("<") and not quoted.endswith("//"):  # Built-ins; the folder.
            yield path_from(quoted), text


def is_banned(path: Path, part: Part) -> bool:
    is_piece = bool(part.replaces) and path == (ROOT / part.replaces).resolve()
    return is_piece or any(path.match(ban) for ban in (*part.bans, "thrust/*"))


def broken_by_text(part: Part, preprocessed: str, log: str, own: Path, given: list[Path]) -> str:
    """Which rule is broken, if any. `own` has the student's files; the `given` are allowed."""
    searched = SEARCHED.search(log)
    lines = searched[1].splitlines() if searched else []
    folders = tuple(f"{Path(line.strip()).resolve()}/" for line in lines)
    texts: dict[Path, list[str]] = {}
    for path, text in pieces(preprocessed):
        texts.setdefault(path, []).append(text)

    for path, stretches in texts.items():
        if path.is_relative_to(own):
            if ASSEMBLY.search(STRING.sub("", "".join(stretches))):
                return "It has assembly code. Use CUDA's functions, or the library's wrappers."
        elif path in given:
            continue
        elif is_banned(path, part):
            return f"It includes {path}, which this part must do without."
        elif not str(path).startswith(folders):
            return f"It includes {path.name}, which is neither the library's nor the system's."
    return ""


def broken_by_calls(compiled: Path) -> str:
    listing = ["nm", "--undefined-only", "--just-symbols", str(compiled)]
    for name in subprocess.run(listing, capture_output=True, text=True, check=True).stdout.split():
        is_c = hasattr(C_LIBRARY, name)
        if not ALLOWED_C.fullmatch(name) if is_c else REFUSED_CXX.search(name):
            return f"It uses {name}. A solution may compute and print, and nothing else."
    return ""
