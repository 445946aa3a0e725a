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
from itertools import islice
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT))

from fuzz.campaign.run import turns  # noqa: E402
from fuzz.campaign.summary import as_text  # noqa: E402
from fuzz.campaign.tally import MOST_DUPLICATES, Tally  # noqa: E402
from fuzz.campaign.target import Target  # noqa: E402

BIN = Path(os.environ["MAZECHECK_BIN"])
STRAIGHT_ROUTE = bytes([0, 1, 2, 3, 4, 9, 14, 19, 24, 49, 74, 99, 124])


def put(file, content):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content)
    return file


class Campaign(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.work, self.corpus = Path(scratch.name, "my work"), Path(scratch.name, "corpus")

    def start(self, *arguments, fault="", **environment):
        driver = [sys.executable, "-B", "-m", "fuzz.campaign", "--json", "--seed=1", "--jobs=1"]
        places = ["--binaries", BIN, "--work", self.work, "--corpus", self.corpus]
        process = subprocess.Popen(
            [*driver, *places, *arguments],
            cwd=ROOT,
            env={**os.environ, "MAZECHECK_CANARY": fault, **environment},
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
        moves = int(Path(finding["log"]).read_text().split("\nanswer ")[1][:2])
        self.assertEqual(Path(finding["puzzle"]).read_text().count("1"), moves + 1)
        self.assertEqual(len(Path(finding["file"]).read_bytes()), moves + 1)
        again = subprocess.run(shlex.split(finding["reproduce"]), capture_output=True, text=True)
        self.assertNotEqual(again.returncode, 0)
        self.assertIn(finding["signature"], again.stderr)

        resumed = json.loads(self.finish(self.start("canary", "--time", "1"), 1))
        self.assertEqual(resumed["findings"], [finding])
        self.finish(self.start("--keep", finding["file"]), 0)
        kept = self.corpus / "regressions/canary"
        self.assertEqual(
            [file.read_bytes() for file in kept.iterdir()], [Path(finding["file"]).read_bytes()]
        )

    def test_every_kind_of_failure_is_a_finding(self):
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
            put(self.work / "artifacts/canary/left-behind", STRAIGHT_ROUTE)
            limits = ["--timeout", "1" if fault == "hang" else "30", "--time", "1"]
            # A user's options do not hide a finding.
            quiet = dict.fromkeys(["ASAN_OPTIONS", "UBSAN_OPTIONS"], "exitcode=0:print_summary=0")
            running.append(self.start("canary", *limits, fault=fault, **quiet))
        for process, kind in zip(running, kinds.values()):
            findings = json.loads(self.finish(process, 1))["findings"]
            self.assertIn(kind, findings[0]["signature"])
            self.assertTrue(findings[0]["reproduced"])
            self.assertEqual(Path(findings[0]["puzzle"]).read_text().count("1"), 13)
            self.assertRegex(findings[0]["frame"], r"^fuzz/targets/canary.cpp:\d+ in LLVMFuzzer")

    def test_each_exception_is_a_finding_even_if_the_corpus_has_both(self):
        for name, seed in enumerate(
            [STRAIGHT_ROUTE, STRAIGHT_ROUTE + b"1", b"\0" + STRAIGHT_ROUTE + b"1"]
        ):
            put(self.corpus / f"fuzz/canary/{name}", seed)
        summary = json.loads(self.finish(self.start("canary", fault="throw"), 1))
        first, second = summary["findings"]
        self.assertEqual(first["signature"], "std::out_of_range: an input of 13 bytes")
        self.assertEqual(second["signature"], "std::logic_error: a cell is named twice")
        self.assertNotEqual(first["frame"], second["frame"])
        self.assertEqual(summary["set_aside"], ["canary"])
        for key in ("signature", "frame", "file", "puzzle", "log", "reproduce"):
            self.assertIn(second[key], as_text(summary))

    def test_the_users_sanitizer_options_are_kept(self):
        put(self.work / "artifacts/canary/left-behind", STRAIGHT_ROUTE)
        options = {"fault": "leak", "ASAN_OPTIONS": "detect_leaks=0"}
        self.finish(self.start("canary", "--time", "1", **options), 0)

    def test_a_leak_checker_that_cannot_run_is_no_finding(self):
        script = b"#!/bin/sh\necho '==7==LeakSanitizer has encountered a fatal error.'; exit 1\n"
        put(self.work / "bin/fuzz_cube", script).chmod(0o755)
        summary = json.loads(self.finish(self.start("cube", "--binaries", self.work / "bin"), 3))
        self.assertEqual(summary["findings"], [])
        self.assertIn("ASAN_OPTIONS=detect_leaks=0", summary["error"])

    def test_keeps_libfuzzers_own_files(self):
        def keep(name, *target, code=0):
            self.finish(self.start(*target, "--keep", put(self.work / name, b"1")), code)

        keep("crashes-parser_fuzzer/address/crash-0a")
        keep("laws_fuzzer/undefined/timeout-0b")
        keep("leak-0c", "cube")
        keep("crash-0d", code=2)
        keep("crash-0a.summary", "parser", code=2)
        kept = {f"{file.parent.name}/{file.name}" for file in self.corpus.glob("regressions/*/*")}
        self.assertEqual(kept, {"parser/crash-0a", "laws/timeout-0b", "cube/leak-0c"})

    def test_the_summary_keeps_the_keys_of_a_stored_one(self):
        put(self.corpus / "fuzz/parser/seed", b"1")
        summary = json.loads(self.finish(self.start("parser", "--time", "1"), 0))
        stored = json.loads(Path(__file__).with_name("stored_summary.json").read_text())
        self.assertLessEqual(stored.keys(), summary.keys())
        self.assertLessEqual(stored["targets"][0].keys(), summary["targets"][0].keys())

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
        put(self.work / "artifacts/canary/job0-crash-passes-now", b"")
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

    def test_every_target_runs_once_and_then_bound_takes_every_other_turn(self):
        names = ["cube", "bound", "parser", "laws"]
        tallies = [Tally(Target(name, BIN, self.corpus, self.work, 30)) for name in names]
        self.assertEqual(list(turns(tallies, deadline=0)), tallies)
        tallies[3].duplicates = MOST_DUPLICATES
        later = [tally.target.name for tally in islice(turns(tallies, float("inf")), 4, 11)]
        self.assertEqual(later, ["bound", "cube", "bound", "parser", "bound", "bound", "cube"])

    def test_a_merge_fails_on_a_crashing_input(self):
        put(self.work / "corpus/canary/all-open", bytes(range(125)))
        self.finish(self.start("canary", "--merge"), 3)

    def test_a_campaign_that_cannot_run_does_not_pass(self):
        self.finish(self.start("cube", "--binaries", "/nowhere"), 3)
        self.finish(self.start("nothing"), 2)
        self.finish(self.start("--time", "0"), 2)


class ReplayWithoutLibFuzzer(unittest.TestCase):
    def test_fails_on_a_finding_and_on_no_input(self):
        with tempfile.TemporaryDirectory() as folder:
            replay = [BIN / "fuzz_canary", folder]
            self.assertEqual(subprocess.run(replay, capture_output=True).returncode, 2)
            put(Path(folder, "finding"), STRAIGHT_ROUTE)
            replayed = subprocess.run(replay, capture_output=True)
            self.assertEqual(replayed.returncode, -signal.SIGABRT)


if __name__ == "__main__":
    unittest.main()
