"""The regions of changed code, and the coverage counters that tell how often each is entered.

llvm-cov gives totals, but the walk needs the counts after each puzzle. So the formulas come from
clang's dump of its coverage mapping, and main.cpp reads the counters in memory."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path

from .changes import Changes, lines_of
from .compiling import run

Place = tuple[int, int]  # A line and a column, counted from 1.


@dataclass
class Region:
    file: Path
    start: Place
    end: Place
    # Each counter's address in the library, with its sign. Code that is never called has none.
    terms: set[tuple[int, int]] = field(default_factory=set)


def signs_in(formula: str) -> dict[int, int]:
    """The sign of each counter in a formula such as "(#0 - (#1 + #2))"."""
    signs: dict[int, int] = {}
    outer, sign = [1], 1
    for token in re.findall(r"#\d+|[-+()]", formula):
        if token == "(":
            outer.append(sign)
        elif token == ")":
            outer.pop()
        elif token in "+-":
            sign = outer[-1] if token == "+" else -outer[-1]
        else:
            signs[int(token[1:])] = signs.get(int(token[1:]), 0) + sign
    return signs


def regions_in(version: Path, dump: str) -> list[Region]:
    """All those of a version that was compiled with COUNTED."""
    library = version.with_suffix(".so")
    (version / "empty.txt").touch()
    run(["llvm-profdata-19", "merge", "empty.txt", "-o", "empty"], version)
    export = json.loads(run(["llvm-cov-19", "export", library, "-instr-profile=empty"], version))
    files = {one["name"]: Path(one["filenames"][0]) for one in export["data"][0]["functions"]}
    symbols = re.findall(r"(\w+) \w (?:\.L)?__profc_(.*)", run(["llvm-nm-19", library], version))
    addresses = {name: int(address, 16) for address, name in symbols}

    regions: dict[tuple[Path, Place, Place], Region] = {}
    for function, body in re.findall(r"^(\S+):\n((?:  .*\n)*)", dump, re.M):
        if function not in files or not files[function].is_relative_to(version):
            continue
        file = files[function].relative_to(version)
        first = addresses.get(function.replace(":", "_"))
        for *numbers, formula in re.findall(r"  File 0, (\d+):(\d+) -> (\d+):(\d+) = (.*)", body):
            start, end = (int(numbers[0]), int(numbers[1])), (int(numbers[2]), int(numbers[3]))
            if first is None and is_constant(version / file, start[0]):
                break
            # A template, and the kernel, have the same region in several functions.
            region = regions.setdefault((file, start, end), Region(file, start, end))
            if first is not None:
                region.terms |= {(first + 8 * n, sign) for n, sign in signs_in(formula).items()}
    return list(regions.values())


def is_constant(file: Path, line: int) -> bool:
    """Whether the function whose body begins here may have run in the compiler alone."""
    return any("constexpr" in text for text in lines_of(file)[max(line - 2, 0) : line])


def regions_by_line(
    regions: list[Region], changes: Changes, version: Path
) -> dict[tuple[Path, int], list[Region]]:
    """For each changed line of code, the region in which it begins and those that begin in it."""
    found = {}
    for file, numbers in changes.items():
        own = sorted((one for one in regions if one.file == file), key=lambda one: one.start)
        lines = lines_of(version / file)
        for number in numbers:
            code = re.match(r"[\s{};)]*(?!//|#)([^\s{};)])", lines[number - 1])
            if code:
                place = (number, code.start(1) + 1)
                around = [one for one in own if one.start <= place < one.end]
                around.sort(key=lambda one: (one.start, -one.end[0], -one.end[1]))
                later = [one for one in own if place < one.start < (number + 1, 0)]
                found[file, number] = around[-1:] + later
    return found
