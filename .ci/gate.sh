#!/usr/bin/env bash
# ./dev test. It is to stay within ten minutes on two cores; longer work belongs in deep.sh.
set -euo pipefail
root=$(dirname "$(dirname "$(realpath "$0")")")
# shellcheck source=.ci/common.sh
source "$root/.ci/common.sh"
cd "$root"
need "${build_packages[@]}" "${clang_packages[@]}" "${test_packages[@]}" "${language_packages[@]}" \
  "${lint_packages[@]}"

# A filter or a shard left in the environment would quietly skip tests.
unset RC_PARAMS "${!GTEST_@}"

step 'formatting and script linters'
sources '*.[ch]pp' | xargs clang-format-19 --dry-run --Werror
sources '*.py' | xargs black --quiet --diff --check --line-length 100
sources '*.py' | xargs flake8 --max-line-length 100 --extend-ignore E203
sources '*.py' | grep -v '/test_' | xargs mypy --strict --explicit-package-bases --cache-dir build/mypy
sources '*.sh' | xargs shellcheck --external-sources dev .ci/run

# It runs beside the other steps, in the time that they leave idle.
cmake --preset test --log-level WARNING >/dev/null
set -m
nice -n 19 .ci/lint.sh >build/lint.log 2>&1 &
lint=$!
set +m
trap 'kill -- "-$lint" 2>/dev/null || true' EXIT

step 'g++, optimized, with warnings as errors'
build test
run_tests test --exclude-regex Deep

step 'clang with ASan and UBSan'
build sanitize mazecheck unit_tests fuzz/all
run_tests sanitize --exclude-regex 'Deep|Heavy'

step 'the campaign driver on its canary, then a short fuzz run'
build fuzz
MAZECHECK_BIN=$root/build/fuzz/bin python3 -B fuzz/test/test_campaign.py
rm -rf build/fuzz/gate
./dev fuzz --time 16 --seed "${MAZECHECK_SEED:-1}" --work build/fuzz/gate

step clang-tidy
wait "$lint" || {
  cat build/lint.log >&2
  fail 'clang-tidy found something'
}

step 'the gate is passed'
