"""Measures the solver's tests: plants one small fault at a time in a copy of its real source,
rebuilds, and runs them. A fault that survives needs a new test, or a reason in
harmless_faults.txt."""

import argparse
import hashlib
import os
import re
import resource
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
REASONS = Path(__file__).with_name("harmless_faults.txt")

SWAPS = {
    "<": "<=",
    "<=": "<",
    ">": ">=",
    ">=": ">",
    "==": "!=",
    "!=": "==",
    "&": "|",
    "|": "&",
    "^": "|",
    "<<": ">>",
    ">>": "<<",
    "+": "-",
    "-": "+",
    "|=": "=",
    "&&": "||",
    "||": "&&",
}

# An operand without brackets, or with one level of them.
OPERAND = r"(?:[^()&|;?]|\([^()]*\))+"

EDITS: dict[str, Callable[[str], str]] = {
    r"(?<= )(?:<<|>>|&&|\|\||[<>=!|]=|[-+<>&|^])(?= )": lambda operator: SWAPS[operator],
    r"(?<![\w.'])\d+(?![\w.'])": lambda number: str(int(number) + 1),
    r"\b0[xb][0-9a-f']+": lambda mask: hex(int(mask.replace("'", ""), 0) ^ 1),
    rf" (?:&&|\|\|) {OPERAND}(?=[);])": lambda condition: "",
    r"(?<=if \().*(?=\) (?:return|continue|break)\b)": lambda condition: "false",
}


@dataclass(frozen=True)
class Fault:
    file: Path
    line_number: int
    planted: str

    @property
    def name(self) -> str:
        """Stays the same when other lines change."""
        return f"{self.file.name}: {self.planted.split('  //')[0].strip()}"


def all_faults() -> Iterator[Fault]:
    for path in sorted((ROOT / "solver").rglob("*.[ch]pp")):
        if path.parent.name == "test":
            continue
        for number, line in enumerate(path.read_text().splitlines()):
            # Comments, directives and literals are blanked out, in place.
            code = re.sub(
                r"""//.*|^#.*|"(?:\\.|[^"])*"|(?<!\w)'(?:\\.|[^'])'""",
                lambda text: "_" * len(text[0]),
                line,
            )
            for pattern, edit in EDITS.items():
                for site in re.finditer(pattern, code):
                    planted = line[: site.start()] + edit(site[0]) + line[site.end() :]
                    yield Fault(path.relative_to(ROOT), number, planted)


def succeeds(*command: str | Path) -> bool:
    def limit() -> None:  # A fault can make a loop endless, or a string.
        resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
        resource.setrlimit(resource.RLIMIT_AS, (2**32, 2**32))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

    return subprocess.run(command, capture_output=True, preexec_fn=limit).returncode == 0


class Copy:
    """The solver and its tests, in a folder of their own."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        for name in ("cmake", "corpus", "solver"):
            shutil.copytree(ROOT / name, folder / name)
        shutil.copy(ROOT / "CMakeLists.txt", folder)
        settings = ["SOLVER_ONLY=ON", "TESTS=ON", "INSTALL=OFF"]
        if (
            not succeeds(
                "cmake",
                "-S",
                folder,
                "-B",
                folder / "build",
                "-GNinja",
                "-DCMAKE_CXX_FLAGS_RELEASE=-O1 -D_GLIBCXX_ASSERTIONS",
                *(f"-DMAZECHECK_{setting}" for setting in settings),
            )
            or self.outcome() != "survived"
        ):
            sys.exit("the solver does not build and pass its tests as it is")

    def outcome(self) -> str:
        if not succeeds("ninja", "-C", self.folder / "build", f"-j{os.cpu_count()}"):
            return "did not compile"
        return "survived" if succeeds(self.folder / "build/bin/solver_tests") else "killed"

    def outcome_with(self, fault: Fault) -> str:
        path = self.folder / fault.file
        original = path.read_text()
        lines = original.splitlines()
        lines[fault.line_number] = fault.planted
        path.write_text("\n".join(lines) + "\n")
        try:
            return self.outcome()
        finally:
            path.write_text(original)


def main() -> int:
    parser = argparse.ArgumentParser("./dev faults", description=__doc__)
    parser.add_argument("--count", type=int, default=60, help="faults that compile (default 60)")
    parser.add_argument("--seed", type=int, default=1, help="picks the faults (default 1)")
    arguments = parser.parse_args()
    if arguments.count < 1:
        parser.error("--count must be at least 1")

    faults = sorted(
        all_faults(),
        key=lambda fault: hashlib.sha256(f"{arguments.seed} {fault.name}".encode()).digest(),
    )
    harmless = REASONS.read_text().splitlines()
    tally: Counter[str] = Counter()
    print(f"seed {arguments.seed}, {len(faults)} possible faults", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        copy = Copy(Path(scratch))
        for fault in faults:
            if tally.total() - tally["did not compile"] == arguments.count:
                break
            outcome = copy.outcome_with(fault)
            if outcome == "survived" and fault.name in harmless:
                outcome = "harmless"
            tally[outcome] += 1
            print(f"{outcome:16}{fault.name}", flush=True)
    print(
        ", ".join(
            f"{tally[key]} {key}" for key in ("killed", "harmless", "survived", "did not compile")
        )
    )
    return 1 if tally["survived"] else 0


if __name__ == "__main__":
    sys.exit(main())
