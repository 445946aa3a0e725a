"""Scripts written against release 1.0.0, and files that it saved. They must work as they stand,
in every later version: add to them, but change nothing."""

import json
import shutil
import sys
import unittest
from pathlib import Path
from xml.etree import ElementTree

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent))

from test_cli import CLEAN, PROGRAM, InFolder  # noqa: E402

FLAGS = {
    "verify": "--mutant --seed --cases --time --shrink-time --list --property --replay --jobs --out"
    " --json --junit --svg --time-limit --memory-limit --sanitize --compiler --flags",
    "solve": "--solver --explain --svg --strict --json",
    "gen": "--family --count --seed",
    "hunt": "--goal --time --seed --jobs",
    "mutants": "--seeds --jobs --json",
    "export": "DIR",
}


class Released(InFolder):
    def assert_same_shape(self, old, new, place):
        """Keys may be added, and values may differ, but not their types."""
        if isinstance(old, dict) and not place.endswith("answers"):
            for key, value in old.items():
                self.assert_same_shape(value, new[key], f"{place}.{key}")
        elif isinstance(old, list) and old and new:
            self.assert_same_shape(old[0], new[0], place)
        elif old is not None:
            self.assertIsInstance(new, type(old), place)

    def test_every_flag_and_name_is_still_there(self):
        for command, flags in FLAGS.items():
            self.assertLessEqual(set(flags.split()), set(self.call(command, "-h").stdout.split()))
        listed = {
            line.split()[0] for line in self.call("verify", "--list").stdout.splitlines() if line
        }
        self.assertLessEqual(set((HERE / "names.txt").read_text().splitlines()[1:]), listed)

    def test_saved_failures_are_tried_first_and_the_report_keeps_its_keys(self):
        shutil.copytree(HERE / "failures", "failures")
        flags = "--mutant never-down --seed 1 --cases 1 --time 600 --shrink-time 9 --jobs 2"
        report = self.report(*flags.split(), "--out", "failures", "--junit", "a.xml", code=1)
        old = json.loads((HERE / "report.json").read_text())
        self.assert_same_shape(old, report, "report")
        self.assertEqual(report["counterexample"]["open_cells_before_shrinking"], 15)
        suite = ElementTree.parse("a.xml").find("testsuite")
        self.assertEqual(suite.get("failures"), "1")
        self.assertIsNotNone(suite.find("testcase[@name='agreement']/failure"))
        for file in (HERE / "failures").glob("*.in"):
            answer = self.call("solve", "--strict", file).stdout
            self.assertEqual(answer, file.with_suffix(".ans").read_text())
            self.assertEqual(Path("failures", file.name).read_text(), file.read_text())

    def test_cases_and_property_keep_their_meaning(self):
        limits = ["--time-limit", "60", "--memory-limit", "900"]
        law = ["--property", "rotation-invariance"]
        report = self.report("--cases", "4", *law, *limits, "--", PROGRAM, "solve")
        self.assertEqual(report["properties"], [{"name": law[1], "cases": 4, "passed": True}])
        self.report("--cases", "2", "--property", "corner-symmetry", "--", "echo", "12", code=1)

    def test_solve_and_gen(self):
        puzzle = self.call("gen", "--family", "needle", "--count", "1", "--seed", "1").stdout
        solution = json.loads(self.call("solve", "--json", "--solver", "fast", input=puzzle).stdout)
        old = json.loads((HERE / "report.json").read_text())["counterexample"]["solution"]
        self.assert_same_shape(old, solution, "solution")
        self.assertEqual(self.call("solve", CLEAN).stdout, "26\n")


if __name__ == "__main__":
    unittest.main()
