"""The faults: the written ones, and small random edits."""

import hashlib
import re
import tomllib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from textwrap import shorten

ROOT = Path(__file__).resolve().parents[2]
LISTINGS = [
    Path(__file__).with_name(name).with_suffix(".toml") for name in ("fresh", "written", "text")
]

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
    r"(?<=if \().*(?=\) (?:return|continue|break)\b)": lambda condition: f"false && ({condition})",
}


@dataclass(frozen=True)
class Fault:
    name: str
    file: Path
    planted: str  # The file's whole text.
    line: int = 0  # Known of a small edit.
    rare: bool = False  # It is known to be missed on some seeds, which is then no surprise.


def written_faults(listing: Path, root: Path = ROOT) -> tuple[list[Fault], list[str]]:
    """The faults, and the names of the stale ones, whose `old` is not in their file just once."""
    faults, stale = [], []
    for entry in tomllib.loads(listing.read_text())["fault"]:
        file = next(root.glob(f"solver/*/{entry['file']}"), None)
        if file and (text := file.read_text()).count(entry["old"]) == 1:
            planted = text.replace(entry["old"], entry["new"])
            rare = entry.get("rare", False)
            faults.append(Fault(entry["name"], file.relative_to(root), planted, rare=rare))
        else:
            stale.append(entry["name"])
    return faults, stale


def code_in(text: str) -> str:
    """With its comments and the insides of its literals blanked out, in place."""

    def blank(found: re.Match[str]) -> str:
        return re.sub(".", " " if found[0].startswith("/") else '"', found[0])

    return re.sub(r"""//.*|(?s:/\*.*?\*/)|"(?:\\.|[^"\n])*"|(?<!\w)'(?:\\.|[^'])'""", blank, text)


def small_edits(file: Path, text: str) -> Iterator[Fault]:
    lines = text.split("\n")
    for number, (line, code) in enumerate(zip(lines, code_in(text).split("\n"))):
        for pattern, edit in EDITS.items():
            for site in re.finditer(pattern, "" if code.startswith("#") else code):
                before, after = line[: site.start()], line[site.end() :]
                old = line[site.start() : site.end()]
                planted = [*lines[:number], before + edit(old) + after, *lines[number + 1 :]]
                # The name shows what changed, and stays the same when other lines change.
                change = f"[{old} => {shorten(edit(old), 20, placeholder=' …')}]"
                rest = after[: len(code[site.end() :].rstrip())]
                name = f"{file.name}: {before.lstrip()}{change}{rest}"
                yield Fault(name, file, "\n".join(planted), number + 1)


def harmless_faults(root: Path = ROOT) -> set[str]:
    return {line.strip() for line in (root / "tools/faults/harmless.txt").read_text().splitlines()}


def random_faults(seed: int) -> list[Fault]:
    """The public headers are left out, since the generators are compiled from them too."""
    paths = [path for name in ("search", "text") for path in (ROOT / "solver" / name).iterdir()]
    faults = [
        fault
        for path in sorted(paths)
        for fault in small_edits(path.relative_to(ROOT), path.read_text())
    ]
    return sorted(
        faults, key=lambda fault: hashlib.sha256(f"{seed} {fault.name}".encode()).digest()
    )
