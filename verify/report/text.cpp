#include <fmt/format.h>

#include <algorithm>

#include "base/escape.hpp"
#include "verify/report/summary.hpp"

namespace mazecheck {
namespace {

constexpr std::size_t terminal_width = 80;

std::string slowest_text(const Report& report) {
  if (!report.slowest) return "";
  std::string text = fmt::format("Slowest case: {:.3f} s", report.slowest->seconds);
  if (report.slowest_cpu_seconds > 0) {
    text += fmt::format(" ({:.3f} s of CPU)", report.slowest_cpu_seconds);
  }
  text += fmt::format(", {}.\n", printable(report.slowest->origin));
  if (report.peak_memory_bytes > 0) {
    text += fmt::format("Peak memory: at most {} MB.\n", (report.peak_memory_bytes >> 20) + 1);
  }
  return text;
}

/// With the headline above it, this fits a terminal of 80 by 24.
std::string finding_text(const Report& report) {
  const Counterexample& found = report.counterexample.value();
  std::string text;
  for (const std::string& line : facts_of(report, terminal_width)) text += line + '\n';
  for (const Figure& figure : figures_of(found)) text += draw_text(figure);
  if (!found.file.empty()) {
    text += fmt::format("saved     {} and .ans\nreplay    {}\n", printable(found.file.string()),
                        found.replay.empty() ? "run it again: saved failures are tried first"
                                             : printable(found.replay));
  }
  if (!found.errors.empty()) text += "Its standard error:\n";
  for (const std::string& line : printable_lines(found.errors)) text += "  | " + line + '\n';
  const bool is_about_resources =
      report.verdict == Verdict::timeout || report.verdict == Verdict::memory_limit;
  return is_about_resources ? text + slowest_text(report) : text;
}

}  // namespace

std::string counts_text(const Report& report) {
  std::string text;
  for (const auto& [name, cases, passed] : report.properties) {
    text += fmt::format("  {:25}{:>7}{}\n", name, cases, passed ? "" : "  FAILED");
  }
  for (const auto& [name, reason] : report.skipped) {
    text += fmt::format("  {:25}skipped: {}\n", name, reason);
  }
  // A suspect that never started has a note to say why, which a list of skips would bury.
  text = report.cases == 0 ? "" : "\nCases by property:\n" + text;

  std::int64_t most = 0;
  for (const auto& [answer, cases] : report.answers) most = std::max(most, cases);
  if (most > 0) text += "\nCases by answer:\n";
  for (const auto& [answer, cases] : report.answers) {
    text += fmt::format("  {:>3}{:>8} {}\n", answer, cases,
                        std::string((40 * cases + most - 1) / most, '#'));
  }
  return "suspect " + printable(report.suspect) + '\n' + text + '\n' + slowest_text(report);
}

// A finding comes first. Any other verdict comes last, where a terminal leaves it in view.
std::string to_text(const Report& report, bool colour) {
  const int hue = report.verdict == Verdict::pass ? 32 : is_fault(report.verdict) ? 31 : 33;
  const std::string verdict = colour ? fmt::format("\x1b[1;{}m{}\x1b[0m\n", hue, headline(report))
                                     : headline(report) + '\n';
  std::string notes;
  for (const std::string& note : report.notes) notes += printable(note) + '\n';
  return report.counterexample ? verdict + finding_text(report) + notes
                               : counts_text(report) + notes + verdict;
}

}  // namespace mazecheck
