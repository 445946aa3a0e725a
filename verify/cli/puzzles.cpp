// The commands that make test puzzles or measure their strength: gen, hunt, export and mutants.
#include <fmt/format.h>

#include <mazecheck/solver/text.hpp>
#include <utility>

#include "props/puzzles/named.hpp"
#include "verify/cli/commands.hpp"
#include "verify/cli/console.hpp"
#include "verify/export/test_data.hpp"
#include "verify/families/families.hpp"
#include "verify/score/score.hpp"

namespace mazecheck::cli {

int run_gen(const GenArguments& arguments) {
  const Family* chosen =
      arguments.family.empty() ? nullptr : &named(families(), arguments.family, "family");
  note(fmt::format("seed {}", arguments.seed));
  for (std::int64_t index = 0; index < arguments.count; ++index) {
    print(
        to_text(generate(chosen != nullptr ? *chosen : family_in_turn(index), arguments.seed, index)
                    .puzzle));
  }
  return exit_done;
}

int run_hunt(const HuntArguments& arguments) {
  const Goal goal = arguments.goal == "longest" ? Goal::longest : Goal::slowest;
  note(fmt::format("seed {}", arguments.seed));
  catch_interrupts();
  const Stopwatch stopwatch;
  ScoredPuzzle best;
  {
    ProgressLine progress;
    best = hunt(goal, arguments.seed, arguments.jobs,
                [&, shown = best.score](const ScoredPuzzle& found) mutable {
                  const std::string line =
                      fmt::format("{:.1f} s: {} {}", stopwatch.seconds(),
                                  goal == Goal::longest ? "answer" : "work", found.score);
                  progress.show(line);
                  if (!progress.is_visible() && std::exchange(shown, found.score) != found.score) {
                    note(line);
                  }
                  return stopwatch.seconds() >= arguments.seconds || interrupted();
                });
  }
  print(to_text(best.puzzle));
  const Solution solution = solve(best.puzzle);
  note(fmt::format("best: answer {}, work {}", solution.answer, solution.work));
  return interrupted() ? exit_interrupted : exit_done;
}

int run_export(const ExportArguments& arguments) {
  require_empty(arguments.folder);
  const std::vector<TestCase> cases = pick_test_cases();
  const bool is_plain = arguments.format == "plain";
  const Files files = is_plain ? plain_layout(cases) : icpc_layout(cases);
  catch_interrupts();  // Writing takes a moment, and is better finished than cut short.
  write_files(files, arguments.folder);
  note(fmt::format("wrote {} cases and {} to {}", cases.size(),
                   is_plain ? "README.md" : "their package", arguments.folder));
  if (!is_plain && !has_icpc_name(arguments.folder)) {
    note(
        "warning: a judge takes the folder's name for the problem's; rename it with only "
        "lower-case letters and digits");
  }
  return exit_done;
}

int run_mutants(const MutantsArguments& arguments) {
  catch_interrupts();
  const Scores scores = [&] {
    ProgressLine progress;
    return score_all(arguments.seeds, arguments.jobs, interrupted, [&](std::int64_t done) {
      progress.show(fmt::format("scored {} of {} mutants", done, mutants().size()));
    });
  }();
  print(arguments.json ? to_json(scores) : to_text(scores));
  return interrupted() ? exit_interrupted : scores.passed() ? exit_done : exit_failure;
}

}  // namespace mazecheck::cli
