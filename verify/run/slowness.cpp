#include "verify/run/slowness.hpp"

#include <fmt/format.h>

#include "props/puzzles/cell_set.hpp"

namespace mazecheck {
namespace {

constexpr double judge_seconds = 2;

/// The cells that a search from the entrance visits, over a sample of the stackings.
int naive_cost(const Puzzle& puzzle) {
  Random random(1);
  int cells = 0;
  for (int sample = 0; sample < 200; ++sample) {
    const CellSet open = set_of(scrambled(puzzle, random));
    cells += size_of(reachable(set_of(entrance_cell), open));
  }
  return cells;
}

}  // namespace

bool is_due_to_a_busy_machine(const Confirmed& time_out, int jobs) {
  return time_out.otherwise &&
         time_out.otherwise->seconds * 4 * jobs >= time_out.fault.outcome.seconds;
}

bool looks_like_a_hang(const Fault& time_out, const Tally& tally) {
  return tally.slowest_right_seconds() * 20 < time_out.outcome.seconds;
}

std::function<bool(const Puzzle&)> cheaper_than(const Puzzle& puzzle) {
  return [most = naive_cost(puzzle) / 2](const Puzzle& other) { return naive_cost(other) <= most; };
}

std::string kind_of_puzzle(const Puzzle& puzzle) {
  const int answer = solve(puzzle).answer;
  return fmt::format("a {} puzzle with {} ({} open cells)",
                     puzzle.open_cells() > cube_cells / 2 ? "dense" : "sparse",
                     answer == no_route ? "no route" : fmt::format("a route of {} moves", answer),
                     puzzle.open_cells());
}

std::string describe_slowness(const Puzzle& puzzle, const Tally& tally, bool compared_answers) {
  const std::string others =
      tally.right_cases() == 0
          ? "No case ended in time, so no answer was checked."
          : fmt::format("{} in all {} cases that ended in time, the slowest in {:.1f} s.",
                        compared_answers ? "Its answers were right"
                                         : "No answer was checked, but the property held",
                        tally.right_cases(), tally.slowest_right_seconds());
  return fmt::format("{} It is slow on {}.", others, kind_of_puzzle(puzzle));
}

void note_if_too_slow_for_the_judge(Report& report) {
  if (!report.slowest || report.slowest->seconds <= judge_seconds) return;
  report.notes.push_back(fmt::format("The slowest case took {:.1f} s, more than the judge's 2 s.",
                                     report.slowest->seconds));
}

}  // namespace mazecheck
