"""A copy of the project in which a fault is planted, and the ways of looking for it."""

import json
import os
import re
import resource
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from .lists import ROOT, Fault

COPIED = (
    "CMake*",
    "base/*",
    "cmake/*",
    "corpus/*",
    "fuzz/**/*",
    "props/**/*",
    "reference/**/*",
    "solver/**/*",
    "verify/**/*",
    "corpus/fuzz/parser/*",
)
# A run that takes this many times as long as the unchanged solver's has hung.
HANG_FACTOR = 4
CAMPAIGN_SECONDS = 60
# A pinned number changes with any change to the search, so it shows nothing.
UNIT_TEST_FLAGS = ["--gtest_fail_fast", "--gtest_filter=-*Pinned*"]


@dataclass(frozen=True)
class Result:
    # "wrong answer", "crash", "time-out", "sanitizer error", "only by volume", "survived" or
    # "did not compile".
    outcome: str
    caught_by: str = ""
    effort: str = ""


class Copy:
    """It is kept under build/, so that only the solver is compiled again."""

    def __init__(self, preset: str, targets: list[str]) -> None:
        self.folder = ROOT / "build/faults"
        self.build = self.folder / "build" / preset
        self._targets = targets
        wanted = {
            file.relative_to(ROOT) for glob in COPIED for file in ROOT.glob(glob) if file.is_file()
        }
        for file in {
            file.relative_to(self.folder)
            for glob in COPIED
            for file in self.folder.glob(glob)
            if file.is_file()
        } - wanted:
            (self.folder / file).unlink()
        for file in wanted:
            self._write(file, (ROOT / file).read_bytes())
        settings = ["-DCMAKE_COMPILE_WARNING_AS_ERROR=OFF", "-DMAZECHECK_INSTALL=OFF"]
        subprocess.run(
            ["cmake", "--preset", preset, *settings],
            cwd=self.folder,
            capture_output=True,
            check=True,
        )

    def _write(self, file: Path, content: bytes) -> None:
        path = self.folder / file
        if not path.exists() or path.read_bytes() != content:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)

    def compiles(self) -> bool:
        ninja = ["ninja", "-C", str(self.build), f"-j{os.cpu_count()}", *self._targets]
        return subprocess.run(ninja, capture_output=True).returncode == 0

    @contextmanager
    def with_fault(self, fault: Fault) -> Iterator[None]:
        self._write(fault.file, fault.planted.encode())
        try:
            yield
        finally:
            self._write(fault.file, (ROOT / fault.file).read_bytes())


def run_tests(command: list[str], seed: int, seconds: float | None) -> Result:
    def limit() -> None:  # A fault can make a string endless.
        resource.setrlimit(resource.RLIMIT_AS, (2**32, 2**32))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

    settings = {"RC_PARAMS": f"seed={seed} noshrink=1"}
    try:
        # In a folder of its own, no fault is helped by the saved failure of the one before.
        with tempfile.TemporaryDirectory() as folder:
            done = subprocess.run(
                command,
                cwd=folder,
                env=settings,
                capture_output=True,
                timeout=seconds,
                preexec_fn=limit,
            )
    except subprocess.TimeoutExpired:
        return Result("time-out")
    if done.returncode == 0:
        return Result("survived")
    log = done.stdout.decode(errors="replace")
    test = (
        re.findall(r"(\w+) fails\. It claims", log)
        or re.findall(r"\[ +FAILED +\] (\w+)\.", log)
        # A crash ends the log of the unit tests in the one that it hit.
        or re.findall(r"\[ RUN +\] (\w+)", log)
    )
    cases = re.search(r"Falsifiable after (\d+)", log)
    # A crash and an exception are failures too, but no answer was compared.
    is_compared = "FAILED" in log and not re.search("an exception|[Ee]xception (thrown|with)", log)
    outcome = "wrong answer" if done.returncode > 0 and is_compared else "crash"
    outcome = "time-out" if "still running after" in log else outcome
    return Result(outcome, test[-1] if test else "", f"{cases[1]} cases" if cases else "")


def run_sanitized(copy: Copy) -> Result:
    """A fault that changes no result may still index past an array."""
    if not copy.compiles():
        return Result("did not compile")
    command = [str(copy.build / "bin/solver_tests"), *UNIT_TEST_FLAGS]
    settings = {"ASAN_OPTIONS": "detect_leaks=0"}  # Under ptrace the leak checker fails.
    log = subprocess.run(command, env=settings, capture_output=True, errors="replace").stderr
    error = re.search(r"SUMMARY: \w+: (\S+)|Assertion '.*' failed", log)
    return (
        Result("sanitizer error", error[1] or "library assertion") if error else Result("survived")
    )


