"""Checks the changes to solver/search and its headers since BASE. Are they right? Did any case
reach them? Would a slip in them be noticed? Are they faster? RC_PARAMS may give a seed."""

import argparse
import os
import resource
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

from props.faults.lists import ROOT, Fault, small_edits

from .changes import Changes, changes_between, copy_versions, default_base, lines_of
from .compiling import COUNTED, RELEASE, DoesNotCompile, build, build_with_fault
from .regions import Region, regions_by_line, regions_in
from .screen import Findings, Line, screen

JOBS = len(os.sched_getaffinity(0))
ByLine = dict[tuple[Path, int], list[Region]]
# What main.cpp has said: for each kind of fact, the words of each such line.
Facts = defaultdict[str, list[list[str]]]


def show_progress(text: str) -> None:
    if sys.stderr.isatty():
        print(f"\r\x1b[K{text}", end="", file=sys.stderr, flush=True)
    elif text:
        print(text, file=sys.stderr, flush=True)


@contextmanager
def started(program: Path, folder: Path) -> Iterator["subprocess.Popen[str]"]:
    """Whatever happens, it is gone afterwards, and so are the processes that it has started."""
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with (folder / "errors.txt").open("w") as errors, subprocess.Popen(
        [program, folder, str(JOBS)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=errors,
        errors="replace",
        process_group=0,
    ) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def listen(process: "subprocess.Popen[str]", compiled: list["Future[str]"]) -> Facts:
    assert process.stdin and process.stdout
    facts: Facts = defaultdict(list)
    for line in process.stdout:
        kind, *words = line[1:].split() if line.startswith("@") else ["failure", line]
        facts[kind].append(words)
        if kind == "progress":
            show_progress("checking: " + " ".join(words))
        if kind == "right":
            show_progress("compiling the faults")
            process.stdin.writelines(one.result() for one in compiled)
            process.stdin.close()
    return facts


def counted_lines(by_line: ByLine, counts: dict[int, tuple[int, int]], new: Path) -> list[Line]:
    lines = []
    for (file, number), regions in by_line.items():
        lines.append(line := Line(file, number, lines_of(new / file)[number - 1]))
        if regions:
            rarest = min(regions, key=lambda region: counts[id(region)])
            line.counts = counts[id(rarest)]
            start = rarest.start[1] - 1 if rarest.start[0] == number else 0
            end = rarest.end[1] - 1 if rarest.end[0] == number else None
            line.rarest = line.source[start:end].strip()
    return lines


def offer(puzzle: Path, folder: Path) -> str:
    folder.mkdir(parents=True, exist_ok=True)
    for suffix in (".in", ".ans"):
        shutil.copy(puzzle.with_suffix(suffix), folder)
    return shlex.join(["./dev", "props", "--keep", os.path.relpath(folder / f"{puzzle.name}.in")])


def check(arguments: argparse.Namespace, changes: Changes, folder: Path, found: Findings) -> None:
    old, new, counted = (folder / name for name in ("old", "new", "counted"))
    shutil.copytree(new, counted)
    (folder / "regressions").symlink_to(arguments.root / "corpus/regressions/properties")
    pool = ThreadPoolExecutor(JOBS)
    try:
        show_progress("compiling the old solver and the new")
        build(new, RELEASE, pool)
        build(old, RELEASE, pool)
        all_regions = regions_in(counted, build(counted, COUNTED, pool))
        by_line = regions_by_line(all_regions, changes, new)
        # Region 0 stands for the whole search, so that the walk can always begin.
        whole = Region(
            Path(),
            (0, 0),
            (0, 0),
            {term for one in all_regions for term in one.terms if term[1] > 0},
        )
        regions = [whole, *{id(one): one for some in by_line.values() for one in some}.values()]
        places = {id(region): place for place, region in enumerate(regions)}
        (folder / "regions.txt").write_text(
            "".join(" ".join(f"{a} {sign}" for a, sign in one.terms) + "\n" for one in regions)
        )

        faults = [
            fault
            for file in changes
            if (new / file).exists()
            for fault in small_edits(file, new)
            if (file, fault.line) in by_line
        ]

        def compile_fault(number: int, fault: Fault) -> str:
            own = by_line[fault.file, fault.line]
            compiles = build_with_fault(fault, folder / str(number), new)
            return f"{number} {places[id(own[0])] if own else 0}\n" if compiles else ""

        compiled = [pool.submit(compile_fault, *numbered) for numbered in enumerate(faults)]
        with started(arguments.program, folder) as process:
            facts = listen(process, compiled)
            status = process.wait()
    finally:
        pool.shutdown(cancel_futures=True)

    found.heading += "".join(f"; seed {seed}" for (seed,) in facts["seed"])
    found.failure = "".join(line for (line,) in facts["failure"])
    found.error = "; ".join(" ".join(words) for words in facts["error"])
    if status != 0 or found.error:
        found.error = found.error or f"the old solver crashed or hung (status {status})"
        return
    found.cases, found.steps = map(int, facts["right"][0])
    found.old_is_wrong = [word for words in facts["old-is-wrong"] for word in words]
    counts = {id(one): (int(a), int(b)) for one, (a, b) in zip(regions, facts["reached"])}
    found.lines = counted_lines(by_line, counts, new)
    found.fault_count = sum(bool(one.result()) for one in compiled)
    if lost := found.fault_count - len(facts["caught"]) - len(facts["missed"]):
        found.error = f"{lost} faults ended without a result: {(folder / 'errors.txt').read_text()}"
    for number, *puzzle in sorted(facts["missed"], key=lambda words: int(words[0])):
        offers = arguments.root / "build/check"
        command = offer(folder / "puzzles" / puzzle[0], offers) if puzzle else None
        found.missed.append((faults[int(number)], command))
    found.speeds = facts["speed"]


def main() -> int:
    parser = argparse.ArgumentParser("./dev check", description=__doc__)
    parser.add_argument(
        "base",
        nargs="?",
        metavar="BASE",
        help="a commit (default: HEAD if solver/ has uncommitted changes, else its parent)",
    )
    parser.add_argument("--root", type=Path, default=ROOT, help=argparse.SUPPRESS)
    parser.add_argument("--program", type=Path, required=True, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch).resolve()
        try:
            base = default_base(arguments.root) if arguments.base is None else arguments.base
            commit = copy_versions(arguments.root, base, folder / "old", folder / "new")
        except ValueError as problem:
            parser.error(str(problem))
        changes = changes_between(folder / "old", folder / "new")
        # The walk and the reference know puzzles, and not how they are spelled.
        text = [file for file in changes if "text" in (file.stem, file.parent.name)]
        found = Findings(f"The changes to solver/ since {base} ({commit})", text)
        try:
            if search := {file: changes[file] for file in changes if file not in text}:
                check(arguments, search, folder, found)
            elif not text:
                found.error = "there are none, so nothing was checked"
        except DoesNotCompile as problem:
            found.error = f"one of the two does not compile:\n{problem}"
    show_progress("")
    sys.stdout.buffer.write(screen(found).encode(errors="surrogateescape") + b"\n")
    return found.verdict()[0]


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        show_progress("")
        sys.exit(130)
