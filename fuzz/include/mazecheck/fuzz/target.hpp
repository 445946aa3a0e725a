// Makes a solver into a libFuzzer target:
//
//     #include <mazecheck/fuzz/target.hpp>
//     #include "my_solver.hpp"
//     MAZECHECK_FUZZ_TARGET(my_solver);
//
// and in CMake: mazecheck_add_fuzzer(my_fuzzer my_fuzzer.cpp my_solver.cpp)
#pragma once

#include <cstddef>
#include <cstdint>
#include <mazecheck/props/suspect.hpp>

namespace mazecheck::detail {
void fuzz_one_input(const Suspect& suspect, const std::uint8_t* data, std::size_t size);
}  // namespace mazecheck::detail

/// The solver takes a `const Puzzle&`, and gives an `int`, or a `Solution` to have its routes
/// checked.
#define MAZECHECK_FUZZ_TARGET(...)                                                      \
  extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {   \
    static const ::mazecheck::Suspect suspect = ::mazecheck::suspect_from(__VA_ARGS__); \
    ::mazecheck::detail::fuzz_one_input(suspect, data, size);                           \
    return 0;                                                                           \
  }                                                                                     \
  static_assert(true)
