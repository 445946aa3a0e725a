#include "verify/run/tally.hpp"

#include <algorithm>

namespace mazecheck {

void Tally::add(const Slot& slot, const Checked& checked, double seconds) {
  const Property& property = *slot.property;
  const std::int64_t runs = std::min<std::int64_t>(property.runs, std::ssize(checked.replies));
  PropertyResult& result =
      *std::ranges::find(report_.properties, property.name, &PropertyResult::name);
  last_result_ = &result;
  last_runs_ = runs;
  report_.cases += runs;
  result.cases += runs;
  result.passed &= !checked.breaks_law;
  report_.property_seconds[result.name] += seconds;
  if (!checked.failure) {
    right_cases_ += runs;
    mistakes_exposed_ += slot.exposes;
  }
  if (property.needs != Ability::answer && property.needs != Ability::route) return;

  for (const Reply& reply : checked.replies) {
    const Outcome& outcome = reply.outcome;
    const bool is_wrong = checked.failure && checked.failure->fault.puzzle == reply.puzzle;
    if (outcome.verdict == Verdict::pass) {
      ++report_.answers[is_wrong ? checked.failure->fault.expected : outcome.answer];
    }
    if (!is_wrong) slowest_right_seconds_ = std::max(slowest_right_seconds_, outcome.seconds);
    report_.peak_memory_bytes = std::max(report_.peak_memory_bytes, outcome.peak_memory_bytes);
    if (report_.slowest && outcome.seconds <= report_.slowest->seconds) continue;
    report_.slowest = {reply.puzzle, slot.origin(), outcome.seconds};
    report_.slowest_cpu_seconds = outcome.cpu_seconds;
  }
}

void Tally::take_back_last() {
  report_.cases -= last_runs_;
  last_result_->cases -= last_runs_;
}

void Tally::mark_broken(std::string_view property) {
  for (PropertyResult& result : report_.properties) result.passed &= result.name != property;
}

void Tally::close() {
  std::erase_if(report_.properties, [&](const PropertyResult& result) {
    if (result.cases > 0 || !result.passed) return false;
    report_.skipped.push_back({result.name, "the run ended before its turn"});
    return true;
  });
}

}  // namespace mazecheck
