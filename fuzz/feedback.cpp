// What a target tells libFuzzer beyond coverage, and what it adds to a sanitizer's report.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <mazecheck/props/edits.hpp>

#include "fuzz/target.hpp"
#include "props/isolation/isolation.hpp"

namespace mazecheck::fuzz {
namespace {

constexpr int answer_levels = 128;
constexpr int work_levels = 64;

// libFuzzer counts each of these that an input sets as new coverage. It clears them eight at a
// time, so they are aligned to 8.
[[gnu::used, gnu::section("__libfuzzer_extra_counters")]] alignas(
    8) std::array<std::uint8_t, answer_levels + work_levels> counters;

}  // namespace

void reward(const Solution& solution) {
  const int work_level = static_cast<int>(2 * std::log2(static_cast<double>(solution.work + 1)));
  counters[std::clamp(rank_of(solution.answer), 0, answer_levels - 1)] = 1;
  counters[answer_levels + std::min(work_level, work_levels - 1)] = 1;

  static int longest = no_route;
  if (solution.answer > longest) {
    longest = solution.answer;
    (void)std::fprintf(stderr, "LONGEST: %d\n", longest);
  }
}

}  // namespace mazecheck::fuzz

// A sanitizer calls this at the end of its report, and then exits without a signal.
// NOLINTNEXTLINE(readability-identifier-naming): the sanitizers' name.
extern "C" void __sanitizer_report_error_summary(const char* summary) {
  (void)std::fprintf(stderr, "%s\n", summary);
  mazecheck::print_last_puzzle();
}
