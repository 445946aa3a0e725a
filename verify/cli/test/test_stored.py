"""Files that earlier releases saved, and the names that their manuals show. Add to stored/, but
change nothing in it."""

import json
import os
import shutil
import subprocess
import unittest
from pathlib import Path

from test_cli import BIN, PROGRAM, InFolder

STORED = Path(__file__).resolve().with_name("stored")

FLAGS = {
    "verify": "--mutant --seed --cases --time --shrink-time --list --property --family --replay"
    " --jobs --out --verbose --json --junit --svg --time-limit --memory-limit --input-file"
    " --sanitize --compiler --flags",
    "solve": "--solver --explain --svg --strict --json",
    "gen": "--family --count --seed",
    "hunt": "--goal --time --seed --jobs",
    "mutants": "--seeds --jobs --json",
    "export": "DIR --format",
}


class HeavyStored(InFolder):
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
        listed = set(self.call("verify", "--list").stdout.split())
        self.assertLessEqual(set((STORED / "names.txt").read_text().split()), listed)

    def test_failures_are_tried_first_and_reports_keep_their_keys(self):
        shutil.copytree(STORED / "failures", "failures")
        flags = ["--mutant", "never-at-211@four-diagonals", "--out", "failures", "--cases", "1"]
        failed = self.report(*flags, code=1)
        passed = self.report("--cases", "60", "--", PROGRAM, "solve")
        for name, report in {"first_report": failed, "failed": failed, "passed": passed}.items():
            self.assert_same_shape(json.loads((STORED / f"{name}.json").read_text()), report, name)
        self.assertEqual(self.report("--replay", STORED / "failures")["cases"], 5)
        for file in (STORED / "failures").glob("*.in"):
            answer = self.call("solve", "--strict", file).stdout
            self.assertEqual(answer, file.with_suffix(".ans").read_text())
            self.assertEqual(Path("failures", file.name).read_text(), file.read_text())

    def test_a_failure_with_values_still_breaks_the_solver_that_it_was_saved_for(self):
        files = list((STORED / "with_values").iterdir())
        self.assertEqual(len(files), 10)
        for file in files:
            for program, status in {"properties": 0, "properties_of_a_wrong_solver": 1}.items():
                done = subprocess.run(
                    [BIN / program, "--replay", file],
                    env={**os.environ, "MAZECHECK_BREAK": file.stem},
                    capture_output=True,
                )
                self.assertEqual(done.returncode, status, (file.name, done.stdout))
        self.call("verify", "--replay", STORED / "with_values")


if __name__ == "__main__":
    unittest.main()
