"""A fuzz target: where its files lie, and how its binary is run."""

import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SOURCES = ROOT / "fuzz/targets"
CANARY = "canary"
# Their input has the format of fuzz/input.hpp.
PUZZLE_TARGETS = {"agreement", "bound", "cube", "laws", CANARY}
# These follow the user's own sanitizer options, which could otherwise hide a finding.
NEEDED_OPTIONS = "exitcode=1:log_path=stderr:print_summary=1"


class CampaignError(Exception):
    """The campaign itself failed, so that it says nothing about the targets."""


def target_names() -> list[str]:
    return sorted(source.stem for source in SOURCES.glob("*.cpp"))


@dataclass(frozen=True)
class Target:
    name: str
    binaries: Path
    committed: Path
    work: Path
    timeout: int
    symbolize: bool = True

    @property
    def binary(self) -> Path:
        return self.binaries / f"fuzz_{self.name}"

    @property
    def seeds(self) -> Path:
        return self.committed / "fuzz" / self.name

    @property
    def regressions(self) -> Path:
        return self.committed / "regressions" / self.name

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

    def environment(self) -> dict[str, str]:
        settings = dict(os.environ)
        needed = f"{NEEDED_OPTIONS}:symbolize={self.symbolize:d}"
        for name in ("ASAN_OPTIONS", "LSAN_OPTIONS", "UBSAN_OPTIONS"):
            settings[name] = f"{settings.get(name, '')}:{needed}"
        settings["UBSAN_OPTIONS"] += ":print_stacktrace=1"
        return settings

    def start(self, arguments: list[str], folder: Path | None = None) -> "subprocess.Popen[str]":
        # In a session of its own, so that Ctrl-C reaches the driver alone.
        return subprocess.Popen(
            self.command() + arguments,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            cwd=folder,
            env=self.environment(),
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
        if "LeakSanitizer has encountered a fatal error" in log:
            raise CampaignError(
                "LeakSanitizer cannot run here, as happens under ptrace (strace, gdb and some "
                "containers). To fuzz without it, set ASAN_OPTIONS=detect_leaks=0"
            )
        return process.returncode, log

    def failure_on(self, file: Path) -> str | None:
        """The log of running one input, if it fails."""
        status, log = self.run([str(file)])
        return log if status != 0 else None
