"""Compiles a version of the search into a library that main.cpp can load."""

import os
import shutil
import subprocess
from concurrent.futures import Executor
from pathlib import Path

from props.faults.lists import ROOT, Fault

RELEASE = ["g++", "-O3", "-DNDEBUG", "-falign-functions=64"]
COUNTED = ["clang++-19", "-O2", "-DNDEBUG", "-fprofile-instr-generate", "-fcoverage-mapping"]
COUNTED += ["-Xclang", "-dump-coverage-mapping"]
# The counters of a function in an unnamed namespace would otherwise have no symbol.
COUNTED += ["-Wa,-L"]


class DoesNotCompile(Exception):
    """Holds what the compiler said."""


def run(command: list[str | Path], folder: Path) -> str:
    # A compiler that is interrupted then leaves its own files in the folder too.
    environment = {**os.environ, "TMPDIR": str(folder)}
    done = subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, errors="replace"
    )
    if done.returncode != 0:
        raise DoesNotCompile(done.stderr)
    return done.stdout


def sources_in(version: Path) -> list[Path]:
    found = sorted(file.relative_to(version) for file in version.glob("solver/search/**/*.cpp"))
    return [*found, ROOT / "verify/change/entry.cpp"]


def compile_one(version: Path, compiler: list[str], source: Path) -> str:
    flags = ["-std=c++20", "-w", "-fPIC", "-fvisibility=hidden", "-I.", "-Isolver/include"]
    return run([*compiler, *flags, f"-I{ROOT}", "-c", source], version)


def link(version: Path) -> None:
    """VERSION.so then lies beside the version's folder."""
    objects = [source.with_suffix(".o").name for source in sources_in(version)]
    library = version.with_suffix(".so")
    run(["g++", "-shared", "-Wl,-z,defs,--discard-none", "-o", library, *objects, "-lhwy"], version)


def build(version: Path, compiler: list[str], pool: Executor) -> str:
    """Returns what the compiler printed."""
    printed = "".join(
        pool.map(lambda one: compile_one(version, compiler, one), sources_in(version))
    )
    link(version)
    return printed


def build_with_fault(fault: Fault, version: Path, built: Path) -> bool:
    """Starts from the objects of `built`. Returns whether the fault compiles."""
    shutil.copytree(built, version)
    (version / fault.file).write_text(fault.planted, errors="surrogateescape")
    try:
        for source in sources_in(version):
            if source == fault.file or fault.file.suffix == ".hpp":
                compile_one(version, RELEASE, source)
        link(version)
    except DoesNotCompile:
        return False
    return True
