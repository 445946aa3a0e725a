"""Plants one fault at a time in a copy of the solver's real source, and says on how many seeds it
is caught. A fault that survives needs a better generator or test, or a reason in harmless.txt."""

import argparse
import sys
from collections import Counter
from pathlib import Path

from ..builds import DoesNotBuild
from .detectors import Campaign, Detector, Properties, Verify
from .lists import LISTINGS, Fault, harmless_faults, random_faults, written_faults

CAMPAIGN_GOAL = 0.9


def runs_that_catch(detector: Detector, fault: Fault, seeds: range) -> tuple[int, bool]:
    """Prints a row. Also says whether every run, or a sanitizer, caught it. Raises DoesNotBuild."""
    with detector.copy.with_fault(fault):
        detector.copy.make(*detector.targets)
        signs = [sign for seed in seeds if (sign := detector.look(fault, seed))]
        sanitizer = "" if len(signs) == len(seeds) else detector.sanitizer_sign(fault)
    usual = sanitizer or (Counter(signs).most_common()[0][0] if signs else "survived")
    print(f"{len(signs):2} of {len(seeds):<3}{usual:38}  {fault.name}", flush=True)
    return len(signs), len(signs) == len(seeds) or bool(sanitizer)


def try_written(detector: Detector, faults: list[Fault], seeds: range, goal: float) -> bool:
    runs = always = misses = 0
    for fault in faults:
        try:
            caught, is_sure = runs_that_catch(detector, fault, seeds)
        except DoesNotBuild:
            print(f"{'did not compile':49}{fault.name}")
            caught, is_sure = 0, False
        runs += caught
        always += caught == len(seeds)
        misses += not is_sure and not fault.rare
    print(
        f"Caught in {runs} of {len(faults) * len(seeds)} runs, and {always} of {len(faults)} "
        "faults on every seed.",
        flush=True,
    )
    return len(faults) - misses >= goal * len(faults)


def try_random(detector: Detector, count: int, seed: int) -> bool:
    """Tries faults until `count` of them have compiled."""
    harmless = harmless_faults()
    tally: Counter[str] = Counter()
    for fault in random_faults(seed):
        if tally.total() == count:
            break
        if fault.name in harmless:
            tally["judged harmless"] += 1
            continue
        try:
            _, is_caught = runs_that_catch(detector, fault, range(seed, seed + 1))
        except DoesNotBuild:
            continue
        tally["caught" if is_caught else "survived"] += 1
    print(", ".join(f"{number} {outcome}" for outcome, number in tally.most_common()))
    return not tally["survived"]


def main() -> int:
    parser = argparse.ArgumentParser("./dev faults", description=__doc__)
    add = parser.add_argument
    add("names", nargs="*", metavar="NAME", help="try just these written faults")
    add("--count", type=int, default=60, help="random faults that compile (default 60)")
    add("--seed", type=int, default=1, help="the first, which picks the random faults (default 1)")
    add("--seeds", type=int, help="how many (default 3, or 1 with --verify or --fuzz)")
    add("--written", type=Path, metavar="FILE", help="another list of faults")
    instead = parser.add_mutually_exclusive_group().add_argument
    instead("--verify", action="store_true", help="give each written fault to verify instead")
    instead("--fuzz", action="store_true", help="give each written fault a 60 s campaign instead")
    arguments = parser.parse_args()
    kind = Campaign if arguments.fuzz else Verify if arguments.verify else Properties
    count = (3 if kind is Properties else 1) if arguments.seeds is None else arguments.seeds
    if arguments.count < 0 or arguments.seed < 1 or count < 1:
        parser.error("--count must be at least 0, and --seed and --seeds at least 1")
    seeds = range(arguments.seed, arguments.seed + count)
    # verify reads no text.
    listings = [arguments.written] if arguments.written else LISTINGS
    listings = [one for one in listings if not (arguments.verify and one.name == "text.toml")]
    try:
        loaded = {listing.name: written_faults(listing) for listing in listings}
    except (OSError, ValueError) as problem:
        parser.error(str(problem))
    except KeyError as key:
        parser.error(f"the list of faults, or one of them, has no {key}")
    known = {fault.name for faults, _ in loaded.values() for fault in faults}
    if unknown := set(arguments.names) - known:
        parser.error(f"there is no fault to plant called {', '.join(unknown)}")

    print(f"seeds {seeds[0]} to {seeds[-1]}; building a copy of the project", flush=True)
    try:
        detector = kind()
        detector.copy.make(*detector.targets)
    except DoesNotBuild as problem:
        sys.exit(f"the project does not build as it is:\n{problem}")
    if detector.look(None, seeds[0]):
        sys.exit("the solver does not pass as it is")
    is_met = True
    for listing, (faults, stale) in loaded.items():
        if chosen := [fault for fault in faults if fault.name in (arguments.names or known)]:
            print(f"\nThe faults in {listing}:")
            is_met &= try_written(detector, chosen, seeds, CAMPAIGN_GOAL if arguments.fuzz else 1)
        for name in stale:
            print(f"{'stale: write it anew for the solver as it is':49}{name}")
    if arguments.count > 0 and not arguments.names and kind is Properties:
        print("\nRandom faults:")
        is_met &= try_random(detector, arguments.count, arguments.seed)
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
