// The functions of <mazecheck/props/verify.hpp>.
#include <fmt/format.h>

#include "base/stopwatch.hpp"
#include "verify/run/plan.hpp"

namespace mazecheck {

Report verify(const Suspect& suspect, const VerifyOptions& options) {
  return run_verification(callee_for(suspect), {options});
}

std::vector<std::string> detail::properties_for(const Suspect& suspect,
                                                const VerifyOptions& options) {
  Callee callee = callee_for(suspect);
  if (options.jobs > 1) callee.abilities.insert(Ability::threads);
  std::vector<std::string> names;
  for (const Property* property : agreement_first()) {
    if (!lacking_ability(callee, *property)) names.push_back(property->name);
  }
  return names;
}

Report detail::verify_in_test(const Suspect& suspect, const VerifyOptions& options) {
  RunOptions run{options};
  if (options.cases == 0) {
    // Agreement compares every answer with the right one, so it gets most of a suite's cases.
    const bool compares = options.property.empty() || options.property == agreement_property().name;
    run.cases = compares ? 100'000 : 2'000;
  }
  run.on_progress = [&, is_said = false, stopwatch = Stopwatch()](Step step,
                                                                  std::int64_t cases) mutable {
    if (is_said || step != Step::checking || cases >= run.cases || stopwatch.seconds() < 20) return;
    is_said = true;
    fmt::print(stderr,
               "mazecheck: {} of {} cases in 20 s. For a slow function, give fewer .cases\n", cases,
               run.cases);
  };
  Report report = run_verification(callee_for(suspect), run);
  if (report.verdict == Verdict::pass) {
    fmt::print("mazecheck: no failure in {} cases, with seed {}\n", report.cases, report.seed);
  }
  return report;
}

}  // namespace mazecheck
