"""A user's fuzz target, under libFuzzer's flags."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

FUZZER = Path(os.environ["MAZECHECK_BIN"], "own_solver_fuzzer")
WRONG = (Path(__file__).resolve().parents[2] / "corpus/fuzz/parser/accept-clean.txt").read_text()
RIGHT = "0 0 0 0 0\n" * 25


class OwnSolver(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        os.chdir(scratch.name)

    def fuzz(self, *flags, **settings):
        environment = {**os.environ, "ASAN_OPTIONS": "symbolize=0", **settings}
        return subprocess.run([FUZZER, *flags], env=environment, capture_output=True, text=True)

    def replay(self, text, *flags):
        Path("a.in").write_text(text)
        return self.fuzz("a.in", *flags)

    def test_checks_every_whole_puzzle(self):
        self.assertIn("FINDING: wrong-answer", self.fuzz("-max_len=200", "-runs=100").stderr)
        for text in (RIGHT + WRONG, WRONG + RIGHT[:100]):
            self.assertIn("FINDING: wrong-answer", self.replay(text, "-max_len=250").stderr)
        self.assertEqual(self.replay(RIGHT + RIGHT).returncode, 0)

    def test_refuses_what_it_cannot_check(self):
        for text in (WRONG[:200], RIGHT + WRONG[:200], ""):
            done = self.replay(text)
            self.assertEqual(done.returncode, 2)
            self.assertRegex(done.stderr, "cannot check this: .*expected")
        self.assertEqual(self.fuzz("-runs=0", ".").returncode, 2)

    def test_workers_have_seeds_of_their_own(self):
        self.assertEqual(self.fuzz("-jobs=2", "-seed=5", "-runs=5", BUG="none").returncode, 0)
        seeds = {re.search(r"Seed: (\d+)", log.read_text())[1] for log in Path().glob("*.log")}
        self.assertEqual(len(seeds), 2)

    def test_no_failure_under_fork_ends_with_0(self):
        Path("seeds").mkdir()
        Path("seeds/a.in").write_text(WRONG)
        for flags, bug, status in (
            (["-timeout=1", "-max_total_time=60"], "hang", 1),
            (["-timeout=2", "-max_total_time=1"], "hang", 1),
            (["seeds", "-runs=1"], "26", 1),
            (["seeds", "-runs=1"], "none", 0),
        ):
            with self.subTest(flags=flags, bug=bug):
                done = self.fuzz("-fork=1", *flags, BUG=bug)
                self.assertEqual(done.returncode, status, done.stderr)
                self.assertEqual(len(findings := list(Path().glob("finding-*.in"))), status)
                for file in findings:
                    file.unlink()

    def test_minimizes_to_a_bare_route_that_still_fails(self):
        self.assertEqual(self.replay(WRONG, "-minimize_crash=1").returncode, 0)
        self.assertEqual(Path("minimized-from-a.in").read_text().count("1"), 23)
        self.assertIn("expected  22", self.fuzz("minimized-from-a.in").stderr)
        self.assertEqual(self.replay(RIGHT, "-minimize_crash=1").returncode, 2)

    def test_minimizes_a_leak_and_too_much_memory(self):
        for bug in ("leak", "memory"):
            Path("a.in").write_text(("1 1 0 0 0\n" + "0 0 0 0 0\n" * 4) * 5)
            done = self.fuzz("a.in", "-minimize_crash=1", BUG=bug)
            self.assertEqual(done.returncode, 0, done.stderr)
            self.assertEqual(Path("minimized-from-a.in").read_text(), RIGHT)

    def test_has_a_time_limit_unless_it_is_given_another(self):
        self.assertIn("Flag: timeout 20\n", self.replay(RIGHT, "-verbosity=2").stderr)
        self.assertIn("timeout after", self.fuzz("-timeout=1", BUG="hang").stderr)
        (finding,) = Path().glob("finding-*.in")
        self.assertEqual(len(finding.read_text()), len(RIGHT))

    def test_an_exit_with_0_is_a_finding(self):
        self.assertNotEqual(self.fuzz("-runs=10", BUG="exit").returncode, 0)
        self.assertEqual(len(list(Path().glob("finding-*.in"))), 1)

    def test_saves_and_replays_the_earlier_calls_that_a_failure_needs(self):
        done = self.fuzz("-runs=100", BUG="remembers")
        self.assertIn("A sequence of 2 puzzles", done.stderr)
        (file,) = Path("mazecheck-failures").glob("*.in")
        self.assertIn("FINDING: wrong-answer", self.fuzz(file, BUG="remembers").stderr)
        self.assertEqual(self.fuzz(file, BUG="none").returncode, 0)


if __name__ == "__main__":
    unittest.main()
