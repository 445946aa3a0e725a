#!/usr/bin/env bash
# Runs .clusterfuzzlite/build.sh as OSS-Fuzz would, and then what it leaves in $OUT.
set -euo pipefail
root=$(dirname "$(dirname "$(realpath "$0")")")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

export OUT=$scratch/out WORK=$scratch/work CXX=clang++-19
export CXXFLAGS='-O1 -gline-tables-only -fsanitize=address,fuzzer-no-link -stdlib=libc++'
export LIB_FUZZING_ENGINE=-fsanitize=fuzzer
artifacts=$root/build/fuzz/gate/artifacts
mkdir -p "$OUT" "$WORK" "$artifacts"
(cd "$root" && bash .clusterfuzzlite/build.sh)
rm -rf "$WORK"

cd "$scratch"
for source in "$root"/fuzz/targets/*.cpp; do
  target=$OUT/$(basename "$source" .cpp)_fuzzer
  if [[ $target == */canary_fuzzer ]]; then
    [[ ! -e $target ]]
    continue
  fi
  if readelf --dynamic "$target" | grep -E 'NEEDED.*(hwy|fmt|rapidcheck|gtest)'; then exit 1; fi
  grep -q '^\[libfuzzer\]' "$target.options"
  python3 -m zipfile --extract "${target}_seed_corpus.zip" "$target.seeds"
  "$target" -artifact_prefix="$artifacts/" -seed=1 -max_total_time=10 "$target.seeds" 2>&1 | tail -n 1
done
"$OUT/parser_fuzzer" -runs=1000 -dict="$OUT/parser_fuzzer.dict" 2>&1 | tail -n 1
