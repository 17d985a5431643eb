"""Runs `./strata course` as a user would, in a folder with an awkward name."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from grader.files import ROOT, SOLUTIONS

BUILD = Path(os.environ["COURSE_BUILD"])
PIECE = (ROOT / "01_block/include/strata/block/warp_reduce.cuh").read_text()
OWN = (SOLUTIONS / "01_warp_reduce/all_reduce.cuh").read_text()
BODY = "  // After the step at distance d"


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())


class CourseTest(unittest.TestCase):
    def setUp(self):
        made = tempfile.TemporaryDirectory(prefix='a "course" $(of) mine; ')
        self.addCleanup(made.cleanup)
        self.folder = Path(made.name)
        self.work = self.folder / "work"

    def course(self, *words, status=0, root=ROOT, file_kib="unlimited", **settings):
        environment = {name: value for name, value in os.environ.items() if "STRATA_" not in name}
        environment |= {"STRATA_WORK": str(self.work), "PYTHONPATH": ""} | settings
        if words[0] in ("start", "check", "verify", "grade", "autograde"):
            words = (*words, "--build", BUILD)
        result = subprocess.run(
            [
                "bash",
                "-c",
                'ulimit -f "$0"; exec bash "$@"',
                str(file_kib),
                root / "strata",
                "course",
                *words,
            ],
            cwd=self.folder,
            env=environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self.assertEqual(result.returncode, status, result.stdout)
        self.assertNotIn("Traceback", result.stdout)
        return result.stdout
