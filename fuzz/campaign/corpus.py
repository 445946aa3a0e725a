"""What moves between the committed corpus and the working one."""

import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

from .target import CampaignError, Target

MOST_BYTES = 1_000_000


def copy_seeds(target: Target) -> None:
    if target.seeds.is_dir():
        shutil.copytree(target.seeds, target.folder("corpus"), dirs_exist_ok=True)


def drop_from_corpus(target: Target, data: bytes) -> bool:
    """Whether the working corpus had this failing input. There it would end every run at its
    start, and so hide all other findings."""
    equal = [file for file in target.files("corpus") if holds(file, data)]
    for file in equal:
        file.unlink(missing_ok=True)
    return bool(equal)


def holds(file: Path, data: bytes) -> bool:
    try:
        return file.read_bytes() == data
    except FileNotFoundError:  # Another job's libFuzzer has replaced it with a shorter input.
        return False


def merge(target: Target) -> int:
    """Adds the smallest working inputs that reach something new, and returns how many."""
    target.seeds.mkdir(parents=True, exist_ok=True)
    working = target.folder("corpus")
    with tempfile.TemporaryDirectory(dir=target.work) as scratch:
        merged = shutil.copytree(target.seeds, Path(scratch) / "merged")
        # A merge calls itself through a shell, unquoted, so it is given plain relative names.
        Path(scratch, "working").symlink_to(working)
        Path(scratch, target.binary.name).symlink_to(target.binary)
        nearby = replace(target, binaries=Path("..", Path(scratch).name))
        # Without counters, an input must reach a new edge, not just a new number of visits.
        flags = ["-merge=1", "-use_counters=0", "-merge_control_file=control"]
        status, log = nearby.run([*flags, "merged", "working"], Path(scratch))
        # It exits with 0 even when an input crashes, which then takes it a second attempt.
        if status != 0 or "SUMMARY: " in log or "MERGE-OUTER: attempt 2" in log:
            raise CampaignError(f"{target.name} fails on its corpus:\n{log[-2000:]}")

        new = [file for file in merged.iterdir() if not (target.seeds / file.name).exists()]
        committed = [file for file in target.committed.rglob("*") if file.is_file()]
        size = sum(file.stat().st_size for file in committed + new)
        if size > MOST_BYTES:
            raise CampaignError(f"the corpus would grow to {size} bytes, over {MOST_BYTES}")
        for file in new:
            shutil.copy(file, target.seeds)
    return len(new)


def keep_as_regression(target: Target, finding: Path) -> Path:
    kept = target.regressions / finding.name
    if kept.exists() and kept.read_bytes() != finding.read_bytes():
        raise CampaignError(f"{kept} exists, with other content")
    target.regressions.mkdir(parents=True, exist_ok=True)
    shutil.copy(finding, kept)
    return kept
