#include "props/runner/property_tests.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

#include "base/escape.hpp"
#include "base/stopwatch.hpp"
#include "props/generators/families.hpp"

namespace mazecheck {
namespace {

/// The solver needs a few milliseconds at worst.
constexpr double hang_seconds = 5;
constexpr double shrink_seconds = 5;

/// RC_PARAMS as RapidCheck reads it, but with the property's own number of cases as the default.
rc::detail::TestParams parameters_for(const Property& property) {
  rc::detail::Configuration defaults = rc::detail::configuration();
  defaults.testParams.maxSuccess = property.cases;
  const char* setting = std::getenv("RC_PARAMS");
  return rc::detail::configFromString(setting == nullptr ? "" : setting, defaults).testParams;
}

/// Each property has cases of its own, and --gtest_repeat goes on to new ones.
std::uint64_t next_seed(const Property& property, std::uint64_t seed) {
  static std::map<const Property*, Random> seeds;
  for (const char letter : property.name) seed = Random(seed + letter).next();
  return seeds.try_emplace(&property, seed).first->second.next();
}

/// RapidCheck's size is ignored, so that even the first cases are real puzzles.
rc::Gen<Case> cases_for(const Property& property) {
  return [&property](rc::Random random, int /*size*/) {
    Case given =
        generate(property.takes.sparse_puzzle ? sparse_mix() : planted_mix(), random.next(), 0);
    if (property.takes.earlier) given = with_earlier_puzzles(std::move(given), History::most_kept);
    return rc::shrinkable::just(std::move(given));
  };
}

/// What the table after a pass counts a case under.
std::string tag_of(const Property& property, const Case& given, const std::vector<Call>& calls) {
  if (property.takes.corner && !property.takes.planted) return corner_name(given.corner);
  if (calls.empty() || calls.back().ability == Ability::text) return "";
  const int answer = calls.back().outcome.answer;
  return answer == no_route ? "no route"
         : answer <= 12     ? "12 moves"
         : answer <= 14     ? "14 moves"
         : answer <= 24     ? "16 to 24 moves"
         : answer <= 40     ? "26 to 40 moves"
                            : "over 40 moves";
}

std::string block_for(const Failure& failure) {
  const std::string text =
      fmt::format("\n{} fails. It claims that {}.\n{}", failure.property->suite,
                  failure.property->claim, describe(failure));
  if (failure.file.empty()) return text + "not saved: " + printable(failure.why_not_saved) + '\n';
  return text + fmt::format(
                    "replay    ./dev props --replay {0}\n"
                    "debug     ./dev debug {0}\n"
                    "keep      ./dev props --keep {0}\n",
                    shell_line({failure.file}));
}

}  // namespace

PropertyRunner::PropertyRunner(std::filesystem::path folder)
    : folder_(std::move(folder)),
      checker_{setup_for(solver_)},
      fresh_(checker_),
      watchdog_(hang_seconds) {
  checker_.may_use_threads = true;
  checker_.history = &history_;
  checker_.watchdog = &watchdog_;
  checker_.on_fatal = [this](Failure failure) {
    failure.file = replayed_;
    if (replayed_.empty()) {
      failure = save(failure);
      const Cancelled out_of_time = [stopwatch = Stopwatch()] {
        return stopwatch.seconds() > shrink_seconds;
      };
      if (auto sequence = as_sequence(failure, history_, fresh_, out_of_time)) {
        failure = save_instead(*sequence, failure);
      }
    }
    // The hung or dying thread may hold the lock of a stream.
    write_all(STDOUT_FILENO, block_for(failure), "standard output");
  };
}

void PropertyRunner::test(const Property& property) {
  rc::detail::TestParams parameters = parameters_for(property);
  // RapidCheck would let either of these pass without running a case.
  ASSERT_GT(parameters.maxSuccess, 0) << "RC_PARAMS asks for no cases";
  ASSERT_TRUE(rc::detail::configuration().reproduce.empty())
      << "A failure is not reproduced by RC_PARAMS, but from its file: ./dev props --replay FILE";
  checker_.seed = parameters.seed;
  parameters.seed = next_seed(property, parameters.seed);
  // A failure is saved before it is shrunk, so shrinking is done here, after RapidCheck's run.
  const bool shrinks = !std::exchange(parameters.disableShrinking, true);

  const rc::Gen<Case> cases = cases_for(property);
  std::optional<Failure> failure;
  const auto check_one = [&] {
    const Case given = *cases;
    Checked checked = check(property, given);
    failure = std::move(checked.failure);
    if (failure) RC_FAIL(failure->assertion);
    RC_PRE(!checked.is_discarded);
    if (const std::string tag = tag_of(property, given, checked.calls); !tag.empty()) RC_TAG(tag);
  };
  // RapidCheck's usual listener would end the output with a line for RC_PARAMS.
  rc::detail::TestListenerAdapter silent;
  const rc::detail::TestResult result = rc::detail::checkTestable(
      check_one, rc::detail::TestMetadata{property.name, property.claim}, parameters, silent);

  if (rc::detail::FailureResult falsified; failure && result.match(falsified)) {
    const Failure first = save(*failure);
    summary_ += block_for(shrinks && !testing::Test::HasFailure() ? minimized(first) : first);
    FAIL() << "Falsifiable after " << falsified.numSuccess + 1
           << " tests, with RC_PARAMS=seed=" << *checker_.seed
           << ". The failure is described at the end.";
  }
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  ASSERT_TRUE(result.is<rc::detail::SuccessResult>()) << message.str();
  std::cout << message.str() << (message.str().ends_with('\n') ? "" : "\n");
}

bool PropertyRunner::replay(const std::vector<SavedCase>& cases) {
  for (const SavedCase& saved : cases) {
    replayed_ = saved.file;
    std::optional<Failure> failure =
        saved.property != nullptr
            ? check(*saved.property, saved.given).failure
            : check(property_named("agreement"), {.puzzle = saved.puzzle}).failure;
    replayed_.clear();
    if (!failure) continue;
    failure->file = saved.file;
    summary_ += block_for(*failure);
    return false;
  }
  return true;
}

Checked PropertyRunner::check(const Property& property, const Case& given) {
  static const Cancelled never = [] { return false; };
  Checked checked = checker_.check(property, given, never);
  // A failed EXPECT_EQ throws nothing.
  if (!checked.failure && testing::Test::HasFailure()) {
    checked.failure =
        checker_.blamed({&property, given, "GoogleTest's assertion above", checked.calls});
  }
  return checked;
}

// An ordinary bug may first show among earlier calls or other threads, which would only mislead.
Failure PropertyRunner::without_needless_calls(const Failure& first) {
  if (!first.wrong_call || !first.has_other_calls()) return first;
  for (const char* name : {"planted-bound", "legal-route"}) {
    const Property& property = property_named(name);
    const Checked alone = check(property, checker_.case_for(property, first.puzzle()));
    if (alone.failure) return *alone.failure;
  }
  return first;
}

Failure PropertyRunner::minimized(const Failure& first) {
  const Stopwatch stopwatch;
  const ShrinkBudget budget{.runs = INT64_MAX,
                            .out_of_time = [&] { return stopwatch.seconds() > shrink_seconds; }};
  if (auto sequence = as_sequence(first, history_, fresh_, budget.out_of_time)) {
    return save_instead(*sequence, first);
  }
  const Failure least = shrunk(checker_, without_needless_calls(first), budget);
  // Shrinking may have run into a bug that needs its earlier calls.
  return save_instead(as_sequence(least, history_, fresh_, budget.out_of_time).value_or(least),
                      first);
}

Failure PropertyRunner::save(const Failure& failure) const {
  return saved(with_reference_answer(failure), folder_);
}

Failure PropertyRunner::save_instead(const Failure& better, const Failure& first) const {
  Failure kept = save(better);
  remove_superseded(first, kept);
  return kept;
}

}  // namespace mazecheck
