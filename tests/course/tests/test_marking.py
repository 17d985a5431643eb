"""Files that are wrong in ways that could harm the grader, or fool it."""

import dataclasses
import unittest

from grader.assignment import find
from grader.feedback import part_feedback
from grader.files import ROOT, SOLUTIONS
from grader.gpu import gpu_report
from grader.limits import Limits, run_limited
from grader.marking import Submission, marker
from grader.solutions import Solutions
from grader.toolchain import Toolchain
from support import BODY, BUILD, OWN, PIECE

FIRST = find("1")
STARTER = FIRST.starter(FIRST.parts[1])


class Marking(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        tools = Toolchain(BUILD)
        tools.running = dataclasses.replace(tools.running, cpu_seconds=1, memory_mib=200)
        cls.context = marker(tools, jobs=2)
        cls.marker = cls.context.__enter__()
        cls.addClassCleanup(cls.context.__exit__, None, None, None)

    def expect(self, text, marks, words, part=FIRST.parts[1], assignment=FIRST, hidden=None):
        submission = Submission(assignment, {part.file: text}, {})
        marked = self.marker.mark_part(submission, part, hidden)
        told = part_feedback(marked, in_full=True)
        self.assertEqual(marked.marks, marks, told)
        self.assertIn(words, told)
        return told

    def only_for_spans(self, code):
        return OWN.replace(BODY, f"if constexpr (sizeof(T) == 8) {{ {code} }} //")

    def test_one_check_that_runs_away_leaves_the_others(self):
        flood = 'for (;;) printf("%0999d", 1);'
        self.expect(self.only_for_spans(flood), 35, "prints more than 256 KiB")
        self.expect(self.only_for_spans("abort();"), 35, "It crashes: Abort")
        self.expect(self.only_for_spans("for (volatile int i = 1; i;) {}"), 35, "FAILED  25")

    def test_a_parallel_search_that_spends_shuffles_is_not_taken_for_serial(self):
        search = find("14")
        piece = (ROOT / search.parts[0].replaces).read_text()
        ballot = "const int parts_before = __popc(__ballot_sync(mask(size), before));"
        shuffles = """int parts_before = before;
          for (int d = 1; d < size; d *= 2)
            parts_before += __shfl_xor_sync(~0U, parts_before, d);"""
        self.assertIn(ballot, piece)
        submission = Submission(search, {"warp_search.cuh": piece.replace(ballot, shuffles)}, {})
        with marker(Toolchain(BUILD), jobs=2) as patient:
            marked = patient.mark_part(submission, search.parts[0])
        self.assertEqual(marked.marks, 40, part_feedback(marked, in_full=True))

    def test_host_code_is_held_to_the_limits(self):
        hog = """inline int hog = [] {
          for (;;) { char* volatile p = new char[1 << 20]; memset(p, 1, 1 << 20); }
          return 0;
        }();"""
        self.expect(OWN + hog, 0, "needs more than 200 MiB")
        spin = "inline int spin = [] { for (volatile int i = 1; i;) {} return 0; }();"
        self.expect(OWN + spin, 0, "does not end in 1 seconds")
        self.expect('#include "/dev/zero"', 0, "It does not compile")

    def test_a_program_would_end_even_without_the_grader(self):
        self.assertEqual(
            run_limited(["bash", "-c", "sleep 0.2; ulimit -t"], BUILD, Limits(2)).output, "5\n"
        )

    def test_passing_cannot_be_announced(self):
        self.expect(STARTER.replace("// TODO", 'printf("passed\\n5\\nok");'), 0, "It printed")
        self.expect(STARTER + "inline int p = (exit(0), 0);", 0, "It uses exit")
        self.expect(STARTER + 'inline auto p = fopen("record", "w");', 0, "It uses fopen")
        self.expect(STARTER + '#include <fstream>\ninline std::ofstream p("record");', 0, "It uses")
        self.expect(STARTER + 'inline void p() { asm("nop"); }', 0, "assembly")
        self.expect(STARTER + "#define expect_equal(...)", 0, "Wrong: the threads' results")

    def test_the_checks_cannot_be_turned_off(self):
        off = """#include <strata/simulator/checks.hpp>
          inline int p = (strata::simulator::set_checks(false), 0);"""
        self.expect(OWN + off, 0, "set_checks")

    def test_the_answer_cannot_be_borrowed(self):
        piece = FIRST.parts[0]
        self.expect("#include_next <strata/block/warp_reduce.cuh>", 0, "do without", piece)
        self.expect(f'#include "{ROOT / piece.replaces}"', 0, "do without", piece)
        solution = SOLUTIONS / FIRST.name / "all_reduce.cuh"
        told = self.expect(f'#define other 1\n#include "{solution}"', 0, "neither the library's")
        self.assertNotIn("distance", told)
        self.expect(f'#line 20 "{solution}"\nerror', 0, "neither the library's")

    def test_hidden_sizes_catch_what_fits_the_visible_ones(self):
        assignment = find("14")
        hidden = Solutions(SOLUTIONS, assignment, seed=7)
        part = assignment.parts[1]
        fitted = hidden.source(part).replace("if (passed == 0)", "if (passed == 0 || length == 63)")
        self.expect(fitted, 60, "ok", part, assignment)
        self.expect(fitted, 40, "(on a hidden input)", part, assignment, hidden)

    def test_the_seed_chooses_the_hidden_sizes(self):
        def sizes(seed):
            part = FIRST.parts[0]
            return Solutions(SOLUTIONS, FIRST, seed).hidden_trial(part, part.checks[-1]).sizes

        self.assertEqual(sizes(5), sizes(5))
        self.assertNotEqual(sizes(5), sizes(6))

    def test_a_piece_is_timed_beside_the_library(self):
        right = Submission(FIRST, {"warp_reduce.cuh": PIECE, "all_reduce.cuh": STARTER}, {})
        report = "\n".join(gpu_report(self.marker, right, items=100))
        self.assertRegex(report, r"with yours: [\d.]+ µs. With the library's: [\d.]+ µs")
        self.assertIn("all_reduce.cuh: 0 of 60", report)

    def test_what_has_not_begun_by_the_deadline_fails(self):
        with marker(Toolchain(BUILD), jobs=1, seconds=0) as late:
            marked = late.mark_part(Submission(FIRST, {"all_reduce.cuh": OWN}, {}), FIRST.parts[1])
        self.assertIn("ran out", marked.refusal)
