"""The properties' program, as a RapidCheck user runs it."""

import os
import re
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path

BIN = Path(os.environ["MAZECHECK_BIN"])


def run(*flags, params="seed=1", breaking=None, **settings):
    program = "properties_of_a_wrong_solver" if breaking else "properties"
    return subprocess.run(
        [BIN / program, *flags],
        env={"RC_PARAMS": params, "MAZECHECK_BREAK": breaking or "", **settings},
        capture_output=True,
        text=True,
        timeout=100,  # A dying process waits longer than this for a watchdog that never reports.
    )


def saved_file(done):
    return re.search(r"^replay +./dev props --replay (\S+)$", done.stdout, re.M)[1]


def only(name):
    return f"--gtest_filter={name.title().replace('-', '')}.*"


def property_names():
    suites = re.findall(r"^(\w+)\.$", run("--gtest_list_tests").stdout, re.MULTILINE)
    return [re.sub(r"\B(?=[A-Z])", "-", suite).lower() for suite in suites]


class HeavyRunner(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        os.chdir(scratch.name)

    def test_each_property_saves_a_small_failure_that_fails_until_the_fix(self):
        self.assertGreaterEqual(len(property_names()), 15)
        for name in property_names():
            with self.subTest(name):
                done = run(only(name), "--saved", "skip", breaking=name)
                if done.returncode == 0:
                    self.fail(
                        f"No wrong solver breaks {name}, so nothing shows that it can fail. "
                        "Add one for it to props/test/wrong_solvers.hpp."
                    )
                self.assertEqual(done.returncode, 1, done.stdout)
                self.assertLessEqual(re.search("[01]{125}", done.stdout)[0].count("1"), 20)
                self.assertEqual(run("--replay", saved_file(done), breaking=name).returncode, 1)
                self.assertEqual(run("--replay", saved_file(done)).returncode, 0)

    def test_ends_with_the_failure_in_answers_and_tries_it_first_next_time(self):
        first = run("--jobs", "2", breaking="planted-bound")
        self.assertEqual(first.returncode, 1)
        block = r"(?s)fails. It claims .*\nactual +-1 \(no route\)\nexpected +12\n.*\nkeep [^\n]*\n"
        self.assertRegex(first.stdout, block + "$")
        self.assertLess(len(first.stdout.splitlines()), 30)
        for flags in ([], ["--jobs", "2"]):
            again = run(*flags, breaking="planted-bound", params="seed=2")
            self.assertEqual(again.returncode, 1)
            self.assertRegex(again.stdout, block)
            self.assertNotIn("Falsifiable", again.stdout)

    def test_all_properties_run_whatever_filter_the_environment_holds(self):
        done = run("--jobs", "2", params="max_success=2", GTEST_FILTER="RoundTrip.*")
        self.assertEqual(done.stdout.count("\nok "), len(property_names()))
        self.assertTrue(done.stdout.endswith("All properties hold.\n"))

    def test_a_bug_on_one_simd_target_is_found_named_and_replayed(self):
        breaking = "everything, on one SIMD target"
        done = run(only("planted-bound"), breaking=breaking)
        self.assertIn("-1 (no route), with SIMD target SECOND", done.stdout)
        self.assertIn("SECOND", run("--replay", saved_file(done), breaking=breaking).stdout)

    def test_a_missed_route_is_named_by_a_property_that_it_breaks(self):
        done = run(only("forced-route"), breaking="forced-route")
        self.assertIn("PlantedBound fails. It claims", done.stdout)

    def test_a_forced_route_replays_its_wrong_puzzle_whatever_way_the_case_now_takes(self):
        breaking = "forced-route"
        file = Path(saved_file(run(only(breaking), breaking=breaking, params="seed=1 noshrink=1")))
        values = "property forced-route", "puzzle " + "1" * 125, "planted 0 0 1 0 2 0 3 0 4 0"
        file.write_text(file.read_text()[:250] + "".join(f"# mazecheck {v}\n" for v in values))
        self.assertEqual(run("--replay", file, breaking=breaking).returncode, 1)
        self.assertEqual(run("--replay", file).returncode, 0)

    def test_a_slip_in_the_test_for_12_fails_although_the_answer_is_right(self):
        breaking = "nothing but the test for 12"
        done = run(only("answer-range"), breaking=breaking)
        self.assertRegex(done.stdout, "the test for 12 had missed it.*\nexpected +12\n")
        self.assertEqual(run("--replay", saved_file(done), breaking=breaking).returncode, 1)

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
        run(only("legal-route"), "--gtest_output=xml", breaking="legal-route")
        self.assertIn("LegalRoute fails. It claims", Path("test_detail.xml").read_text())
        flags = ["--saved", "skip", "--gtest_break_on_failure"]
        stopped = run(only("legal-route"), *flags, breaking="legal-route")
        self.assertEqual(stopped.returncode, -signal.SIGTRAP)
        self.assertTrue(Path(saved_file(stopped)).exists())
        twice = run(only("planted-bound"), "--gtest_repeat=2", params="seed=1 max_success=20")
        tables = re.findall(r"(?s)OK, passed 20 tests(.*?)\[", twice.stdout)
        self.assertEqual(len(set(tables)), 2)
        self.assertIn("moves", tables[0])
        empty_shard = {"GTEST_TOTAL_SHARDS": "99", "GTEST_SHARD_INDEX": "98"}
        self.assertEqual(run(**empty_shard).returncode, 0)

    def test_takes_its_count_from_rc_params_but_never_passes_without_a_case(self):
        done = run(only("corner-symmetry"), params="max_success=321")
        self.assertRegex(done.stdout, r"OK, passed 321 tests\n.*% - .* corner")
        for params in ("max_success=0", "max_success=1e6", "max_sucess=9", "reproduce=AA", "seed"):
            refused = run(params=params)
            self.assertEqual(refused.returncode, 2)
            self.assertIn(f"RC_PARAMS: found '{params}', expected", refused.stderr)
        for flags in (["--replay", "."], ["--regressions", "typo"], ["--gtest_repeat=0"], ["x"]):
            self.assertEqual(run(*flags).returncode, 2, flags)
        self.assertEqual(run("--gtest_filter=corner-symmetry.*").returncode, 1)
        self.assertEqual(run("--jobs", "2", only("round-trip")).returncode, 2)

    def test_a_crash_prints_the_seed_and_the_puzzle_and_is_still_a_crash(self):
        done = run(params="seed=77", breaking="everything, by a crash")
        self.assertEqual(done.returncode, -signal.SIGABRT)
        puzzle = re.search(r"with seed 77:\n([01 \n]{250})", done.stderr)[1]
        self.assertEqual(Path(saved_file(done)).with_suffix(".ans").read_text(), "16\n")
        self.assertEqual(Path(saved_file(done)).read_text()[:250], puzzle)

    def test_a_crash_of_the_watchdog_ends_the_run_with_the_puzzle(self):
        done = run(breaking="everything, and the watchdog")
        self.assertEqual(done.returncode, -signal.SIGABRT)
        self.assertRegex(done.stderr, r"with seed 1:\n[01 \n]{250}")

    def test_an_exit_with_0_is_a_failure(self):
        done = run(breaking="everything, by _exit")
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stdout, "actual +a call of exit.*\nexpected +16\n")

    def test_a_hang_names_its_puzzle(self):
        done = run(breaking="everything, by a hang")
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stdout, "actual +still running after .*\nexpected +16\n")


if __name__ == "__main__":
    unittest.main()
