#!/usr/bin/env bash
# Builds and tests with the newest g++ and libraries that conda-forge has. CXX=clang++ takes its clang.
set -euo pipefail
root=$(dirname "$(dirname "$(realpath "$0")")")
prefix=$root/build/newest/prefix
compiler=${CXX:-g++}
folder=$root/build/newest/$compiler

micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge \
  gxx clangxx cmake ninja benchmark cli11 fmt gtest libboost-headers libboost-devel libhwy libseccomp nlohmann_json rapidcheck
"$prefix/bin/$compiler" --version
"$prefix/bin/cmake" -S "$root" -B "$folder" -G Ninja -DCMAKE_MAKE_PROGRAM="$prefix/bin/ninja" \
  -DCMAKE_CXX_COMPILER="$prefix/bin/$compiler" -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_UNITY_BUILD=ON \
  -DCMAKE_UNITY_BUILD_BATCH_SIZE=16 -DCMAKE_COMPILE_WARNING_AS_ERROR=ON -DMAZECHECK_TESTS=ON
"$prefix/bin/cmake" --build "$folder" --parallel "$(nproc)"
"$prefix/bin/ctest" --test-dir "$folder" --parallel "$(nproc)" --no-tests=error --output-on-failure --exclude-regex Deep
