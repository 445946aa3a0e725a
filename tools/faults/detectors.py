"""The ways of looking for a fault that is planted in a copy of the project."""

import json
import re
import resource
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from abc import ABC, abstractmethod
from functools import cached_property

from ..builds import JOBS, Copy
from .lists import ROOT, Fault

COPIED = ["CMake*", "base/*", "cmake/*", "corpus/*", "corpus/fuzz/parser/*"]
COPIED += [f"{folder}/**/*" for folder in ("fuzz", "props", "reference", "solver", "verify")]
# A process that uses this much processor time has hung. The clock would blame a busy machine.
HANG_SECONDS = 120
CAMPAIGN_SECONDS = 60
# A pinned number changes with any change to the search, so it shows nothing.
UNIT_TEST_FLAGS = ["--gtest_fail_fast", "--gtest_filter=-*Pinned*"]


def copy_for(preset: str) -> Copy:
    paths = [path for glob in COPIED for path in ROOT.glob(glob) if path.is_file()]
    files = {path.relative_to(ROOT): path.read_bytes() for path in paths}
    # A written fault may leave a variable unused.
    settings = ["-DCMAKE_COMPILE_WARNING_AS_ERROR=OFF", "-DMAZECHECK_INSTALL=OFF"]
    return Copy(ROOT / "build/faults" / preset, files, preset, settings)


class Detector(ABC):
    copy: Copy
    targets: list[str]

    @abstractmethod
    def look(self, fault: Fault | None, seed: int) -> str:
        """Says what noticed the fault, and is empty if nothing did."""

    def sanitizer_sign(self, fault: Fault) -> str:
        return ""


def run_tests(command: list[str], seed: int) -> str:
    def limit() -> None:  # A fault can make a string endless.
        resource.setrlimit(resource.RLIMIT_AS, (2**32, 2**32))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_CPU, (HANG_SECONDS, 2 * HANG_SECONDS))

    settings = {"RC_PARAMS": f"seed={seed} noshrink=1"}
    # In a folder of its own, no fault is helped by the saved failure of the one before.
    with tempfile.TemporaryDirectory() as folder:
        done = subprocess.run(
            command, cwd=folder, env=settings, capture_output=True, preexec_fn=limit
        )
    if done.returncode == 0:
        return ""
    log = done.stdout.decode(errors="replace")
    # The unit test to name is the one that failed, or else the one in which a crash ends the log.
    test = re.findall(r"(\w+) fails\. It", log) or re.findall(r"(?:RUN|FAILED) +\] (\w+)\.", log)
    # A crash and an exception are failures too, but no answer was compared.
    is_compared = "FAILED" in log and not re.search("an exception|[Ee]xception (thrown|with)", log)
    outcome = "wrong answer" if done.returncode > 0 and is_compared else "crash"
    has_hung = "still running after" in log or done.returncode == -signal.SIGXCPU
    return ", ".join(["time-out" if has_hung else outcome, *test[-1:]])


class Properties(Detector):
    """The properties, and for the text format the unit tests, since the properties barely read."""

    def __init__(self) -> None:
        self.copy, self.targets = copy_for("test"), ["properties"]

    @cached_property
    def _sanitized(self) -> Copy:
        return copy_for("sanitize")

    def look(self, fault: Fault | None, seed: int) -> str:
        if fault is None or fault.file.parent.name == "text":
            self.copy.make("solver_tests")
            sign = run_tests([f"{self.copy.build}/bin/solver_tests", *UNIT_TEST_FLAGS], seed)
            if sign or fault:
                return sign
        return run_tests([f"{self.copy.build}/bin/properties", f"--jobs={JOBS}"], seed)

    def sanitizer_sign(self, fault: Fault) -> str:
        """An optimizing compiler may hide a race, and a fault that changes no result may still
        index past an array."""
        self.copy.make("properties_under_tsan")
        with self._sanitized.with_fault(fault):
            self._sanitized.make("solver_tests")
        # Under ptrace the leak checker fails.
        settings = {"RC_PARAMS": "seed=1", "ASAN_OPTIONS": "detect_leaks=0"}
        for command in (
            [f"{self.copy.build}/bin/properties_under_tsan", "--gtest_filter=Thread*"],
            [f"{self._sanitized.build}/bin/solver_tests", *UNIT_TEST_FLAGS],
        ):
            with tempfile.TemporaryDirectory() as folder:
                done = subprocess.run(command, cwd=folder, env=settings, capture_output=True)
            if error := re.search(
                rb"SUMMARY: \w+: \S+( race)?|Assertion(?= '.*' failed)", done.stderr
            ):
                return error[0].decode().removeprefix("SUMMARY: ")
        return ""


class Verify(Detector):
    """A default `mazecheck verify`, with no time limit."""

    def __init__(self) -> None:
        self.copy, self.targets = copy_for("test"), ["mazecheck"]

    def look(self, fault: Fault | None, seed: int) -> str:
        command = [f"{self.copy.build}/bin/mazecheck", "verify", "--json", f"--seed={seed}"]
        with tempfile.TemporaryDirectory() as folder:
            done = subprocess.run(
                [*command, "--shrink-time=0.001"], cwd=folder, capture_output=True
            )
        if not done.stdout:
            return "time-out" if b"still running after" in done.stderr else "crash"
        report = json.loads(done.stdout)
        found = report["counterexample"]
        return f"{report['verdict']}, {found['property']}" if found else ""


class Campaign(Detector):
    """A default campaign from the committed corpus, ended at its first finding."""

    def __init__(self) -> None:
        self.copy, self.targets = copy_for("fuzz"), []

    def look(self, fault: Fault | None, seed: int) -> str:
        work = self.copy.build / "campaign"
        shutil.rmtree(work, ignore_errors=True)
        seconds = CAMPAIGN_SECONDS if fault else 5
        flags = [f"--binaries={self.copy.build}/bin", f"--work={work}", f"--seed={seed}"]
        command = [sys.executable, "-B", "-m", "fuzz.campaign", "--json", f"--time={seconds}"]
        with subprocess.Popen(
            command + flags, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        ) as driver:
            while driver.poll() is None and not any(work.glob("artifacts/*/*")):
                time.sleep(0.05)
            driver.send_signal(signal.SIGINT)
            findings = json.loads(driver.communicate()[0])["findings"]
        return f"{findings[0]['target']}: {findings[0]['signature']}" if findings else ""
