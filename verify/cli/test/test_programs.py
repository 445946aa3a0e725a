"""Outside programs as they are really written, and the files that a run may replace."""

import json
import os
import pty
import resource
import signal
import subprocess
import time
import unittest
from pathlib import Path
from xml.etree import ElementTree

from test_cli import AS_CLASS, BLOCKED, MISBEHAVE, ONE_CASE, PROGRAM, ROOT, InFolder, write

JAVA = "public class %s { public static void main(String[] a) { %s System.out.println(-1); } }"


def limited(kind, amount):
    return lambda: resource.setrlimit(kind, (amount, amount))


class Outputs(InFolder):
    def test_never_replace_a_file_of_another_kind(self):
        Path("v.cpp").write_text("int main() {}")
        for line in (
            "verify --svg v.cpp",
            "verify --junit v.cpp",
            "verify --out v.cpp",
            "solve --svg v.cpp blocked.in",
        ):
            self.assertIn("v.cpp is not a", self.call(*line.split(), code=2).stderr)
        self.assertEqual(Path("v.cpp").read_text(), "int main() {}")
        Path("a.svg").touch()
        for _ in range(2):
            self.call("verify", *ONE_CASE, "--svg", "a.svg", "--junit", "a.xml")
        self.call("verify", *ONE_CASE, "--svg", "a.xml", code=2)

    def test_an_older_green_report_never_outlives_a_run_that_ends_early(self):
        for arguments in (["missing.cpp"], ["--cases", "0"], ["--nonsense"]):
            self.call("verify", *ONE_CASE, "--junit", "a.xml")
            self.call("verify", *arguments, "--junit", "a.xml", code=2)
            self.assertIsNotNone(ElementTree.parse("a.xml").find(".//error"), arguments)

    def test_a_finding_comes_first_and_fits_a_terminal(self):
        lines = self.call("verify", "--mutant", "never-down", code=1).stdout.splitlines()
        self.assertRegex(lines[1], "^wrong-answer")
        self.assertLessEqual(len(lines), 23)
        self.assertLessEqual(max(len(line) for line in lines if "--replay" not in line), 80)
        self.assertIn(
            "Cases by", self.call("verify", "--verbose", "--", "echo", "0", code=1).stdout
        )

    def test_replay_takes_a_folder_and_family_a_name(self):
        Path("cases/more").mkdir(parents=True)
        self.call("verify", "--replay", "cases", code=2)
        for name in ("cases/a.in", "cases/more/b.in", "cases/a.ans"):
            Path(name).write_text(BLOCKED)
        self.assertEqual(self.report("--replay", "cases", "--", MISBEHAVE)["cases"], 2)
        report = self.report("--family", "needle", "--cases", "3", "--", MISBEHAVE)
        self.assertIn("needle", report["slowest"]["origin"])


