"""The mazecheck program, as its users run it."""

import ctypes
import json
import os
import pty
import resource
import shutil
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[3]
BIN = Path(os.environ["MAZECHECK_BIN"])
PROGRAM = str(BIN / "mazecheck")
MISBEHAVE = str(BIN / "misbehave")
FORMS = ROOT / "corpus/fuzz/parser"
CLEAN = FORMS / "accept-clean.txt"
BLOCKED = "0 0 0 0 0\n" * 25
ONE_CASE = ["--replay", "blocked.in"]
# The version that landlock_create_ruleset gives, or -1. Without Landlock, a class needs a flag.
LANDLOCK = ctypes.CDLL(None).syscall(444, None, 0, 1)
AS_CLASS = [] if LANDLOCK > 0 else ["--unconfined"]


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")


class InFolder(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        os.chdir(self.folder)
        Path("blocked.in").write_text(BLOCKED)

    def call(self, *arguments, code=0, **options):
        options = {"stdout": subprocess.PIPE, "input": "", **options}
        done = subprocess.run(
            [PROGRAM, *arguments], stderr=subprocess.PIPE, text=True, timeout=300, **options
        )
        self.assertEqual(done.returncode, code, f"{arguments}\n{done.stdout}\n{done.stderr}")
        return done

    def report(self, *arguments, code=0, **options):
        return json.loads(self.call("verify", "--json", *arguments, code=code, **options).stdout)

    def start(self, *arguments, **options):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        process = subprocess.Popen([PROGRAM, *arguments], text=True, **pipes, **options)
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def wait_until(self, condition):
        deadline = time.monotonic() + 120
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.02)


class Solve(InFolder):
    def test_prints_one_answer_a_line_and_nothing_else(self):
        forms = sorted(FORMS.glob("accept-*"))
        done = self.call("solve", *forms, "-", input=BLOCKED)
        self.assertEqual(done.stdout, "26\n" * 21 + "-1\n")
        self.assertRegex(done.stderr, r"^(\S+title_above\w*.txt:\d+:1: skipped a title\n){6}$")

    def test_names_the_place_and_cause_of_bad_input(self):
        forms = list(FORMS.glob("reject-*"))
        self.assertTrue(forms)
        for form in forms:
            error = self.call("solve", form, code=2).stderr
            self.assertRegex(error, rf"{form.name}:\d+:\d+: found .+, expected .+")
        causes = {
            "nothing": "No such file",
            ".": "Is a directory",
            PROGRAM: "binary",
            "/dev/zero": "64 KiB",
        }
        for path, cause in causes.items():
            self.assertIn(cause, self.call("solve", path, code=2).stderr)
        self.call("solve", "--strict", FORMS / "accept-crlf.txt", code=2)

    def test_fails_on_a_full_disk(self):
        with open("/dev/full", "w") as full:
            for arguments in (["solve", CLEAN], ["gen"], ["--help"], ["verify", "--cases", "1"]):
                self.assertIn("No space left", self.call(*arguments, stdout=full, code=2).stderr)
        self.call("solve", CLEAN, "--svg", "/dev/full", code=2)

    def test_answers_a_pipe_before_it_is_closed(self):
        process = self.start("solve", stdin=subprocess.PIPE)
        process.stdin.write(CLEAN.read_text())
        process.stdin.flush()
        self.assertEqual(process.stdout.readline(), "26\n")

    def test_shows_the_route_as_text_json_and_svg(self):
        self.assertRegex(
            self.call("solve", "--explain", CLEAN).stdout, r"(?s)^26\n.*plate \d, \d+°.* 26\n"
        )
        solution = json.loads(self.call("solve", "--json", "--svg", "a.svg", CLEAN).stdout)
        self.assertEqual((solution["answer"], len(solution["route"])), (26, 27))
        self.assertEqual(sorted(each["plate"] for each in solution["stacking"]), [0, 1, 2, 3, 4])
        self.assertLessEqual(
            {str(step) for step in range(27)}, set(ElementTree.parse("a.svg").getroot().itertext())
        )
        self.call("solve", "--svg", "b.svg", CLEAN, CLEAN, code=2)

    def test_can_ask_the_reference(self):
        self.assertEqual(self.call("solve", "--solver", "reference", "blocked.in").stdout, "-1\n")


