#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "verify/strength/score.hpp"

namespace mazecheck::cli {

int run_mutants(const MutantsArguments& arguments) {
  catch_interrupts();
  const Scores scores = [&] {
    ProgressLine progress;
    return score_all(arguments.seeds, arguments.jobs, interrupted, [&](std::int64_t done) {
      progress.show(fmt::format("scored {} of {} mutants", done, mutants().size()));
    });
  }();
  print(arguments.json ? to_json(scores) : to_text(scores));
  return interrupted() ? exit_interrupted : scores.passed() ? exit_done : exit_fault;
}

}  // namespace mazecheck::cli
