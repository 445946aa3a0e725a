#!/usr/bin/env bash
# clang-tidy on all the C++. Parsing the libraries' headers is slow, so it is given a few large
# files that include the others.
set -euo pipefail
root=$(dirname "$(dirname "$(realpath "$0")")")
# shellcheck source=.ci/common.sh
source "$root/.ci/common.sh"
cd "$root"

# The analyzer only enters included sources under a folder of this name.
folder=build/lint/UnifiedSource
mkdir -p "$folder"
[[ -d build/test/embedded ]] || configure test

stamp=build/lint/passed-$({
  "$clang_tidy" --version
  sources '*.[ch]pp' | xargs sha256sum .clang-tidy .ci/lint.sh
} | sha256sum | cut -c -16)
[[ ! -e $stamp ]] || exit 0

# Each file may have an entry point of its own, which is renamed.
join() {
  local number=0 file
  while read -r file; do
    number=$((number + 1))
    printf '#define %s(...) entry_%s(__VA_ARGS__)\n#include "%s"\n#undef %s\n' "$2" "$number" "$root/$file" "$2"
  done >"$folder/$1.cpp"
}
apart='solution.cpp|answer.cpp|my_solver(_fuzzer)?.cpp|/icpc/|flood.cpp|solver_under_test.cpp|test/own_solver.cpp|added_property.cpp'
targets='/targets/|props/properties.cpp|wrong_solvers.cpp'
others='^docs/|/test/|/bench/|/program/|/check/|own_solver|replay.cpp'
rm -f "$folder"/*.cpp
sources '*.cpp' | grep -E "$targets" | join targets LLVMFuzzerTestOneInput
sources '*.cpp' | grep -vE "$apart|$targets" | grep -vE "$others" | join product main
sources '*.cpp' | grep -vE "$apart|$targets" | grep -E "$others" | join others main

flags=(-std=c++20 -Wno-deprecated-declarations -I. -Ibuild/test/embedded -I{fuzz,props,reference,solver,verify}/include
  -DMAZECHECK_{BIN,PROGRAM,ROOT,VERSION}'="x"')
{
  printf '%s\n' "$folder"/{product,others,targets}.cpp
  sources '*.cpp' | grep -E "$apart"
} | xargs -P "$jobs" -I{} "$clang_tidy" --quiet --config-file .clang-tidy {} -- "${flags[@]}"
touch "$stamp"
