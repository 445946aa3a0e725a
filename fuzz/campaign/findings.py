"""From libFuzzer's artifacts to findings: reproduced, de-duplicated, minimised and saved."""

import hashlib
import os
import re
import shlex
import tempfile
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from .cause import Cause, cause_in
from .target import PUZZLE_TARGETS, Target

MINIMISE_SECONDS = 60
CELLS = 125


@dataclass(frozen=True)
class Finding:
    target: str
    signature: str
    frame: str | None
    file: str
    log: str
    puzzle: str | None
    reproduce: str
    reproduced: bool

    @property
    def cause(self) -> Cause:
        return Cause(self.signature, self.frame)


def minimised(data: bytes, still_fails: Callable[[bytes], bool], stop: Callable[[], bool]) -> bytes:
    """Cuts ever smaller pieces. libFuzzer's own minimiser has no time limit, and may drift to
    another failure."""
    size = max(len(data) // 2, 1)
    while True:
        before, start = len(data), 0
        while start < len(data):
            if stop():
                return data
            shorter = data[:start] + data[start + size :]
            if still_fails(shorter):
                data = shorter
            else:
                start += size
        if size == 1 and len(data) == before:
            return data
        size = max(size // 2, 1)


def puzzle_text(data: bytes, log: str) -> str:
    """The judge's format of the puzzle that the log names, or else of the input."""
    noted = re.findall(r"^puzzle: ([01]{125})$|given:\n([01 \n]{250})", log, re.MULTILINE)
    named = [re.sub(r"\s", "", "".join(forms)) for forms in noted]
    opened = {byte % CELLS for byte in data}
    digits = named[-1] if named else "".join(str(int(cell in opened)) for cell in range(CELLS))
    return "".join(" ".join(digits[row : row + 5]) + "\n" for row in range(0, CELLS, 5))


def describe(target: Target, file: Path, log: str, reproduced: bool) -> Finding:
    puzzle = None
    if target.name in PUZZLE_TARGETS:
        puzzle = str(file.with_suffix(".in"))
        Path(puzzle).write_text(puzzle_text(file.read_bytes(), log))
    log_file = file.with_suffix(".log")
    log_file.write_text(log)
    return Finding(
        target=target.name,
        **asdict(cause_in(log)),
        file=str(file),
        log=str(log_file),
        puzzle=puzzle,
        reproduce=shlex.join(target.command() + [str(file)]),
        reproduced=reproduced,
    )


def unmended(target: Target) -> list[Finding]:
    """The findings of earlier campaigns that still fail."""
    logs = {file: target.failure_on(file) for file in target.files("findings", "*.bin")}
    return [describe(target, file, log, True) for file, log in logs.items() if log is not None]


def fails_for(cause: Cause, target: Target, file: Path) -> bool:
    # Naming the frames takes most of a failing run's time, so it is done only where it matters.
    log = replace(target, symbolize=False).failure_on(file)
    if log is None or not Cause(cause.signature).is_like(cause_in(log)):
        return False
    return cause.frame is None or cause.is_like(cause_in(target.failure_on(file) or ""))


def triage(
    target: Target, artifact: Path, first_log: str, known: list[Finding], stop: Callable[[], bool]
) -> Finding | None:
    """Takes the artifact away, and returns its finding unless that is a known one."""
    is_known = any(each.reproduced and each.cause.is_like(cause_in(first_log)) for each in known)
    log = first_log if first_log and is_known else target.failure_on(artifact)
    if log is None and not re.match(r"job\d+-", artifact.name):
        return None  # libFuzzer did not write it, and it does no harm.
    cause = cause_in(log or first_log)
    # A failure that repeats is no duplicate of one that did not, such as a stray time-out.
    if any(cause.is_like(each.cause) and (each.reproduced or log is None) for each in known):
        artifact.unlink()
        return None

    data = artifact.read_bytes()
    deadline = time.monotonic() + MINIMISE_SECONDS
    with tempfile.TemporaryDirectory(dir=target.work) as scratch:
        draft = Path(scratch) / "input"

        def still_fails(candidate: bytes) -> bool:
            draft.write_bytes(candidate)
            return fails_for(cause, target, draft)

        if log is not None:
            data = minimised(data, still_fails, lambda: stop() or time.monotonic() > deadline)
        draft.write_bytes(data)
        file = target.folder("findings") / f"{hashlib.sha1(data).hexdigest()[:12]}.bin"
        os.replace(draft, file)
    artifact.unlink()
    log = log and (target.failure_on(file) or log)
    return describe(target, file, log or first_log, log is not None)
