"""What a failed run's log says went wrong, and where."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from .target import ROOT

# An exception and a failed assertion both end in a "deadly signal", so they come before that.
SIGNATURES = {
    r"^terminate called after throwing an instance of '(.*)'\n +what\(\): +(.*)": r"\1: \2",
    r"^terminate called after throwing an instance of '(.*)'": r"uncaught \1",
    r": (Assertion .* failed)": r"\1",
    r"ERROR: LeakSanitizer: detected memory leaks": "memory leak",
    r"^SUMMARY: libFuzzer: (.*)": r"\1",
    r"^SUMMARY: \w+: (\S+)": r"\1",
}


@dataclass(frozen=True)
class Cause:
    signature: str
    frame: str | None = None

    def is_like(self, other: "Cause") -> bool:
        """The numbers in a message, such as an index, vary with the input."""
        texts = {re.sub(r"0x[0-9a-f]+|\d+", "", cause.signature) for cause in (self, other)}
        # A time-out stops the run wherever it happens to be.
        is_anywhere = self.signature in ("timeout", "out-of-memory")
        return len(texts) == 1 and (is_anywhere or self.frame == other.frame)


def first_frame_in_project(log: str) -> str | None:
    for function, file, line in re.findall(r"^ +#\d+ \S+ in (.+?) (/.+?):(\d+)", log, re.MULTILINE):
        # The binary may have been built from a copy of the project in another folder.
        parts = Path(os.path.normpath(file)).parts
        for start in range(1, len(parts) - 1):
            if ROOT.joinpath(*parts[start:]).is_file():
                return f"{Path(*parts[start:])}:{line} in {function}"
    return None


def cause_in(log: str) -> Cause:
    # The stack of a broken claim shows only the check, which the claim names already.
    if claim := re.search(r"^FINDING: (.*)", log, re.MULTILINE):
        return Cause(claim[1])
    for pattern, template in SIGNATURES.items():
        if found := re.search(pattern, log, re.MULTILINE):
            return Cause(found.expand(template), first_frame_in_project(log))
    return Cause("crash", first_frame_in_project(log))
