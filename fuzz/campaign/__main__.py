"""The arguments of ./dev fuzz."""

import argparse
import fcntl
import json
import os
import random
import re
import signal
import sys
import time
from collections.abc import Callable
from pathlib import Path

from .corpus import keep_as_regression, merge
from .run import Campaign
from .summary import as_text, progress_line, summarise
from .target import CANARY, ROOT, CampaignError, Target, target_names


def up_to(most: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if not text.isdecimal() or not 1 <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"found '{text}', expected a number from 1 to {most}")
        return int(text)

    return whole_number


def absolute(text: str) -> Path:
    return Path(text).resolve()


def targets_named_by(file: Path) -> list[str]:
    """A campaign saves TARGET/FILE, and ClusterFuzzLite [crashes-]TARGET_fuzzer/SANITIZER/FILE."""
    folders = (file.parent.name, file.parent.parent.name.removeprefix("crashes-"))
    return [name for name in target_names() if name == folders[0] or f"{name}_fuzzer" == folders[1]]


def read_arguments() -> argparse.Namespace:
    usual = [name for name in target_names() if name != CANARY]
    parser = argparse.ArgumentParser("./dev fuzz", description="Runs a fuzz campaign.")
    add = parser.add_argument
    add("targets", nargs="*", metavar="TARGET", help=f"default: {' '.join(usual)}")
    add("--time", type=up_to(10**8), default=60, metavar="S", help="in all (default 60)")
    add("--jobs", type=up_to(1024), default=len(os.sched_getaffinity(0)), metavar="N")
    add("--seed", type=up_to(2**31), default=random.randint(1, 2**31), metavar="N")
    add("--timeout", type=up_to(3600), default=30, metavar="S", help="for one input (default 30)")
    add("--json", action="store_true", help="print the summary as JSON")
    add("--work", type=absolute, default=ROOT / ".fuzz", metavar="DIR", help="default: .fuzz")
    # These two are for the campaign's own tests.
    add("--corpus", type=absolute, default=ROOT / "corpus", help=argparse.SUPPRESS)
    add("--binaries", type=absolute, default=ROOT / "build/fuzz/bin", help=argparse.SUPPRESS)
    step = parser.add_mutually_exclusive_group().add_argument
    step("--merge", action="store_true", help="instead, add what is new to the committed corpus")
    step("--keep", type=absolute, metavar="FILE", help="instead, make a finding a regression test")
    arguments = parser.parse_args()

    if file := arguments.keep:
        if not re.search(r"(\.bin|(crash|leak|oom|timeout)-\w+)$", file.name) or not file.is_file():
            parser.error(f"{file} is neither the .bin file of a finding nor a crash-HASH file")
        arguments.targets = arguments.targets or targets_named_by(file)
        if len(arguments.targets) != 1:
            parser.error(f"name the one target that fails on it: ./dev fuzz TARGET --keep {file}")
    for name in arguments.targets:
        if name not in target_names():
            parser.error(f"there is no target '{name}'; choose from {', '.join(target_names())}")
    arguments.targets = list(dict.fromkeys(arguments.targets)) or usual
    return arguments


def run_campaign(targets: list[Target], arguments: argparse.Namespace) -> int:
    print(f"seed {arguments.seed}", file=sys.stderr)
    campaign = Campaign(targets, arguments.seed)
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # As under nohup.
            signal.signal(number, lambda *_: campaign.stopping.set())
    started = logged = time.monotonic()

    def show_progress() -> None:
        nonlocal logged
        line = progress_line(campaign.tallies, time.monotonic() - started)
        if sys.stderr.isatty():
            print(f"\r\x1b[K{line}\r", end="", file=sys.stderr)
        elif time.monotonic() - logged >= 30:
            logged = time.monotonic()
            print(line, file=sys.stderr)

    failure = None
    try:
        campaign.run(arguments.time, arguments.jobs, show_progress)
    except CampaignError as error:
        failure = error  # What the other targets found is still reported.
    interrupted = campaign.stopping.is_set() and failure is None
    summary = summarise(campaign.tallies, arguments.seed, time.monotonic() - started, interrupted)
    summary["error"] = failure and str(failure)
    (arguments.work / "summary.json").write_text(json.dumps(summary, indent=2) + "\n")
    if sys.stderr.isatty():
        print("\x1b[K", end="", file=sys.stderr, flush=True)
    print(json.dumps(summary) if arguments.json else as_text(summary))
    if failure:
        raise failure
    return 130 if interrupted else 1 if summary["findings"] else 0


def main() -> int:
    arguments = read_arguments()
    binaries, corpus, work = arguments.binaries, arguments.corpus, arguments.work
    targets = [
        Target(name, binaries, corpus, work, arguments.timeout) for name in arguments.targets
    ]
    if arguments.keep:
        print(f"./dev test now replays {keep_as_regression(targets[0], arguments.keep)}")
        return 0

    arguments.work.mkdir(parents=True, exist_ok=True)
    with open(arguments.work / "lock", "w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise CampaignError(f"another campaign is using {arguments.work}; see --work") from None
        if not arguments.merge:
            return run_campaign(targets, arguments)
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        for target in targets:
            print(f"{target.name}: {merge(target)} new inputs")
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (CampaignError, OSError) as problem:
        print(f"./dev fuzz: {problem}", file=sys.stderr)
        sys.exit(3)
    except KeyboardInterrupt:
        sys.exit(130)
