"""One target's figures in a campaign, and the share of the time that they earn it."""

import re
import threading
from dataclasses import dataclass, field

from .findings import Finding
from .target import Target

# A target that keeps stopping on what is already known only wastes its time.
MOST_DUPLICATES = 3

# Coverage alone would mislead: a slip in the search shows on one puzzle in thousands that all take
# the same branches. So each target starts from how much of the solver it judges in a second.
REACH = {"bound": 16, "laws": 3, "agreement": 1, "cube": 1}
USUAL_REACH = 2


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
    slices: int = 0
    is_growing: bool = True

    @property
    def is_set_aside(self) -> bool:
        return self.duplicates >= MOST_DUPLICATES

    @property
    def share(self) -> float:
        """What it can still find: more while its last slice reached new coverage."""
        return REACH.get(self.target.name, USUAL_REACH) * (2 if self.is_growing else 1)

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