class Verify(InFolder):
    def test_passes_with_the_documented_keys(self):
        report = self.report("--seed", "7", "--cases", "3", "--", PROGRAM, "solve")
        expected = {"format": 1, "verdict": "pass", "seed": 7, "cases": 3, "counterexample": None}
        self.assertEqual({key: report[key] for key in expected}, expected)
        self.assertEqual(report["properties"], [{"name": "agreement", "cases": 3, "passed": True}])
        self.assertEqual(sum(report["answers"].values()), 3)
        self.assertEqual(os.listdir(), ["blocked.in"])

    def test_prints_its_seed_first(self):
        self.assertRegex(self.call("verify", "--replay", "blocked.in").stdout, r"^seed \d+\npass: ")

    def test_leads_with_the_verdict_and_keeps_the_counts_for_verbose(self):
        flags = ["verify", "--time", "0.01", "--", "sh", "-c", f"sleep 0.1; exec '{MISBEHAVE}'"]
        lines = self.call(*flags, code=3).stdout.splitlines()
        self.assertRegex("\n".join(lines[1:]), r"^inconclusive: .*\n.*raise --time.*$")
        verbose = self.call("verify", "--verbose", "--replay", "blocked.in").stdout
        self.assertIn("Cases by property", verbose)
        self.assertNotIn("before its turn", verbose)

    def test_says_when_a_saved_answer_is_wrong(self):
        Path("blocked.ans").write_text("12\r\n")
        self.assertRegex(self.call("verify", "--replay", ".").stdout, "says 12, .* answer is -1")
        Path("blocked.ans").write_text("-1\r\n")
        self.assertNotIn(".ans", self.call("verify", "--replay", ".").stdout)

    def test_takes_every_name_as_it_is_typed(self):
        for name in ("[BOJ]", "[]", "[a,b]", "{}", "%%", "++"):
            self.assertIn(f"cannot read {name}:", self.call("verify", name, code=2).stderr)
            Path(name).write_text(BLOCKED)
            self.assertEqual(self.call("solve", name, name).stdout, "-1\n-1\n")
            self.assertEqual(self.report("--replay", name)["cases"], 1)

    def test_no_rapidcheck_setting_makes_a_wrong_solver_pass(self):
        for setting in ("max_success=0", "reproduce=AAAA", "nonsense"):
            environment = {**os.environ, "RC_PARAMS": setting}
            self.call("verify", "--", "printf", "%s", "0", env=environment, code=1)

    def test_gives_a_replay_command_that_can_be_pasted(self):
        os.symlink(shutil.which("echo"), "it's $(touch x)\n")
        arguments = [
            "--out",
            "my failures",
            "--time-limit",
            "20",
            "--",
            "./it's $(touch x)\n",
            "0",
        ]
        found = self.report(*arguments, code=1)["counterexample"]
        self.assertEqual(
            (found["puzzle"], found["expected"], found["actual"]), ("0" * 125, -1, "0")
        )
        self.assertEqual(Path(found["file"]).read_text(), BLOCKED)
        replayed = subprocess.run(["bash", "-c", found["replay"]], capture_output=True, text=True)
        self.assertEqual(replayed.returncode, 1, replayed.stderr)
        self.assertIn("fails after 1 case ", replayed.stdout)
        self.assertFalse(Path("x").exists())

    def test_keeps_hostile_output_as_text_in_every_format(self):
        hostile = b'<b>&"\x1b[2J\xff\x01]]>'
        files = ["--junit", "a.xml", "--svg", "a.svg"]
        report = self.report(*files, "--", "printf", "%s", hostile, code=1)
        shown = r'<b>&"\x1b[2J\xff\x01]]>'
        self.assertEqual(
            (report["verdict"], report["counterexample"]["actual"]), ("bad-output", shown)
        )
        self.assertIn(shown, ElementTree.parse("a.xml").find(".//failure").text)
        self.assertIn(shown, "".join(ElementTree.parse("a.svg").getroot().itertext()))

    def test_has_no_verdict_without_a_program_or_time(self):
        Path("broken.c").write_text("oops")
        self.assertIn("oops", self.call("verify", "broken.c", "--junit", "a.xml", code=3).stdout)
        self.assertIsNotNone(ElementTree.parse("a.xml").find(".//error"))
        self.assertEqual(self.report("--", "./nothing", code=3)["verdict"], "inconclusive")
        slow = ["--time", "0.1", "--", "sh", "-c", f"sleep 0.2; exec '{MISBEHAVE}'"]
        self.assertIn("raise --time", self.call("verify", *slow, code=3).stdout)

    def test_keeps_its_exit_code_apart_from_its_own_troubles(self):
        Path("a.py").write_text("print(0)")
        no_temporary_folder = {**os.environ, "TMPDIR": "/nowhere"}
        self.assertEqual(
            self.report("a.py", env=no_temporary_folder, code=3)["verdict"], "harness-error"
        )
        self.call("verify", "--junit", "/dev/full", "--replay", "blocked.in", code=2)
        self.call("verify", "--junit", "/dev/full", "--svg", "a.svg", "--", "echo", "0", code=1)
        self.assertTrue(Path("a.svg").exists())

    def test_leaves_nothing_behind_when_interrupted(self):
        Path("tmp").mkdir()
        # Each job's detached child leaves its pid as the name of a folder.
        Path("hang.py").write_text(
            "import os, time\nif os.fork() == 0:\n    os.setsid()\n"
            "    os.mkdir(f'pid-{os.getpid()}')\ntime.sleep(600)\n"
        )

        def pids():
            folders = (name for _, names, _ in os.walk("tmp") for name in names)
            return [name[4:] for name in folders if name.startswith("pid-")]

        for number in (signal.SIGINT, signal.SIGTERM):
            environment = {**os.environ, "TMPDIR": str(self.folder / "tmp")}
            flags = ["--json", "--jobs", "2", "--time-limit", "600"]
            process = self.start("verify", *flags, "hang.py", env=environment)
            self.wait_until(pids)
            detached = pids()
            process.send_signal(number)
            self.assertEqual(process.wait(), 130)
            self.assertEqual(json.load(process.stdout)["verdict"], "inconclusive")
            self.assertEqual([pid for pid in detached if Path("/proc", pid).exists()], [])
            self.assertEqual(os.listdir("tmp"), [])

    def test_uses_colour_only_on_a_terminal_that_wants_it(self):
        for no_colour, coloured in (("", True), ("1", False)):
            screen, terminal = pty.openpty()
            environment = {**os.environ, "TERM": "xterm", "NO_COLOR": no_colour}
            self.call("verify", "--replay", "blocked.in", stdout=terminal, env=environment)
            shown = b""
            while b"no failure" not in shown:
                shown += os.read(screen, 4096)
            self.assertEqual(b"\x1b" in shown, coloured)
            os.close(screen)
            os.close(terminal)


