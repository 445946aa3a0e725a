// What every fuzz target needs.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <mazecheck/solver/solve.hpp>
#include <string>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

namespace mazecheck::fuzz {

/// The campaign takes findings with the same `claim` for duplicates.
[[noreturn]] inline void fail(std::string_view claim, const std::string& evidence = "") {
  (void)std::fputs(("FINDING: " + std::string(claim) + '\n' + evidence + '\n').c_str(), stderr);
  std::abort();
}

/// Tells libFuzzer the answer and the solver's work, so that it keeps what is longer or costlier
/// than before.
void reward(const Solution& solution);

}  // namespace mazecheck::fuzz
