// Too poor an answer: does the suspect never try the best stacking, fail to search it, or lose it?
#pragma once

#include "verify/explain/experiments.hpp"
#include "verify/explain/explain.hpp"

namespace mazecheck {

Explanation explain_miss(Experiments& experiments, const Fault& fault);

}  // namespace mazecheck
