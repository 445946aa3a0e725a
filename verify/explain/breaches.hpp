// Too good an answer: which breach of the rules gives exactly that answer?
#pragma once

#include "verify/explain/experiments.hpp"
#include "verify/explain/explain.hpp"

namespace mazecheck {

/// A breach is only named once it has also foretold the suspect's wrong answers on other puzzles.
Explanation explain_breach(Experiments& experiments, const Fault& fault);

/// The puzzle cut down to each illegal route of `moves` that it has. The suspect is not asked.
std::vector<Puzzle> illegal_routes(const Puzzle& puzzle, int moves);

}  // namespace mazecheck
