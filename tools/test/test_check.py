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

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ["MAZECHECK_BIN"])
sys.path.insert(0, str(ROOT))

from tools.check.changes import PATHS, Change  # noqa: E402
from tools.check.speed import Speed, in_words  # noqa: E402

WINDING = "solver/search/winding.cpp"
ANCHOR = "    joins_[join_count_] = {&bottoms, middles, &tops};\n"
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
    if (is_mirrored && plate_of(middle) == 3 && (PieceSet{TURNS} >> middle % 4 & 1) != 0) continue;
"""
RULE_ANCHOR = "      const Bitboard between = in_layer(cells_[middle], 2);\n"


class Copy(unittest.TestCase):
    def setUp(self):
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for path in [*PATHS, ".gitignore", "tools/faults"]:
            copy = shutil.copytree if (ROOT / path).is_dir() else shutil.copy
            copy(ROOT / path, self.root / path)
        self.git("init", "--quiet", "--initial-branch=main")
        self.commit()

    def git(self, *arguments):
        author = ["-c", "user.name=test", "-c", "user.email=test", "-c", "commit.gpgsign=false"]
        return subprocess.check_output(["git", *author, *arguments], cwd=self.root, text=True)

    def commit(self):
        self.git("add", "--all")
        self.git("commit", "--quiet", "--message", "A copy")

    def edit(self, old, new, file=WINDING):
        text = (self.root / file).read_text()
        self.assertEqual(text.count(old), 1, "the search has changed; so must this test")
        (self.root / file).write_text(text.replace(old, new))

    def start(self, *arguments, params=""):
        flags = ["--root", self.root, "--programs", BIN]
        settings = {"RC_PARAMS": f"seed=1 {params}", "TMPDIR": str(self.scratch)}
        return subprocess.Popen(
            [sys.executable, "-B", "-m", "tools.check", *flags, *arguments],
            cwd=self.root,
            env=os.environ | settings | {"PYTHONPATH": str(ROOT)},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    def check(self, status, *arguments, params=""):
        before = self.git("status", "--porcelain")
        with self.start(*arguments, params=params) as process:
            screen, progress = process.communicate()
        self.assertEqual(process.returncode, status, screen + progress)
        self.assertLess(len(progress.splitlines()), 10)
        self.assertEqual(self.git("status", "--porcelain"), before)
        self.assertEqual(list(self.scratch.iterdir()), [])
        return screen + (progress if status == 2 else "")


class WhatChanged(Copy):
    def test_no_change_to_the_search_is_no_pass(self):
        self.assertIn("there are none, so nothing was checked", self.check(3, "HEAD"))
        self.assertIn("'nowhere' is no commit", self.check(2, "nowhere"))
        self.edit("#include <algorithm>", "int unused;", "solver/text/line.cpp")
        self.assertIn("no verdict on solver/text/line.cpp", self.check(3, "--search-only"))
        self.commit()
        (self.root / "solver/search/.winding.cpp.swp").touch()
        self.assertRegex(self.check(3), r"(?s)since HEAD~ .*no verdict on solver/text/line.cpp")

    def test_the_changes_are_the_authors_own(self):
        self.git("checkout", "--quiet", "-b", "mine")
        self.git("mv", WINDING, "solver/search/two-ends.cpp")
        self.commit()
        self.git("checkout", "--quiet", "main")
        self.edit("#include <bit>\n", "", "solver/search/solve.cpp")
        self.commit()
        self.git("checkout", "--quiet", "mine")
        self.edit(
            '#include "solver/search/winding.hpp"\n',
            "int a;\nint b;\n",
            "solver/search/two-ends.cpp",
        )
        self.edit("#pragma once\n", "", "solver/search/pieces.hpp")
        self.edit("set(search ", "add_compile_options(-O1)\nset(search ", "solver/CMakeLists.txt")
        (self.root / "solver/search/flood-inl.h").write_text("int c;\n")
        change = Change(self.root, "main")
        lines = {file.name: numbers for file, numbers in change.lines.items()}
        self.assertEqual(lines, {"two-ends.cpp": [9, 10], "pieces.hpp": [2], "flood-inl.h": [1]})
        self.assertIn(Path("solver/CMakeLists.txt"), change.in_search)

    def test_the_speed_is_put_into_words(self):
        even, gain, loss = (
            Speed.of(f"{n} 1 1" + f" {r} 1" * 3) for n, r in zip("abc", (1.02, 2, 0.57))
        )
        self.assertEqual(in_words([even]), "no different")
        self.assertEqual(in_words([even, gain, loss]), "slower on c; faster on b")


class HeavyChange(Copy):
    def test_a_small_change_goes_all_the_way_through(self):
        pieces = "solver/search/pieces.cpp"
        # A slip in the mask changes an answer, and one in the table's size only the memory.
        self.edit("(1 << side) - 1;", "0b11111;\nconstexpr int table_size = 32;", pieces)
        self.edit("Turns, row_mask + 1>", "Turns, table_size>", pieces)
        screen = self.check(0, params="max_success=100")
        self.assertRegex(screen, r"Right\?  Yes.*\n(.*\n)*Reached\?  Yes")
        self.assertIn("Guarded?  1 of 2 faults", screen)
        self.assertIn("\n  pieces.cpp: constexpr int table_size = [32 => 33];\n", screen)
        self.assertRegex(screen, r"\npass; (no different|faster|slower).*\n$")


class DeepChange(Copy):
    def test_a_rare_wrong_rule_is_caught_and_its_mending_is_noticed(self):
        self.edit(RULE_ANCHOR, RULE.replace("TURNS", "12") + RULE_ANCHOR)
        self.assertRegex(self.check(1, "--right"), r"(?s)Right\?  No\..*expected  \d+")
        self.commit()
        self.edit("PieceSet{12}", "PieceSet{8}")
        self.assertIn("The old one was wrong", self.check(0, "--right"))

    def test_a_wrong_path_behind_a_flag_is_caught_and_a_kept_case_is_named_where_it_is(self):
        self.edit(ANCHOR, "#ifdef HALVED\n    if (middle_plate > 2) return;\n#endif\n" + ANCHOR)
        self.commit()
        self.edit(
            "set(search ", "add_compile_definitions(HALVED)\nset(search ", "solver/CMakeLists.txt"
        )
        saved = Path(re.search(r"--keep (\S+)", self.check(1))[1])
        kept = self.root / "corpus/regressions/properties"
        kept.mkdir(parents=True)
        shutil.move(self.root / saved, kept)
        shutil.rmtree(self.root / saved.parent)
        self.assertIn(f"--replay {kept / saved.name}", self.check(1, "--right"))

    def test_code_that_did_not_run_is_no_pass(self):
        above = """\
