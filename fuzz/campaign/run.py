"""Runs the targets in turn until the time is up."""

import itertools
import subprocess
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait

from .corpus import copy_seeds, drop_from_corpus
from .findings import triage, unmended
from .tally import Tally
from .target import SOURCES, CampaignError, Target

# Each start of a target replays its corpus, so turns are few and long.
TURNS_A_JOB = 12
LONGEST_TURN = 900
STOPPED_BY_SIGNAL = 72


def turns(tallies: list[Tally], deadline: float) -> Iterator[Tally]:
    """Each target runs once, even if the time is up. Then `bound` takes every other turn, since it
    checks the most puzzles a second, and a bug in the search shows on one puzzle in thousands."""
    yield from tallies
    bound = [tally for tally in tallies if tally.target.name == "bound"]
    order = [each for tally in tallies if tally not in bound for each in (*bound, tally)] or bound
    for tally in itertools.cycle(order):
        if time.monotonic() >= deadline or all(each.is_set_aside for each in tallies):
            return
        if not tally.is_set_aside:
            yield tally


class Campaign:
    def __init__(self, targets: list[Target], seed: int) -> None:
        self.tallies = [Tally(target) for target in targets]
        self.stopping = threading.Event()
        self._seeds = itertools.count(seed)
        self._choosing = threading.Lock()

    def run(self, seconds: float, jobs: int, on_tick: Callable[[], None]) -> None:
        # If the sanitizers cannot run here, this says so before any input is blamed.
        self.tallies[0].target.run(["-help=1"])
        for tally in self.tallies:
            copy_seeds(tally.target)
            tally.findings = unmended(tally.target)
            # A driver that was killed may have left artifacts behind.
            self._collect(tally, "*", "")
        deadline = time.monotonic() + seconds
        length = min(max(seconds / TURNS_A_JOB, 1), LONGEST_TURN)
        waiting = turns(self.tallies, deadline)

        def work(job: int) -> None:
            while not self.stopping.is_set():
                with self._choosing:
                    tally = next(waiting, None)
                if tally is None:
                    return
                self._fuzz(tally, job, min(time.monotonic() + length, deadline))

        with ThreadPoolExecutor(jobs) as pool:
            running = [pool.submit(work, job) for job in range(jobs)]
            while wait(running, timeout=0.5).not_done:
                if any(job.done() and job.exception() for job in running):
                    self.stopping.set()
                on_tick()
        for job in running:
            job.result()

    def _fuzz(self, tally: Tally, job: int, deadline: float) -> None:
        """Runs libFuzzer once, until the deadline or a finding."""
        target, started = tally.target, time.monotonic()
        dictionary = SOURCES / f"{target.name}.dict"
        arguments = [
            f"-seed={next(self._seeds)}",
            # It runs for up to a second longer than it is told.
            f"-max_total_time={max(round(deadline - started) - 1, 1)}",
            f"-artifact_prefix={target.folder('artifacts')}/job{job}-",
            "-max_len=600",
            f"-report_slow_units={2 * target.timeout}",
            "-entropic_scale_per_exec_time=1",
            "-print_final_stats=1",
            "-print_funcs=0",
            *([f"-dict={dictionary}"] if dictionary.exists() else []),
            str(target.folder("corpus")),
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
                was_in_corpus = drop_from_corpus(tally.target, artifact.read_bytes())
                finding = triage(tally.target, artifact, log, tally.findings, self.stopping.is_set)
                if finding:
                    tally.findings.append(finding)
                elif not was_in_corpus and not artifact.exists():
                    tally.duplicates += any(each.reproduced for each in tally.findings)
        return bool(artifacts)
