"""Plants one fault at a time in a copy of the solver's real source, and sees what notices. A fault
that survives needs a better generator or test, or else a reason in harmless.txt."""

import argparse
import sys
from collections import Counter
from pathlib import Path

from .detectors import Campaign, Properties, Result, Verify
from .lists import LISTINGS, Fault, random_faults, written_faults

HARMLESS = Path(__file__).with_name("harmless.txt").read_text().splitlines()
CAMPAIGN_GOAL = 0.9
Detector = Campaign | Properties | Verify


def try_each(detector: Detector, faults: list[Fault], count: int) -> Counter[str]:
    """Tries faults until `count` of them have compiled."""
    tally: Counter[str] = Counter()
    for fault in faults:
        if tally.total() - tally["did not compile"] == count:
            break
        with detector.copy.with_fault(fault):
            result = detector.look(fault) if detector.copy.compiles() else Result("did not compile")
        outcome = (
            "harmless"
            if result.outcome == "survived" and fault.name in HARMLESS
            else result.outcome
        )
        if fault.survives and isinstance(detector, Properties):
            outcome = "known miss" if outcome == "survived" else "no longer missed"
        tally[outcome] += 1
        print(f"{outcome:17}{result.caught_by:28}{result.effort:>14}  {fault.name}", flush=True)
    print(", ".join(f"{number} {outcome}" for outcome, number in tally.most_common()), flush=True)
    return tally


def main() -> int:
    parser = argparse.ArgumentParser("./dev faults", description=__doc__)
    add = parser.add_argument
    add("names", nargs="*", metavar="NAME", help="try just these written faults")
    add("--count", type=int, default=60, help="random faults that compile (default 60)")
    add("--seed", type=int, default=1, help="picks the random faults and the cases (default 1)")
    add("--written", type=Path, metavar="FILE", help="another list of faults")
    instead = parser.add_mutually_exclusive_group().add_argument
    instead("--verify", action="store_true", help="give each written fault to verify instead")
    instead("--fuzz", action="store_true", help="give each written fault a 60 s campaign instead")
    arguments = parser.parse_args()
    if arguments.count < 0 or arguments.seed < 1:
        parser.error("--count must be at least 0, and --seed at least 1")
    # verify reads no text.
    listings = [arguments.written] if arguments.written else LISTINGS
    listings = [one for one in listings if not (arguments.verify and one.name == "text.toml")]
    try:
        loaded = {listing.name: written_faults(listing) for listing in listings}
    except (OSError, ValueError) as problem:
        parser.error(str(problem))
    except KeyError as key:
        parser.error(f"the list of faults, or one of them, has no {key}")
    written = {listing: faults for listing, (faults, _) in loaded.items()}
    stale = [name for _, names in loaded.values() for name in names]
    for name in stale:
        print(f"{'stale':17}{'its `old` has changed':42}  {name}")
    known = {fault.name for faults in written.values() for fault in faults}
    if unknown := set(arguments.names) - known:
        parser.error(f"there is no fault to plant called {', '.join(unknown)}")
    wanted = set(arguments.names) or known

    print(f"seed {arguments.seed}; building a copy of the project", flush=True)
    detector: Detector
    if arguments.fuzz:
        detector = Campaign(arguments.seed)
    elif arguments.verify:
        detector = Verify(arguments.seed)
    else:
        detector = Properties(arguments.seed)
    if not detector.copy.compiles() or detector.look(None).outcome != "survived":
        sys.exit("the solver does not build and pass as it is")
    goal = CAMPAIGN_GOAL if arguments.fuzz else 1
    is_met = True
    for listing, faults in written.items():
        if chosen := [fault for fault in faults if fault.name in wanted]:
            print(f"\nThe faults in {listing}:")
            tally = try_each(detector, chosen, len(chosen))
            surprises = tally["survived"] + tally["did not compile"] + tally["no longer missed"]
            is_met &= len(chosen) - surprises >= goal * len(chosen)
    if stale:
        print(f"\n{len(stale)} stale, and not tried. Write them anew for the solver as it is.")
    if arguments.count > 0 and not arguments.names and isinstance(detector, Properties):
        print("\nRandom faults:")
        is_met &= not try_each(detector, random_faults(arguments.seed), arguments.count)["survived"]
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
