"""A source can neither see nor change its surroundings, and they do not change its verdict."""

import os
import resource
import shutil
import socket
import subprocess
import sys
import unittest
from pathlib import Path

from test_cli import LANDLOCK, MISBEHAVE, ONE_CASE, PROGRAM, InFolder, write

needs_landlock = unittest.skipUnless(LANDLOCK > 0, "this kernel has no Landlock")

# It prints -1 if every attempt is refused, and otherwise the first that is not.
TRIES = """
import os, resource, socket
for attempt in %r:
    try:
        exec(attempt)
    except PermissionError:
        continue
    raise SystemExit(attempt)
print(-1)
"""


def verify_without(feature, *arguments):
    words = [MISBEHAVE, f"without-{feature}", PROGRAM, "verify", *ONE_CASE, *arguments]
    done = subprocess.run(words, capture_output=True, text=True)
    return f"{done.returncode} {done.stdout}{done.stderr}"


class Confinement(InFolder):
    @needs_landlock
    def test_a_source_reaches_nothing_outside_its_folder(self):
        mine = self.folder / "mine.txt"
        mine.write_text("mine")
        server = socket.create_server(("127.0.0.1", 0))
        self.addCleanup(server.close)
        local = socket.create_server(str(self.folder / "socket"), family=socket.AF_UNIX)
        self.addCleanup(local.close)
        attempts = [
            f"open('{mine}')",
            f"open('{mine}', 'a')",
            f"os.remove('{mine}')",
            f"os.mkdir('{mine}.new')",
            f"os.listdir('{self.folder}')",
            "open(f'/proc/{os.getppid()}/environ')",
            f"os.truncate('{mine}', 0)",
            f"os.open('{mine}', os.O_ACCMODE | os.O_TRUNC)",
            f"os.chmod('{mine}', 0)",
            f"os.chmod('{mine}', 0o4777)",
            f"os.chown('{mine}', -1, os.getgid())",
            f"os.utime('{mine}', (0, 0))",
            f"os.setxattr('{mine}', 'user.a', b'')",
            f"os.symlink('{mine}', 'link')",
            f"socket.socket().connect({server.getsockname()})",
            f"socket.socket(socket.AF_UNIX).connect('{local.getsockname()}')",
            "socket.socket(type=socket.SOCK_DGRAM)",
            "os.kill(os.getppid(), 0)",
            "resource.prlimit(os.getppid(), resource.RLIMIT_NOFILE)",
        ]
        before = mine.stat()
        write({"table.txt": ""})
        # A program that needs a file of its own runs under watch, where other code refuses it.
        for start in ("", "open('table.txt')"):
            write({"a.py": start + TRIES % attempts})
            self.call("verify", "a.py", *ONE_CASE)
        self.assertEqual(mine.stat().st_ctime_ns, before.st_ctime_ns)
        shown = self.call("verify", "a.py", *ONE_CASE, "--unconfined", code=1).stdout
        self.assertIn(f"| {attempts[0]}", shown)

    @needs_landlock
    def test_a_path_that_is_admitted_stays_open_while_the_source_runs(self):
        # On 9p, as under WSL2's /mnt/c, a rule holds only while its file is open.
        write({"a.py": "import os, time; os.mkdir('started'); time.sleep(600)", "tmp/.keep": ""})
        Path("lib").mkdir()
        settings = {"TMPDIR": "tmp", "LD_LIBRARY_PATH": f"{self.folder}/lib"}
        process = self.start("verify", "a.py", *ONE_CASE, env=os.environ | settings)
        self.wait_until(lambda: any("started" in names for _, names, _ in os.walk("tmp")))
        listing = subprocess.run(["ls", "-l", f"/proc/{process.pid}/fd"], capture_output=True)
        self.assertIn(f"{os.path.realpath('lib')}\n".encode(), listing.stdout)

    @needs_landlock
    def test_a_compiler_quotes_no_file_of_the_users(self):
        write({name: "private words" for name in ("mine.h", "src/.model/a.h", "lib/a.h")})
        write({"bin/cc": '#!/bin/sh\nexec gcc "$@"'})
        Path("bin/cc").chmod(0o755)
        Path("src/linked.h").symlink_to("../mine.h")
        at_home = {"env": {**os.environ, "HOME": str(self.folder)}, "code": 3}
        for header, why in {
            self.folder / "mine.h": ".h) was refused",
            self.folder / "lib/a.h": ".h) was refused",
            "linked.h": "linked.h, which is outside its folder",
            ".model/a.h": ".model/a.h, which is hidden",
        }.items():
            write({"src/a.c": f'#include "{header}"'})
            shown = self.call("verify", "src/a.c", "--compiler", "bin/cc", **at_home).stdout
            self.assertIn(why, shown)
            self.assertNotIn("private", shown)

    def test_a_source_in_a_home_folder_gets_only_the_code_beside_it(self):
        write(
            {
                "a.py": "import b\nprint(open('notes.txt').read())",
                "b.py": "",
                "notes.txt": "private",
            }
        )
        at_home = {"env": {**os.environ, "HOME": str(self.folder)}, "code": 3}
        shown = self.call("verify", "a.py", *ONE_CASE, **at_home).stdout
        self.assertIn("notes.txt, which is in your home folder", shown)
        self.assertNotIn("private", shown)

    @needs_landlock
    def test_what_cannot_be_watched_is_accused_only_if_it_is_not_confined(self):
        write({"right.py": "print(open('table').read())", "table": "-1", "wrong.py": "print(0)"})
        for arguments, expected in {
            "right.py": "^0 ",
            "wrong.py": "(?s)^3 .*not accused.*pass --unconfined",
            "wrong.py --unconfined": "(?s)^1 .*wrong-answer",
        }.items():
            self.assertRegex(verify_without("notifications", *arguments.split()), expected)

    def test_no_folder_is_left_behind_for_a_user_who_is_not_root(self):
        write({"a.py": "import os; os.makedirs('a/b'); os.mkdir('a/logs', 0o200); print(-1)"})
        Path("tmp").mkdir()
        as_anyone = ["setpriv", "--bounding-set=-all"] if os.getuid() == 0 else []
        words = [*as_anyone, PROGRAM, "verify", "a.py", *ONE_CASE]
        subprocess.run(words, env={**os.environ, "TMPDIR": "tmp"}, check=True, capture_output=True)
        self.assertEqual(os.listdir("tmp"), [])

    def test_a_source_has_only_its_own_files_and_variables_and_a_limit_on_file_size(self):
        checks = """
import os, helper
from package import part
assert sorted(os.listdir()) == ['a.py', 'deeper.py', 'helper.py', 'package']
assert os.environ['USER'] == 'judge' and 'private words' not in os.environ.values()
assert sorted(os.environ) == '''ASAN_OPTIONS HOME LC_ALL LD_LIBRARY_PATH LOGNAME OPENSSL_CONF PATH
    PYTHONDONTWRITEBYTECODE TMPDIR USER'''.split()
assert not os.path.exists('/proc/self/fd/%d')
try:
    open('large', 'w').truncate(65 << 20)
except OSError:
    print(-1)
"""
        handed_down = os.dup2(0, 50)
        self.addCleanup(os.close, handed_down)
        write({"a.py": checks % handed_down, "helper.py": "import deeper", "deeper.py": ""})
        write({f"package/{name}.py": "" for name in ("__init__", "part")})
        write({".hidden": ""})
        environment = {**os.environ, "SECRET": "private words"}
        self.call("verify", "a.py", *ONE_CASE, pass_fds=[handed_down], env=environment)

    def test_without_landlock_a_class_needs_a_flag_and_one_source_is_told(self):
        write({"K/a.py": "print(-1)"})
        self.assertRegex(verify_without("landlock", "K"), "^2 .*no Landlock.* add --unconfined")
        self.assertRegex(
            verify_without("landlock", "K", "--unconfined"), "(?s)^0 .*It is not confined"
        )
        self.assertRegex(
            verify_without("landlock", "K/a.py"), "(?s)^0 .*not confined, .* has no Landlock"
        )


