// What a target tells libFuzzer beyond coverage. Linking it also has a sanitizer's report followed
// by the puzzle that caused it.
#pragma once

#include <mazecheck/solver/solve.hpp>

namespace mazecheck::fuzz {

/// Tells libFuzzer the answer and the solver's work, so that it keeps what is longer or costlier
/// than before.
void reward(const Solution& solution);

}  // namespace mazecheck::fuzz
