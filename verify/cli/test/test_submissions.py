"""Submissions as they are really handed in, each with the verdict that it must get."""

import os
import unittest
from pathlib import Path

from test_cli import AS_CLASS, LANDLOCK, ONE_CASE, InFolder, write

# The one case has no route, so a right program prints -1.
RIGHT_C = '#include <stdio.h>\nint main() { puts("-1"); }'
SAMPLE = """import os, sys
if os.path.exists('input.txt'): sys.stdin = open('input.txt')
"""
POOL = """import multiprocessing
try:
    with multiprocessing.get_context('%s').Pool(1) as pool: print(pool.apply(int, [%s]))
except OSError: print(7)
"""
IN_MAIN = "if __name__ == '__main__':\n  exec(%r)"
JAVA = """public class Main { public static void main(String[] a) throws Exception {
  java.nio.file.Files.readAllBytes(java.nio.file.Path.of("table"));
  new java.util.Scanner(System.in).nextInt(); System.out.printf("%d", Aide.answer); } }"""

# Each row is a folder's files, the program first, and how its verdict and notes begin.
ONE_PROGRAM = {
    "tmpfile": (
        {"a.c": '#include <stdio.h>\nint main() { fputc(1, tmpfile()); puts("-1"); }'},
        "pass",
    ),
    "pool": ({"a.py": POOL % ("fork", -1)}, "pass"),
    "user": (
        {"a.py": "import getpass, os; getpass.getuser(); os.environ['USER']; print(-1)"},
        "pass",
    ),
    "table": ({"a.py": "print(open(__file__[:-4] + 't.json').read())", "t.json": "-1"}, "pass"),
    "long_import": (
        {
            "a.py": "from lib import (\n  core,\n)\nprint(core.answer)",
            "lib/__init__.py": "",
            "lib/core.py": "answer = -1",
        },
        "pass",
    ),
    "nested": ({"hw3/src/a.py": "print(open('t').read())", "hw3/src/t": "-1"}, "pass"),
    "folder_and_large_file": (
        {
            "a.py": "import glob; open('logs/a', 'w'); print(open(*glob.glob('*.big')).read()[:2])",
            "logs/": "",
            "t.big": "-1" + " " * 1_200_000,
        },
        "pass",
    ),
    "sample": ({"a.py": SAMPLE + "print(int(input()[0]) - 1)", "input.txt": "1"}, "pass"),
    "sample_and_module": (
        {"a.py": SAMPLE + "import b; print(int(input()[0]) - 1)", "input.txt": "1", "b.py": ""},
        "pass",
    ),
    "sample_and_bug": ({"a.py": SAMPLE + "print(input())", "input.txt": "-"}, "bad-output 0 0"),
    "two_sources": (
        {
            "run.c": "void answer(void); int main() { answer(); }",
            "maze.c": '#include <stdio.h>\n// called from main()\nvoid answer() { puts("-1"); }',
        },
        "pass",
    ),
}

FOLDERS = {
    "forkserver": ({"a.py": IN_MAIN % (POOL % ("forkserver", -1))}, "pass"),
    "hidden_file": ({"src/a.py": "print(open('.t').read())", ".t": "-1"}, "pass"),
    "copies_a_file": ({"a.py": "import shutil; shutil.copy2('a.py', 'b'); print(-1)"}, "pass"),
    "headers": (
        {
            "src/a.c": '#include "maze.h"',
            "src/b.c": '#include <stdio.h>\nint main() { puts("-1"); }',
            "include/maze.h": "",
            "build/CMakeFiles/CMakeCCompilerId.c": "int main() {}",
        },
        "pass",
    ),
    # What is wrong is accused, whatever its runtime probes for.
    "wrong_pool": ({"a.py": "input()\n" + POOL % ("fork", -1) + "oops"}, "crash"),
    "wrong_c": ({"a.c": "int main() { __builtin_abort(); }"}, "crash.*Aborted"),
    "wrong_node": (
        {"a.js": "require('./b')", "b.js": "require('fs').readFileSync(0); throw 1"},
        "crash",
    ),
    "wrong_java": (
        {"Main.java": JAVA, "Aide.java": "class Aide { static int answer = 1 / 0; }", "table": ""},
        "crash",
    ),
    "missing_module": (
        {"a.py": "input()\nimport nosuch"},
        "inconclusive.*No module named 'nosuch'",
    ),
    "variable": (
        {"a.py": "import os; os.environ['MAZECHECK_BIN']"},
        "inconclusive.*variable MAZECHECK_BIN",
    ),
    "large_log": (
        {"a.py": "open('log', 'w').write(' ' * (65 << 20))"},
        "inconclusive.*log was cut off",
    ),
    "above": (
        {"a.py": "open('../right.py')"},
        "inconclusive.*K/right.py, which is outside its folder",
    ),
    # No program is guessed.
    "runner": (
        {"solution.py": "print(12)", "ref/main.c": RIGHT_C},
        "inconclusive.*ref/main.c, solution.py",
    ),
    "clion": (
        {"16985.cpp": RIGHT_C, "main.cpp": "int main() {}"},
        "inconclusive.*16985.cpp, main.cpp",
    ),
    "oldcopy": ({"a.c": RIGHT_C, "old/main.c": "int main() {}"}, "inconclusive.*a.c, old/main.c"),
    "tested": ({"a.py": "print(-1)", "test_a.py": "import a"}, "inconclusive.*a.py, test_a.py"),
    "mentioned": ({"a.py": "print(0)", "b.py": "print(-1) # import a"}, "inconclusive.*a.py, b.py"),
    "foreign": ({"a.rs": "", "b.py": "print(-1)"}, "inconclusive.*a.rs, b.py"),
    "empty": ({"logs/": ""}, "inconclusive.* holds no .c, "),
}

