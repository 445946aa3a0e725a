#include "props/runner/runner.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <map>

#include "base/escape.hpp"
#include "base/files.hpp"

namespace mazecheck {
namespace {

/// Each property has cases of its own, and new ones each time that it is tested.
std::uint64_t next_seed(const Property& property, std::uint64_t seed) {
  static std::map<std::string, Random> seeds;
  for (const char letter : property.name) seed = Random(seed + letter).next();
  return seeds.try_emplace(property.name, seed).first->second.next();
}

/// Unless a body has tags of its own, the table after a pass shows how long its routes were.
std::string length_tag(int answer) {
  return answer == no_route ? "no route"
         : answer <= 12     ? "12 moves"
         : answer <= 14     ? "14 moves"
         : answer <= 24     ? "16 to 24 moves"
         : answer <= 40     ? "26 to 40 moves"
                            : "over 40 moves";
}

}  // namespace

Runner::Runner(Callee callee, Oracle oracle, Options options)
    : callee_(std::move(callee)),
      oracle_(std::move(oracle)),
      options_(std::move(options)),
      isolation_(callee_, {options_.settings.seed, options_.isolation.hang_seconds,
                           options_.isolation.times_the_slowest,
                           [this](const std::vector<Running>& stuck, const Reply& reply) {
                             for (const Finding& finding : investigate_fatal(
                                      checker_, stuck, reply, investigation_options())) {
                               // The hung or dying thread may hold the lock of a stream.
                               write_all(STDOUT_FILENO, block_for(finding), "standard output");
                             }
                           }}),
      checker_{callee_, oracle_, false, isolation_} {}

TestResult Runner::test(const Property& property) {
  RunnerSettings run = options_.settings;
  run.seed = next_seed(property, run.seed);
  Random simd_targets(run.seed);
  std::optional<Failure> failure;

  TestResult test = run_cases(property, run, [&](const Case& values) {
    CaseResult result = checker_.check(
        property, values, simd_targets.below(static_cast<int>(callee_.simd_targets.size())));
    failure = std::move(result.failure);
    if (failure) return BodyResult{BodyResult::Kind::fails};
    if (result.body.kind == BodyResult::Kind::skipped) throw detail::Skip{result.body.message};
    if (run.shows_cases) (void)std::fputc('.', stderr);
    if (result.body.tags.empty() && !result.exchanges.empty() &&
        result.exchanges.back().reply.answer) {
      result.body.tags.push_back(length_tag(*result.exchanges.back().reply.answer));
    }
    return std::move(result.body);
  });
  if (!failure) return test;
  test.problem = fmt::format("Falsifiable after {} tests, with RC_PARAMS=seed={}.\n{}",
                             test.passed_cases + 1, options_.settings.seed, follow(*failure));
  return test;
}

TestResult Runner::replay(const std::vector<SavedCase>& cases) {
  TestResult total{std::nullopt, 0};
  for (auto saved = cases.begin(); saved != cases.end() && !total.problem; ++saved) {
    replayed_ = saved->file;
    const CaseResult result = saved->property != nullptr
                                  ? checker_.replay(*saved->property, saved->values, saved->puzzle)
                                  : checker_.check_alone(saved->puzzle);
    if (result.failure) {
      total.problem = "A saved case still fails.\n" + follow(*result.failure);
    } else if (result.body.kind == BodyResult::Kind::holds) {
      ++total.passed_cases;
    } else if (result.body.kind == BodyResult::Kind::skipped) {
      throw detail::Skip{result.body.message};
    } else {
      total.problem = fmt::format("RC_PRE discards {}, so it guards nothing. Mend or delete it.\n",
                                  printable(saved->file.string()));
    }
  }
  replayed_.clear();
  return total;
}

std::string Runner::follow(const Failure& failure) {
  return block_for(investigate(checker_, failure, investigation_options()));
}

InvestigationOptions Runner::investigation_options() const {
  // A replayed failure is saved and small already.
  if (!replayed_.empty()) return {.folder = "", .shrink_seconds = 0};
  InvestigationOptions options{.folder = options_.folder};
  if (!options_.settings.shrinks) options.shrink_seconds = 0;
  if (options_.settings.shows_shrinking) {
    options.on_shrinking = [](std::int64_t) { (void)std::fputc('.', stderr); };
  }
  return options;
}

std::string Runner::block_for(const Finding& finding) const {
  const std::filesystem::path& file = replayed_.empty() ? finding.saved.path : replayed_;
  return fmt::format("\n{} fails. It claims that {}.\n{}{}", finding.property->suite,
                     finding.property->claim, describe(finding, callee_),
                     file.empty() ? "" : options_.next_steps(file));
}

Runner::Options options_for_the_solver(const RunnerSettings& settings) {
  const auto next_steps = [](const std::filesystem::path& file) {
    return fmt::format(
        "replay    ./dev props --replay {0}\n"
        "debug     ./dev debug {0}\n"
        "keep      ./dev props --keep {0}\n",
        shell_line({file}));
  };
  // The solver needs a few milliseconds at worst.
  return {.settings = settings, .next_steps = next_steps, .isolation = {.hang_seconds = 5}};
}

Properties shortest_first() {
  Properties sorted = properties();
  std::ranges::stable_sort(sorted, {},
                           [](const Property* one) { return one->cases * one->answers; });
  return sorted;
}

}  // namespace mazecheck
