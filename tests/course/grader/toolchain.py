"""The commands with which the project's own build compiles and links, for use on other files."""

import os
import shlex
import subprocess
from pathlib import Path

from .files import TOOL, CourseError
from .limits import Limits, Outcome, run_limited

STAND_IN = "tests/course/course_stand_in"
STAND_IN_OBJECT = "tests/course/CMakeFiles/course_stand_in.dir/harness/stand_in.cu.o"


def build(backend: str) -> Path:
    """Brings the library up to date for `backend`, which may be "auto", and returns its folder."""
    result = subprocess.run(
        ["bash", TOOL / "build.sh"],
        env=os.environ | {"STRATA_BACKEND": backend},
        stdout=subprocess.PIPE,
        text=True,
    )
    if result.returncode != 0:
        raise CourseError("the library could not be built")
    return Path(result.stdout.removesuffix("\n"))


class Toolchain:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        compiling = self.command_for(STAND_IN_OBJECT)
        self.is_simulator = "-DSTRATA_SIMULATOR" in compiling
        self.compiler = compiling[: compiling.index("-MD")]
        self.linker = [word for word in self.command_for(STAND_IN) if word not in (":", "&&")]
        # The CUDA runtime and nvcc need far more than any student's code.
        self.compiling = Limits(30) if self.is_simulator else Limits(300, memory_mib=8192)
        self.running = Limits(8) if self.is_simulator else Limits(60, memory_mib=8192)

    def command_for(self, target: str) -> list[str]:
        ask = ["ninja", "-C", str(self.folder), "-t", "commands", "-s", target]
        answer = subprocess.run(ask, stdout=subprocess.PIPE, text=True)
        if answer.returncode != 0:
            raise CourseError(f"{self.folder} is not a build of Strata by Ninja")
        return shlex.split(answer.stdout)

    def searching(self, headers: Path) -> list[str]:
        """The compiler's command, with `headers` searched before the library's."""
        first = next(i for i, word in enumerate(self.compiler) if word.startswith("-I"))
        return [*self.compiler[:first], f"-I{headers}", *self.compiler[first:]]

    def preprocess(self, source: Path, headers: Path, output: Path) -> Outcome:
        """For the simulator only. The outcome's text lists the folders that were searched."""
        launcher = 4  # bash, compile.sh, the rewriter, and the compiler's kind.
        command = [*self.searching(headers)[launcher:], "-E", "-v", str(source), "-o", str(output)]
        return run_limited(command, self.folder, self.compiling)

    def compile(self, source: Path, headers: Path) -> Outcome:
        """Makes the object file beside `source`."""
        command = self.searching(headers)
        if source.suffix == ".cpp":
            # It has no kernel: nvcc may hand it straight on, and the simulator need not watch it.
            command = ["c++" if word == "cu" else word for word in command]
            if self.is_simulator:
                command += ["-fno-sanitize=all", "-fno-sanitize-coverage=trace-pc", "-Og"]
        command += ["-o", str(source.with_suffix(".o")), "-c", str(source)]
        return run_limited(command, self.folder, self.compiling)

    def link(self, objects: list[Path], program: Path) -> Outcome:
        """Where the objects and the library define the same thing, the first object's is taken."""
        swaps = {STAND_IN_OBJECT: [str(path) for path in objects], STAND_IN: [str(program)]}
        words = [word for word in self.linker if "--dependency-file" not in word]
        command = [new for word in words for new in swaps.get(word, [word])]
        return run_limited(command, self.folder, self.compiling)
