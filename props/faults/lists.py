"""The faults: the written ones, and small random edits."""

import hashlib
import re
import tomllib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LISTINGS = [
    Path(__file__).with_name(name).with_suffix(".toml") for name in ("unseen", "written", "text")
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
    # The condition stays in the line, so that each of these faults has a name of its own.
    r"(?<=if \().*(?=\) (?:return|continue|break)\b)": lambda condition: f"false && ({condition})",
}


@dataclass(frozen=True)
class Fault:
    name: str
    file: Path
    planted: str  # The file's whole text.
    line: int = 0  # Known of a small edit.
    runs: int = 1  # How many runs of the properties, each with a new seed, it may take to catch.
    survives: bool = False  # A known miss, so that the published score is checked too.


def written_faults(listing: Path, root: Path = ROOT) -> tuple[list[Fault], list[str]]:
    """The faults, and the names of the stale ones, whose `old` is not in their file just once."""
    faults, stale = [], []
    for entry in tomllib.loads(listing.read_text())["fault"]:
        file = next(root.glob(f"solver/*/{entry['file']}"), None)
        if file and (text := file.read_text()).count(entry["old"]) == 1:
            planted = text.replace(entry["old"], entry["new"])
            marks = {key: entry[key] for key in ("runs", "survives") if key in entry}
            faults.append(Fault(entry["name"], file.relative_to(root), planted, **marks))
        else:
            stale.append(entry["name"])
    return faults, stale


def small_edits(file: Path, root: Path = ROOT) -> Iterator[Fault]:
    with (root / file).open(errors="surrogateescape") as source:
        lines = source.readlines()
    for number, line in enumerate(lines):
        # Comments, directives and literals are blanked out, in place.
        code = re.sub(
            r"""//.*|^#.*|"(?:\\.|[^"])*"|(?<!\w)'(?:\\.|[^'])'""",
            lambda text: "_" * len(text[0]),
            line,
        )
        for pattern, edit in EDITS.items():
            for site in re.finditer(pattern, code):
                planted = (
                    line[: site.start()]
                    + edit(line[site.start() : site.end()])
                    + line[site.end() :]
                )
                # The name stays the same when other lines change.
                name = f"{file.name}: {planted.split('  //')[0].strip()}"
                text = "".join(lines[:number] + [planted] + lines[number + 1 :])
                yield Fault(name, file, text, number + 1)


def random_faults(seed: int) -> list[Fault]:
    """The public headers are left out, since the generators are compiled from them too."""
    paths = [path for name in ("search", "text") for path in (ROOT / "solver" / name).iterdir()]
    faults = [fault for path in sorted(paths) for fault in small_edits(path.relative_to(ROOT))]
    return sorted(
        faults, key=lambda fault: hashlib.sha256(f"{seed} {fault.name}".encode()).digest()
    )
