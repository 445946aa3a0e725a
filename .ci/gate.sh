#!/usr/bin/env bash
# ./dev test [core|STEP]. Work that takes minutes belongs in deep.sh.
set -euo pipefail
root=$(dirname "$(dirname "$(realpath "$0")")")
# shellcheck source=.ci/common.sh
source "$root/.ci/common.sh"
cd "$root"

# A filter or a shard left in the environment would quietly skip tests.
unset RC_PARAMS "${!GTEST_@}"

step_install() {
  need "${build_packages[@]}" "${clang_packages[@]}" git "${language_packages[@]}" "${lint_packages[@]}"
}

# One more test than cores runs at a time, since some of them wait. Debian's Python is put first on
# the path, because each test starts one, and a pyenv shim takes seven times as long.
test_preset() {
  local ctest path=$PATH
  ctest=$(command -v ctest)
  ! command -v apt-get >/dev/null || path=/usr/bin:$PATH
  PATH=$path "$ctest" --parallel $((jobs + 1)) --preset "$@"
}

step_core() {
  need "${build_packages[@]}" "${clang_packages[@]}"
  local passed selection=(--label-regex '^(solver|one_target|reference|props|fuzz)$')
  # The Python tests check the runner and the campaigns, and not the search.
  passed=build/core-passed-$(find .ci CMake* base cmake corpus fuzz props reference solver -type f \
    -not -path 'solver/search/*' -print0 | sort -z | xargs -0 sha256sum | sha256sum | cut -c -16)
  if [[ -e $passed ]]; then
    echo 'Only the search can have changed since the Python tests passed, so they are left out.' >&2
    selection+=(--label-exclude '^python$')
  fi
  for preset in test sanitize; do
    build "$preset" core
    check_that_the_core_stands_alone "build/$preset"
    test_preset "$preset" "${selection[@]}"
  done
  touch "$passed"
}

# The deep tier deletes tools/ and verify/ and builds again. This asks Ninja what the core's build has read.
check_that_the_core_stands_alone() {
  local objects
  mapfile -t objects < <(ninja -C "$1" -t inputs core | grep '\.o$')
  ((${#objects[@]} > 0)) || fail 'Ninja does not list the objects of the core'
  if ninja -C "$1" -t deps "${objects[@]}" | grep -F -e "$root/tools/" -e "$root/verify/"; then
    fail 'the core uses these files of tools/ or verify/'
  fi
}

step_style() {
  sources '*.[ch]pp' | xargs clang-format-19 --dry-run --Werror
  sources '*.py' | xargs black --quiet --diff --check --line-length 100
  sources '*.py' | xargs flake8 --max-line-length 100 --extend-ignore E203
  sources '*.py' | grep -v '/test_' | xargs mypy --strict --explicit-package-bases --cache-dir build/mypy
  sources '*.sh' | xargs shellcheck --external-sources dev .ci/run
}

step_optimized() {
  build test
  check_that_the_core_stands_alone build/test
  test_preset test
}

step_sanitized() {
  build sanitize
  test_preset sanitize
}

step_fuzz() {
  build sanitize fuzz_targets
  rm -rf build/fuzz/gate
  python3 -B -m fuzz.campaign --time 16 --seed "${MAZECHECK_SEED:-1}" \
    --binaries build/sanitize/bin --work build/fuzz/gate
}

step_tidy() {
  if [[ -z ${tidy:-} ]]; then
    .ci/lint.sh
  elif ! wait "$tidy"; then
    cat build/lint.log >&2
    return 1
  fi
}

times=
finish() {
  local status=$?
  [[ -z ${tidy:-} ]] || kill -- "-$tidy" 2>/dev/null || true
  printf '%s%-10s %4d s\n' "$times" 'in all' "$SECONDS" >&2
  if ((status == 0)); then
    echo 'passed' >&2
  else
    echo "The step '$name' failed. Repeat it with: ./dev test $name" >&2
  fi
}

run_step() {
  local start=$SECONDS
  name=$1
  step "$name"
  "step_$name"
  times+=$(printf '%-10s %4d s' "$name" $((SECONDS - start)))$'\n'
}

if (($# > 0)) && ! declare -F "step_$1" >/dev/null; then
  echo "dev: the steps are core, install, style, optimized, sanitized, fuzz and tidy" >&2
  exit 2
fi
trap finish EXIT
[[ ${1:-} == core ]] || run_step install
if (($# > 0)); then
  run_step "$1"
  exit
fi

# clang-tidy starts now, and runs in the time that the other steps leave idle.
configure test
set -m
nice -n 19 .ci/lint.sh >build/lint.log 2>&1 &
tidy=$!
set +m
for next in style optimized sanitized fuzz tidy; do run_step "$next"; done
