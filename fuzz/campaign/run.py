"""Shares a time budget among the targets, and keeps their figures."""

import math
import re
import subprocess
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, field

from .findings import Finding, triage, unmended
from .target import SOURCES, CampaignError, Target

# Each start of a target replays its corpus, so slices are long.
LONGEST_SLICE = 900
# A target that keeps stopping on what is already known only wastes its time.
MOST_DUPLICATES = 3
STOPPED_BY_SIGNAL = 72


@dataclass
class Tally:
    target: Target
    runs: int = 0
    seconds: float = 0
    coverage: int = 0
    features: int = 0
    longest_answer: int | None = None
    duplicates: int = 0
    findings: list[Finding] = field(default_factory=list)
    lock: threading.Lock = field(default_factory=threading.Lock)

    def take_in(self, line: str, runs_before: int) -> int:
        """Reads one line of a process's log, and returns how many runs that process has made."""
        if longest := re.match(r"LONGEST: (\d+)", line):
            self.longest_answer = max(self.longest_answer or 0, int(longest[1]))
        if covered := re.match(r"#\d+\s.*cov: (\d+) ft: (\d+)", line):
            self.coverage = max(self.coverage, int(covered[1]))
            self.features = max(self.features, int(covered[2]))
        counted = re.match(r"(?:#|stat::number_of_executed_units: )(\d+)", line)
        runs = max(runs_before, int(counted[1])) if counted else runs_before
        self.runs += runs - runs_before
        return runs


class Campaign:
    def __init__(self, targets: list[Target], seed: int, use_seeds: bool) -> None:
        self.tallies = [Tally(target) for target in targets]
        self.stopping = threading.Event()
        self._seeds = iter(range(seed, 2**32))
        self._use_seeds = use_seeds

    def run(self, seconds: float, jobs: int, on_tick: Callable[[], None]) -> None:
        for tally in self.tallies:
            tally.findings = unmended(tally.target)
            # A driver that was killed may have left artifacts behind.
            self._collect(tally, "*", "")
        # With this many slices a job, every target gets the same time.
        fewest = len(self.tallies) // math.gcd(len(self.tallies), jobs)
        slices = fewest * math.ceil(seconds / fewest / LONGEST_SLICE)
        with ThreadPoolExecutor(jobs) as pool:
            work = [pool.submit(self._work, job, slices, seconds / slices) for job in range(jobs)]
            while wait(work, timeout=0.5).not_done:
                if any(job.done() and job.exception() for job in work):
                    self.stopping.set()
                on_tick()
        for job in work:
            job.result()

    def _work(self, job: int, slices: int, seconds: float) -> None:
        for turn in range(job * slices, (job + 1) * slices):
            tally = self.tallies[turn % len(self.tallies)]
            deadline = time.monotonic() + seconds
            while tally.duplicates < MOST_DUPLICATES and not self.stopping.is_set():
                if self._fuzz(tally, job, deadline) or time.monotonic() >= deadline:
                    break

    def _fuzz(self, tally: Tally, job: int, deadline: float) -> bool:
        """Runs libFuzzer once, and returns whether it lasted until it was stopped."""
        target, started = tally.target, time.monotonic()
        dictionary = SOURCES / f"{target.name}.dict"
        arguments = [
            f"-seed={next(self._seeds)}",
            f"-max_total_time={math.ceil(max(deadline - started, 1))}",
            f"-artifact_prefix={target.folder('artifacts')}/job{job}-",
            f"-max_len={125 if target.takes_puzzles else 600}",
            f"-report_slow_units={2 * target.timeout}",
            "-entropic_scale_per_exec_time=1",
            "-print_final_stats=1",
            "-print_funcs=0",
            *([f"-dict={dictionary}"] if dictionary.exists() else []),
            str(target.folder("corpus")),
            *([str(target.seeds)] if self._use_seeds and target.seeds.is_dir() else []),
        ]
        log: deque[str] = deque(maxlen=400)
        runs = 0
        with target.start(arguments) as process:
            threading.Thread(target=self._stop_on_request, args=[process], daemon=True).start()
            for line in process.stdout or ():
                log.append(line)
                with tally.lock:
                    runs = tally.take_in(line, runs)
        with tally.lock:
            tally.seconds += time.monotonic() - started

        if self._collect(tally, f"job{job}-*", "".join(log)):
            return False
        was_stopped = self.stopping.is_set() and process.returncode in (STOPPED_BY_SIGNAL, -15)
        if not was_stopped and (process.returncode != 0 or runs == 0):
            ending = "".join(list(log)[-30:])
            raise CampaignError(f"{target.name} ended with status {process.returncode}:\n{ending}")
        return True

    def _stop_on_request(self, process: "subprocess.Popen[str]") -> None:
        while process.poll() is None:
            if self.stopping.wait(0.1):
                process.terminate()
                return

    def _collect(self, tally: Tally, pattern: str, log: str) -> bool:
        artifacts = sorted(tally.target.folder("artifacts").glob(pattern))
        for artifact in artifacts:
            # Held throughout, so that two jobs do not both minimise the same failure.
            with tally.lock:
                finding = triage(tally.target, artifact, log, tally.findings, self.stopping.is_set)
                tally.findings += [finding] if finding else []
                is_real = any(each.reproduced for each in tally.findings)
                tally.duplicates += finding is None and is_real
        return bool(artifacts)
