"""What ./dev check has found, and the one screen that says it."""

from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

from props.faults.lists import Fault


@dataclass
class Line:
    file: Path
    number: int
    source: str
    # For its least reached part: the cases and the walk's steps that entered it, and its text. A
    # line that is only a constant or a declaration has none.
    counts: tuple[int, int] | None = None
    rarest: str = ""


@dataclass
class Findings:
    heading: str
    not_checked: list[Path]
    failure: str = ""
    error: str = ""
    cases: int = 0
    steps: int = 0
    old_is_wrong: list[str] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    fault_count: int = 0
    # Each fault that the properties miss, with the command that keeps a puzzle against it.
    missed: list[tuple[Fault, str | None]] = field(default_factory=list)
    speeds: list[list[str]] = field(default_factory=list)

    def verdict(self) -> tuple[int, str]:
        """With the exit codes of mazecheck verify."""
        if self.failure:
            return 1, "fail: the change makes the solver wrong"
        if self.error:
            return 3, f"no verdict: {self.error}"
        if any(line.counts == (0, 0) for line in self.lines):
            return 3, "no verdict: no case reached some of the changed code"
        if self.not_checked:
            names = ", ".join(map(str, self.not_checked))
            return 3, f"no verdict on {names}: use ./dev test core and ./dev fuzz parser spelling"
        return 0, "pass"


def right(found: Findings) -> list[str]:
    said = f"Right?  Yes, in {found.cases:,} cases of the properties"
    said += f" and {found.steps:,} steps of old against new."
    if not found.old_is_wrong:
        return [said]
    digits, old, new = found.old_is_wrong
    return [said, f"  The old one was wrong: it gives {old}, and the reference {new}, on", digits]


def reached(found: Findings) -> list[str]:
    rows = [f"{'Reached?':30}{'cases':>9}{'steps':>9}"]
    for (file, counts), alike in groupby(found.lines, lambda line: (line.file, line.counts)):
        lines = list(alike)
        numbers = "-".join(map(str, sorted({lines[0].number, lines[-1].number})))
        row = f"  {file.name + ':' + numbers:28}"
        if counts is None:
            rows.append(row + "  no code that runs")
            continue
        rows.append(f"{row}{counts[0]:9,}{counts[1]:9,}")
        if counts == (0, 0):
            for line in lines:
                rows.append(f"      {line.source.strip()}")
                if line.rarest != line.source.strip():
                    rows.append(f"          none reached: {line.rarest}")
    return rows


def slips(found: Findings) -> list[str]:
    caught = found.fault_count - len(found.missed)
    rows = [
        f"Would a slip be noticed?  The properties caught {caught} of {found.fault_count} faults."
    ]
    for command in dict.fromkeys(command for _, command in found.missed if command):
        rows += [fault_row(fault) for fault, its in found.missed if its == command]
        rows.append(f"      a puzzle shows this; to keep it: {command}")
    if unseen := [fault for fault, command in found.missed if not command]:
        rows.append("  No puzzle showed these. Judge whether they change only the speed:")
        rows += map(fault_row, unseen)
    return rows


def fault_row(fault: Fault) -> str:
    return "  " + fault.name.replace(":", f":{fault.line} ", 1)


def faster(found: Findings) -> list[str]:
    rows = ["Faster?  The old time over the new: the median round, and the least and the most."]
    for name, *ratios in found.speeds:
        rows.append("  {:10}{:5.2f}  ({:.2f} to {:.2f})".format(name, *map(float, ratios)))
    return rows


def screen(found: Findings) -> str:
    parts = [[found.heading]]
    if found.failure:
        parts.append(["Right?  No.", found.failure.rstrip()])
    elif found.speeds and not found.error:
        parts += [right(found), reached(found), slips(found), faster(found)]
    return "\n\n".join("\n".join(rows) for rows in [*parts, [found.verdict()[1]]])
