// Too poor an answer: does the suspect never try the best stacking, fail to search it, or lose it?
#pragma once

#include "verify/explain/experiments.hpp"
#include "verify/explain/explain.hpp"

namespace mazecheck {

Explanation explain_miss(Experiments& experiments, const Fault& fault);

/// For a suspect that is right on a bare route, and with other cells gives an impossible answer.
std::string blame_counting(int answer);

/// One more open cell, which helps no route, undoes a likeness between plates and changes little
/// else. Gives a sentence if two different ones each put the suspect right.
std::string blame_likeness(Experiments& experiments, const Puzzle& puzzle);

}  // namespace mazecheck
