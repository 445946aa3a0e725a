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
  ctest --test-dir "$1" --output-on-failure | tee "$1/log"
  grep -q "0 tests failed out of $2\$" "$1/log"
}
no_extras=(-DSOLVER_ONLY=ON -DCMAKE_DISABLE_FIND_PACKAGE_{Boost,rapidcheck,fmt,GTest}"=ON")

example fetched 2 -DMAZECHECK_URL="file://$scratch/checkout" -DCMAKE_CXX_FLAGS=-O1 -DCMAKE_UNITY_BUILD=ON
example fetched-solver 1 -DMAZECHECK_URL="file://$scratch/checkout" "${no_extras[@]}"
# As a subproject it must force no flags, build type or fuzzers on its parent.
grep -qx 'CMAKE_BUILD_TYPE:STRING=' fetched/CMakeCache.txt
if grep -E -- '-Wall|-Werror|-fsanitize|/fuzz/' fetched/compile_commands.json; then exit 1; fi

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
example found-solver 1 -DCMAKE_PREFIX_PATH="$scratch/prefix" "${no_extras[@]}"

mkdir deb tarball
dpkg-deb --extract packages/*.deb deb
tar -C tarball --strip-components 1 -xf packages/*.tar.gz
for folder in deb/usr tarball; do "$folder/bin/mazecheck" verify --seed 1 --cases 5; done
for library in libhwy libfmt libstdc++; do dpkg-deb --field packages/*.deb Depends | grep -F "$library"; done