class HeavySurroundings(InFolder):
    def test_python_is_found_behind_a_shim_and_not_misled_by_variables_or_neighbours(self):
        subprocess.run([sys.executable, "-m", "venv", "--without-pip", "venv"], check=True)
        write({"shims/python3": '#!/bin/sh\nexec "$CHOSEN" "$@"'})
        write({"pkgutil.py": "oops(", "queue.py": "print(0)"})
        write({"heapq.py": "import queue; queue.PriorityQueue().put(1); print(-1)"})
        Path("shims/python3").chmod(0o755)
        chosen = f"{self.folder}/venv/bin/python3"
        path = f"{self.folder}/shims:{os.environ['PATH']}"
        environment = {"PATH": path, "CHOSEN": chosen, "PYTHONIOENCODING": "utf-16"}
        shown = self.call("verify", "heapq.py", *ONE_CASE, env=environment).stdout
        self.assertIn(f"The interpreter is {chosen}, version 3.", shown)
        shown = self.call("verify", "heapq.py", env={"PATH": path}, code=3).stdout
        self.assertIn("shims/python3 did not start", shown)

    def test_a_toolchain_reaches_its_own_files_in_a_jdk_8_and_under_homebrew(self):
        # These stand-ins for the tools print an answer that lies where the real ones keep files.
        home = self.folder / "jdk/jre"
        tools = {
            "shims/javac": f'echo "java.home = {home}"',
            "jdk/bin/javac": "true",
            "jdk/bin/java": f"cat {home}/answer",
            "brew/Cellar/python/3/bin/python3": f"cat {self.folder}/brew/Cellar/other/1/answer",
        }
        for tool, line in tools.items():
            write({tool: f"#!/bin/sh\n{line}"})
            Path(tool).chmod(0o755)
        write({"jdk/jre/answer": "-1", "brew/Cellar/other/1/answer": "-1"})
        write({"a.java": "class A { void main() {} }", "a.py": ""})
        for source, tool in {"a.java": "shims/javac", "a.py": list(tools)[-1]}.items():
            self.call("verify", source, "--compiler", tool, *ONE_CASE)

    def test_a_failure_that_goes_away_under_watch_is_not_lost(self):
        fails_once = "import os; print(-1 if os.path.exists(%r) else os.mkdir(%r))"
        write({"a.py": fails_once % ((f"{self.folder}/ran",) * 2)})
        report = self.report("a.py", "--unconfined", *ONE_CASE, code=1)
        self.assertEqual(report["verdict"], "flaky")

    def test_node_takes_each_kind_of_module_and_has_a_judges_stack(self):
        deep = "const down = n => n ? down(n - 1) + 0 : -1; console.log(down(30000));"
        write({"package.json": '{"type": "module"}', "tmp/.keep": ""})
        write({"shims/node": f'#!/bin/sh\nexec {shutil.which("node")} "$@"'})
        Path("shims/node").chmod(0o755)
        environment = {**os.environ, "FORCE_COLOR": "1", "NODE_OPTIONS": "--require=nothing"}
        environment |= {"TMPDIR": "tmp", "PATH": f"shims:{os.environ['PATH']}"}
        sources = {
            "a.js": "require('fs').readFileSync('/dev/stdin'); require('./b.cjs')",
            "b.cjs": "require('fs');" + deep,
            "c.mjs": "import fs from 'fs';" + deep,
            "d.js": "import './c.mjs'",
            "e.JS": "console.log(-1)",
        }
        write(sources)
        for name in sources:
            shown = self.call("verify", name, *ONE_CASE, env=environment).stdout
            self.assertRegex(shown, r"The interpreter is /.*, version \d")
        write({"a.js": "oops("})
        self.assertIn("did not build", self.call("verify", "a.js", code=3).stdout)

    def test_the_stack_does_not_depend_on_the_soft_limit(self):
        hard = resource.getrlimit(resource.RLIMIT_STACK)[1]
        size = 256 << 20 if hard == resource.RLIM_INFINITY else min(hard, 256 << 20)
        asks = "from resource import *; print(getrlimit(RLIMIT_STACK)[0] - %d - 1)"
        write({"a.py": asks % size})
        for soft in (1 << 20, hard):
            limit = (resource.RLIMIT_STACK, (soft, hard))
            self.call("verify", "a.py", *ONE_CASE, preexec_fn=lambda: resource.setrlimit(*limit))

    def test_c_finds_the_headers_beside_it_and_those_that_the_flags_name(self):
        write({"src/a.c": '#include "near.h"\nint main() { puts(ANSWER); }'})
        write({"src/near.h": "#include <stdio.h>\n#include <far.h>"})
        write({"headers/far.h": '#define ANSWER "-1"'})
        for flag in ("-Iheaders", f"-isystem{self.folder}/headers"):
            self.call("verify", "src/a.c", *ONE_CASE, "--flags", flag)

    def test_c_is_built_behind_a_shim_and_finds_its_libraries(self):
        write({"shims/gcc": '#!/bin/sh\nexec "$CHOSEN" "$@"', "own/answer.c": "int answer = -1;"})
        write(
            {"a.c": '#include <stdio.h>\nextern int answer; int main() { printf("%d", answer); }'}
        )
        Path("shims/gcc").chmod(0o755)
        subprocess.run("gcc -shared own/answer.c -o own/libanswer.so".split(), check=True)
        words = ["verify", "a.c", *ONE_CASE, "--flags", "-Lown -lanswer"]
        environment = {"PATH": f"shims:{os.environ['PATH']}", "CHOSEN": shutil.which("gcc")}
        self.assertIn("did not start", self.call(*words, env=environment, code=3).stdout)
        self.call(*words, env={**environment, "LD_LIBRARY_PATH": f"{self.folder}/own"})


if __name__ == "__main__":
    unittest.main()
