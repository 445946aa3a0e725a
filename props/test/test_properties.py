"""The properties' program, as a RapidCheck user runs it."""

import os
import re
import signal
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

BIN = Path(os.environ["MAZECHECK_BIN"])
ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT))

from props.faults.lists import written_faults  # noqa: E402


def run(*flags, params="seed=1", breaking=None, driver=(), **settings):
    program = "properties_of_a_wrong_solver" if breaking else "properties"
    return subprocess.run(
        [*driver, BIN / program, *flags],
        env={"RC_PARAMS": params, "MAZECHECK_BREAK": breaking or "", **settings},
        capture_output=True,
        text=True,
    )


def saved_file(done):
    return re.search(r"^replay +./dev props --replay (\S+)$", done.stdout, re.M)[1]


def only(name):
    return f"--gtest_filter={name.title().replace('-', '')}.*"


def verify_names():
    listed = subprocess.run([BIN / "mazecheck", "verify", "--list"], capture_output=True, text=True)
    return [line.split()[0] for line in listed.stdout.split("\n\n")[0].splitlines()[1:]]


class HeavyRunner(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        os.chdir(scratch.name)

    def test_has_the_same_properties_as_verify(self):
        suites = re.findall(r"^(\w+)\.$", run("--gtest_list_tests").stdout, re.MULTILINE)
        self.assertCountEqual(suites, [name.title().replace("-", "") for name in verify_names()])

    def test_each_property_saves_a_small_failure_that_fails_until_the_fix(self):
        for name in verify_names():
            with self.subTest(name):
                done = run(only(name), "--saved", "skip", breaking=name)
                self.assertEqual(done.returncode, 1, done.stdout)
                self.assertLessEqual(re.search("[01]{125}", done.stdout)[0].count("1"), 20)
                self.assertEqual(run("--replay", saved_file(done), breaking=name).returncode, 1)
                self.assertEqual(run("--replay", saved_file(done)).returncode, 0)

    def test_ends_with_the_failure_in_answers_and_tries_it_first_next_time(self):
        parallel = [sys.executable, ROOT / "props/runner/parallel.py"]
        first = run(breaking="planted-bound", driver=parallel)
        self.assertEqual(first.returncode, 1)
        block = (
            r"(?s)fails. It claims .*\nactual +-1 \(no route\)\nexpected +12\n.*\nkeep [^\n]*\n$"
        )
        self.assertRegex(first.stdout, block)
        self.assertLess(len(first.stdout.splitlines()), 30)
        for driver in ((), parallel):
            again = run(breaking="planted-bound", driver=driver, params="seed=2")
            self.assertEqual(again.returncode, 1)
            self.assertRegex(again.stdout, block)
            self.assertNotIn("Falsifiable", again.stdout)

    def test_a_kept_failure_is_checked_from_then_on(self):
        file = Path(saved_file(run(only("legal-route"), breaking="legal-route")))
        self.assertEqual(run("--keep", file, "--regressions", "kept").returncode, 0)
        file.unlink()
        flags = ["--saved", "only", "--regressions", "kept"]
        self.assertEqual(run(*flags, breaking="legal-route").returncode, 1)
        self.assertEqual(run(*flags).stdout, "1 saved case passes.\n")

    def test_a_solver_that_remembers_fails_with_two_puzzles_whichever_property_sees_it(self):
        for name, breaking in (
            ("call-independence", "call-independence"),
            ("legal-route", "everything, by a stale stacking"),
        ):
            done = run(only(name), "--saved", "skip", breaking=breaking)
            self.assertIn("A sequence of 2 puzzles", done.stdout)
            self.assertEqual(run("--replay", saved_file(done), breaking=breaking).returncode, 1)

    def test_behaves_as_any_googletest_program(self):
        failed = run(only("answer-range"), breaking="an expectation")
        self.assertIn("[  FAILED  ] AnswerRange", failed.stdout)
        self.assertEqual(
            run("--replay", saved_file(failed), breaking="an expectation").returncode, 1
        )
        stopped = run(only("legal-route"), "--gtest_break_on_failure", breaking="legal-route")
        self.assertEqual(stopped.returncode, -signal.SIGTRAP)
        twice = run(only("planted-bound"), "--gtest_repeat=2", params="seed=1 max_success=20")
        tables = re.findall(r"(?s)OK, passed 20 tests(.*?)\[", twice.stdout)
        self.assertEqual(len(set(tables)), 2)
        self.assertIn("moves", tables[0])
        empty_shard = {"GTEST_TOTAL_SHARDS": "99", "GTEST_SHARD_INDEX": "98"}
        self.assertEqual(run(**empty_shard).returncode, 0)

    def test_takes_its_count_from_rc_params_but_never_passes_without_a_case(self):
        done = run(only("corner-symmetry"), params="max_success=321")
        self.assertRegex(done.stdout, r"OK, passed 321 tests\n.*% - .* corner")
        self.assertEqual(run(params="max_success=0").returncode, 1)
        for flags in (["--replay", "."], ["--regressions", "typo"], ["--gtest_repeat=0"]):
            self.assertEqual(run(*flags).returncode, 2, flags)
        self.assertEqual(run("--gtest_filter=corner-symmetry.*").returncode, 1)

    def test_a_crash_prints_the_seed_and_the_puzzle_and_is_still_a_crash(self):
        done = run(params="seed=77", breaking="everything, by a crash")
        self.assertEqual(done.returncode, -signal.SIGABRT)
        puzzle = re.search(r"with seed 77:\n([01 \n]{250})", done.stderr)[1]
        solved = subprocess.run(
            [BIN / "mazecheck", "solve"], input=puzzle, capture_output=True, text=True
        )
        self.assertEqual(solved.stdout, "16\n")
        self.assertEqual(Path(saved_file(done)).read_text()[:250], puzzle)

    def test_a_hang_names_its_puzzle(self):
        done = run(breaking="everything, by a hang")
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stdout, "actual +still running after .*\nexpected +16\n")


class WrittenFaults(unittest.TestCase):
    def test_each_still_changes_the_solver(self):
        listings = list((ROOT / "props/faults").glob("*.toml"))
        self.assertGreaterEqual(len(listings), 3)
        for listing in listings:
            for fault in written_faults(listing):
                self.assertNotEqual(fault.planted, (ROOT / fault.file).read_text())


if __name__ == "__main__":
    unittest.main()