# A silent program that was refused something, which takes Landlock.
REFUSED = {
    "reads": (
        {"a.py": "try: open('/etc/passwd')\nexcept OSError: print(0)"},
        r"inconclusive.*/etc/passwd\) was refused; pass --unconfined",
    ),
    "writes": (
        {"a.py": "try: open('/var/tmp/a', 'x')\nexcept OSError: pass"},
        r"inconclusive.*/var/tmp/a\) was refused; pass --unconfined",
    ),
    "truncates": (
        {"a.py": "import os; os.truncate('a.py', 0)"},
        r"inconclusive.*truncate\(.* refused",
    ),
}

LOOSE = {
    "a.zip": ("", "inconclusive.* is not a .c, "),
    "bare": ("print(-1)", "inconclusive.* is not a .c, "),
    "copies.py": ("import right", "inconclusive.* No module named 'right'"),
    "includes.c": ('#include ".model/a.c"', "inconclusive.*.model/a.c, which is not its own"),
    "reads.py": ("exec(open('right.py').read())", "inconclusive.*right.py, which is not its own"),
    "right.py": ("print(-1)", "pass"),
}


def hand_in(rows):
    for name, (files, _) in rows.items():
        for file, text in files.items():
            if file.endswith("/"):
                Path("K", name, file).mkdir(parents=True)
            else:
                write({f"K/{name}/{file}": text})
    return {f"K/{name}": pattern for name, (_, pattern) in rows.items()}


class HeavySubmissions(InFolder):
    def assert_rows(self, expected, *names, code):
        reports = self.report(*names, *AS_CLASS, *ONE_CASE, code=code)["reports"]
        self.assertEqual(sorted(report["suspect"] for report in reports), sorted(expected))
        for report in reports:
            with self.subTest(report["suspect"]):
                actual = (report["counterexample"] or {}).get("actual", "")
                text = " ".join([report["verdict"], actual, *report["notes"]])
                self.assertRegex(text, "^" + expected[report["suspect"]])
                self.assertNotIn("private words", text)

    def test_a_program_gets_one_verdict_however_it_is_named(self):
        expected = hand_in(ONE_PROGRAM)
        self.assert_rows(expected, "K", code=1)
        sources = {
            f"K/{name}/{next(iter(files))}": row for name, (files, row) in ONE_PROGRAM.items()
        }
        self.assert_rows(sources, *sources, code=1)
        for suspect in (["K/sample/a.py"], ["--project", "K/sample"]):
            self.call("verify", *suspect, *ONE_CASE)

    def test_each_entry_of_a_class_gets_the_row_that_it_deserves(self):
        expected = hand_in(FOLDERS | (REFUSED if LANDLOCK > 0 else {}))
        write({f"K/{name}": text for name, (text, _) in LOOSE.items()})
        expected |= {f"K/{name}": pattern for name, (_, pattern) in LOOSE.items()}
        write({"K/.model/a.c": RIGHT_C, "secret.c": "private words", "K/huge.c": ""})
        os.truncate("K/huge.c", 2 << 30)
        os.mkfifo("K/pipe.py")
        expected["K/huge.c"] = "inconclusive.* over the 16 MB limit"
        expected["K/pipe.py"] = "inconclusive.* is not a .c, "
        for link, target in {"K/model": ".model", "K/l.c": "../secret.c", "K/lost": "no"}.items():
            Path(link).symlink_to(target)
            expected[link] = "inconclusive.* is a link"
        self.assert_rows(expected, "K", code=1)
        self.call("verify", "--project", "K/model", *ONE_CASE)
        self.assertIn("holds no submission", self.call("verify", "K/empty/logs", code=2).stderr)


if __name__ == "__main__":
    unittest.main()
