// Too good an answer, within the rules: does the suspect search the wrong cube, or miscount?
#pragma once

#include "verify/explain/experiments.hpp"
#include "verify/explain/explain.hpp"

namespace mazecheck {

/// For an answer that no breach of the rules explains.
Explanation explain_without_a_breach(Experiments& experiments, const Fault& fault);

}  // namespace mazecheck