class HeavyPrograms(InFolder):
    def assert_not_accused(self, *arguments, saying, **options):
        self.assertIn(saying, self.call("verify", *ONE_CASE, *arguments, code=3, **options).stdout)
        self.assertFalse(Path("mazecheck-failures").exists())

    def test_what_never_started_is_not_accused(self):
        self.assert_not_accused("--", "python3", "nosuch.py", saying="can't open file")
        self.assert_not_accused("--", "java", "Nosuch", saying="Could not find or load")
        Path("a.py").write_bytes(b"# \xbf\xb9\xc1\xa6\nprint(-1)\n")
        self.assert_not_accused("a.py", saying="SyntaxError")
        self.assert_not_accused("--", "java", "-Xms1g", "-Xmx8m", "A", saying="Initial heap size")
        self.assert_not_accused("--", "env", "NODE_OPTIONS=--no", "node", saying="NODE_OPTIONS")
        Path("a.c").write_text('#include <stdio.h>\nint main() { puts("-1"); }')
        small = limited(resource.RLIMIT_AS, 4_000_000 * 1024)
        self.assert_not_accused("a.c", "--sanitize", preexec_fn=small, saying="AddressSanitizer")

    def test_deep_recursion_is_not_accused_where_the_stack_cannot_be_raised(self):
        Path("a.c").write_text(
            "#include <stdio.h>\n"
            "int down(int n) { volatile char a[100] = {0}; return n ? down(n - 1) + a[0] : -1; }\n"
            'int main() { printf("%d", down(500000)); }'
        )
        self.assertIn("--sanitize", self.call("verify", *ONE_CASE, "a.c").stdout)
        small = limited(resource.RLIMIT_STACK, 8 << 20)
        self.assert_not_accused("a.c", preexec_fn=small, saying="stack could not be raised")
        self.call("verify", *ONE_CASE, "--", "sh", "-c", "kill -SEGV $$", preexec_fn=small, code=1)

    def test_java_is_built_apart_from_its_surroundings_and_has_a_judges_stack(self):
        Path("LinkedList.class").write_text("unrelated")
        # Each call keeps 40 numbers, so that 250,000 of them need over 64 MB.
        numbers = ", ".join(f"long n{index}" for index in range(40))
        names = numbers.replace("long ", "")
        down = "static long down(int n, %s) { return n == 0 ? 0 : down(n - 1, %s) + %s; }"
        body = "new LinkedList<Integer>(); Deep.down(250000%s);" % (", 1" * 40)
        source = "import java.util.*;" + JAVA % ("미로", body)
        deep = down % (numbers, names, names.replace(",", " +"))
        write({"풀이.java": source + "class Deep { %s }" % deep})
        before = set(os.listdir())
        environment = {"PATH": os.environ["PATH"], "JAVA_TOOL_OPTIONS": "-Xms1g"}
        shown = self.call("verify", *ONE_CASE, "풀이.java", env=environment).stdout
        self.assertRegex(shown, "The runtime is /.*/java")
        self.assertEqual(set(os.listdir()), before)

    def test_a_fixed_input_file_is_hinted_at_and_then_supplied(self):
        Path("a.PY").write_text("print(len(open('data/in.txt').read()) - 251)")
        self.assertIn("--input-file", self.call("verify", "a.PY", *ONE_CASE, code=1).stdout)
        self.call("verify", "a.PY", "--input-file", "data/in.txt", *ONE_CASE)
        Path("data").mkdir()
        Path("data/in.txt").write_text("mine")
        reads = ["sh", "-c", '"$0" <data/in.txt', MISBEHAVE]
        self.call("verify", "--input-file", "data/in.txt", "--cases", "6", "--", *reads)
        tests_first = ["--input-file", "in", "--", "sh", "-c", "[ ! -e in ] || cat in"]
        self.assertIn("create an empty one", self.call("verify", *tests_first, code=3).stdout)
        # Each case is there as a file, and nothing that an earlier case wrote.
        Path("a.PY").write_text(
            "import sys; open('seen', 'x'); assert open('in').read() == sys.stdin.read(); print(-1)"
        )
        Path("two.in").write_text(BLOCKED + "1" + BLOCKED[1:])
        self.call("verify", "a.PY", "--input-file", "in", "--replay", "two.in", "--jobs", "1")
        self.assertEqual(Path("data/in.txt").read_text(), "mine")
        self.call("verify", "a.PY", "--input-file", "/tmp/in.txt", code=2)

    def test_an_input_file_is_supplied_beside_a_script_too(self):
        Path("sub").mkdir()
        Path("sub/in.txt").write_text("mine")
        Path("sub/size.py").write_text("BYTES = 251")
        Path("sub/a.py").write_text(
            "import pathlib, size\n"
            "print(len((pathlib.Path(__file__).resolve().parent / "
            "'in.txt').read_text()) - size.BYTES)"
        )
        Path("sub/a.js").write_text(
            "console.log(require('fs').readFileSync(__dirname + '/in.txt').length - 251)"
        )
        Path("sub/a.sh").write_text('#!/bin/sh\necho $(($(wc -c <"${0%/*}/in.txt") - 251))')
        Path("sub/a.sh").chmod(0o755)
        for suspect in (["sub/a.py"], ["--", "node", "sub/a.js"], ["--", "sub/a.sh"]):
            self.call("verify", *ONE_CASE, "--input-file", "in.txt", *suspect)
        self.assertEqual(Path("sub/in.txt").read_text(), "mine")
        self.assertFalse(Path("in.txt").exists())

    def test_an_input_file_may_lie_above_the_working_folder(self):
        Path("sub").mkdir()
        Path("sub/a.py").write_text("print(len(open('../blocked.in').read()) - 251)")
        Path("blocked.in").rename("sub/blocked.in")
        Path("blocked.in").write_text("mine")
        for suspect in (["a.py"], ["--", "python3", "../sub/a.py"]):
            self.call("verify", *ONE_CASE, "--input-file", "../blocked.in", *suspect, cwd="sub")
        self.assertEqual(Path("blocked.in").read_text(), "mine")

    def test_exit_statuses_are_seen_under_a_parent_that_ignores_sigchld(self):
        ignoring = {"preexec_fn": lambda: signal.signal(signal.SIGCHLD, signal.SIG_IGN)}
        self.call("verify", *ONE_CASE, "--", MISBEHAVE, **ignoring)
        report = self.report(*ONE_CASE, "--", MISBEHAVE, "exit", code=1, **ignoring)
        self.assertEqual(report["counterexample"]["actual"], "exit status 3")

    def test_a_crash_gets_the_compilers_warnings_and_a_hint_at_sanitizers(self):
        Path("a.CPP").write_text("int f() {}\nint main() { __builtin_trap(); }")
        shown = self.call("verify", *ONE_CASE, "a.CPP", code=1).stdout
        self.assertRegex(shown, "(?s)no return statement.*--sanitize")

    def test_a_syntax_error_is_compiled_once(self):
        Path("a.cpp").write_text("int main() { return 0 }")
        # A second try would succeed, and leave no program to run.
        once = "sh -c 'mkdir tried || exit 0; exec g++ \"$@\"' sh"
        self.assertIn("expected", self.call("verify", "a.cpp", "--compiler", once, code=3).stdout)

    def test_ctrl_z_suspends_the_suspect_and_is_not_charged_to_it(self):
        # Not sh: if it is stopped in the middle of a vfork, it never shows as stopped.
        waits = "echo $$ >pid; while [ ! -e go ]; do sleep 0.05; done; echo -1"
        process = self.start(
            "verify", "--json", *ONE_CASE, "--time-limit", "2", "--", "bash", "-c", waits
        )
        self.wait_until(lambda: Path("pid").exists() and Path("pid").read_text())
        process.send_signal(signal.SIGTSTP)
        status = Path("/proc", Path("pid").read_text().strip(), "status")
        self.wait_until(lambda: "T (stopped)" in status.read_text())
        time.sleep(2.2)
        Path("go").touch()
        process.send_signal(signal.SIGCONT)
        report = json.loads(process.communicate()[0])
        self.assertEqual(report["verdict"], "pass")
        self.assertFalse([note for note in report["notes"] if "slow" in note])

    def test_ctrl_z_suspends_a_suspect_that_has_only_just_started(self):
        at_once = "echo $$ >pid; kill -TSTP $PPID; exec sleep 300"
        for _ in range(20):
            process = self.start("verify", *ONE_CASE, "--", "sh", "-c", at_once)
            os.waitpid(process.pid, os.WUNTRACED)
            status = Path("/proc", Path("pid").read_text().strip(), "status")
            self.wait_until(lambda: "T (stopped)" in status.read_text())
            process.kill()

    def test_a_blocked_pidfd_open_is_named(self):
        Path("a.py").write_text("print(-1)")
        for suspect in (["a.py"], ["--", MISBEHAVE]):
            blocked = [MISBEHAVE, "without-pidfd", PROGRAM, "verify", *suspect]
            done = subprocess.run(blocked, capture_output=True, text=True)
            self.assertEqual(done.returncode, 3)
            self.assertIn("pidfd_open is blocked", done.stdout)


