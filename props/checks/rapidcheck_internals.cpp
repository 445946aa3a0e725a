#include "props/checks/rapidcheck_internals.hpp"

#include <rapidcheck/detail/TestListenerAdapter.h>

#include <climits>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <sstream>

#include "props/checks/cases.hpp"

namespace mazecheck {
namespace {

using RcResult = rc::detail::CaseResult;

/// What the body on this thread has done so far, besides its assertions.
struct BodyEffects {
  std::vector<std::string> tags;
  std::optional<std::ostringstream> log;
  bool has_drawn = false;
};
thread_local BodyEffects effects;

// NOLINTBEGIN(readability-identifier-naming): RapidCheck's names.
/// RC_TAG, RC_LOG and `*gen` reach these functions through two global stacks.
struct BodyContext : rc::detail::PropertyContext, rc::gen::detail::GenerationHandler {
  bool reportResult(const RcResult& /*result*/) override { return false; }
  std::ostream& logStream() override { return effects.log ? *effects.log : effects.log.emplace(); }
  void addTag(std::string tag) override { effects.tags.push_back(std::move(tag)); }
  rc::detail::Any onGenerate(const rc::Gen<rc::detail::Any>& /*generator*/) override {
    effects.has_drawn = true;
    throw std::runtime_error("*gen");
  }

  rc::detail::ImplicitParam<rc::detail::param::CurrentPropertyContext> as_context{this};
  rc::detail::ImplicitParam<rc::gen::detail::param::CurrentHandler> as_handler{this};
};
// NOLINTEND(readability-identifier-naming)

// The stacks have no lock. So all running bodies share one context: the first to start pushes it,
// the last to end pops it, and in between the stacks are only read.
std::mutex context_mutex;
std::condition_variable context_popped;
std::optional<BodyContext> context;
int running_bodies = 0;

BodyResult result_of(const std::function<void()>& body) try {
  body();
  return {BodyResult::Kind::holds};
} catch (const RcResult& result) {
  return {result.type == RcResult::Type::Success   ? BodyResult::Kind::holds
          : result.type == RcResult::Type::Discard ? BodyResult::Kind::discarded
                                                   : BodyResult::Kind::fails,
          result.description};
} catch (const detail::Skip& skip) {
  return {BodyResult::Kind::skipped, skip.reason};
} catch (const std::exception& error) {
  return {BodyResult::Kind::fails, std::string("It threw an exception: ") + error.what()};
} catch (...) {
  return {BodyResult::Kind::fails, "It threw an exception."};
}

}  // namespace

BodyResult run_body(const Property& property, Solver& solver, const Case& values) {
  std::unique_lock lock(context_mutex);
  if (running_bodies++ == 0) context.emplace();
  lock.unlock();
  BodyResult result = result_of([&] { property.body(solver, values); });
  lock.lock();
  if (--running_bodies == 0) context.reset();
  lock.unlock();
  context_popped.notify_all();

  result.tags = std::exchange(effects.tags, {});
  if (effects.log) result.message += "\nLog:\n" + std::exchange(effects.log, std::nullopt)->str();
  if (std::exchange(effects.has_drawn, false)) {
    throw std::invalid_argument(
        property.suite + '.' + property.test +
        " draws with *gen in its body. Such a value cannot be saved with a failure, so make it an "
        "argument, such as mazecheck::InRange<0, 5> for *rc::gen::inRange(0, 5)");
  }
  return result;
}

void detail::fail_case(const std::string& message) {
  throw RcResult(RcResult::Type::Failure, message);
}

void while_no_body_runs(const std::function<void()>& draw) {
  std::unique_lock lock(context_mutex);
  context_popped.wait(lock, [] { return running_bodies == 0; });
  draw();
}

TestResult run_cases(const Property& property, const RunnerSettings& settings,
                     const std::function<BodyResult(const Case&)>& check) {
  const rc::Gen<Case> cases = [&](const rc::Random& random, int size) {
    return rc::shrinkable::just(draw_case(property, random, size));
  };
  std::optional<BodyResult> last;
  std::exception_ptr error;
  int passed = 0;
  const auto check_one = [&] {
    // RapidCheck runs a failing case a second time, which a solver with state would notice.
    if (error || (last && last->kind == BodyResult::Kind::fails)) RC_FAIL();
    try {
      last = check(*cases);
    } catch (const rc::GenerationFailure&) {
      throw;  // RapidCheck counts it as a discarded case.
    } catch (...) {
      error = std::current_exception();
    }
    if (error || last->kind == BodyResult::Kind::fails) RC_FAIL();
    if (last->kind == BodyResult::Kind::discarded) RC_DISCARD(last->message);
    for (const std::string& tag : last->tags) {
      rc::detail::ImplicitParam<rc::detail::param::CurrentPropertyContext>::value()->addTag(tag);
    }
    ++passed;
  };
  const int count = settings.cases.value_or(property.cases);
  if (count < 1) throw std::invalid_argument(property.suite + " has no cases");
  // RapidCheck multiplies the count by the ratio in an int.
  const int discard_ratio = std::min(settings.discard_ratio, (INT_MAX - 1) / count);
  const rc::detail::TestParams parameters{settings.seed, count, settings.max_size, discard_ratio,
                                          /*disableShrinking=*/true};
  rc::detail::TestListenerAdapter silent;
  const rc::detail::TestResult result = rc::detail::checkProperty(
      rc::detail::toProperty(check_one), {property.name, property.claim}, parameters, silent, {});
  if (error) std::rethrow_exception(error);
  std::ostringstream summary;
  rc::detail::printResultMessage(result, summary);
  if (!result.is<rc::detail::SuccessResult>()) return {summary.str(), passed};
  return {std::nullopt, passed, summary.str()};
}

}  // namespace mazecheck
