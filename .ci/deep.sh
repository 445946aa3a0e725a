#!/usr/bin/env bash
# ./dev test --deep. MAZECHECK_SEED picks its cases, and is fresh by default.
set -euo pipefail
root=$(dirname "$(dirname "$(realpath "$0")")")
# shellcheck source=.ci/common.sh
source "$root/.ci/common.sh"
cd "$root"
need "${deep_packages[@]}"
export MAZECHECK_SEED=${MAZECHECK_SEED:-$((RANDOM * 32768 + RANDOM + 1))}
echo "seed $MAZECHECK_SEED"

command -v micromamba >/dev/null || fail 'micromamba is needed, to install tools from conda-forge'

step workflows
PATH=$PATH:$root/build/actionlint/bin
if ! command -v actionlint >/dev/null; then
  echo 'dev: installing actionlint from conda-forge' >&2
  micromamba create --quiet --yes --prefix "$root/build/actionlint" --channel conda-forge actionlint
fi
actionlint .github/workflows/*.yml

.ci/gate.sh
step 'fifty million cases of the properties'
# A run of the properties uses one core, so each core gets a run with a seed of its own.
rm -f build/properties-*.log
for job in $(seq "$jobs"); do
  env -i RC_PARAMS="seed=$MAZECHECK_SEED$job" build/test/bin/properties \
    --gtest_repeat=$((142 / jobs + 1)) --gtest_fail_fast >"build/properties-$job.log" &
  runs[job]=$!
done
for job in "${!runs[@]}"; do
  wait "${runs[job]}" && continue
  kill "${runs[@]}" 2>/dev/null || true
  fail "a property fails: $(tail -n 30 "build/properties-$job.log")"
done
cases=$(awk '/^OK, passed/ {sum += $3} END {print sum}' build/properties-*.log)
((cases >= 50000000)) || fail "the properties ran only $cases cases"
step 'the reference on 20,000 puzzles, all presentations of ten needles'
run_tests test --tests-regex DeepPart --timeout 7200
step 'the mutant score'
run_tests test --tests-regex DeepScore --timeout 7200
step 'the planted faults'
./dev faults --seeds 10
step './dev check'
run_tests test --tests-regex DeepChange --parallel 1 --timeout 7200
step 'the tools with verify/ deleted, and then the core alone'
rm -rf build/core
mkdir build/core
tar -c --exclude=./{verify,build,.fuzz,.git} . | tar -x -C build/core
build/core/dev test -R '^tools[.][^D]'
rm -r build/core/tools
build/core/dev test core
step coverage
.ci/coverage.sh
step 'the OSS-Fuzz build'
.ci/oss_fuzz.sh
step 'installing and packaging'
.ci/packaging.sh
step 'the newest compilers and libraries'
.ci/newest.sh
step 'the deep tier is passed'
