// What ./dev check does with loaded builds. Results go to a file, since a solver may print.
//
//   side_by_side explore COUNTED REGRESSIONS PUZZLES    writes rare puzzles
//   side_by_side compare OLD NEW PUZZLES                checks NEW on them
//   side_by_side time OLD NEW RESULTS                   writes a line for each benchmark set
#include <fmt/format.h>

#include <cstring>
#include <ctime>

#include "base/files.hpp"
#include "tools/bench/sets.hpp"
#include "tools/check/explore.hpp"

namespace mazecheck {
namespace {

/// What is wrong with the new build, if anything is.
using Problem = std::optional<std::string>;

Problem write_rare_puzzles(const Build& counted, const char* regressions, const char* file) {
  std::vector<Puzzle> rare;
  Problem problem = explore(counted, load_failures(regressions).cases, rare);
  Random(1).shuffle(rare);  // Any first part of the file is then a sample.
  write_file(file, {reinterpret_cast<const char*>(rare.data()), rare.size() * sizeof(Puzzle)});
  return problem;
}

Problem compare(const Build& old, const Build& edited, const char* file) {
  const std::string bytes = read_file(file);
  std::vector<Puzzle> puzzles(bytes.size() / sizeof(Puzzle));
  std::memcpy(puzzles.data(), bytes.data(), puzzles.size() * sizeof(Puzzle));
  Runner runner(callee_for_the_search(edited.solve, edited.distance), reference_oracle(),
                options_for_the_solver(settings_from_rc_params()));
  const Checker& checker = runner.checker();
  std::int64_t work = 0;
  for (std::size_t count = 0; const Puzzle& puzzle : puzzles) {
    const std::size_t simd_target = count++ % checker.callee.simd_targets.size();
    CaseResult result = checker.check(legal_route_property(), {puzzle}, simd_target);
    const int old_answer = old.answer(puzzle.plates.data(), work);
    if (!result.failure && result.exchanges[0].reply.answer != old_answer) {
      result = checker.check_alone(puzzle);
      if (result.failure) return runner.follow(*result.failure);
      fmt::print("The old one was wrong: it gives {} on\n{}\n", old_answer, to_digits(puzzle));
    }
    if (result.failure) return runner.follow(*result.failure);
  }
  return std::nullopt;
}

/// For each set: its name, the old and the new work for a puzzle, and then for each round the old
/// and the new seconds for a puzzle.
Problem write_times(const Build& old, const Build& edited, const char* file) {
  constexpr int rounds = 11;
  std::string lines;
  for (const auto& [name, make_puzzles] : benchmark_sets()) {
    const std::vector<Puzzle> puzzles = make_puzzles();
    const auto count = static_cast<double>(puzzles.size());
    std::array<std::int64_t, 2> work{};
    for (const Puzzle& puzzle : puzzles) {
      const Plate* plates = puzzle.plates.data();
      if (old.answer(plates, work[0]) == edited.answer(plates, work[1])) continue;
      return "The old and the new give different answers on " + to_digits(puzzle) + '\n';
    }
    lines += fmt::format("{} {} {}", name, work[0] / count, work[1] / count);
    const auto seconds = [&, &puzzles = puzzles](const Build& build) {
      const std::clock_t start = std::clock();
      int times = 0;
      for (; std::clock() - start < CLOCKS_PER_SEC / 100; ++times) {
        for (const Puzzle& puzzle : puzzles) build.answer(puzzle.plates.data(), work[0]);
      }
      return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / times / count;
    };
    for (int round = 0; round < rounds; ++round) {
      // In this order, a machine that is steadily slowing down favours neither.
      const double before = seconds(old);
      const double after = seconds(edited) + seconds(edited);
      lines += fmt::format(" {} {}", (before + seconds(old)) / 2, after / 2);
    }
    lines += '\n';
  }
  write_file(file, lines);
  return std::nullopt;
}

Problem run(std::string_view command, char** words) {
  const Build& first = load_build(words[0]);
  if (command == "explore") return write_rare_puzzles(first, words[1], words[2]);
  return (command == "time" ? write_times : compare)(first, load_build(words[1]), words[2]);
}

}  // namespace
}  // namespace mazecheck

int main(int argc, char** argv) try {
  if (argc != 5) throw std::invalid_argument("./dev check runs this program");
  mazecheck::Problem problem;
  mazecheck::on_large_stack([&] { problem = mazecheck::run(argv[1], argv + 2); });
  fmt::print("{}", problem.value_or(""));
  return problem ? 1 : 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 2;
}
