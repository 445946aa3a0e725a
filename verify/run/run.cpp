#include "verify/run/run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>

#include "props/puzzles/named.hpp"
#include "props/puzzles/oracle.hpp"
#include "verify/base/stopwatch.hpp"
#include "verify/base/workers.hpp"
#include "verify/run/investigation.hpp"
#include "verify/run/plan.hpp"
#include "verify/run/store.hpp"

namespace mazecheck {
namespace {

constexpr double judge_seconds = 2;

// Cases drawn ahead of the workers, so that a family that is slow to draw does not hold them up.
constexpr int drawn_ahead = 16;

struct Checked {
  std::int64_t index;
  Case tried;
  int runs = 0;  // 0 if the case was not finished.
  std::vector<Observation> observations{};
  std::optional<Finding> finding{};
};

std::string reason_for_skipping(const Property& property) {
  switch (property.needs) {
    case Question::route:
      return "the suspect gives no route";
    case Question::distance:
      return "the suspect gives no distance in one cube";
    default:
      return "the suspect has no writer and reader";
  }
}

class Run {
 public:
  Run(Oracle oracle, const Suspect& suspect, const VerifyOptions& options)
      : oracle_(oracle), suspect_(suspect), options_(options) {
    report_.suspect = suspect.name;
    report_.seed = options.seed;
    for (const Property& property : properties()) {
      if (!options.property.empty() && property.name != options.property) continue;
      if (property.is_served_by(suspect)) {
        chosen_.push_back(&property);
        report_.properties.push_back({.name = std::string(property.name)});
      } else {
        report_.skipped.push_back({std::string(property.name), reason_for_skipping(property)});
      }
    }
  }

  Report run() && {
    if (chosen_.empty()) {
      report_.notes.emplace_back("The suspect cannot serve that property, so nothing was checked.");
      return std::move(report_);
    }
    std::vector<Puzzle> saved;
    if (!options_.out.empty() && options_.replay.empty()) {
      saved = load_failures(options_.out, report_.notes);
    }
    const Plan plan(chosen_, saved, options_);
    saved_runs_ = std::ssize(saved) * chosen_.front()->runs;
    try {
      if (!find_fault(plan)) report_.verdict = verdict_without_fault();
    } catch (const StartError& error) {
      report_.notes.push_back(fmt::format("The suspect did not start: {}.", error.what()));
    } catch (const std::exception& error) {
      // A failure that was confirmed stands, unless the harness has since contradicted itself.
      if (!report_.counterexample || dynamic_cast<const HarnessError*>(&error) != nullptr) {
        report_.verdict = Verdict::harness_error;
        report_.counterexample.reset();
      }
      report_.notes.push_back(fmt::format("The harness could not go on: {}.", error.what()));
    }
    finish();
    return std::move(report_);
  }

 private:
  bool find_fault(const Plan& plan) {
    std::int64_t next = 0;
    // Only one time-out is forgiven, or a program that hangs now and then could pass.
    for (const bool may_forgive : {true, false}) {
      const std::optional<Checked> failed = check_from(plan, next, may_forgive ? options_.jobs : 1);
      if (!failed) break;
      const Finding& finding = failed->finding.value();
      const bool is_own = finding.breaks_property || !options_.property.empty();
      const Property& broken = is_own ? *failed->tried.property : *chosen_.front();
      if (investigate(finding, broken.name, may_forgive, suspect_, oracle_, options_, report_)) {
        return true;
      }
      report_.notes.emplace_back(
          "A slow case timed out, but not when run again. The machine was taken to be busy, and "
          "the run went on with one job.");
      next = forgiven_ = failed->index;
    }
    return false;
  }

  /// Checks cases until one fails or the run is over. Results are taken in order, so that the first
  /// failure is the same with any number of jobs.
  std::optional<Checked> check_from(const Plan& plan, std::int64_t next, int jobs) {
    last_wanted_ = std::numeric_limits<std::int64_t>::max();
    Workers<Checked> workers(jobs);
    std::deque<std::future<Checked>> pending;
    std::int64_t planned_runs = report_.cases;
    const auto has_room = [&] {
      // With one case in hand, a result that is ready matters more than drawing further ahead.
      if (std::ssize(pending) > jobs && is_ready(pending.front())) return false;
      return std::ssize(pending) < jobs + drawn_ahead && planned_runs < case_limit();
    };
    for (;;) {
      for (; has_room(); ++next) {
        std::optional<Case> drawn = plan.at(next);
        if (!drawn) break;
        if (planned_runs + drawn->property->runs > case_limit()) drawn->property = chosen_.front();
        planned_runs += drawn->property->runs;
        pending.push_back(
            workers.submit([this, next, tried = *std::move(drawn)] { return check(next, tried); }));
      }
      if (pending.empty()) {
        completed_ = true;
        return std::nullopt;
      }
      Checked checked = pending.front().get();
      pending.pop_front();
      if (checked.runs == 0) return std::nullopt;
      count(checked);
      if (checked.finding) return checked;
    }
  }

  static bool is_ready(const std::future<Checked>& result) {
    return result.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  }

