"""The old and the new version of the solver, and the lines in which they differ."""

import io
import os
import re
import subprocess
import tarfile
import tempfile
from pathlib import Path

from ..builds import Files, is_for_cmake

# All that can change the solver that ships, its flags included.
PATHS = ["CMakeLists.txt", "CMakePresets.json", "cmake", "solver"]


class Change:
    """Raises ValueError with git's message. With copies, the author can go on editing meanwhile."""

    def __init__(self, root: Path, base: str | None) -> None:
        self._root = root
        with tempfile.TemporaryDirectory() as folder:
            # An index of its own gives what a commit of everything would hold, and touches nothing.
            index = {"GIT_INDEX_FILE": f"{folder}/index"}
            self._git("read-tree", "HEAD", **index)
            self._git("add", "--all", *PATHS, **index)
            self._tree = self._git("write-tree", **index).decode().strip()
        self.base = base if base is not None else "HEAD" if self._files_since("HEAD") else "HEAD~"
        try:
            # On a branch, the commits that the base has gained since are not the author's.
            fork = self._git("merge-base", "--end-of-options", self.base, "HEAD")
        except ValueError as problem:
            raise ValueError(f"'{self.base}' is no commit before this one: {problem}") from None
        self.commit = fork.decode().strip()
        self.old, self.new = self._contents(self.commit), self._contents(self._tree)

        files = self._files_since(self.commit)
        # The properties know puzzles, and not how they are spelled.
        self.in_text = [file for file in files if "text" in (file.stem, file.parent.name)]
        self.in_search = [file for file in files if file not in self.in_text]
        self.lines = {
            file: numbers
            for file, numbers in self._changed_lines().items()
            if file in self.in_search and not is_for_cmake(file)
        }

    def _git(self, *arguments: str, **settings: str) -> bytes:
        command = ["git", "-C", str(self._root), "-c", "core.quotePath=false", *arguments]
        done = subprocess.run(command, capture_output=True, env=os.environ | settings)
        if done.returncode != 0:
            raise ValueError(done.stderr.decode(errors="replace").strip())
        return done.stdout

    def _diff(self, commit: str, *flags: str) -> str:
        paths = [*PATHS, ":!solver/test", ":!*.md"]
        diff = self._git(
            "diff-tree", "-r", "--find-renames", *flags, commit, self._tree, "--", *paths
        )
        return diff.decode(errors="surrogateescape")

    def _files_since(self, commit: str) -> list[Path]:
        return [Path(name) for name in self._diff(commit, "--name-only").splitlines()]

    def _contents(self, version: str) -> Files:
        with tarfile.open(fileobj=io.BytesIO(self._git("archive", version, *PATHS))) as archive:
            return {
                Path(one.name): file.read() for one in archive if (file := archive.extractfile(one))
            }

    def _changed_lines(self) -> dict[Path, list[int]]:
        """Where lines were only deleted, the line after them stands in."""
        lines: dict[Path, list[int]] = {}
        diff = self._diff(self.commit, "--unified=0", "--text", "--ignore-cr-at-eol")
        for name, hunks in re.findall(r"(?ms)^\+\+\+ b/(.*?)\t?\n(.*?)(?=^diff --git |\Z)", diff):
            numbers = lines[Path(name)] = []
            for first, count in re.findall(r"(?m)^@@ \S+ \+(\d+),?(\d*) @@", hunks):
                start = int(first) + (count == "0")
                numbers += range(start, start + max(int(count or 1), 1))
        return lines

    def text_of(self, file: Path) -> str:
        return self.new[file].decode(errors="surrogateescape")
