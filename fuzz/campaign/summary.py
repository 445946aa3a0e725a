"""A campaign's figures, for people and as JSON."""

from dataclasses import asdict
from typing import Any

from .tally import Tally

Summary = dict[str, Any]


def summarise(tallies: list[Tally], seed: int, seconds: float, interrupted: bool) -> Summary:
    return {
        "format": 1,
        "seed": seed,
        "seconds": round(seconds, 1),
        "interrupted": interrupted,
        "targets": [
            {
                "name": tally.target.name,
                "runs": tally.runs,
                "runs_per_second": round(tally.runs / tally.seconds) if tally.seconds else 0,
                "coverage": tally.coverage,
                "features": tally.features,
                "corpus_size": len(tally.target.files("corpus")),
                "longest_answer": tally.longest_answer,
                "findings": len(tally.findings),
                "seconds": round(tally.seconds),
            }
            for tally in tallies
        ],
        "set_aside": [tally.target.name for tally in tallies if tally.is_set_aside],
        "findings": [asdict(finding) for tally in tallies for finding in tally.findings],
    }


def progress_line(tallies: list[Tally], seconds: float) -> str:
    runs = ", ".join(f"{tally.target.name} {tally.runs}" for tally in tallies)
    return f"{seconds:.0f} s: {sum(len(tally.findings) for tally in tallies)} findings; {runs}"


def as_text(summary: Summary) -> str:
    row = "{:12}{:>12}{:>9}{:>7}{:>10}{:>8}{:>9}{:>10}{:>9}"
    lines = [
        row.format(*"target runs runs/s edges features corpus longest findings seconds".split())
    ]
    for target in summary["targets"]:
        lines.append(row.format(*("-" if value is None else value for value in target.values())))
    for finding in summary["findings"]:
        doubt = "" if finding["reproduced"] else " (did not fail again when run alone)"
        lines += ["", f"{finding['target']}: {finding['signature']}{doubt}"]
        keys = ("frame", "file", "puzzle", "log", "reproduce")
        lines += [f"  {key:11}{finding[key]}" for key in keys if finding[key]]
    for name in summary["set_aside"]:
        lines += ["", f"{name} was set aside early: it kept stopping on a known finding"]
    ending = ", interrupted" if summary["interrupted"] else ""
    lines += ["", f"findings: {len(summary['findings'])} in {summary['seconds']} s{ending}"]
    return "\n".join(lines)
