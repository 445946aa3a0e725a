#!/usr/bin/env bash
# Builds the fuzz targets for ClusterFuzzLite and OSS-Fuzz. CMake takes $CXX and $CXXFLAGS from the
# environment. The targets run on another machine, so they link no shared Highway or fmt.
set -euo pipefail

# The service asks for libc++, but the system's RapidCheck is built on libstdc++.
export CXXFLAGS=${CXXFLAGS//-stdlib=libc++/}
cmake -S . -B "$WORK/build" -DCMAKE_BUILD_TYPE=None -DMAZECHECK_STATIC_DISPATCH=ON \
  -DMAZECHECK_FUZZ_ENGINE="$LIB_FUZZING_ENGINE"
cmake --build "$WORK/build" --parallel "$(nproc)"

for source in fuzz/targets/*.cpp; do
  name=$(basename "$source" .cpp)
  [[ $name != canary ]] || continue
  target=$OUT/${name}_fuzzer
  cp "$WORK/build/bin/fuzz_$name" "$target"
  find corpus -type f -path "corpus/*/$name/*" | zip --quiet --junk-paths --names-stdin "${target}_seed_corpus.zip"
  printf '[libfuzzer]\nmax_len = 600\n' >"$target.options"
  [[ ! -f fuzz/targets/$name.dict ]] || cp "fuzz/targets/$name.dict" "$target.dict"
done
