# shellcheck shell=bash disable=SC2034,SC2154
# What ./dev and the scripts beside this one share. They set $root first.

build_packages=(g++ cmake make ninja-build python3 libbenchmark-dev libboost-graph-dev libcli11-dev
  libfmt-dev libgmock-dev libgtest-dev libhwy-dev librapidcheck-dev libseccomp-dev nlohmann-json3-dev)
clang_packages=(clang-19 libclang-rt-19-dev lld-19 llvm-19)
language_packages=(default-jdk-headless nodejs)
# Version 22 skips the libraries' headers, and so is over three times as fast as 19.
clang_tidy=${CLANG_TIDY:-clang-tidy-22}
lint_packages=(black clang-format-19 "$clang_tidy" flake8 mypy shellcheck)
deep_packages=(dpkg-dev file git zip)

jobs=$(nproc)

step() { echo "== $* (at $SECONDS s)" >&2; }

fail() {
  echo "dev: $*" >&2
  exit 3
}

# Two commands in one pipe must not install or build at the same time.
locked() {
  mkdir -p "$root/build"
  flock "$root/build" "$@" </dev/null
}

need() {
  if ! command -v apt-get >/dev/null; then
    echo "dev: cannot install here; going on as if the equals of these Debian packages are present: $*" >&2
    return
  fi
  local installed package missing=() as_root=()
  installed=$(dpkg-query --show --showformat '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
  for package in "$@"; do
    grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  echo "dev: installing ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  locked "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive sh -c \
    'apt-get update -qq; apt-get install -qq --no-install-recommends "$@"' sh "${missing[@]}" >&2 ||
    fail "could not install them. As root, run: apt-get install ${missing[*]}"
}

configure() {
  local stamp=$root/build/$1/configured
  [[ ! $stamp -nt $root/CMakePresets.json ]] || return 0
  locked cmake -S "$root" --preset "$1" --log-level WARNING \
    -DCMAKE_CXX_COMPILER_LAUNCHER="$(command -v ccache || true)" >/dev/null || fail 'CMake failed'
  touch "$stamp"
}

# Builds a preset, or just the targets that are named after it.
build() {
  local folder=$root/build/$1
  configure "$1"
  # With nothing to do, nothing is said.
  locked ninja -C "$folder" -j "$jobs" "${@:2}" |
    sed -uE '/Entering directory|Re-checking globbed|no work to do/d' >&2 || fail 'the build failed'
}

# The project's files of one kind, relative to the root.
sources() { find .ci .clusterfuzzlite base docs fuzz props reference solver tools verify -name "$1" | sort; }

run_tests() {
  ctest --test-dir "$root/build/$1" --parallel "$jobs" --no-tests=error --output-on-failure \
    --timeout 900 --no-label-summary "${@:2}"
}
