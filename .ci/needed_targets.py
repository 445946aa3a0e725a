"""needed_targets.py BUILD PATTERN prints each test whose name matches, and the targets it needs."""

import json
import re
import subprocess
import sys
from pathlib import Path


def targets_by_test(build: Path) -> dict[str, list[str]]:
    targets = {}
    listing = subprocess.check_output(["ctest", "--test-dir", build, "--show-only=json-v1"])
    for test in json.loads(listing)["tests"]:
        properties = {entry["name"]: entry["value"] for entry in test.get("properties", [])}
        if labels := properties.get("LABELS"):
            # The first label is the test's group, whose GoogleTest program is GROUP_tests.
            needs = [label.removeprefix("needs:") for label in labels if label.startswith("needs:")]
            targets[test["name"]] = needs if needs or "python" in labels else [f"{labels[0]}_tests"]
    # CTest only knows the tests of a GoogleTest program once that has been built.
    for line in (build / "test_sources.txt").read_text().splitlines():
        target, file = line.split(" ", 1)
        source = Path(file).read_text()
        for suite, name in re.findall(
            r"^(?:TEST|TEST_P|RC_GTEST_PROP)\((\w+),\s*(\w+)", source, re.M
        ):
            prefixes = re.findall(rf"INSTANTIATE_TEST_SUITE_P\((\w+), {suite},", source)
            for full in [f"{prefix}/{suite}.{name}/" for prefix in prefixes] or [f"{suite}.{name}"]:
                targets[full] = [target]
    return targets


if __name__ == "__main__":
    for test, needed in targets_by_test(Path(sys.argv[1])).items():
        if re.search(sys.argv[2], test):
            print(test, *needed)
