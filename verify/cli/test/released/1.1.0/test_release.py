"""Scripts written against release 1.1.0, and files that it saved. They must work as they stand,
in every later version: add to them, but change nothing."""

import json
import shutil
import subprocess
import sys
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path[:0] = [str(HERE.parent), str(HERE.parents[1])]

from test_cli import BIN, PROGRAM, InFolder  # noqa: E402
from test_released import Released  # noqa: E402


def properties(*flags, params="seed=1 max_success=3"):
    command = [BIN / "properties", *flags]
    return subprocess.run(command, env={"RC_PARAMS": params}, capture_output=True, text=True)


class HeavyReleased(InFolder):
    assert_same_shape = Released.assert_same_shape

    def test_every_flag_and_name_is_still_there(self):
        words = set(self.call("verify", "-h").stdout.split())
        self.assertLessEqual({"--family", "--verbose", "--input-file"}, words)
        self.assertIn("--format", self.call("export", "-h").stdout)
        lines = self.call("verify", "--list").stdout.splitlines()
        listed = {line.split()[0] for line in lines if line}
        self.assertLessEqual(set((HERE / "names.txt").read_text().splitlines()[1:]), listed)

    def test_every_property_test_keeps_its_name_and_takes_rc_params(self):
        for name in (HERE / "tests.txt").read_text().split():
            done = properties(f"--gtest_filter={name}")
            self.assertEqual(done.returncode, 0, done.stdout)
            self.assertIn(f"[       OK ] {name}", done.stdout)
            self.assertIn("OK, passed 3 tests", done.stdout)

    def test_saved_failures_replay_and_reports_keep_their_keys(self):
        shutil.copytree(HERE / "failures", "failures")
        flags = ["--mutant", "never-at-211@four-diagonals", "--out", "failures", "--cases", "1"]
        failed = self.report(*flags, code=1)
        self.assert_same_shape(json.loads((HERE / "failed.json").read_text()), failed, "failed")
        passed = self.report("--cases", "60", "--", PROGRAM, "solve")
        self.assert_same_shape(json.loads((HERE / "passed.json").read_text()), passed, "passed")
        self.assertEqual(self.report("--replay", HERE / "failures")["cases"], 3)
        self.report("--mutant", "three-turns", "--replay", HERE / "failures", code=1)
        for name in ("legal-route", "cube-agreement", "round-trip"):
            self.report("--replay", HERE / "failures", "--property", name)

    def test_several_sources_give_a_list_of_reports(self):
        Path("a.py").write_text("print(-1)")
        several = self.report("a.py", "a.py", "--replay", "blocked.in")
        self.assertEqual((several["format"], len(several["reports"])), (1, 2))

    def test_every_fuzz_target_takes_its_stored_inputs(self):
        for target in ("agreement", "bound", "cube", "laws", "parser"):
            replay = [BIN / f"fuzz_{target}", HERE / "fuzz" / target]
            done = subprocess.run(replay, capture_output=True, text=True, check=True)
            self.assertIn("replayed 2 inputs", done.stderr)


if __name__ == "__main__":
    unittest.main()
