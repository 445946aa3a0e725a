"""The old times beside the new."""

import statistics
from dataclasses import dataclass

# Two builds of the same source can differ by this much, through where their code happens to lie.
NOISE = 1.05


@dataclass
class Speed:
    name: str
    work: tuple[float, float]
    old: list[float]
    new: list[float]

    @staticmethod
    def of(line: str) -> "Speed":
        name, *words = line.split()
        old_work, new_work, *seconds = map(float, words)
        return Speed(name, (old_work, new_work), seconds[0::2], seconds[1::2])

    def quartiles(self) -> list[float]:
        return statistics.quantiles(old / new for old, new in zip(self.old, self.new))

    def verdict(self) -> str:
        low, middle, high = self.quartiles()
        if middle > NOISE and low > 1:
            return "faster"
        return "slower" if middle < 1 / NOISE and high < 1 else "no different"

    def row(self) -> str:
        low, middle, high = self.quartiles()
        times = "".join(f"{1e6 * statistics.median(one):9.2f}" for one in (self.old, self.new))
        work = "".join(f"{one:11,.0f}" for one in self.work)
        return f"  {self.name:9}{times}{middle:7.2f} ({low:.2f} to {high:.2f}){work}"


HEADING = "Faster?       old µs   new µs  ratio (middle half)    old work   new work"


def in_words(speeds: list[Speed]) -> str:
    """A loss is said first."""
    parts = [
        f"{word} on {', '.join(names)}"
        for word in ("slower", "faster")
        if (names := [one.name for one in speeds if one.verdict() == word])
    ]
    return "; ".join(parts) or "no different"