class Properties:
    """The properties, and for the text format the unit tests, since the properties barely read."""

    def __init__(self, seed: int) -> None:
        self.copy = Copy("test", ["properties", "solver_tests"])
        self._sanitized = Copy("sanitize", ["solver_tests"])  # It shares the sources of `copy`.
        self._seed = seed
        self._time_limit: float | None = None

    def look(self, fault: Fault | None) -> Result:
        command = [f"{self.copy.build}/bin/properties", f"--jobs={os.cpu_count()}"]
        if fault and fault.file.parent.name == "text":
            command = [f"{self.copy.build}/bin/solver_tests", *UNIT_TEST_FLAGS]
        started = time.monotonic()
        result = run_tests(command, self._seed, self._time_limit)
        for earlier in range(1, fault.runs if fault and result.outcome == "survived" else 0):
            later = run_tests(command, self._seed + earlier, self._time_limit)
            if later.outcome != "survived":
                return Result("only by volume", later.caught_by, f"{earlier + 1} runs")
        if fault is None:
            self._time_limit = HANG_FACTOR * (time.monotonic() - started)
        if result.outcome == "survived" and self._has_data_race():
            return Result("sanitizer error", "data race")
        return run_sanitized(self._sanitized) if result.outcome == "survived" else result

    def _has_data_race(self) -> bool:
        """An optimizing compiler may hide a race, by keeping a shared variable in registers."""
        command = [f"{self.copy.build}/bin/properties_under_tsan", "--gtest_filter=Thread*"]
        subprocess.run(
            ["ninja", "-C", self.copy.build, "properties_under_tsan"],
            capture_output=True,
            check=True,
        )
        with tempfile.TemporaryDirectory() as folder:
            settings = {"RC_PARAMS": f"seed={self._seed}"}
            log = subprocess.run(command, cwd=folder, env=settings, capture_output=True).stderr
        return b"ThreadSanitizer: data race" in log


class Verify:
    """A default `mazecheck verify`, with no time limit."""

    def __init__(self, seed: int) -> None:
        self.copy = Copy("test", ["mazecheck"])
        self._flags = ["--json", f"--seed={seed}", "--time=1000", "--shrink-time=0.001"]

    def look(self, fault: Fault | None) -> Result:
        command = [str(self.copy.build / "bin/mazecheck"), "verify", *self._flags]
        with tempfile.TemporaryDirectory() as folder:
            done = subprocess.run(command, cwd=folder, capture_output=True)
        if not done.stdout:
            return Result("time-out" if b"still running after" in done.stderr else "crash")
        report = json.loads(done.stdout)
        if not report["counterexample"]:
            return Result("survived")
        outcome = "crash" if report["verdict"] == "crash" else "wrong answer"
        return Result(outcome, report["counterexample"]["property"], f"{report['cases']} cases")


class Campaign:
    """A default campaign from the committed corpus, ended at its first finding."""

    def __init__(self, seed: int) -> None:
        self.copy = Copy("fuzz", [])
        self._seed = seed

    def look(self, fault: Fault | None) -> Result:
        work = self.copy.build / "campaign"
        shutil.rmtree(work, ignore_errors=True)
        seconds = CAMPAIGN_SECONDS if fault else 5
        flags = [
            f"--binaries={self.copy.build}/bin",
            f"--work={work}",
            f"--seed={self._seed}",
            f"--time={seconds}",
        ]
        command = [sys.executable, "-B", "-m", "fuzz.campaign", "--json", *flags]
        started = time.monotonic()
        with subprocess.Popen(
            command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        ) as driver:
            while driver.poll() is None and not any(work.glob("artifacts/*/*")):
                time.sleep(0.05)
            effort = f"{time.monotonic() - started:.0f} s"
            driver.send_signal(signal.SIGINT)
            findings = json.loads(driver.communicate()[0])["findings"]
        if not findings:
            return Result("survived")
        signature = findings[0]["signature"]
        is_claim = "FINDING: " in Path(findings[0]["file"]).with_suffix(".log").read_text()
        outcome = "wrong answer" if is_claim else "time-out" if "timeout" in signature else "crash"
        return Result(outcome, f"{findings[0]['target']}: {signature}", effort)
