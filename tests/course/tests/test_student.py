import codecs

from support import BODY, OWN, PIECE, CourseTest, write


class Student(CourseTest):
    def test_work_is_marked_and_never_overwritten(self):
        self.assertIn("start 1` makes it", self.course("check", "1", status=2))
        self.assertRegex(self.course("list"), "Warp reduce .* not started")
        self.course("start", "1")
        folder = self.work / "01_warp_reduce"
        self.assertNotIn("shuffle_down(value", (folder / "warp_reduce.cuh").read_text())

        # As Windows saves them.
        saved = codecs.BOM_UTF8 + PIECE.replace("\n", "\r\n").encode()
        write(folder / "warp_reduce.cuh", saved)
        (folder / "answers.md").unlink()
        self.course("start", "01_warp_reduce")
        self.assertEqual((folder / "warp_reduce.cuh").read_bytes(), saved)
        self.assertTrue((folder / "answers.md").exists())

        self.assertIn("Total: 40 of 100", self.course("check", "1", status=1))
        self.assertRegex(self.course("list"), "Warp reduce .* 40 of 100\n")
        self.assertIn("all_reduce.cuh, hint 1 of 3", self.course("hint", "1"))

        write(folder / "all_reduce.cuh", OWN.encode("utf-16"))
        self.assertIn("40 of 100, and edited since", self.course("list"))
        self.assertIn("Total: 100 of 100", self.course("check", "1", "--hidden"))

    def test_hints_come_one_at_a_time(self):
        self.course("start", "1")
        self.assertNotIn("hint 2", self.course("hint", "1"))
        self.assertIn("hint 2 of 3", self.course("hint", "1"))
        self.assertNotIn("hint 2", self.course("hint", "1", "all_reduce.cuh"))
        write(self.work / "01_warp_reduce/.progress.json", "{damaged")
        self.assertNotIn("hint 2", self.course("hint", "1"))
        self.assertIn("Name one of", self.course("hint", "1", "absent.cuh", status=2))

    def test_a_failure_has_the_least_size_the_line_and_the_printing(self):
        self.course("start", "1")
        folder = self.work / "01_warp_reduce"
        printing = 'if (lane() == 0) printf("count %d\\33[2J\\n", count);'
        write(
            folder / "warp_reduce.cuh",
            PIECE.replace(BODY, f"{printing}assert(lane() > 0 || count != 19);//").replace(
                "#pragma once", "#include <cassert>\n#pragma once"
            ),
        )
        write(folder / "all_reduce.cuh", OWN.replace("return value;", "return valeu;"))
        told = self.course("check", "1", status=1, STRATA_CHECKS="off")
        self.assertIn("with count = 19", told)
        self.assertRegex(told, r"It printed:\s+count 19\?\[2J\n")
        self.assertIn(f"{folder}/warp_reduce.cuh:17", told)
        self.assertRegex(told, r"all_reduce.cuh:\d+:\d+: error: .*valeu")

    def test_a_full_disk_leaves_no_half_file_and_is_not_blamed_on_the_student(self):
        self.assertIn("too large", self.course("start", "1", status=2, file_kib=0))
        self.assertNotIn("kept", self.course("start", "01_warp_reduce/"))
        self.assertIn("Make room", self.course("check", "1", status=2, file_kib=1000))

    def test_bad_arguments_are_named(self):
        self.assertIn("no assignment '99'", self.course("start", "99", status=2))
        self.assertIn("--jobs", self.course("check", "1", "--jobs", "0", status=2))
        write(self.work, "a file")
        self.assertIn("Not a directory", self.course("start", "1", status=2))
