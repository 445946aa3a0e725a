"""A fuzz target: where its files lie, and how its binary is run."""

import os
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

SOURCES = Path(__file__).resolve().parent.parent / "targets"
CANARY = "canary"


class CampaignError(Exception):
    """The campaign itself failed, so that it says nothing about the targets."""


def target_names() -> list[str]:
    return sorted(source.stem for source in SOURCES.glob("*.cpp"))


def signature_in(log: str) -> str:
    """What kind of failure a log shows, without what varies between duplicates."""
    claim = re.search(r"^FINDING: (.*)", log, re.MULTILINE)
    if claim:
        return claim[1]
    if "LeakSanitizer" in log:
        return "memory leak"
    summary = re.search(r"^SUMMARY: \w+: (.*)", log, re.MULTILINE)
    return re.sub(r"\(.*?\)|0x[0-9a-f]+|/\S*/", "", summary[1]).strip() if summary else "crash"


@dataclass(frozen=True)
class Target:
    name: str
    binaries: Path
    committed: Path
    work: Path
    timeout: int

    @property
    def binary(self) -> Path:
        return self.binaries / f"fuzz_{self.name}"

    @property
    def seeds(self) -> Path:
        return self.committed / "fuzz" / self.name

    @property
    def regressions(self) -> Path:
        return self.committed / "regressions" / self.name

    @property
    def takes_puzzles(self) -> bool:
        return "fuzz/solver_checks.hpp" in (SOURCES / f"{self.name}.cpp").read_text()

    def folder(self, purpose: str) -> Path:
        """One of the working folders: corpus, artifacts or findings."""
        path = self.work / purpose / self.name
        path.mkdir(parents=True, exist_ok=True)
        return path

    def files(self, purpose: str, pattern: str = "*") -> list[Path]:
        """Leaves out hidden files, and folders, which libFuzzer would fuzz for ever."""
        found = sorted(self.folder(purpose).glob(pattern))
        return [file for file in found if file.is_file() and not file.name.startswith(".")]

    def command(self) -> list[str]:
        return [str(self.binary), f"-timeout={self.timeout}"]

    def start(self, arguments: list[str], folder: Path | None = None) -> "subprocess.Popen[str]":
        # Sanitizer settings from outside could turn a finding into exit status 0.
        environment = {k: v for k, v in os.environ.items() if not k.endswith("SAN_OPTIONS")}
        # In a session of its own, so that Ctrl-C reaches the driver alone.
        return subprocess.Popen(
            self.command() + arguments,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            cwd=folder,
            env=environment,
            errors="replace",
            text=True,
            start_new_session=True,
        )

    def run(self, arguments: list[str], folder: Path | None = None) -> tuple[int, str]:
        """The exit status and the log."""
        with self.start(arguments, folder) as process:
            try:
                log = process.communicate()[0]
            finally:
                process.kill()
        return process.returncode, log

    def failure_on(self, file: Path) -> str | None:
        """The log of running one input, if it fails."""
        status, log = self.run([str(file)])
        return log if status != 0 else None
