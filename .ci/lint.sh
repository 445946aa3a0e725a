#!/usr/bin/env bash
# clang-tidy on all the C++. Most of its time goes on library headers, so it is given two large
# files that include all the others: the product, and then the tests and the stand-alone programs.
set -euo pipefail
root=$(dirname "$(dirname "$(realpath "$0")")")
# shellcheck source=.ci/common.sh
source "$root/.ci/common.sh"
cd "$root"

# The analyzer only enters included sources under a folder of this name.
folder=build/lint/UnifiedSource
mkdir -p "$folder"
[[ -d build/test/embedded ]] || cmake --preset test --log-level WARNING >/dev/null

# Each file may have a main of its own.
join() {
  local number=0 file
  while read -r file; do
    number=$((number + 1))
    printf '#define main main_%s\n#include "%s"\n#undef main\n' "$number" "$root/$file"
  done >"$folder/$1.cpp"
}
apart='^docs/|/icpc/|flood.cpp|/released/|/targets/|wrong_solvers.cpp'
others='/test/|/bench/|/runner/|props/[a-z_]*.cpp|own_solver|replay.cpp'
sources '*.cpp' | grep -vE "$apart" | grep -vE "$others" | join product
sources '*.cpp' | grep -vE "$apart" | grep -E "$others" | join others

flags=(-std=c++20 -I. -Ibuild/test/embedded -I{fuzz,props,reference,solver,verify}/include
  -DMAZECHECK_{BIN,PROGRAM,ROOT,VERSION}'="x"')
{
  printf '%s\n' "$folder"/{product,others}.cpp
  sources '*.cpp' | grep -E "$apart"
} | xargs -P "$jobs" -I{} clang-tidy-19 --quiet --config-file .clang-tidy {} -- "${flags[@]}"
