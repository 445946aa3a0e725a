"""Checks the changes to the search, and to its flags, since BASE. With no flag it asks all four
questions. RC_PARAMS may give a seed."""

import argparse
import fcntl
import os
import random
import re
import resource
import signal
import sys
from pathlib import Path

from ..builds import DoesNotBuild
from ..faults.lists import ROOT
from .changes import Change
from .questions import Fails, NoVerdict, Questions, show_progress

# The quickest comes first.
QUESTIONS = {
    "faster": "time the old and the new on the benchmark's sets",
    "right": "run the properties, and compare old and new on rare puzzles",
    "reached": "say whether every changed line has run",
    "guarded": "plant faults in the changed lines, and see whether they are noticed",
}


def say(text: str) -> None:
    show_progress("")
    print(text + "\n", flush=True)


def verdict_on(questions: Questions, asked: list[str], search_only: bool) -> tuple[int, str]:
    """With the exit codes of mazecheck verify."""
    change = questions.change
    if not change.in_search and not change.in_text:
        return 3, "no verdict: there are none, so nothing was checked"
    try:
        for name in asked if change.in_search else []:
            say("\n".join(getattr(questions, name)()))
    except Fails as failure:
        say(f"Right?  No.\n{failure}")
        return 1, "fail: the change makes the solver wrong"
    except DoesNotBuild as problem:
        say("\n".join(re.findall(r".*(?:error:|Error|undefined).*", str(problem))[:10]))
        return 3, "no verdict: the old or the new solver does not build"
    except NoVerdict as problem:
        return 3, f"no verdict: {problem}"

    if not questions.is_all_reached:
        status, words = 3, "no verdict: some of the changed code was not reached"
    elif not change.in_search or (change.in_text and not search_only):
        names = ", ".join(map(str, change.in_text))
        status, words = 3, f"no verdict on {names}: use ./dev test core and ./dev fuzz parser"
    elif questions.speed == "not timed" and "right" not in asked:
        return 3, "no verdict: ask --right"
    else:
        unasked = [name for name in ("right", "reached") if name not in asked]
        status, words = 0, f"not asked: {', '.join(unasked)}" if unasked else "pass"
    return status, "; ".join(filter(None, [words, questions.speed]))


def main() -> int:
    parser = argparse.ArgumentParser("./dev check", description=__doc__)
    add = parser.add_argument
    usual = "HEAD if there are uncommitted changes, else its parent"
    add("base", nargs="?", metavar="BASE", help=f"a commit or a branch (default: {usual})")
    for name, purpose in QUESTIONS.items():
        add(f"--{name}", action="store_true", help=purpose)
    add("--search-only", action="store_true", help="leave changes to the text format to the gate")
    add("--root", type=Path, default=ROOT, help=argparse.SUPPRESS)
    add("--programs", type=Path, required=True, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    asked = [name for name in QUESTIONS if getattr(arguments, name)] or list(QUESTIONS)
    try:
        change = Change(arguments.root, arguments.base)
    except ValueError as problem:
        parser.error(str(problem))

    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # Of two seeds, the later counts.
    settings = f"seed={random.randrange(2**32)} {os.environ.get('RC_PARAMS', '')}"
    os.environ["RC_PARAMS"] = settings
    seed = re.findall(r"seed=(\S*)", settings)[-1]
    say(f"The changes to the solver since {change.base} ({change.commit[:7]}); seed {seed}")
    questions = Questions(arguments.root.resolve(), arguments.programs.resolve(), change)
    questions.folder.mkdir(parents=True, exist_ok=True)
    with (questions.folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # Two runs would share their builds.
        status, last_line = verdict_on(questions, asked, arguments.search_only)
    show_progress("")
    print(last_line)
    return status


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        show_progress("")
        sys.exit(130)
