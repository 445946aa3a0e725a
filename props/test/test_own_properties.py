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


class OwnProperty(unittest.TestCase):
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

    def test_an_exit_with_0_fails_and_is_saved(self):
        self.saved_text("Own.AnExit")

    def test_undefined_behaviour_that_ends_the_process_is_saved(self):
        self.assertIn("signed integer overflow", run("Own.AnOverflow").stderr)
        self.assertEqual(len(list(Path("mazecheck-failures/Own.AnOverflow").glob("*.in"))), 1)

    def test_what_could_not_be_replayed_or_checks_nothing_is_refused_with_the_reason(self):
        for test, reason in {
            "ADrawInTheBody": "draws with *gen in its body",
            "EveryCaseDiscarded": "Gave up after 0 tests",
            "AValueThatIsNotSaved": "write and read do not match",
        }.items():
            done = run(f"Refused.{test}")
            self.assertEqual(done.returncode, 1)
            self.assertIn(reason, done.stdout)
        Path("mazecheck-failures/Own.TwoPuzzles").mkdir()
        Path("mazecheck-failures/Own.TwoPuzzles/a.in").write_text("1 0")
        self.assertIn("cannot be read", run("Own.TwoPuzzles", MENDED="1").stdout)


class HeavyOwnProperty(unittest.TestCase):
    def test_a_pass_has_many_cases_and_gives_its_seed_count_and_tags(self):
        self.assertRegex(
            run("Own.TwoCells*", MENDED="1").stdout,
            r"seed 1\nOK, passed 100000 tests\n *(19|20)\.\d+% - .*in one layer",
        )


if __name__ == "__main__":
    unittest.main()
