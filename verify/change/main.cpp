// The program that ./dev check runs on the builds in one folder. It tells __main__.py each fact in
// a line that begins with "@". Any other output describes a failure of the new solver.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/wait.h>
#include <unistd.h>

#include <ctime>
#include <iostream>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "props/runner/runner.hpp"
#include "verify/bench/sets.hpp"
#include "verify/change/builds.hpp"
#include "verify/change/walk.hpp"

namespace mazecheck {
namespace {

namespace fs = std::filesystem;

constexpr int walk_steps = 300'000;
/// The planted faults share this many cases, and as many steps. So a large change is quick too.
constexpr std::size_t tries_for_all_faults = 2'000'000;
constexpr int timing_rounds = 15;

void say(std::string_view fact, const auto&... values) {
  write_all(STDOUT_FILENO, fmt::format("@{} {}\n", fact, fmt::join(std::tuple(values...), " ")),
            "standard output");
}

/// All that the new solver was asked, so that each planted fault can be asked it without drawing.
struct Record {
  struct PropertyCase {
    const Property* property;
    Case values;
    std::size_t simd_target;
    bool is_saved;
  };
  std::vector<PropertyCase> cases;
  /// The walk's puzzles, with their answers.
  std::vector<std::pair<Puzzle, int>> steps;
  /// For each region, which of the cases and then of the steps entered it.
  std::vector<std::vector<bool>> reached;
};

/// Checks the route of one step, and compares its answer with another build's.
CaseResult check_step(const Checker& checker, const Puzzle& puzzle, std::size_t step, int other) {
  CaseResult result =
      checker.check(legal_route_property(), {puzzle}, step % checker.callee.simd_targets.size());
  if (!result.failure && result.exchanges[0].reply.answer != other) {
    if (auto wrong = checker.if_wrong(result.exchanges[0])) {
      result.failure = failure_of_one_call(*wrong);
    }
  }
  return result;
}

// Right? Reached?

/// Returns what is wrong with the new solver, if anything is.
std::optional<std::string> check_new_solver(const fs::path& folder, Record& record) {
  const Build& old = load_build(folder / "old.so");
  CountedBuild counted(folder / "counted.so", folder / "regions.txt");
  const RunnerSettings settings = settings_from_rc_params();
  say("seed", settings.seed);
  Walk walk(counted.region_count(), settings.seed);
  record.reached.resize(counted.region_count());
  const auto count = [&](const std::vector<Exchange>& exchanges) {
    for (std::vector<bool>& reached : record.reached) reached.push_back(false);
    for (const Exchange& made : exchanges) {
      counted.make(made.call);
      const std::vector<std::int64_t> counts = counted.take_counts();
      for (std::size_t region = 0; region < counts.size(); ++region) {
        if (counts[region] > 0) record.reached[region].back() = true;
      }
      if (made.call.solves_the_puzzle()) walk.add(made.call.puzzle, *made.reply.answer, counts);
    }
  };

  Runner::Options options = options_for_the_solver(settings);
  options.on_pass = [&](const Property& property, const Case& values, const CaseResult& result,
                        bool is_saved) {
    const std::size_t target = result.exchanges.empty() ? 0 : result.exchanges[0].call.simd_target;
    record.cases.push_back({&property, values, target, is_saved});
    count(result.exchanges);
  };
  Runner runner(callee_for(load_build(folder / "new.so")), reference_oracle(), options);
  const SavedFailures regressions = load_failures(folder / "regressions");
  if (!regressions.unreadable.empty()) throw std::invalid_argument(regressions.unreadable.front());
  for (const SavedFailures& saved : {load_failures(default_failures_folder), regressions}) {
    if (auto problem = runner.replay(saved.cases).problem) return problem;
  }
  for (const Property* property : shortest_first()) {
    say("progress", property->suite);
    if (auto problem = runner.test(*property).problem) return problem;
  }

  for (int step = 0; step < walk_steps; ++step) {
    if (step % 10'000 == 0) say("progress", fmt::format("the walk, at step {}", step));
    const Puzzle puzzle = walk.step();
    if (step % 100 == 0) alarm(120);  // Nothing else watches the old solver.
    const int old_answer = old.answer(puzzle.plates.data());
    const CaseResult result = check_step(runner.checker(), puzzle, step, old_answer);
    if (result.failure) return alarm(0), runner.follow(*result.failure);
    const int answer = result.exchanges[0].reply.answer.value();
    if (static bool is_said = false; answer != old_answer && !std::exchange(is_said, true)) {
      if (reference_answer(puzzle) != answer) throw HarnessError("the reference disagrees");
      say("old-is-wrong", to_digits(puzzle), old_answer, answer);
    }
    record.steps.emplace_back(puzzle, answer);
    count(result.exchanges);
  }
  alarm(0);
  return std::nullopt;
}

// Would a slip be noticed?

/// Only what reaches the fault's line is asked, and at first only a sample of that. A crash or a
/// hang ends the process.
void try_fault(const fs::path& library, const std::vector<bool>& reached, const Record& record,
               std::size_t most_tries) {
  const std::string name = library.stem();
  const InvestigationOptions offering{.folder = library.parent_path() / "puzzles"};
  const Callee callee = callee_for(load_build(library));
  const Oracle oracle = solver_oracle();
  std::atomic<bool> is_walking = false;
  const auto on_fatal = [&](const Checker& checker, const auto& stuck, const Reply& reply) {
    if (!is_walking) return say("caught", name);
    const Finding finding = investigate_fatal(checker, stuck, reply, offering).at(0);
    say("missed", name, finding.saved.path.stem().string());
  };
  Isolation isolation(callee, {.hang_seconds = 2, .on_fatal = [&](const auto&... what) {
                                 on_fatal({callee, oracle, false, isolation}, what...);
                               }});

  const auto properties_catch_it = [&](std::size_t stride) {
    for (std::size_t place = 0; place < record.cases.size(); ++place) {
      const auto& [property, values, simd_target, is_saved] = record.cases[place];
      if (!reached[place] || (!is_saved && place % stride != 0)) continue;
      const Checker checker{callee, oracle, is_saved, isolation};
      if (checker.check(*property, values, simd_target).failure) return true;
    }
    return false;
  };
  const auto steps = reached.begin() + std::ssize(record.cases);
  const std::size_t stride = 1 + std::count(reached.begin(), steps, true) / most_tries;
  if (properties_catch_it(stride)) return say("caught", name);

  is_walking = true;
  const Checker checker{callee, oracle, false, isolation};
  std::optional<Failure> failure;
  // Most slips lose a route, so they cannot show on a puzzle that has none.
  for (const bool has_route : {true, false}) {
    for (std::size_t step = 0; step < record.steps.size() && !failure && most_tries > 0; ++step) {
      const auto& [puzzle, answer] = record.steps[step];
      if (!reached[record.cases.size() + step] || (answer != no_route) != has_route) continue;
      failure = check_step(checker, puzzle, most_tries--, answer).failure;
    }
  }
  if (!failure) return say("missed", name);
  const fs::path puzzle = investigate(checker, *failure, offering).saved.path;
  is_walking = false;
  if (stride > 1 && properties_catch_it(1)) return say("caught", name);
  say("missed", name, puzzle.stem().string());
}

/// Standard input has the name and the region of each fault, once all have been compiled.
void try_faults(const fs::path& folder, const Record& record, int jobs) {
  std::vector<std::pair<std::string, std::size_t>> faults;
  for (std::pair<std::string, std::size_t> one; std::cin >> one.first >> one.second;) {
    faults.push_back(one);
  }
  for (int started = 0; const auto& [name, region] : faults) {
    if (started >= jobs) wait(nullptr);
    say("progress", fmt::format("fault {} of {}", ++started, faults.size()));
    const pid_t child = fork();
    if (child < 0) throw_errno("cannot start a process");
    if (child > 0) continue;
    try {
      try_fault(folder / (name + ".so"), record.reached.at(region), record,
                tries_for_all_faults / faults.size());
    } catch (const std::exception& error) {
      say("error", error.what());
    }
    _exit(0);
  }
  while (wait(nullptr) > 0) continue;
}

// Faster?

double processor_seconds(const Build& build, const std::vector<Puzzle>& puzzles, int times) {
  const std::clock_t start = std::clock();
  for (int time = 0; time < times; ++time) {
    for (const Puzzle& puzzle : puzzles) build.answer(puzzle.plates.data());
  }
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

void compare_speeds(const Build& old, const Build& edited) {
  for (const auto& [name, make_puzzles] : benchmark_sets()) {
    say("progress", "timing " + name);
    const std::vector<Puzzle> puzzles = make_puzzles();
    const int times = 1 + static_cast<int>(0.01 / (processor_seconds(old, puzzles, 1) + 1e-5));
    const auto seconds = [&](const Build& build) {
      return processor_seconds(build, puzzles, times);
    };
    std::array<double, timing_rounds> ratios{};
    for (double& ratio : ratios) {
      // In this order, a machine that is steadily slowing down favours neither.
      const double before = seconds(old);
      const double after = seconds(edited) + seconds(edited);
      ratio = (before + seconds(old)) / after;
    }
    std::ranges::sort(ratios);
    say("speed", name, ratios[timing_rounds / 2], ratios.front(), ratios.back());
  }
}

int run(const fs::path& folder, int jobs) {
  Record record;
  if (const std::optional<std::string> problem = check_new_solver(folder, record)) {
    write_all(STDOUT_FILENO, *problem, "standard output");
    return 1;
  }
  say("right", record.cases.size(), record.steps.size());
  for (const std::vector<bool>& reached : record.reached) {
    const auto steps = reached.begin() + std::ssize(record.cases);
    say("reached", std::count(reached.begin(), steps, true),
        std::count(steps, reached.end(), true));
  }
  try_faults(folder, record, jobs);
  compare_speeds(load_build(folder / "old.so"), load_build(folder / "new.so"));
  return 0;
}

}  // namespace
}  // namespace mazecheck

int main(int argc, char** argv) try {
  int status = 2;
  if (argc == 3) {
    mazecheck::on_large_stack([&] { status = mazecheck::run(argv[1], std::stoi(argv[2])); });
  }
  return status;
} catch (const std::exception& error) {
  fmt::print("@error {}\n", error.what());
  return 3;
}
