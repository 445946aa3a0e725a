#!/usr/bin/env bash
# ./dev test --deep. MAZECHECK_SEED picks its cases.
set -euo pipefail
root=$(dirname "$(dirname "$(realpath "$0")")")
# shellcheck source=.ci/common.sh
source "$root/.ci/common.sh"
cd "$root"
need "${deep_packages[@]}"
echo "seed ${MAZECHECK_SEED:-1}"

step workflows
PATH=$PATH:$root/build/actionlint/bin
if ! command -v actionlint >/dev/null; then
  command -v micromamba >/dev/null || fail 'actionlint is needed, or micromamba to install it from conda-forge'
  echo 'dev: installing actionlint from conda-forge' >&2
  micromamba create --quiet --yes --prefix "$root/build/actionlint" --channel conda-forge actionlint
fi
actionlint .github/workflows/*.yml

.ci/gate.sh
step 'the reference on 20,000 puzzles, ten million laws, all presentations of ten needles'
run_tests test --tests-regex DeepPart --timeout 7200
step 'the mutant score'
build/test/bin/props_tests --gtest_filter='DeepScore.*'
step coverage
.ci/coverage.sh
step 'the OSS-Fuzz build'
.ci/oss_fuzz.sh
step 'installing and packaging'
.ci/packaging.sh
step 'the deep tier is passed'
