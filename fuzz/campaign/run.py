"""Shares a time budget among the targets, one slice at a time."""

import subprocess
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait

from .findings import triage, unmended
from .tally import Tally
from .target import SOURCES, CampaignError, Target

# Each start of a target replays its corpus, so slices are as long as fair shares allow.
SLICES_A_JOB = 12
LONGEST_SLICE = 900
STOPPED_BY_SIGNAL = 72


class Campaign:
    def __init__(self, targets: list[Target], seed: int, use_seeds: bool) -> None:
        self.tallies = [Tally(target) for target in targets]
        self.stopping = threading.Event()
        self._seeds = iter(range(seed, 2**32))
        self._use_seeds = use_seeds
        self._choosing = threading.Lock()
        self._charged = {target.name: 0.0 for target in targets}

    def run(self, seconds: float, jobs: int, on_tick: Callable[[], None]) -> None:
        for tally in self.tallies:
            tally.findings = unmended(tally.target)
            # A driver that was killed may have left artifacts behind.
            self._collect(tally, "*", "")
        deadline = time.monotonic() + seconds
        length = min(max(seconds / SLICES_A_JOB, 1), LONGEST_SLICE)
        with ThreadPoolExecutor(jobs) as pool:
            work = [pool.submit(self._work, job, length, deadline) for job in range(jobs)]
            while wait(work, timeout=0.5).not_done:
                if any(job.done() and job.exception() for job in work):
                    self.stopping.set()
                on_tick()
        for job in work:
            job.result()

    def _work(self, job: int, length: float, deadline: float) -> None:
        while not self.stopping.is_set() and (tally := self._next_target(deadline)):
            features = tally.features
            self._fuzz(tally, job, min(time.monotonic() + length, deadline))
            tally.is_growing = tally.features > features

    def _next_target(self, deadline: float) -> Tally | None:
        """The one that has had least of its share. Each runs once, even if the time is up."""
        with self._choosing:
            is_late = time.monotonic() >= deadline
            waiting = [t for t in self.tallies if not t.is_set_aside and not (is_late and t.slices)]
            if not waiting:
                return None
            tally = min(waiting, key=lambda t: (self._charged[t.target.name], -t.share))
            tally.slices += 1
            self._charged[tally.target.name] += 1 / tally.share
            return tally

    def _fuzz(self, tally: Tally, job: int, deadline: float) -> None:
        """Runs libFuzzer once, until the deadline or a finding."""
        target, started = tally.target, time.monotonic()
        dictionary = SOURCES / f"{target.name}.dict"
        arguments = [
            f"-seed={next(self._seeds)}",
            # It runs for up to a second longer than it is told.
            f"-max_total_time={max(round(deadline - started) - 1, 1)}",
            f"-artifact_prefix={target.folder('artifacts')}/job{job}-",
            f"-max_len={160 if target.takes_puzzles else 600}",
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
            return
        was_stopped = self.stopping.is_set() and process.returncode in (STOPPED_BY_SIGNAL, -15)
        if not was_stopped and (process.returncode != 0 or runs == 0):
            ending = "".join(list(log)[-30:])
            raise CampaignError(f"{target.name} ended with status {process.returncode}:\n{ending}")

    def _stop_on_request(self, process: "subprocess.Popen[str]") -> None:
        while process.poll() is None:
            if self.stopping.wait(0.1):
                process.terminate()
                return

    def _collect(self, tally: Tally, pattern: str, log: str) -> bool:
        artifacts = tally.target.files("artifacts", pattern)
        for artifact in artifacts:
            # Held throughout, so that two jobs do not both minimise the same failure.
            with tally.lock:
                finding = triage(tally.target, artifact, log, tally.findings, self.stopping.is_set)
                tally.findings += [finding] if finding else []
                is_real = any(each.reproduced for each in tally.findings)
                tally.duplicates += finding is None and is_real and not artifact.exists()
        return bool(artifacts)
