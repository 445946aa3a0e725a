"""A verdict depends on the suspect alone. A right and a wrong solver go through every driver in
each of these surroundings: the verdict is unchanged, or the run stops and names the cause."""

import os
import re
import resource
import signal
import subprocess
import tempfile
import unittest
from dataclasses import dataclass, field
from pathlib import Path

BIN = Path(os.environ["MAZECHECK_BIN"])
KILOBYTE = 1 << 10
HARD_STACK = resource.getrlimit(resource.RLIMIT_STACK)[1]


@dataclass
class Surroundings:
    variables: dict = field(default_factory=dict)
    stack: tuple = resource.getrlimit(resource.RLIMIT_STACK)
    neighbours: dict = field(default_factory=dict)
    folder: str = "plain"
    # Where to run, if not in the folder with the files.
    place: str = ""
    ignored_signal: int = 0
    # What a run may say in place of a verdict, and which drivers may.
    cause: str = ""
    may_stop: tuple = ()


TABLE = {
    "plain": Surroundings(),
    "other tools' variables": Surroundings(
        {
            "GTEST_FILTER": "Nothing",
            "FORCE_COLOR": "1",
            "PYTHONIOENCODING": "utf-16",
            "PYTHONHOME": "/nowhere",
            "NODE_OPTIONS": "--nonsense",
            "POSIXLY_CORRECT": "1",
            "HOME": "/nowhere",
        }
    ),
    "a count that RapidCheck misreads": Surroundings(
        {"RC_PARAMS": "max_success=0e6"},
        cause="RC_PARAMS: found 'max_success=0e6'",
        may_stop=("properties", "own property"),
    ),
    "no temporary folder": Surroundings(
        {"TMPDIR": "/nowhere"}, cause="/nowhere|TMPDIR", may_stop=("source", "command")
    ),
    "the C locale": Surroundings({"LC_ALL": "C"}, folder="미로"),
    "a locale that is not installed": Surroundings({"LC_ALL": "tr_TR.ISO-8859-9"}),
    "a small stack": Surroundings(stack=(512 * KILOBYTE, HARD_STACK)),
    "the largest stack": Surroundings(stack=(HARD_STACK, HARD_STACK)),
    "a stack that cannot be raised": Surroundings(
        stack=(1024 * KILOBYTE,) * 2, cause="ulimit -Hs", may_stop=("fuzz target",)
    ),
    "neighbours": Surroundings(
        neighbours={
            "queue.py": "print(0)",
            "package.json": '{"type": "module"}',
            "mazecheck-failures/notes.txt": "mine",
        }
    ),
    # Not even root can write there.
    "a read-only folder": Surroundings(place="/proc"),
    "an odd path": Surroundings(folder="-[a,b] it's $(x)\n" + "미로" * 35),
    "SIGCHLD ignored": Surroundings(ignored_signal=signal.SIGCHLD),
}


def gtest(name):
    return lambda solver, folder: [BIN / "users_tests", f"--gtest_filter={solver.title()}{name}"]


def verify(suspect):
    return lambda solver, folder: [
        *(BIN / "mazecheck", "verify", "--replay", folder / "blocked.in", "--shrink-time", "0.001"),
        *suspect(solver, folder),
    ]


def properties(solver, folder):
    program = "properties" if solver == "right" else "properties_of_a_wrong_solver"
    return [BIN / program, "--jobs", "1"]


def command(solver, folder):
    return ["--", "printf", "%s", "-1" if solver == "right" else "0"]


def fuzz_target(solver, folder):
    return ["env", f"BUG={'none' if solver == 'right' else 'gives up'}"] + [
        *(BIN / "own_solver_fuzzer", "-runs=30", "-detect_leaks=0", "-seed=1")
    ]


# Each driver's command, and what it prints for a pass and for a failure.
DRIVERS = {
    "properties": (properties, "All properties hold", "fails. It claims"),
    "source": (
        verify(lambda solver, folder: [folder / f"{solver}.py"]),
        "\npass",
        "\nwrong-answer",
    ),
    "command": (verify(command), "\npass", "\nwrong-answer"),
    "assertion": (gtest("Assertion.*"), "no failure in 3 cases", "\nwrong-answer"),
    "suite": (gtest("Suite.agreement"), "no failure in 3 cases", "\nwrong-answer"),
    "own property": (gtest("Property.*"), "OK, passed", "fails. It claims"),
    "fuzz target": (fuzz_target, "Done 30 runs", "FINDING: wrong-answer"),
}

FILES = {
    "blocked.in": "0 0 0 0 0\n" * 25,
    "right.py": "import queue; print(queue.Queue().qsize() - 1)",
    "wrong.py": "print(0)",
}


def run(driver, solver, surroundings):
    def prepare():
        resource.setrlimit(resource.RLIMIT_STACK, surroundings.stack)
        if surroundings.ignored_signal:
            signal.signal(surroundings.ignored_signal, signal.SIG_IGN)

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, surroundings.folder)
        for name, text in (FILES | surroundings.neighbours).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text)
        variables = {"PATH": "/usr/bin:/bin", "RC_PARAMS": "seed=1 max_success=1 noshrink=1"}
        variables |= {"MAZECHECK_BREAK": "answer-range", "ASAN_OPTIONS": "symbolize=0"}
        return subprocess.run(
            DRIVERS[driver][0](solver, folder),
            cwd=surroundings.place or folder,
            env=variables | surroundings.variables,
            preexec_fn=prepare,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
        )


class Table(unittest.TestCase):
    def check(self, driver):
        _, a_pass, a_failure = DRIVERS[driver]
        for name, surroundings in TABLE.items():
            for solver, said, unsaid in ("right", a_pass, a_failure), ("wrong", a_failure, a_pass):
                with self.subTest(surroundings=name, solver=solver):
                    done = run(driver, solver, surroundings)
                    stops = driver in surroundings.may_stop and re.search(
                        surroundings.cause, done.stdout
                    )
                    self.assertNotIn(unsaid, done.stdout)
                    self.assertEqual(done.returncode == 0, solver == "right" and not stops, done)
                    self.assertTrue(stops or said in done.stdout, done.stdout)


class HeavyDrivers(Table):
    def test_the_properties_of_the_solver(self):
        self.check("properties")

    def test_verify_on_a_source(self):
        self.check("source")

    def test_verify_on_a_command(self):
        self.check("command")

    def test_solves_puzzles(self):
        self.check("assertion")

    def test_the_suite(self):
        self.check("suite")

    def test_a_users_own_property(self):
        self.check("own property")


class FuzzDriver(Table):
    def test_a_users_fuzz_target(self):
        self.check("fuzz target")


if __name__ == "__main__":
    unittest.main()
