"""How often each changed line has run, by llvm-cov's regions.

A line counts as often as its least entered part. A line with no counter that ran may still be
needed, as a declaration or in a table that the compiler works out. For it there is a trap: a
statement that fails the build in just those places."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ..faults.lists import Fault, code_in

Place = tuple[int, int]  # A line and a column, counted from 1.
EXPANSION, GAP = 1, 3
TRAP = " for (int zero = 0; 1 / zero > 1;) {} "
BODY = r"[)\]][\w\s]*\{"


@dataclass
class Region:
    start: Place
    end: Place
    count: int
    in_macro: list["Region"]  # The regions of the macro that is used here, if one is.


# The regions of one compiled function, or of one use of a macro. The first holds the rest.
Scope = list[Region]


def scopes_in(export: str) -> dict[Path, list[Scope]]:
    by_file: dict[Path, list[Scope]] = defaultdict(list)
    for function in json.loads(export)["data"][0]["functions"]:
        scopes: list[Scope] = [[] for _ in function["filenames"]]
        for line, column, end_line, end_column, count, file, macro, kind in function["regions"]:
            in_macro = scopes[macro] if kind == EXPANSION else []
            if kind != GAP:
                scopes[file].append(Region((line, column), (end_line, end_column), count, in_macro))
        for name, scope in zip(function["filenames"], scopes):
            by_file[Path(name)] += [scope] if scope else []
    return by_file


def innermost(scopes: list[Scope], place: Place) -> list[tuple[Scope, Region]]:
    """The region at the place, in each compiled copy of the function or lambda round it. Code that
    one copy leaves out, as for one SIMD target, has a region there with a count of 0."""
    found = [
        (scope, max(around, key=lambda one: (one.start, -one.end[0], -one.end[1])))
        for scope in scopes
        if (around := [one for one in scope if one.start <= place < one.end])
    ]
    start = max((scope[0].start for scope, _ in found), default=None)
    return [(scope, region) for scope, region in found if scope[0].start == start]


def with_macros(region: Region) -> Iterator[Region]:
    yield region
    for inner in region.in_macro:
        yield from with_macros(inner)


def least_entered(scopes: list[Scope], number: int, code: str) -> tuple[int, str] | None:
    """The line's least count, and the text from there on. None if no counter of it has run."""
    starts = {one.start[1] for scope in scopes for one in scope if one.start[0] == number}
    bodies = set() if "switch" in code else {one.end() for one in re.finditer(BODY, code)}
    first = len(code) - len(code.lstrip(" \t{};)")) + 1
    counts: Counter[tuple[int, int]] = Counter()
    has_run = False
    for column in starts | {first}:
        for scope, region in innermost(scopes, (number, column)):
            has_run |= scope[0].count > 0
            for nth, part in enumerate(with_macros(region)):
                counts[column, nth] += part.count
    if not has_run or not bodies <= starts:  # A template that nothing uses has no regions.
        return None
    (column, _), count = min(counts.items(), key=lambda item: (item[1], item[0]))
    return count, code[column - 1 :].strip()


def trap_for(file: Path, text: str, number: int) -> Fault:
    """The trap stands first in the body that the line opens, or else before its statement."""
    lines, code = text.split("\n"), code_in(text).split("\n")
    at = number - 1
    column = max((one.end() for one in re.finditer(BODY, code[at])), default=0)
    while column == 0 and at > 0 and not re.search(r"^\s*(#|$)|[{};:]\s*$", code[at - 1]):
        at -= 1
    lines[at] = lines[at][:column] + TRAP + lines[at][column:]
    return Fault(f"{file}:{at + 1}:{column}", file, "\n".join(lines))


def lines_with_code(text: str, numbers: list[int]) -> Iterator[tuple[int, str]]:
    """Comments, brackets and directives plainly hold none. A macro's body may."""
    code = code_in(text).split("\n")
    for number in numbers:
        line = code[number - 1] if number <= len(code) else ""
        if not re.fullmatch(
            r"[\s{};()]*|\s*(#(?!define\b.*[?&|{]).*|namespace\b.*\{|\w+:)\s*", line
        ):
            yield number, line