#define AT_MOST(limit, value) ((value) > (limit) ? (limit) : (value))
template <typename T>
T unused(T value) {
  return value + 1;
}
[[maybe_unused]] constexpr int never_called(int value) { return value * 3; }
constexpr int two() { return 2; }
constexpr int used = two();
"""
        inside = """\
    if (cells_[0] == 0x0123'0456 && cells_[4] == 77) return;
    join_count_ = AT_MOST(99, join_count_);
    if constexpr (used == 3) join_count_ += 4;
#if 0
    join_count_ += 5;
#endif
    if (static bool is_said = false; !std::exchange(is_said, true)) std::puts("@hello");
"""
        self.edit("#include <span>\n", "#include <cstdio>\n#include <span>\n#include <utility>\n")
        self.edit("// Routes have even length", above + "// Routes have even length")
        self.edit(ANCHOR, inside + ANCHOR)
        flood = "solver/search/flood.cpp"
        self.edit("HWY_STATIC_DISPATCH(flood)", "nullptr", flood)
        self.edit(
            "  const Tag tag;\n",
            "  const Tag tag;\n#if HWY_TARGET == HWY_NEON\n  max_moves = 6;\n#endif\n",
            flood,
        )
        screen = self.check(3, "--right", "--reached", params="max_success=500")
        unreached = "\n".join(re.findall(r"(?m)^  \S+ never .*", screen))
        for code in (
            "value + 1",
            "value * 3",
            "== 77",
            "AT_MOST(99",
            "+= 4",
            "+= 5",
            "nullptr",
            "= 6",
        ):
            self.assertIn(code, unreached)
        self.assertNotRegex(unreached, "two|hello")
        self.assertIn("--keep", screen)

    def test_an_assertion_is_run(self):
        self.edit("#include <span>\n", "#include <cassert>\n#include <span>\n")
        self.edit(ANCHOR, "    assert(join_count_ < 14);\n" + ANCHOR)
        self.check(1, "--reached")

    def test_a_write_out_of_bounds_is_caught_and_a_judged_fault_stays_judged(self):
        self.edit("std::size_t{3} * side> joins_", "5 * 4 - 5> joins_")
        screen = self.check(0, "--guarded")
        survivors = re.findall(r"(?m)^  winding.cpp: .*", screen)
        self.assertNotIn("[5 => 6]>", "".join(survivors))
        with (self.root / "tools/faults/harmless.txt").open("a") as file:
            file.write("\n".join(survivors))
        self.assertIn("1 of 1 faults", self.check(0, "--guarded"))

    def test_a_rare_right_rule_ends_in_a_puzzle_that_guards_it(self):
        self.edit(RULE_ANCHOR, RULE.replace("TURNS", "8") + RULE_ANCHOR)
        offered = re.findall(r"--keep (\S+)", first := self.check(0, "--guarded"))
        self.assertTrue(offered, first)
        kept = self.root / "corpus/regressions/properties"
        kept.mkdir(parents=True)
        for puzzle in offered:
            shutil.copy(self.root / puzzle, kept)
        self.assertNotIn("--keep", self.check(0, "--guarded"))

    def test_an_interrupt_leaves_no_process_or_temporary_file(self):
        self.edit(RULE_ANCHOR, RULE.replace("TURNS", "8") + RULE_ANCHOR)
        for moment in ("building", "running the properties"):
            with self.start() as process:
                self.assertTrue(any(line.startswith(moment) for line in process.stderr))
                time.sleep(3)
                process.send_signal(signal.SIGINT)
                process.communicate()
            self.assertEqual(process.returncode, 130)
            time.sleep(1)
            self.assertEqual(list(self.scratch.iterdir()), [])
            search = ["grep", "-sl", f"{self.scratch}", *Path("/proc").glob("[0-9]*/environ")]
            self.assertEqual(subprocess.run(search, capture_output=True).stdout, b"")


if __name__ == "__main__":
    unittest.main()
