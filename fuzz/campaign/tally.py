"""One target's figures in a campaign."""

import re
import threading
from dataclasses import dataclass, field

from .findings import Finding
from .target import Target

# A target that keeps stopping on what is already known only wastes its time.
MOST_DUPLICATES = 6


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

    @property
    def is_set_aside(self) -> bool:
        return self.duplicates >= MOST_DUPLICATES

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