  /// Saved failures come on top, or a folder full of old ones could make up a whole passing run.
  [[nodiscard]] std::int64_t case_limit() const {
    constexpr std::int64_t most = std::numeric_limits<std::int64_t>::max() / 2;
    return options_.replay.empty() ? std::min(options_.cases, most) + saved_runs_ : most;
  }

  /// Runs on a worker.
  Checked check(std::int64_t index, const Case& tried) {
    Checked checked{index, tried};
    const auto cancelled = [this, index] { return index > last_wanted_ || options_.interrupted(); };
    const bool is_late = stopwatch_.seconds() >= options_.seconds && index != forgiven_;
    if (cancelled() || is_late) return checked;

    // The solver is quick enough to check every answer. The reference is not.
    const bool check_every_answer = !suspect_.check_against_reference && options_.property.empty();
    Trial trial(suspect_, oracle_, check_every_answer, cancelled);
    try {
      checked.finding = tried.property->try_on(trial, tried.puzzle);
    } catch (...) {
      want_none_after(index);
      throw;
    }
    if (checked.finding && checked.finding->outcome.verdict == Verdict::inconclusive) {
      return checked;
    }
    if (checked.finding) want_none_after(index);
    checked.runs = std::max(trial.runs(), 1);
    checked.observations = trial.observations();
    return checked;
  }

  void want_none_after(std::int64_t index) {
    for (std::int64_t last = last_wanted_;
         index < last && !last_wanted_.compare_exchange_weak(last, index);) {
    }
  }

  PropertyResult& result_of(const Property& property) {
    return *std::ranges::find(report_.properties, property.name, &PropertyResult::name);
  }

  void count(const Checked& checked) {
    report_.cases += checked.runs;
    result_of(*checked.tried.property).cases += checked.runs;
    const auto time = [&](const Puzzle& puzzle, double seconds) {
      if (report_.slowest && seconds <= report_.slowest->seconds) return;
      report_.slowest = {puzzle, checked.tried.origin, seconds};
    };
    for (const auto& [puzzle, answer, seconds] : checked.observations) {
      const bool is_wrong = checked.finding && checked.finding->puzzle == puzzle;
      ++report_.answers[is_wrong ? checked.finding->expected : answer];
      time(puzzle, seconds);
    }
    if (checked.finding) time(checked.finding->puzzle, checked.finding->outcome.seconds);
    options_.on_progress("checking", report_.cases);
  }

  Verdict verdict_without_fault() {
    if (completed_ && options_.cases < meaningful_cases && options_.replay.empty()) {
      report_.notes.emplace_back("So few cases miss many faults; raise --cases to 50 or more.");
    }
    if (completed_) return Verdict::pass;
    if (options_.interrupted()) return Verdict::inconclusive;
    if (report_.cases - saved_runs_ >= meaningful_cases && options_.replay.empty()) {
      report_.notes.push_back(
          fmt::format("Time ran out after {} of {} cases; raise --time to try them all.",
                      report_.cases, case_limit()));
      return Verdict::pass;
    }
    report_.notes.push_back(fmt::format(
        "Time ran out after {} cases, too few for a verdict; raise --time.", report_.cases));
    return Verdict::inconclusive;
  }

  void finish() {
    report_.seconds = stopwatch_.seconds();
    report_.interrupted = options_.interrupted();
    for (PropertyResult& result : report_.properties) {
      result.passed = !report_.counterexample || report_.counterexample->property != result.name;
    }
    std::erase_if(report_.properties, [&](const PropertyResult& result) {
      if (result.cases > 0 || !result.passed) return false;
      report_.skipped.push_back({result.name, "the run ended before its turn"});
      return true;
    });
    if (report_.slowest && report_.slowest->seconds > judge_seconds) {
      report_.notes.push_back(fmt::format(
          "The slowest case took {:.1f} s, more than the judge's 2 s.", report_.slowest->seconds));
    }
  }

  Oracle oracle_;
  const Suspect& suspect_;
  const VerifyOptions& options_;
  std::vector<const Property*> chosen_;
  Stopwatch stopwatch_;
  std::atomic<std::int64_t> last_wanted_ = 0;
  std::int64_t saved_runs_ = 0;
  std::int64_t forgiven_ = -1;  // This case is tried again even if time is up.
  bool completed_ = false;
  Report report_;
};

}  // namespace

Report verify_against(Oracle oracle, const Suspect& suspect, VerifyOptions options) {
  if (!suspect.run) throw std::invalid_argument("the suspect has no `run` function");
  if (options.cases < 1 || options.jobs < 1 || !(options.seconds > 0)) {
    throw std::invalid_argument("cases, jobs and seconds must be above 0");
  }
  if (!options.property.empty()) named(properties(), options.property, "property");
  if (!options.interrupted) options.interrupted = [] { return false; };
  if (!options.on_progress) options.on_progress = [](std::string_view, std::int64_t) {};
  if (!options.replay_command) {
    options.replay_command = [](const std::filesystem::path&, std::string_view) { return ""; };
  }
  return Run(oracle, suspect, options).run();
}

Report verify(const Suspect& suspect, const VerifyOptions& options) {
  return verify_against(suspect.check_against_reference ? reference_answer : solver_answer, suspect,
                        options);
}

}  // namespace mazecheck
