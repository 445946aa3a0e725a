"""The four questions about a change, and the builds and runs that answer them."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path
from queue import SimpleQueue
from threading import Lock
from typing import TypeVar

from ..builds import JOBS, Copy, DoesNotBuild, Files, run_step
from ..faults.lists import LISTINGS, Fault, harmless_faults, small_edits, written_faults
from . import reach, speed
from .changes import Change

T = TypeVar("T")
SOLVER_ONLY = [
    "-DMAZECHECK_SOLVER_ONLY=ON",
    "-DMAZECHECK_TESTS=OFF",
    "-DMAZECHECK_INSTALL=OFF",
    "-DMAZECHECK_FUZZ_ENGINE=",
    f"-DCMAKE_PROJECT_mazecheck_INCLUDE={Path(__file__).with_name('entry.cmake')}",
]
# A planted fault gets these properties, and this many cases of each.
SAMPLE, SAMPLE_CASES = "--gtest_filter=ForcedRoute.*:CubeAgreement.*", 3000
PUZZLE_BYTES = 20


class Fails(Exception):
    """The new solver is wrong. It holds the failure in words."""


class NoVerdict(Exception):
    """It holds the reason."""


def show_progress(text: str, is_detail: bool = False) -> None:
    if sys.stderr.isatty():
        print(f"\r\x1b[K{text}", end="", file=sys.stderr, flush=True)
    elif text and not is_detail:
        print(text, file=sys.stderr, flush=True)


def output_of(*command: str | Path, folder: Path = Path(), **settings: str) -> str:
    """Raises Fails or NoVerdict unless the program passes."""
    done = subprocess.run(
        command, cwd=folder, env=os.environ | settings, capture_output=True, errors="replace"
    )
    if done.returncode == 2:
        raise NoVerdict(done.stderr[-1000:].strip())
    if done.returncode != 0:
        # The solver may have printed lines of its own round the failure.
        failure = re.search(r"(?s)\w+ fails\. It claims.*?\n(keep|not saved) [^\n]*", done.stdout)
        raise Fails(failure[0] if failure else (done.stdout + done.stderr)[-1000:].strip())
    return done.stdout


class Questions:
    """Each question gives the lines of its answer."""

    def __init__(self, root: Path, programs: Path, change: Change) -> None:
        self.root, self.programs, self.change = root, programs, change
        self.side_by_side = programs / "side_by_side"
        self.folder = root / "build/check"
        self.regressions = root / "corpus/regressions/properties"
        self.speed = ""
        self.is_all_reached = True
        self._sanitized_lock = Lock()

    # The builds.

    def _copy(self, name: str, files: Files, preset: str, *settings: str) -> Copy:
        show_progress(f"building {name}", is_detail=True)
        return Copy(self.folder / name, files, preset, [*SOLVER_ONLY, *settings])

    @staticmethod
    def _library(copy: Copy) -> Path:
        copy.make("search_library")
        return copy.build / "libsearch_library.so"

    def _release(self, files: Files, name: str) -> Path:
        """Old, new and the first faults share one copy, so only what differs is compiled."""
        copy = self._copy("release-0", files, "test")
        return Path(shutil.copy(self._library(copy), self.folder / name))

    @cached_property
    def old(self) -> Path:
        built = self.folder / f"{self.change.commit}.so"
        return built if built.exists() else self._release(self.change.old, "old.so").rename(built)

    @cached_property
    def new(self) -> Path:
        return self._release(self.change.new, "new.so")

    @cached_property
    def counted(self) -> Copy:
        return self._copy("counted", self.change.new, "coverage", "-DMAZECHECK_COUNT_EDGES=ON")

    @cached_property
    def sanitized(self) -> Copy:
        return self._copy("sanitized", self.change.new, "sanitize")

    def _with_each(self, faults: list[Fault], look: Callable[[Fault, Path | None], T]) -> list[T]:
        """Gives `look` each fault with its library, or with None if the compiler rejects it."""
        copies: SimpleQueue[Copy] = SimpleQueue()
        # Building one more copy takes as long as trying several faults.
        for job in range(min(JOBS, 1 + len(faults) // 8)):
            copies.put(self._copy(f"release-{job}", self.change.new, "test"))

        def plant(fault: Fault) -> T:
            show_progress(f"fault {faults.index(fault) + 1} of {len(faults)}", is_detail=True)
            copy = copies.get()
            try:
                with copy.with_fault(fault):
                    return look(fault, self._library(copy))
            except DoesNotBuild:
                return look(fault, None)
            finally:
                copies.put(copy)

        pool = ThreadPoolExecutor(JOBS)
        try:
            return list(pool.map(plant, faults))
        finally:
            pool.shutdown(cancel_futures=True)

    # The runs.

    def _properties(self, library: Path, *flags: str, folder: Path = Path(), **more: str) -> str:
        kept = [f"--regressions={self.regressions}"] if self.regressions.is_dir() else []
        command = [str(self.programs / "properties_of_a_build"), *kept, *flags]
        return output_of(*command, folder=folder, MAZECHECK_BUILD=str(library), **more)

    @cached_property
    def rare_puzzles(self) -> Path:
        """This also leaves the counted build's profile."""
        file, profile = self.folder / "rare", self.folder / "profile"
        library = self._library(self.counted)
        show_progress("searching for puzzles that reach rarely run code")
        command = self.side_by_side, "explore", library, self.regressions, file
        output_of(*command, LLVM_PROFILE_FILE=f"{profile}.raw")
        run_step("llvm-profdata-19", "merge", f"{profile}.raw", "-o", profile)
        return file

    def _compare(self, old: Path, new: Path, folder: Path = Path()) -> str:
        return output_of(self.side_by_side, "compare", old, new, self.rare_puzzles, folder=folder)

    def _sanitizer_report(self) -> str:
        self.sanitized.make("search_program")
        done = subprocess.run(
            self.sanitized.build / "search_program",
            input=self.rare_puzzles.read_bytes()[: 3000 * PUZZLE_BYTES],
            capture_output=True,
            env={"ASAN_OPTIONS": "detect_leaks=0"},  # Under ptrace the leak checker fails.
        )
        report = done.stderr.decode(errors="replace")[:1500] or f"status {done.returncode}"
        return "" if done.returncode == 0 else report.replace(f"{self.sanitized.source}/", "")

    @cached_property
    def _comparison(self) -> str:
        """Raises Fails unless the new solver passes on the rare puzzles, sanitized too."""
        compared = self._compare(self.old, self.new)
        if report := self._sanitizer_report():
            raise Fails(report)
        return compared

    # The questions.

    def faster(self) -> Iterator[str]:
        show_progress("building and timing the old solver and the new")
        times = self.folder / "times"
        try:
            output_of("timeout", "120", self.side_by_side, "time", self.old, self.new, times)
        except Fails as failure:
            self.speed = "not timed"
            yield f"Faster?  They could not be timed. {failure}"
            return
        speeds = [speed.Speed.of(line) for line in times.read_text().splitlines()]
        self.speed = speed.in_words(speeds)
        yield from [speed.HEADING, *(one.row() for one in speeds)]

    def right(self) -> Iterator[str]:
        show_progress("running the properties")
        passed = self._properties(self.new, f"--jobs={JOBS}")
        cases = sum(map(int, re.findall(r"ok +(\d+) cases", passed)))
        puzzles = self.rare_puzzles.stat().st_size // PUZZLE_BYTES
        compared = self._comparison
        yield f"Right?  Yes, in {cases:,} cases, and on {puzzles:,} rare puzzles."
        yield from re.findall(r"The old one was wrong.*\n.*", compared)[:1]

        pinned = [self.programs / "solver_tests", "--gtest_filter=*Pinned*"]
        if subprocess.run(list(map(str, pinned)), capture_output=True).returncode != 0:
            yield "  The pinned work has moved. For the new number: ./dev test -R Pinned"
        if stale := [name for one in LISTINGS for name in written_faults(one, self.root)[1]]:
            yield f"  {len(stale)} written faults have gone stale. ./dev faults lists them."

    def reached(self) -> Iterator[str]:
        _ = self.rare_puzzles
        export = ["llvm-cov-19", "export", f"-instr-profile={self.folder}/profile"]
        scopes = reach.scopes_in(output_of(*export, self._library(self.counted)))
        counts, traps = {}, {}
        for file, numbers in self.change.lines.items():
            text = self.change.text_of(file)
            for number, code in reach.lines_with_code(text, numbers):
                if least := reach.least_entered(scopes[self.counted.source / file], number, code):
                    counts[file, number] = least
                else:
                    traps[file, number] = reach.trap_for(file, text, number)
        distinct = list(dict.fromkeys(traps.values()))
        is_sprung = dict(zip(distinct, self._with_each(distinct, lambda _, built: built is None)))
        for (file, number), trap in traps.items():
            if not is_sprung[trap]:
                counts[file, number] = 0, self.change.text_of(file).split("\n")[number - 1].strip()

        missed = sorted(line for line, (count, _) in counts.items() if count == 0)
        self.is_all_reached = not missed
        by_compiler = len(traps.keys() - counts.keys())
        yield (
            f"Reached?  {'No' if missed else 'Yes'}. Changed lines that ran: "
            f"{len(counts) - len(missed)}. Declarations and tables: {by_compiler}."
        )
        for file, number in missed:
            why = "never called, or not compiled" if (file, number) in traps else "never ran"
            yield f"  {file.name}:{number} {why}: {counts[file, number][1]}"
        if missed:
            yield "  If a puzzle would take it there, keep that: ./dev props --keep FILE"
        elif counts:
            (file, number), (count, text) = min(counts.items(), key=lambda item: item[1])
            yield f"  The rarest ran {count:,} times. {file.name}:{number} {text}"

    def _sign_of(self, fault: Fault, library: Path | None) -> str:
        """Gives "caught", "" if nothing shows the fault, or else a puzzle's file that does."""
        if library is None:
            return "caught"
        cases = re.findall(r"max_success=(\d+)", os.environ["RC_PARAMS"]) or [SAMPLE_CASES]
        settings = f"{os.environ['RC_PARAMS']} max_success={cases[-1]} noshrink=1"
        try:
            # In a folder of its own, no fault is helped by the saved failure of the one before.
            with tempfile.TemporaryDirectory() as folder:
                self._properties(library, SAMPLE, folder=Path(folder), RC_PARAMS=settings)
        except Fails:
            return "caught"
        try:
            self._compare(self.new, library, self.folder)
        except Fails as failure:
            saved = re.search(r"--keep (\S+)", str(failure))
            return os.path.relpath(self.folder / saved[1]) if saved else "caught"
        with self._sanitized_lock, self.sanitized.with_fault(fault):
            return "caught" if self._sanitizer_report() else ""

    def guarded(self) -> Iterator[str]:
        edits = [
            fault
            for file, numbers in self.change.lines.items()
            for fault in small_edits(file, self.change.text_of(file))
            if fault.line in numbers
        ]
        harmless = harmless_faults(self.root)
        faults = [fault for fault in edits if fault.name not in harmless]
        _ = self._comparison  # The faults are judged by these runs, so they must pass without one.
        show_progress(f"planting {len(faults)} faults")
        signs = self._with_each(faults, self._sign_of)
        yield (
            f"Guarded?  {signs.count('caught')} of {len(faults)} faults in the changed lines were "
            f"caught. Judged harmless before: {len(edits) - len(faults)}."
        )
        for fault, sign in zip(faults, signs):
            if sign not in ("caught", ""):
                yield f"  {fault.name}"
                yield f"    Only a rare puzzle shows this: ./dev props --keep {shlex.quote(sign)}"
        if "" in signs:
            yield "  Nothing showed these. Add the harmless ones to tools/faults/harmless.txt."
            yield from (f"  {fault.name}" for fault, sign in zip(faults, signs) if not sign)
