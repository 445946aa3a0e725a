"""./dev check, on edits to a copy of the solver."""

import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
BIN = Path(os.environ["MAZECHECK_BIN"])
sys.path.insert(0, str(ROOT))

from props.faults.lists import written_faults  # noqa: E402
from verify.change.changes import changed_lines  # noqa: E402
from verify.change.regions import signs_in  # noqa: E402
from verify.change.screen import Findings, Line, screen  # noqa: E402

ANCHOR = "      for (; middles != 0; middles &= middles - 1) {\n"
# If each plate is its own mirror image in the main diagonal, mirroring a cube only swaps one turn
# with three. So the middle plate can do without its third turn, but not without its second.
RULE = """\
      bool is_mirrored = true;
      for (int plate = 0; plate < side && is_mirrored; ++plate) {
        const SplitPlate cells = cells_[plate * turn_count];
        const auto is_open = [&](int cell) { return cells >> (cell / 2 + cell % 2 * 16) & 1; };
        for (int cell = 0; cell < plate_cells; ++cell) {
          is_mirrored &= is_open(cell) == is_open(cell % side * side + cell / side);
        }
      }
      if (is_mirrored && middle_plate == 3) middles &= ~(PieceSet{TURNS} << 12);
"""


class Copy(unittest.TestCase):
    def setUp(self):
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copytree(ROOT / "solver", self.root / "solver")
        self.git("init", "--quiet")
        self.commit()

    def git(self, *arguments):
        author = ["-c", "user.name=test", "-c", "user.email=test", "-c", "commit.gpgsign=false"]
        return subprocess.check_output(["git", *author, *arguments], cwd=self.root, text=True)

    def commit(self):
        self.git("add", "solver")
        self.git("commit", "--quiet", "--message", "A copy")

    def edit(self, old, new):
        file = self.root / "solver/search/winding.cpp"
        self.assertEqual(
            file.read_text().count(old), 1, "the search has changed; so must this test"
        )
        file.write_text(file.read_text().replace(old, new))

    def start(self, *arguments):
        flags = ["--root", self.root, "--program", BIN / "side_by_side"]
        settings = {"PYTHONPATH": str(ROOT), "RC_PARAMS": "seed=1", "TMPDIR": str(self.scratch)}
        return subprocess.Popen(
            [sys.executable, "-B", "-m", "verify.change", *flags, *arguments],
            cwd=self.root,
            env=os.environ | settings,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    def check(self, status, *arguments):
        before = self.git("status", "--porcelain", "solver")
        with self.start(*arguments) as process:
            said = "".join(process.communicate())
        self.assertEqual(process.returncode, status, said)
        self.assertEqual(self.git("status", "--porcelain", "solver"), before)
        self.assertEqual(list(self.scratch.iterdir()), [])
        return said


class NothingToCompile(Copy):
    def test_gives_no_pass(self):
        self.assertIn("there are none, so nothing was checked", self.check(3, "HEAD"))
        self.assertIn("'nowhere' is not a commit", self.check(2, "nowhere"))
        with (self.root / "solver/text/line.cpp").open("a") as file:
            file.write("int unused;\n")
        self.assertIn("no verdict on solver/text/line.cpp", self.check(3))
        self.commit()
        self.assertRegex(self.check(3), r"(?s)since HEAD~ .*no verdict on solver/text/line.cpp")

    def test_a_stale_fault_is_listed_and_the_rest_are_kept(self):
        (self.root / "solver/search/new.cpp").write_text("once twice twice")
        listing = self.root / "faults.toml"
        listing.write_text(
            "".join(
                f'[[fault]]\nname = "{old}"\nfile = "new.cpp"\nold = "{old}"\nnew = "x"\n'
                for old in ("never", "once", "twice")
            )
        )
        faults, stale = written_faults(listing, self.root)
        self.assertEqual([fault.planted for fault in faults], ["x twice twice"])
        self.assertEqual(stale, ["never", "twice"])


class Parts(unittest.TestCase):
    def test_lines_counters_and_the_verdict(self):
        self.assertEqual(changed_lines(list("abcde"), list("aXYbde")), [2, 3, 5])
        self.assertEqual(signs_in("(#0 - (#1 - (#2 + #3)))"), {0: 1, 1: -1, 2: 1, 3: 1})
        line = Line(Path("a.cpp"), 7, "if (rare) return;", (0, 1), "return")
        found = Findings("", [], lines=[line], speeds=[["long", "1", "1", "1"]])
        self.assertEqual(found.verdict()[0], 0)
        line.counts = (0, 0)
        self.assertEqual(found.verdict()[0], 3)
        self.assertIn("none reached: return", screen(found))


class DeepChange(Copy):
    def test_a_rare_wrong_rule_is_caught_and_its_mending_is_noticed(self):
        self.edit(ANCHOR, RULE.replace("TURNS", "12") + ANCHOR)
        self.assertRegex(self.check(1), r"(?s)Right\?  No\..*expected  \d+")
        self.commit()
        self.edit("PieceSet{12}", "PieceSet{8}")
        self.assertIn("The old one was wrong", self.check(0))

    def test_a_rule_that_no_case_takes_is_no_pass(self):
        self.edit(
            ANCHOR, "      if (cells_[0] == 0x0123'0456 && cells_[4] == 77) return;\n" + ANCHOR
        )
        self.assertIn("none reached: cells_[4] == 77", self.check(3))

    def test_a_rare_right_rule_ends_in_a_puzzle_that_guards_it(self):
        self.edit(ANCHOR, RULE.replace("TURNS", "8") + ANCHOR)
        offered = re.findall(r"--keep (\S+)", first := self.check(0))
        self.assertTrue(offered, first)
        kept = self.root / "corpus/regressions/properties"
        kept.mkdir(parents=True)
        for puzzle in offered:
            for suffix in (".in", ".ans"):
                shutil.copy((self.root / puzzle).with_suffix(suffix), kept)
        self.assertNotIn("--keep", self.check(0))

    def test_an_interrupt_leaves_nothing_behind(self):
        self.edit(ANCHOR, RULE.replace("TURNS", "8") + ANCHOR)
        for moment in ("compiling the old solver", "checking: PlantedBound"):
            with self.start() as process:
                self.assertTrue(any(line.startswith(moment) for line in process.stderr))
                time.sleep(0.5)
                process.send_signal(signal.SIGINT)
                process.communicate()
            self.assertEqual(process.returncode, 130)
            self.assertEqual(list(self.scratch.iterdir()), [])
            search = ["grep", "-sl", f"{self.scratch}[/]", *Path("/proc").glob("[0-9]*/cmdline")]
            self.assertEqual(subprocess.run(search, capture_output=True).stdout, b"")


if __name__ == "__main__":
    unittest.main()
