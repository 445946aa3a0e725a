"""MAZECHECK_PROPERTY in a user's own GoogleTest program."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

PROGRAM = Path(os.environ["MAZECHECK_BIN"], "own_properties")


def run(test, params="seed=1", **settings):
    command = [PROGRAM, f"--gtest_filter={test}"]
    environment = {"RC_PARAMS": params, **settings}
    return subprocess.run(command, env=environment, capture_output=True, text=True)


class InFolder(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        os.chdir(scratch.name)

    def saved_text(self, test):
        """Fails the test, and checks that its one saved file fails first until the fix."""
        done = run(test)
        self.assertEqual(done.returncode, 1, done.stdout)
        (file,) = Path("mazecheck-failures", test).glob("*.in")
        self.assertIn(f"saved     {file}\nreplay    {PROGRAM} --gtest_filter={test}\n", done.stdout)
        again = run(test, params="seed=2 max_success=1")
        self.assertEqual(again.returncode, 1)
        self.assertIn(f"saved     {file}\n", again.stdout)
        self.assertNotIn("Falsifiable", again.stdout)
        self.assertEqual(run(test, params="max_success=1", MENDED="1").returncode, 0)
        return file.read_text()


class OwnProperty(InFolder):
    def test_two_cells_and_a_new_kind_are_drawn_apart_shrunk_and_saved(self):
        self.assertRegex(run("Own.TwoCells*").stdout, "the gap is 2")
        os.chdir(tempfile.mkdtemp(dir="."))
        values = re.findall("# mazecheck (.*)", self.saved_text("Own.TwoCellsAndAHeight"))
        self.assertEqual(values[1:], ["cell 0", "cell 50", "height 3"])
        self.assertIn("RC_PRE discards", run("Own.TwoCells*", MENDED="1", DISCARD="1").stdout)

    def test_two_puzzles_are_both_saved(self):
        puzzles = re.findall("puzzle (.*)", self.saved_text("Own.TwoPuzzles"))
        self.assertEqual([digits.count("1") for digits in puzzles], [1, 2])

    def test_a_failed_expectation_is_shrunk_like_an_assertion(self):
        self.assertRegex(self.saved_text("Own.AnExpectation"), "turns 0 0 0 0 [123]")

    def test_integers_vectors_and_arrays_need_no_functions(self):
        values = re.findall("# mazecheck (.*)", self.saved_text("Own.PlainValues"))
        integers = [f"integer {number}" for number in (2**40, -5, 1, 7)]
        lists = ["length 2", "integer 1", "integer 1", "height 1", "height 4"]
        self.assertEqual(values[1:], integers + lists)

    def test_rapidchecks_keys_work(self):
        self.assertRegex(run("Own.SmallValues").stdout, '(?s)% - "large".*% - "zero"')
        self.assertNotIn("large", run("Own.SmallValues", "seed=1 max_size=10").stdout)
        self.assertEqual(run("Own.SmallValues", "verbose_progress=1").stderr, "." * 200)
        self.assertIn("...", run("Own.TwoPuzzles", "verbose_shrinking=1").stderr)
        done = run(
            "Own.TwoCells*", "max_success=3000 max_discard_ratio=1000000", DISCARD="1", MENDED="1"
        )
        self.assertIn("OK, passed 3000 tests", done.stdout)

    def test_a_skip_skips_the_test(self):
        done = run("Own.ASkip")
        self.assertEqual(done.returncode, 0)
        self.assertRegex(done.stdout, r"(?s)not on this machine.*SKIPPED \] 1 test")

    def test_a_renamed_property_still_tries_its_saved_failure(self):
        text = self.saved_text("Own.TwoPuzzles").replace("TwoPuzzles", "OldName")
        folder = Path("mazecheck-failures/Own.TwoPuzzles").rename("mazecheck-failures/Own.OldName")
        next(folder.glob("*.in")).write_text(text)
        self.assertIn(f"The saved case {folder}", run("Own.TwoPuzzles", "max_success=1").stdout)
        self.assertIn(f"{folder} is named for no test", run("Own.SmallValues").stdout)

    def test_an_exit_with_0_fails_and_is_saved(self):
        self.saved_text("Own.AnExit")

    def test_undefined_behaviour_that_ends_the_process_is_saved(self):
        self.assertIn("signed integer overflow", run("Own.AnOverflow").stderr)
        self.assertEqual(len(list(Path("mazecheck-failures/Own.AnOverflow").glob("*.in"))), 1)

    def test_what_could_not_be_replayed_or_checks_nothing_is_refused_with_the_reason(self):
        for test, reason in {
            "ADrawInTheBody": "make it an argument, such as mazecheck::InRange",
            "EveryCaseDiscarded": "Gave up after 0 tests",
            "AValueThatIsNotSaved": "write and read do not match",
        }.items():
            done = run(f"Refused.{test}")
            self.assertEqual(done.returncode, 1)
            self.assertIn(reason, done.stdout)
        Path("mazecheck-failures/Own.TwoPuzzles").mkdir()
        Path("mazecheck-failures/Own.TwoPuzzles/a.in").write_text("1 0")
        self.assertIn("cannot be read", run("Own.TwoPuzzles", MENDED="1").stdout)


class HeavyOwnProperty(InFolder):
    def test_shrinking_keeps_the_assertion_that_failed(self):
        for test in ("Own.TwoAssertions", "Own.TwoExpectations"):
            self.assertEqual(self.saved_text(test)[:250].count("1"), 70)

    def test_a_pass_has_many_cases_and_gives_its_seed_count_and_tags(self):
        self.assertRegex(
            run("Own.TwoCells*", MENDED="1").stdout,
            r"seed 1\nOK, passed 100000 tests\n *(19|20)\.\d+% - .*in one layer",
        )


if __name__ == "__main__":
    unittest.main()