class HeavyClass(InFolder):
    def rows(self, *arguments, code):
        lines = self.call("verify", *arguments, *AS_CLASS, *ONE_CASE, code=code).stdout.splitlines()
        return [line.split(maxsplit=2) for line in lines[2:] if not line.startswith(" ")]

    def test_each_program_gets_a_row_and_none_stops_the_rest(self):
        write({"right.py": "print(-1)", "wrong.py": "print(0)", "broken.c": "oops"})
        sources = ["broken.c", "missing.py", "wrong.py", "right.py"]
        rows = self.rows(*sources, "--junit", "a.xml", code=1)
        verdicts = ["inconclusive", "inconclusive", "wrong-answer", "pass"]
        self.assertEqual([tuple(row[:2]) for row in rows], list(zip(sources, verdicts)))
        self.assertRegex(rows[0][2], "broken.c did not build: broken.c:1:.* error: ")
        suites = ElementTree.parse("a.xml").getroot()
        self.assertEqual([suite.get("name") for suite in suites], sources)
        self.assertEqual(suites[0].find("testcase").get("classname"), "mazecheck.broken_c")

    def test_a_terminal_shows_whose_turn_it_is_and_how_long_the_rest_may_take(self):
        write({"K/a.py": "print(-1)", "K/b\x1b.py": "print(-1)"})
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        words = [PROGRAM, "verify", "K", *AS_CLASS, *ONE_CASE]
        environment = {**os.environ, "TERM": "xterm"}
        subprocess.run(
            words, stdout=subprocess.DEVNULL, stderr=terminal, env=environment, check=True
        )
        shown = b""
        while b"then 0 more" not in shown or not shown.endswith(b"\r\x1b[K"):
            shown += os.read(screen, 4096)
        self.assertIn(b"K/a.py, then 1 more: building", shown)
        self.assertRegex(shown, rb"K/b\\x1b.py, then 0 more, about \d+ min left: building")

    def test_a_failure_is_saved_under_any_path_and_can_be_replayed(self):
        name = "../K/" + "미로" * 42
        write({"here/blocked.in": BLOCKED, f"here/{name}/a.py": "print(0)"})
        os.chdir("here")
        (report,) = self.report("../K", *AS_CLASS, *ONE_CASE, code=1)["reports"]
        saved = Path(report["counterexample"]["file"])
        self.assertEqual(saved.read_text(), BLOCKED)
        self.assertRegex(str(saved.parent), r"^mazecheck-failures/[미로]+-\w+$")
        replay = report["counterexample"]["replay"]
        replayed = subprocess.run(["bash", "-c", replay], capture_output=True, text=True)
        self.assertIn("\nwrong-answer: ", replayed.stdout)

    def test_a_row_shows_its_notes_and_what_is_skipped_is_named(self):
        write({"a.py": "print(0)", ".hidden": ""})
        done = self.call("verify", ".", *AS_CLASS, *ONE_CASE, "--out", "a.py/no", code=1)
        self.assertRegex(
            done.stdout, r"(?s)\n./a.py +wrong-answer.*\n    The failure was not saved"
        )
        self.assertRegex(done.stderr, "skipped ./.hidden, .*\nskipped ./blocked.in, ")

    def test_an_icpc_package_has_a_strict_validator_and_a_right_solution(self):
        self.assertIn("rename it", self.call("export", "--format", "icpc", "My Maze").stderr)
        Path("My Maze").rename("plates")
        solution = Path("plates/submissions/accepted/solution.cpp")
        self.assertEqual(
            solution.read_text(), (ROOT / "verify/export/icpc/accepted.cpp").read_text()
        )
        self.assertEqual(self.report(solution, "--replay", "plates/data")["cases"], 63)
        subprocess.run(
            ["g++", "plates/input_validators/validate.cpp", "-o", "validate"], check=True
        )
        texts = {file.read_text(): 42 for file in Path("plates/data").rglob("*.in")}
        texts |= {BLOCKED + "\n": 43, BLOCKED[:-1]: 43, BLOCKED.replace("\n", "\r\n"): 43}
        for text, status in texts.items():
            self.assertEqual(
                subprocess.run("./validate", input=text.encode(), capture_output=True).returncode,
                status,
            )


if __name__ == "__main__":
    unittest.main()
