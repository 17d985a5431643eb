import csv
import json
import shutil
import zipfile

from grader.assignment import find
from grader.files import ROOT, SOLUTIONS
from grader.gradescope import tests_of
from grader.marking import MarkedPart, Row
from support import OWN, PIECE, CourseTest, write

FIRST = find("1")


class Instructor(CourseTest):
    def test_a_class_is_marked(self):
        students = self.folder / "class"
        write(students / "a, b/deep/er/warp_reduce.cuh", PIECE)
        write(students / "a, b/all_reduce.cuh", OWN)
        write(students / "=1+1/one/all_reduce.cuh", OWN)
        write(students / "=1+1/two/all_reduce.cuh", OWN + "// Another.")
        (students / "=1+1/warp_reduce.cuh").symlink_to(students / "a, b/deep/er/warp_reduce.cuh")
        write(students / "huge/all_reduce.cuh", OWN + " " * (1 << 20))
        write(students / "late.zip", "")
        write(students / "__MACOSX/a, b/._all_reduce.cuh", "")
        write(students / "Zoë/All_Reduce (1).cuh", OWN)
        write(students / "Zoë/old/all_reduce.cuh", FIRST.starter(FIRST.parts[1]))
        write(students / "Zoë/.history/all_reduce.cuh", "A draft.")
        write(students / "Zoë/strata/01_block/include/strata/block/warp_reduce.cuh", PIECE)

        self.assertIn("late.zip is not a folder", self.course("grade", students, "--only", "1"))
        with (self.folder / "marks/marks.csv").open(newline="", encoding="utf-8") as file:
            rows = list(csv.reader(file))
        self.assertEqual(
            [row[:-1] for row in rows],
            [
                ["\ufeffstudent", "01_warp_reduce", "total"],
                ["'=1+1", "0", "0"],
                ["Zoë", "60", "60"],
                ["a, b", "100", "100"],
                ["huge", "0", "0"],
            ],
        )
        self.assertIn("one/all_reduce.cuh, two/all_reduce.cuh", rows[1][-1])
        self.assertEqual(rows[3][-1], "")
        told = (self.folder / "marks/feedback/=1+1.txt").read_text()
        self.assertIn("no file named warp_reduce.cuh", told)
        self.assertIn("2 different files", told)
        self.assertIn("larger than 1 MiB", (self.folder / "marks/feedback/huge.txt").read_text())
        self.assertIn("nothing is overwritten", self.course("grade", students, status=2))

    def test_an_export_keeps_the_secrets(self):
        self.course("export", "--only", "1", "14", "--seed", "77")
        secrets = {path.read_bytes() for path in SOLUTIONS.rglob("*") if path.is_file()}
        with zipfile.ZipFile(self.folder / "export/handout.zip") as handout:
            self.assertFalse(secrets & {handout.read(name) for name in handout.namelist()})
            self.assertIn("strata/docs/course/14_warp_search/checks/probes.cuh", handout.namelist())
            self.assertFalse([name for name in handout.namelist() if "02_block_reduce" in name])
            self.assertEqual(handout.getinfo("strata/strata").external_attr >> 16 & 0o100, 0o100)
        with zipfile.ZipFile(self.folder / "export/autograder.zip") as autograder:
            held = {name for name in autograder.namelist() if autograder.read(name) in secrets}
            self.assertEqual(
                held,
                {f"hidden/{name}/hidden.toml" for name in ("01_warp_reduce", "14_warp_search")},
            )
            self.assertLessEqual({"setup.sh", "run_autograder"}, set(autograder.namelist()))
            self.assertEqual(autograder.read("seed"), b"77\n")

    def test_a_hand_out_has_all_of_the_project_and_nothing_of_the_instructors(self):
        root = self.folder / "checkout"
        for name in ("docs", "tests"):
            shutil.copytree(ROOT / name, root / name, ignore=shutil.ignore_patterns("__pycache__"))
        shutil.copy(ROOT / "strata", root)
        for name in (".tools", ".build"):
            (root / name).symlink_to(ROOT / name)
        paths = [*(root / "docs").rglob("*"), *(root / "tests").rglob("*")]
        public = {str(path.relative_to(root)) for path in paths if path.is_file()}
        public = {name for name in public if not name.startswith("tests/course/solutions/")}
        for place in ("docs", "docs/course", "tests", "tests/course"):
            write(root / place / "marks/marks.csv", "Private.")

        self.course("export", root=root)
        with zipfile.ZipFile(self.folder / "export/handout.zip") as handout:
            names = {name.removeprefix("strata/") for name in handout.namelist()}
        self.assertEqual({name for name in names if name.startswith(("docs", "tests"))}, public)

    def test_a_refusal_on_a_hidden_input_hides_no_visible_failure(self):
        part = FIRST.parts[1]
        rows = [Row(part.checks[0], "Wrong."), Row(part.checks[1], "Serial.", is_hidden=True)]
        tests = list(tests_of(FIRST, MarkedPart(part, rows, "Serial.", is_hidden=True)))
        self.assertEqual([test.output for test in tests], ["Wrong.", "Serial.", "", "Serial."])
        self.assertFalse(any(test.score for test in tests))

    def test_gradescope_shows_a_private_case_only_when_published(self):
        private = self.folder / "private/01_warp_reduce"
        write(private / "hidden.toml", '["all_reduce.cuh"]\nsums = { case = "secret" }')
        write(
            private / "checks/all_reduce.cpp",
            'COURSE_CASE(secret, int n) { expect(n < 3, "Hush."); }',
        )
        write(self.folder / "in/all_reduce.cuh", OWN)
        self.course("autograde", "in", "results.json", "--only", "1", "--solutions", "private")

        results = json.loads((self.folder / "results.json").read_text())
        self.assertEqual(results["score"], 45)
        self.assertEqual(sum(test.get("score", 0) for test in results["tests"]), 45)
        self.assertEqual(sum(test.get("max_score", 0) for test in results["tests"]), 100)
        told = [test["visibility"] for test in results["tests"] if "Hush" in test["output"]]
        self.assertEqual(told, ["after_published"])

    def test_a_new_assignment_is_sound_until_it_is_spoilt(self):
        # A checkout whose course is its own, and whose library is this one's.
        root = self.folder / "checkout"
        shutil.copytree(
            ROOT / "tests/course", root / "tests/course", ignore=shutil.ignore_patterns("solutions")
        )
        shutil.copy(ROOT / "strata", root)
        (root / "docs/course").mkdir(parents=True)
        for name in (".tools", ".build", "01_block"):
            (root / name).symlink_to(ROOT / name)

        self.course("new", "17_ring", root=root)
        self.assertIn("has that number", self.course("new", "17_other", status=2, root=root))
        self.assertIn("two digits", self.course("new", "../18_up", status=2, root=root))
        self.assertIn("ok     17. A new assignment", self.course("verify", root=root))

        folder = root / "docs/course/17_ring"
        solution = root / "tests/course/solutions/17_ring/my_ring.cuh"
        starter = (folder / "my_ring.cuh").read_text()
        write(folder / "my_ring.cuh", solution.read_text())
        write(
            solution,
            starter.replace(
                "return 0;", "return broadcast(value, (lane() + distance) % size) + 1;"
            ),
        )
        about = (folder / "assignment.toml").read_text()
        write(
            folder / "assignment.toml",
            about.replace("marks = 40, sizes = [300", "marks = 70, sizes = [300"),
        )
        told = self.course("verify", status=1, root=root)
        for fault in (
            "add up to 130",
            "Less than half",
            "starter of my_ring.cuh passes",
            "solution loses",
        ):
            self.assertIn(fault, told)

        write(folder / "assignment.toml", about.replace("After the step", "No such words"))
        self.assertIn("No such words' 0 times", self.course("verify", status=2, root=root))
        write(folder / "assignment.toml", about.replace("hours", "huors"))
        self.assertIn("unknown field `huors`", self.course("list", status=2, root=root))
