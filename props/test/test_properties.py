"""The properties' program, as a RapidCheck user runs it."""

import os
import re
import signal
import subprocess
import sys
import unittest
from pathlib import Path

BIN = Path(os.environ["MAZECHECK_BIN"])
sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from props.faults.lists import WRITTEN, written_faults  # noqa: E402


def run(*flags, params="seed=1", breaking=None, cores=None):
    program = "properties_of_a_wrong_solver" if breaking else "properties"
    return subprocess.run(
        [BIN / program, *flags],
        env={"RC_PARAMS": params, "MAZECHECK_BREAK": breaking or ""},
        preexec_fn=cores and (lambda: os.sched_setaffinity(0, cores)),
        capture_output=True,
        text=True,
    )


def only(name):
    return f"--gtest_filter={name.title().replace('-', '')}.*"


def verify_names():
    listed = subprocess.run([BIN / "mazecheck", "verify", "--list"], capture_output=True, text=True)
    return [line.split()[0] for line in listed.stdout.split("\n\n")[0].splitlines()[1:]]


class HeavyRunner(unittest.TestCase):
    def test_has_the_same_properties_as_verify(self):
        suites = re.findall(r"^(\w+)\.$", run("--gtest_list_tests").stdout, re.MULTILINE)
        self.assertCountEqual(suites, [name.title().replace("-", "") for name in verify_names()])

    def test_each_property_fails_on_a_wrong_solver_with_a_small_puzzle(self):
        for name in verify_names():
            with self.subTest(name):
                done = run(only(name), breaking=name)
                self.assertEqual(done.returncode, 1, done.stdout)
                self.assertLessEqual(re.search("[01]{125}", done.stdout)[0].count("1"), 20)

    def test_a_failure_is_the_same_on_one_core_and_is_reproduced_by_its_line(self):
        name = "rotation-invariance"
        first = run(only(name), breaking=name).stdout
        example = re.search(r"(?s)[01]{125}.*?turns \{.*?\}", first)[0]
        self.assertIn(
            example, run(only(name), breaking=name, cores=[min(os.sched_getaffinity(0))]).stdout
        )
        again = run(params=re.search('RC_PARAMS="(.*)"', first)[1], breaking=name)
        self.assertEqual(again.returncode, 1)
        self.assertIn(example, again.stdout)
        self.assertIn(f"[  SKIPPED ] {len(verify_names()) - 1} tests", again.stdout)

    def test_takes_its_count_from_rc_params_but_never_passes_without_a_case(self):
        done = run(only("corner-symmetry"), params="max_success=321")
        self.assertRegex(done.stdout, r"OK, passed 321 tests\n.*% - .* corner")
        self.assertEqual(run(params="max_success=0").returncode, 1)
        self.assertEqual(run("--gtest_filter=corner-symmetry.*").returncode, 1)

    def test_a_crash_prints_the_seed_and_the_puzzle_and_is_still_a_crash(self):
        done = run(params="seed=77", breaking="everything, by a crash")
        self.assertEqual(done.returncode, -signal.SIGABRT)
        puzzle = re.search(r"with seed 77:\n([01 \n]{250})", done.stderr)[1]
        solved = subprocess.run(
            [BIN / "mazecheck", "solve"], input=puzzle, capture_output=True, text=True
        )
        self.assertEqual(solved.stdout, "16\n")


class WrittenFaults(unittest.TestCase):
    def test_each_still_changes_the_solver(self):
        for fault in written_faults(WRITTEN):
            self.assertNotEqual(fault.planted, (WRITTEN.parents[2] / fault.file).read_text())


if __name__ == "__main__":
    unittest.main()
