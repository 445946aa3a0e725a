"""./dev props: the saved failures, and then each property in a process of its own, on all cores.
It stops at the first failure, so that the output ends with it."""

import os
import re
import secrets
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor, as_completed


def test_names(program: str) -> list[str]:
    listing = subprocess.check_output([program, "--gtest_list_tests"], text=True)
    names = [suite + test for suite, test in re.findall(r"^(\w+\.)\n  (\w+)", listing, re.M)]
    # The last has the most cases, and would otherwise end long after the rest.
    return names[-1:] + names[:-1]


def main(program: str) -> int:
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)  # Where it is ignored, every status reads as 0.
    if subprocess.run([program, "--saved", "only"]).returncode != 0:
        return 1
    # Of two seeds, RapidCheck takes the last, which is the user's.
    os.environ["RC_PARAMS"] = f"seed={secrets.randbits(32)} {os.environ.get('RC_PARAMS', '')}"
    print("seed", re.findall(r"seed=(\S+)", os.environ["RC_PARAMS"])[-1], flush=True)
    running: list[subprocess.Popen[str]] = []

    def run(name: str) -> tuple[str, int, str, float]:
        started = time.monotonic()
        process = subprocess.Popen(
            [program, "--saved", "skip", f"--gtest_filter={name}"],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="backslashreplace",
        )
        running.append(process)
        output = process.communicate()[0]
        return name, process.returncode, output, time.monotonic() - started

    pool = ThreadPoolExecutor(len(os.sched_getaffinity(0)))
    try:
        for done in as_completed([pool.submit(run, name) for name in test_names(program)]):
            name, status, output, seconds = done.result()
            passed = re.search(r"^OK, passed (\d+)", output, re.M)
            if status != 0 or not passed:
                noise = r"(?s)\A.*?\[ RUN +\] |(?m:^(\[.{10}\]|Using conf| 1 FAILED TEST)[^\n]*\n+)"
                print("FAILED", re.sub(noise, "", output), end="")
                return 1
            print(f"ok {int(passed[1]):9,} cases {seconds:5.1f} s  {name}", flush=True)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        for process in running:
            process.kill()
    print("All properties hold.")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
