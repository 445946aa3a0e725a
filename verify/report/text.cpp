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
  if (report.slowest->cpu_seconds) {
    text += fmt::format(" ({:.3f} s of CPU)", *report.slowest->cpu_seconds);
  }
  text += fmt::format(", {}.\n", printable(report.slowest->origin));
  if (report.peak_memory_bytes) {
    text += fmt::format("Peak memory: at most {} MB.\n", (*report.peak_memory_bytes >> 20) + 1);
  }
  return text;
}

std::string facts_and_commands(const Report& report) {
  const Counterexample& found = report.counterexample.value();
  std::string text;
  for (const std::string& line : facts_of(report, terminal_width)) text += line + '\n';
  if (found.file.empty()) return text;
  return text + fmt::format("saved     {} and .ans\nreplay    {}\n", printable(found.file.string()),
                            found.replay.empty() ? "run it again: saved failures are tried first"
                                                 : printable(found.replay));
}

std::string evidence(const Counterexample& found) {
  std::string text;
  for (const Figure& figure : figures_of(found)) text += draw_text(figure);
  if (!found.errors.empty()) text += "Its standard error:\n";
  for (const std::string& line : printable_lines(found.errors)) text += "  | " + line + '\n';
  return text;
}

}  // namespace

std::string counts_text(const Report& report) {
  std::string text;
  for (const auto& [name, cases, passed, seconds] : report.properties) {
    text += fmt::format("  {:25}{:>7}{}\n", name, cases, passed ? "" : "  FAILED");
  }
  for (const auto& [name, reason] : report.skipped) {
    text += fmt::format("  {:25}skipped: {}\n", name, reason);
  }
  text = report.cases == 0 ? "" : "\nCases by property:\n" + text;

  std::int64_t most = 0;
  for (const auto& [answer, cases] : report.answers) most = std::max(most, cases);
  if (most > 0) text += "\nCases by answer:\n";
  for (const auto& [answer, cases] : report.answers) {
    text += fmt::format("  {:>3}{:>8} {}\n", answer, cases,
                        std::string((40 * cases + most - 1) / most, '#'));
  }
  return "suspect " + printable(report.suspect) + '\n' + text;
}

// The verdict and what to do next come first. A failure fits a terminal of 80 by 24.
std::string to_text(const Report& report, bool colour) {
  const int hue = report.verdict == Verdict::pass ? 32 : is_accusation(report.verdict) ? 31 : 33;
  const std::string verdict = colour ? fmt::format("\x1b[1;{}m{}\x1b[0m\n", hue, headline(report))
                                     : headline(report) + '\n';
  std::string notes;
  for (const std::string& note : report.notes) notes += printable(note) + '\n';
  if (!report.counterexample) {
    return verdict + notes + (report.verdict == Verdict::pass ? slowest_text(report) : "");
  }
  const bool is_about_resources =
      report.verdict == Verdict::timeout || report.verdict == Verdict::memory_limit;
  return verdict + facts_and_commands(report) + notes + evidence(*report.counterexample) +
         (is_about_resources ? slowest_text(report) : "");
}

}  // namespace mazecheck
