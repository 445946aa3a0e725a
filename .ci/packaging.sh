#!/usr/bin/env bash
# Installs and packages a copy of the project, and uses it in each way that the manual describes.
set -euo pipefail
root=$(dirname "$(dirname "$(realpath "$0")")")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
CMAKE_BUILD_PARALLEL_LEVEL=$(nproc)
export CMAKE_BUILD_PARALLEL_LEVEL
cd "$scratch"

mkdir checkout
tar -C "$root" --exclude ./build --exclude ./.git --exclude ./.fuzz -c . | tar -C checkout -x
cp -r checkout/docs/examples .
git -C checkout init --quiet --initial-branch main
git -C checkout add .
git -C checkout -c user.name=test -c user.email=test commit --quiet --message 'A copy'

# Builds the example project in a folder of this name, and runs its tests, of which it has this many.
example() {
  cmake -S examples/library -B "$1" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "${@:3}"
  cmake --build "$1"
  ctest --test-dir "$1" --parallel 2 --output-on-failure | tee "$1/log"
  grep -q "0 tests failed out of $2\$" "$1/log"
}
clang=-DCMAKE_CXX_COMPILER=clang++-19
no_extras=(-DSOLVER_ONLY=ON -DCMAKE_DISABLE_FIND_PACKAGE_{Boost,rapidcheck,fmt,GTest}"=ON")

# A bug planted in the example must be found by its properties, and by two workers of its fuzzer.
find_planted_bug() (
  cd "$1"
  cmake . -DPLANTED_BUG=ON
  cmake --build .
  for tests in MySolver.IsRight 'MyProperties.*'; do
    if ./my_solver_test --gtest_filter="$tests" >planted.log; then exit 1; fi
    grep -q '^wrong-answer' planted.log
  done
  if ./my_solver_fuzzer -jobs=2 -workers=2 -max_total_time=120; then exit 1; fi
  grep -q '^FINDING: wrong-answer' fuzz-?.log
  findings=(finding-*.in)
  ./my_solver_fuzzer -minimize_crash=1 -exact_artifact_path=small.in "${findings[0]}"
  (($(tr -cd 1 <small.in | wc -c) <= 30))
  if ./my_solver_fuzzer small.in; then exit 1; fi
  cmake . -DPLANTED_BUG=OFF
  cmake --build .
  ./my_solver_fuzzer small.in
)

# This parent has targets of its own with the libraries' names.
cat >own_libraries.cmake <<'END'
foreach(name rapidcheck hwy fmt)
  find_library(${name}_file ${name} REQUIRED)
  add_library(${name} INTERFACE)
  target_link_libraries(${name} INTERFACE ${${name}_file})
endforeach()
END
example fetched 3 "$clang" -DMAZECHECK_URL="file://$scratch/checkout" -DCMAKE_CXX_FLAGS=-O1 -DCMAKE_UNITY_BUILD=ON \
  -DCMAKE_PROJECT_example_INCLUDE="$scratch/own_libraries.cmake"
find_planted_bug fetched
example fetched-solver 1 -DMAZECHECK_URL="file://$scratch/checkout" "${no_extras[@]}"
# As a subproject it must force no flags, build type or fuzzers on its parent.
grep -qx 'CMAKE_BUILD_TYPE:STRING=' fetched/CMakeCache.txt
if grep mazecheck-src/ fetched/compile_commands.json | grep -v my_solver | grep -E -- '-Wall|-Werror|-fsanitize|/fuzz/targets/'; then exit 1; fi

cmake -S checkout -B build
cmake --build build
cmake --install build --prefix "$scratch/prefix"
cpack --config build/CPackConfig.cmake -B packages
rm -rf checkout build fetched fetched-solver

prefix/bin/mazecheck verify --seed 1 --cases 100
status=0
prefix/bin/mazecheck verify examples/solution.cpp || status=$?
((status == 1))
example found 2 -DCMAKE_PREFIX_PATH="$scratch/prefix" -DCMAKE_BUILD_TYPE=Release
example found-by-clang 3 "$clang" -DCMAKE_PREFIX_PATH="$scratch/prefix" -DCMAKE_BUILD_TYPE=Release

find_planted_bug found-by-clang
prefix/bin/mazecheck verify --replay found-by-clang/small.in
example found-solver 1 -DCMAKE_PREFIX_PATH="$scratch/prefix" "${no_extras[@]}"

# A RapidCheck that a parent project fetches has no <rapidcheck/gtest.h> unless that is turned on.
mkdir -p bare/usr
cp --archive --symbolic-link /usr/include bare/usr
rm bare/usr/include/rapidcheck/gtest.h
g++ -std=c++20 -isysroot bare -Iprefix/include -fsyntax-only -MD -MF bare/read examples/library/my_solver_test.cpp
if grep rapidcheck/gtest.h bare/read; then exit 1; fi

mkdir deb tarball
dpkg-deb --extract packages/*.deb deb
tar -C tarball --strip-components 1 -xf packages/*.tar.gz
for folder in deb/usr tarball; do "$folder/bin/mazecheck" verify --seed 1 --cases 5; done
# The manual says that the tarball's program needs just these beyond the C and C++ runtimes.
if readelf --dynamic tarball/bin/mazecheck | grep NEEDED | grep -vE 'lib(hwy|fmt|seccomp|stdc\+\+|m|gcc_s|c)\.so|ld-linux'; then exit 1; fi
for library in libhwy libfmt libstdc++; do dpkg-deb --field packages/*.deb Depends | grep -F "$library"; done
