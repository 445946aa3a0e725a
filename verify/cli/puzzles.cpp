// The commands that list, make or measure test puzzles: verify --list, gen, hunt, export, mutants.
#include <fmt/format.h>

#include <mazecheck/solver/text.hpp>

#include "props/puzzles/named.hpp"
#include "verify/cli/commands.hpp"
#include "verify/cli/console.hpp"
#include "verify/export/test_data.hpp"
#include "verify/families/families.hpp"
#include "verify/score/score.hpp"

namespace mazecheck::cli {

int run_list() {
  print("Properties (--property):\n");
  for (const Property* property : properties()) {
    print(fmt::format("  {:32}{}\n", property->name, property->claim));
  }
  print("\nFamilies (--family):\n");
  for (const Family& family : families()) {
    print(fmt::format("  {:32}{}\n", family.name, family.description));
  }
  print("\nMutants (--mutant):\n");
  for (const Mutant& mutant : mutants()) {
    print(fmt::format("  {:32}{}{}\n", mutant.name,
                      mutant.is_wrong ? "" : "is right: ", mutant.description));
  }
  return exit_done;
}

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
  std::optional<ProgressLine> progress(std::in_place);
  std::int64_t shown = -1;
  const auto show_and_stop = [&](const ScoredPuzzle& best) {
    // Without a terminal, only a clear gain gets a line.
    if (progress->is_visible() ? progress->is_due() : best.score > shown + shown / 50) {
      shown = best.score;
      const std::string line = fmt::format("{:.1f} s: {} {}", stopwatch.seconds(),
                                           goal == Goal::longest ? "answer" : "work", best.score);
      progress->is_visible() ? progress->show(line) : note(line);
    }
    return stopwatch.seconds() >= arguments.seconds || interrupted();
  };
  const ScoredPuzzle best = hunt(goal, arguments.seed, arguments.jobs, show_and_stop);
  progress.reset();
  print(to_text(best.puzzle));
  const Solution solution = solve(best.puzzle);
  note(fmt::format("best: answer {}, work {}", solution.answer, solution.work));
  return interrupted() ? exit_interrupted : exit_done;
}

int run_export(const ExportArguments& arguments) {
  require_empty(arguments.folder);
  const std::vector<CorpusEntry> cases = pick_test_cases();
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
