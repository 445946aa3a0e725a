"""The real campaign driver, on the canary's planted faults and on a real target."""

import json
import os
import shlex
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ["MAZECHECK_BIN"])


class Campaign(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.work, self.corpus = Path(scratch.name, "my work"), Path(scratch.name, "corpus")

    def start(self, *arguments, fault=""):
        places = ["--binaries", BIN, "--work", self.work, "--corpus", self.corpus]
        process = subprocess.Popen(
            [
                sys.executable,
                "-B",
                "-m",
                "fuzz.campaign",
                "--json",
                "--seed",
                "1",
                "--jobs",
                "1",
                *places,
                *arguments,
            ],
            cwd=ROOT,
            env={**os.environ, "MAZECHECK_CANARY": fault},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.addCleanup(process.kill)
        return process

    def finish(self, process, code):
        output, errors = process.communicate(timeout=300)
        self.assertEqual(process.returncode, code, output + errors)
        return output

    def wait_until(self, condition):
        deadline = time.monotonic() + 120
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.02)

    def test_finds_minimises_reproduces_and_keeps_the_planted_fault(self):
        summary = json.loads(self.finish(self.start("canary", "--jobs", "2"), 1))
        (finding,) = summary["findings"]
        self.assertEqual(finding["signature"], "the canary's planted fault")
        # What is left is one route: a cell for each move, and the entrance.
        moves = int(Path(finding["file"]).with_suffix(".log").read_text().split("\nanswer ")[1][:2])
        self.assertEqual(Path(finding["puzzle"]).read_text().count("1"), moves + 1)
        self.assertEqual(len(Path(finding["file"]).read_bytes()), moves + 1)
        again = subprocess.run(shlex.split(finding["reproduce"]), capture_output=True, text=True)
        self.assertNotEqual(again.returncode, 0)
        self.assertIn(finding["signature"], again.stderr)

        resumed = json.loads(self.finish(self.start("canary"), 1))
        self.assertEqual(resumed["findings"], [finding])
        self.finish(self.start("--keep", finding["file"]), 0)
        kept = self.corpus / "regressions/canary"
        replayed = subprocess.run([ROOT / "build/test/bin/fuzz_canary", kept], capture_output=True)
        self.assertEqual(replayed.returncode, -signal.SIGABRT)

    def test_every_kind_of_failure_is_a_finding(self):
        # A straight route, as the artifact that a killed campaign left behind.
        route = bytes([0, 1, 2, 3, 4, 9, 14, 19, 24, 49, 74, 99, 124])
        kinds = {
            "overflow": "heap-buffer-overflow",
            "undefined": "undefined-behavior",
            "leak": "leak",
            "memory": "out-of-memory",
            "hang": "timeout",
        }
        running = []
        for fault in kinds:
            self.work = self.work.with_name(fault)
            (self.work / "artifacts/canary").mkdir(parents=True)
            (self.work / "artifacts/canary/left-behind").write_bytes(route)
            running.append(
                self.start(
                    "canary",
                    "--timeout",
                    "1" if fault == "hang" else "30",
                    "--time",
                    "1",
                    fault=fault,
                )
            )
        for process, kind in zip(running, kinds.values()):
            findings = json.loads(self.finish(process, 1))["findings"]
            self.assertIn(kind, findings[0]["signature"])
            self.assertTrue(findings[0]["reproduced"])
            self.assertEqual(Path(findings[0]["puzzle"]).read_text().count("1"), len(route))

    def test_an_interrupted_campaign_is_resumed_and_merged(self):
        working = self.work / "corpus/cube"
        process = self.start("cube", "--time", "600")
        self.wait_until(lambda: len(list(working.glob("*"))) > 30)
        self.finish(self.start("cube"), 3)  # The working folder is in use.
        process.send_signal(signal.SIGINT)
        (first,) = json.loads(self.finish(process, 130))["targets"]
        (second,) = json.loads(self.finish(self.start("cube", "--time", "1"), 0))["targets"]
        self.assertGreaterEqual(second["features"], first["features"])
        self.assertGreater(second["runs_per_second"], 0)

        self.assertFalse(self.corpus.exists())
        self.assertRegex(self.finish(self.start("cube", "--merge"), 0), r"cube: [1-9]\d* new")
        self.assertLess(len(list(self.corpus.glob("fuzz/cube/*"))), second["corpus_size"])
        self.assertIn("cube: 0 new", self.finish(self.start("cube", "--merge"), 0))

    def test_a_failure_that_does_not_repeat_is_reported_as_such(self):
        artifacts = self.work / "artifacts/canary"
        artifacts.mkdir(parents=True)
        (artifacts / "job0-crash-passes-now").write_bytes(b"")
        findings = json.loads(self.finish(self.start("canary"), 1))["findings"]
        self.assertEqual([finding["reproduced"] for finding in findings], [False, True])

    def test_stray_files_do_no_harm_and_are_left_alone(self):
        strays = [self.work / "artifacts/parser" / name for name in (".DS_Store", "notes.txt")]
        for folder in ("findings/parser/x.bin", "artifacts/parser/job0-crash-x"):
            (self.work / folder).mkdir(parents=True)
        for stray in strays:
            stray.write_bytes(b"\0\0\0\1Bud1")
        summary = json.loads(self.finish(self.start("parser", "--time", "1"), 0))
        self.assertEqual(summary["findings"], [])
        self.assertTrue(all(stray.exists() for stray in strays))

    def test_time_goes_to_the_targets_that_can_still_find_most(self):
        sys.path.insert(0, str(ROOT))
        from fuzz.campaign.run import Campaign, Target

        names = ["cube", "bound", "parser", "laws"]
        campaign = Campaign(
            [Target(name, BIN, self.corpus, self.work, 30) for name in names], 1, True
        )
        cube, bound, parser, laws = campaign.tallies
        cube.is_growing = bound.is_growing = laws.is_growing = False
        laws.duplicates = 3
        for _ in range(42):
            campaign._next_target(float("inf"))
        self.assertEqual([cube.slices, bound.slices, parser.slices, laws.slices], [2, 32, 8, 0])

    def test_a_merge_fails_on_a_crashing_input(self):
        (self.work / "corpus/canary").mkdir(parents=True)
        (self.work / "corpus/canary/all-open").write_bytes(bytes(range(125)))
        self.finish(self.start("canary", "--merge"), 3)

    def test_a_campaign_that_cannot_run_does_not_pass(self):
        self.finish(self.start("cube", "--binaries", "/nowhere"), 3)
        self.finish(self.start("nothing"), 2)
        self.finish(self.start("--time", "0"), 2)
        nothing = subprocess.run([ROOT / "build/test/bin/fuzz_cube"], capture_output=True)
        self.assertEqual(nothing.returncode, 2)


if __name__ == "__main__":
    unittest.main()
