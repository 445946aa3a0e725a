"""The two explicit steps that change the committed corpus."""

import shutil
import tempfile
from pathlib import Path

from .target import CampaignError, Target

MOST_BYTES = 1_000_000


def merge(target: Target) -> int:
    """Adds the smallest working inputs that reach something new, and returns how many."""
    target.seeds.mkdir(parents=True, exist_ok=True)
    working = target.folder("corpus")
    with tempfile.TemporaryDirectory(dir=target.work) as scratch:
        merged = shutil.copytree(target.seeds, Path(scratch) / "merged")
        # Without counters, an input must reach a new edge, not just a new number of visits.
        process = target.start(
            [
                "-merge=1",
                "-use_counters=0",
                f"-artifact_prefix={scratch}/",
                str(merged),
                str(working),
            ]
        )
        log = process.communicate()[0]
        # A merge exits with 0 even when an input crashes.
        if process.returncode != 0 or "SUMMARY: " in log:
            raise CampaignError(
                f"{target.name} fails on its corpus; run a campaign:\n{log[-2000:]}"
            )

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
