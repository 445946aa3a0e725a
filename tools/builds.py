"""A copy of the project, built by the project's own CMake, in which a fault can be planted."""

import hashlib
import os
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from subprocess import PIPE, STDOUT

from .faults.lists import Fault

JOBS = len(os.sched_getaffinity(0))
# Each file's bytes, by its path from the root.
Files = Mapping[Path, bytes]


class DoesNotBuild(Exception):
    """Holds what CMake or the compiler said."""


def is_for_cmake(file: Path) -> bool:
    return file.name.startswith("CMake") or file.suffix == ".cmake"


def run_step(*command: str | Path) -> None:
    with subprocess.Popen(command, stdout=PIPE, stderr=STDOUT, errors="replace") as step:
        try:
            output = step.communicate()[0]
        finally:
            step.terminate()  # subprocess.run would kill Ninja, and its compilers would go on.
            step.wait()
    if step.returncode != 0:
        raise DoesNotBuild(output)


class Copy:
    """It stays in its folder, so that the next run compiles only what has changed."""

    def __init__(self, folder: Path, files: Files, preset: str, settings: Sequence[str]) -> None:
        self.source, self.build = folder / "source", folder / "build"
        self._files = files
        for path in list(self.source.rglob("*")):
            if path.is_file() and path.relative_to(self.source) not in files:
                path.unlink()
        for file, content in files.items():
            self._write(file, content)

        # CMake would keep an earlier version's settings in its cache.
        inputs = [preset, settings, [files[file] for file in sorted(files) if is_for_cmake(file)]]
        stamp, digest = folder / "configured", hashlib.sha256(repr(inputs).encode()).hexdigest()
        if not stamp.exists() or stamp.read_text() != digest:
            stamp.unlink(missing_ok=True)
            places = ["-S", str(self.source), "-B", str(self.build)]
            run_step("cmake", "--fresh", "--preset", preset, *places, *settings)
            stamp.write_text(digest)

    def _write(self, file: Path, content: bytes) -> None:
        path = self.source / file
        if not path.exists() or path.read_bytes() != content:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)

    def make(self, *targets: str) -> None:
        """Raises DoesNotBuild."""
        run_step("ninja", "-C", self.build, f"-j{JOBS}", *targets)

    @contextmanager
    def with_fault(self, fault: Fault) -> Iterator[None]:
        self._write(fault.file, fault.planted.encode(errors="surrogateescape"))
        try:
            yield
        finally:
            self._write(fault.file, self._files[fault.file])
