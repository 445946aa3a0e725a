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
cmake --preset lint --log-level WARNING >/dev/null
run-clang-tidy-19 -quiet -j "$jobs" -p build/lint/UnifiedSource -config-file .clang-tidy
find docs verify/strength/icpc -name '*.cpp' -print0 | xargs -0 -P "$jobs" -I{} \
  clang-tidy-19 --quiet {} -- -std=c++20 -Ifuzz/include -Iprops/include -Iverify/include -Isolver/include

step 'the gate is passed'
