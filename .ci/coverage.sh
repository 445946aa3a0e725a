#!/usr/bin/env bash
# ./dev coverage. Fails unless the tests take every branch in solver/ and reference/.
set -euo pipefail
root=$(dirname "$(dirname "$(realpath "$0")")")
# shellcheck source=.ci/common.sh
source "$root/.ci/common.sh"
cd "$root"
need "${build_packages[@]}" "${clang_packages[@]}"
LLVM_PROFILE_FILE=/dev/null build coverage solver_tests reference_tests fuzz_targets fuzz_tests
mapfile -t measured < <(sources '*.[ch]pp' | grep -E '^(solver|reference)/' | grep -v /test/)

# Sets $inputs to llvm-cov's arguments for the profile of the tests with these labels.
measure() {
  local name=$1 labels=$2 folder=$root/build/coverage/report/$1
  rm -rf "$folder"
  LLVM_PROFILE_FILE=$folder/%p.profraw run_tests coverage --label-regex "^($labels)\$" >&2
  llvm-profdata-19 merge --sparse "$folder"/*.profraw -o "$folder/profile"
  rm "$folder"/*.profraw
  inputs=(--instr-profile "$folder/profile")
  for binary in "${@:3}"; do inputs+=(--object "$binary"); done
  inputs+=(--sources "${measured[@]}")
  echo "Coverage by the $name; the HTML report is $folder/index.html"
  llvm-cov-19 report --show-region-summary=false "${inputs[@]}"
  llvm-cov-19 show --format html --show-branches count --output-dir "$folder" "${inputs[@]}"
}

measure corpus fuzz build/coverage/bin/fuzz_*
measure tests 'solver|reference' build/coverage/bin/{solver,reference}_tests

read -r branches missed < <(llvm-cov-19 report "${inputs[@]}" | awk '$1 == "TOTAL" {print $(NF-2), $(NF-1)}')
((branches > 0 && missed == 0)) || fail "the tests miss $missed of $branches branches"
