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
import os, socket
for attempt in %r:
    try:
        exec(attempt)
    except PermissionError:
        continue
    raise SystemExit(attempt)
print(-1)
"""


class Confinement(InFolder):
    @needs_landlock
    def test_a_source_reaches_nothing_outside_its_folder(self):
        mine = self.folder / "mine.txt"
        mine.write_text("mine")
        server = socket.create_server(("127.0.0.1", 0))
        self.addCleanup(server.close)
        first_version = {
            f"open('{mine}')": 1,
            f"open('{mine}', 'a')": 1,
            f"os.remove('{mine}')": 1,
            f"os.mkdir('{mine}.new')": 1,
            f"os.listdir('{self.folder}')": 1,
            "open(f'/proc/{os.getppid()}/environ')": 1,
            f"os.truncate('{mine}', 0)": 3,
            f"socket.socket().connect({server.getsockname()})": 4,
            "os.kill(os.getppid(), 0)": 6,
        }
        attempts = [attempt for attempt, version in first_version.items() if version <= LANDLOCK]
        write({"a.py": TRIES % attempts})
        self.call("verify", "a.py", *ONE_CASE)
        self.assertEqual(mine.read_text(), "mine")
        shown = self.call("verify", "a.py", *ONE_CASE, "--unconfined", code=1).stdout
        self.assertIn(f"| {attempts[0]}", shown)
        write({"a.py": f"open('{mine}')"})
        self.assertIn("not accused", self.call("verify", "a.py", *ONE_CASE, code=3).stdout)

    @needs_landlock
    def test_a_compiler_quotes_no_file_of_the_users(self):
        write({"mine.h": "private words", "src/a.c": f'#include "{self.folder}/mine.h"'})
        shown = self.call("verify", "src/a.c", code=3).stdout
        self.assertIn("Permission denied", shown)
        self.assertNotIn("private", shown)
        Path("src/linked.h").symlink_to("../mine.h")
        write({"src/a.c": '#include "linked.h"'})
        shown = self.call("verify", "src/a.c", code=3).stdout
        self.assertIn("linked.h was left out", shown)
        self.assertNotIn("private", shown)

    def test_a_source_has_only_its_own_files_and_variables_and_a_limit_on_file_size(self):
        checks = """
import os, helper
from package import part
assert sorted(os.listdir('package')) == ['__init__.py', '__pycache__', 'part.py']
assert sorted(set(os.listdir()) - {'__pycache__'}) == ['a.py', 'deeper.py', 'helper.py', 'package']
assert sorted(os.environ) == 'ASAN_OPTIONS HOME LC_ALL OPENSSL_CONF PATH TMPDIR'.split()
assert not os.path.exists('/proc/self/fd/%d')
try:
    open('large', 'w').truncate(65 << 20)
except OSError:
    print(-1)
"""
        handed_down = os.dup2(0, 50)
        self.addCleanup(os.close, handed_down)
        write({"a.py": checks % handed_down, "helper.py": "import deeper", "deeper.py": ""})
        write({f"package/{name}.py": "" for name in ("__init__", "part", "unused")})
        write({"other.py": "", "helper.txt": ""})
        self.call("verify", "a.py", *ONE_CASE, pass_fds=[handed_down])

    def test_without_landlock_a_class_needs_a_flag_and_one_source_is_told(self):
        def without_landlock(*arguments):
            words = [MISBEHAVE, "without-landlock", PROGRAM, "verify", *ONE_CASE, *arguments]
            done = subprocess.run(words, capture_output=True, text=True)
            return f"{done.returncode} {done.stdout}{done.stderr}"

        write({"K/a.py": "print(-1)"})
        self.assertRegex(without_landlock("K"), "^2 .*no Landlock.* add --unconfined")
        self.assertRegex(without_landlock("K", "--unconfined"), "(?s)^0 .*It is not confined")
        self.assertRegex(without_landlock("K/a.py"), "(?s)^0 .*not confined, .* has no Landlock")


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
        self.assertIn("queue.py was left out", shown)
        shown = self.call("verify", "heapq.py", env={"PATH": path}, code=3).stdout
        self.assertIn("shims/python3 did not start", shown)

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
        self.call("verify", "src/a.c", *ONE_CASE, "--flags", "-Iheaders")


if __name__ == "__main__":
    unittest.main()
