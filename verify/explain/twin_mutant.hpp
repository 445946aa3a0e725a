#pragma once

#include "props/checks/replies.hpp"
#include "verify/explain/experiments.hpp"
#include "verify/mutants/mutants.hpp"

namespace mazecheck {

/// The one named mutant that gives the suspect's answers, on the faulty puzzle and on at least 24
/// more, if there is one.
const Mutant* twin_mutant(Experiments& experiments, const Fault& fault);

}  // namespace mazecheck