class Commands(InFolder):
    def test_help_has_examples(self):
        self.assertRegex(self.call("--version").stdout, r"^mazecheck \d+\.\d+\.\d+\n$")
        for command in ([], ["solve"], ["verify"], ["gen"], ["hunt"], ["mutants"], ["export"]):
            self.assertIn("Example", self.call(*command, "--help").stdout)
        self.assertRegex(
            self.call("verify", "--list").stdout, r"(?s)corner-symmetry.*needle.*never-down"
        )

    def test_bad_arguments_exit_with_2(self):
        for line in (
            "",
            "nonsense",
            "solve --solver slow",
            "solve --json --explain",
            "gen --family none",
            "hunt",
            "verify --cases 0",
            "verify --seed -1",
            "verify --time nan",
            "verify --jobs 1x",
            "verify --mutant none",
            "verify --property none",
            "verify --",
            "verify missing.cpp",
            "verify blocked.in",
            "verify a.c -- b",
            "verify --sanitize",
            "verify --junit no/a.xml",
            "verify --replay /dev/null",
            "export .",
            "verify --time-limit 2",
        ):
            self.assertRegex(self.call(*line.split(), code=2).stderr, "mazecheck: .+")
        # An unset variable must not turn this into a check of the built-in solver.
        self.call("verify", "", code=2)

    def test_gen_is_strict_and_depends_on_the_seed_alone(self):
        three = self.call("gen", "--count", "3", "--seed", "010").stdout
        self.assertTrue(self.call("gen", "--count", "9", "--seed", "10").stdout.startswith(three))
        self.assertNotEqual(self.call("gen", "--count", "3", "--seed", "11").stdout, three)
        self.assertEqual(len(self.call("solve", "--strict", input=three).stdout.split()), 3)

    def test_hunt_prints_its_best_puzzle_at_the_end_and_on_ctrl_c(self):
        self.call(
            "solve",
            "--strict",
            input=self.call("hunt", "--goal", "slowest", "--time", "0.1").stdout,
        )
        process = self.start("hunt", "--goal", "longest", "--time", "600", "--jobs", "1")
        while "answer" not in process.stderr.readline():
            self.assertIsNone(process.poll())
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(), 130)
        answer = self.call("solve", "--strict", input=process.stdout.read()).stdout
        self.assertIn(f"best: answer {answer.strip()},", process.stderr.read())


class HeavyCommands(InFolder):
    def test_the_built_in_solver_passes_every_property(self):
        report = self.report("--seed", "1", "--cases", "3000", "--time", "3000")
        self.assertEqual(
            (report["verdict"], report["cases"], report["skipped"]), ("pass", 3000, [])
        )

    def test_the_example_is_caught_shrunk_and_explained_and_passes_once_mended(self):
        source = ROOT / "docs/examples/solution.cpp"
        found = self.report(source, code=1)["counterexample"]
        self.assertEqual((found["open_cells"], found["expected"], found["actual"]), (15, 14, "-1"))
        self.assertIn("must move down a layer", found["likely_cause"])
        mended = source.read_text().replace("<Cell, 5> steps{{", "<Cell, 6> steps{{{-1, 0, 0}, ")
        Path("mended.cpp").write_text(mended)
        self.call("verify", "mended.cpp", "--cases", "80", "--seed", "1")

    def test_export_writes_the_same_bytes_each_time_or_nothing(self):
        def small_files():
            resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

        self.call("export", "cut-short", preexec_fn=small_files, code=2)
        self.assertFalse(Path("cut-short").exists())
        contents = []
        for name in ("first", "second"):
            self.call("export", name)
            contents.append({file.name: file.read_bytes() for file in Path(name).iterdir()})
        self.assertEqual(contents[0], contents[1])
        inputs = sorted(Path("first").glob("*.in"))
        answers = "".join(file.with_suffix(".ans").read_text() for file in inputs)
        self.assertEqual(self.call("solve", "--strict", *inputs).stdout, answers)


if __name__ == "__main__":
    unittest.main()
