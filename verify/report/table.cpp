#include <fmt/format.h>

#include "base/escape.hpp"
#include "verify/report/summary.hpp"

namespace mazecheck {
namespace {

std::string row(std::string_view name, std::size_t name_width, std::string_view verdict,
                std::string_view cases, std::string_view slowest, std::string_view cause) {
  return fmt::format("{:{}}  {:13} {:>6} {:>9}  {}\n", name, name_width, verdict, cases, slowest,
                     cause);
}

std::string cause_in(const Report& report) {
  if (report.verdict == Verdict::pass) return "-";
  // The first note says why there is no verdict.
  if (!report.counterexample) return report.notes.empty() ? "-" : report.notes.front();
  const Counterexample& found = *report.counterexample;
  if (!found.likely_cause.empty()) return found.likely_cause;
  if (!found.detail.empty()) return found.detail;
  return fmt::format("expected {}, actual {}", found.expected, or_no_output(found.actual));
}

}  // namespace

std::string table_heading(std::size_t name_width) {
  return row("program", name_width, "verdict", "cases", "slowest", "cause");
}

std::string table_row(const Report& report, std::size_t name_width) {
  const std::string cause = cause_in(report);
  std::string text = row(
      printable(report.suspect), name_width, name_of(report.verdict), std::to_string(report.cases),
      report.slowest ? fmt::format("{:.3f} s", report.slowest->seconds) : "-", printable(cause));
  const auto add = [&](const std::string& note) { text += "    " + printable(note) + '\n'; };
  if (report.counterexample && !report.counterexample->file.empty()) {
    add("Saved as " + report.counterexample->file.string());
  }
  for (const std::string& note : report.notes) {
    if (note != cause) add(note);
  }
  return text;
}

}  // namespace mazecheck
