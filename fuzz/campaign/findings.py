"""From libFuzzer's artifacts to findings: reproduced, de-duplicated, minimised and saved."""

import hashlib
import os
import re
import shlex
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from .target import Target, signature_in

MINIMISE_SECONDS = 60
CELLS = 125


@dataclass(frozen=True)
class Finding:
    target: str
    signature: str
    file: str
    puzzle: str | None
    reproduce: str
    reproduced: bool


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
    if target.takes_puzzles:
        puzzle = str(file.with_suffix(".in"))
        Path(puzzle).write_text(puzzle_text(file.read_bytes(), log))
    file.with_suffix(".log").write_text(log)
    command = shlex.join(target.command() + [str(file)])
    return Finding(target.name, signature_in(log), str(file), puzzle, command, reproduced)


def unmended(target: Target) -> list[Finding]:
    """The findings of earlier campaigns that still fail."""
    logs = {file: target.failure_on(file) for file in target.files("findings", "*.bin")}
    return [describe(target, file, log, True) for file, log in logs.items() if log is not None]


def triage(
    target: Target, artifact: Path, first_log: str, known: list[Finding], stop: Callable[[], bool]
) -> Finding | None:
    """Takes the artifact away, and returns its finding unless that is a known one."""
    log = target.failure_on(artifact)
    if log is None and not re.match(r"job\d+-", artifact.name):
        return None  # libFuzzer did not write it, and it does no harm.
    signature = signature_in(log or first_log)
    # A failure that repeats is no duplicate of one that did not, such as a stray time-out.
    if any(each.signature == signature and (each.reproduced or log is None) for each in known):
        artifact.unlink()
        return None

    data = artifact.read_bytes()
    deadline = time.monotonic() + MINIMISE_SECONDS
    with tempfile.TemporaryDirectory(dir=target.work) as scratch:
        draft = Path(scratch) / "input"

        def still_fails(candidate: bytes) -> bool:
            nonlocal log
            draft.write_bytes(candidate)
            new_log = target.failure_on(draft)
            if new_log is None or signature_in(new_log) != signature:
                return False
            log = new_log
            return True

        if log is not None:
            data = minimised(data, still_fails, lambda: stop() or time.monotonic() > deadline)
        draft.write_bytes(data)
        file = target.folder("findings") / f"{hashlib.sha1(data).hexdigest()[:12]}.bin"
        os.replace(draft, file)
    artifact.unlink()
    return describe(target, file, log or first_log, log is not None)
