"""The two versions of solver/, and the lines in which they differ."""

import difflib
import shutil
import subprocess
from pathlib import Path

# Each changed file, as a path from the root, with the numbers of its changed lines.
Changes = dict[Path, list[int]]


def git(root: Path, *arguments: str) -> bytes:
    """Raises ValueError with git's message."""
    done = subprocess.run(
        ["git", "--no-optional-locks", "-C", root, *arguments], capture_output=True
    )
    if done.returncode != 0:
        raise ValueError(done.stderr.decode(errors="replace").strip())
    return done.stdout


def default_base(root: Path) -> str:
    return "HEAD" if git(root, "status", "--porcelain", "solver") else "HEAD~"


def copy_versions(root: Path, base: str, old: Path, new: Path) -> str:
    """Returns the base's short hash. With copies, the author can go on editing meanwhile."""
    try:
        commit = git(
            root, "rev-parse", "--short", "--verify", "--end-of-options", base + "^{commit}"
        )
    except ValueError as problem:
        raise ValueError(f"'{base}' is not a commit: {problem}") from None
    old.mkdir()
    archive = git(root, "archive", commit.decode().strip(), "solver")
    subprocess.run(["tar", "-x", "-C", old], input=archive, check=True)
    shutil.copytree(root / "solver", new / "solver", ignore=shutil.ignore_patterns(".*"))
    return commit.decode().strip()


def lines_of(file: Path) -> list[str]:
    """Numbered as the compiler numbers them, whatever the line ends."""
    data = file.read_bytes() if file.exists() else b""
    return [line.decode(errors="surrogateescape") for line in data.splitlines()]


def changed_lines(old: list[str], new: list[str]) -> list[int]:
    """Where lines were only deleted, the line after them stands in."""
    numbers: list[int] = []
    matcher = difflib.SequenceMatcher(None, old, new, autojunk=False)
    for kind, _, _, first, end in matcher.get_opcodes():
        if kind != "equal":
            numbers += range(first + 1, min(max(end, first + 1), len(new)) + 1)
    return numbers


def changes_between(old: Path, new: Path) -> Changes:
    files = {file.relative_to(root) for root in (old, new) for file in root.rglob("*.[ch]pp")}
    return {
        file: changed_lines(lines_of(old / file), lines_of(new / file))
        for file in sorted(files)
        if "test" not in file.parts and lines_of(old / file) != lines_of(new / file)
    }
