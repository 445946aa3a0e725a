#include <mazecheck/props/suspect.hpp>

#include "solver/search/flood.hpp"

namespace mazecheck {

const std::vector<Suspect>& solvers_under_test() {
  static const std::vector<Suspect> all = [] {
    std::vector<Suspect> solvers;
    for (const search::Kernel& kernel : search::kernels()) {
      Suspect& solver = solvers.emplace_back(built_in_solver());
      solver.name = "the solver on " + std::string(kernel.name);
      solver.solve = [&kernel](const Puzzle& puzzle) { return solve_with(kernel, puzzle); };
    }
    return solvers;
  }();
  return all;
}

}  // namespace mazecheck
