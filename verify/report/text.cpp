#include <fmt/core.h>

#include <algorithm>
#include <mazecheck/solver/text.hpp>

#include "verify/report/drawing.hpp"
#include "verify/report/escape.hpp"
#include "verify/report/summary.hpp"

namespace mazecheck {
namespace {

std::string counted(std::int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string coverage_text(const Report& report) {
  std::string text;
  for (const auto& [name, cases, passed] : report.properties) {
    text += fmt::format("  {:25}{:>6}{}\n", name, cases, passed ? "" : "  FAILED");
  }
  for (const auto& [name, reason] : report.skipped) {
    if (!report.counterexample) text += fmt::format("  {:25}skipped: {}\n", name, reason);
  }
  if (!text.empty()) text = "\nCases by property:\n" + text;

  std::int64_t most = 0;
  for (const auto& [answer, cases] : report.answers) most = std::max(most, cases);
  if (most > 0) text += "\nCases by answer:\n";
  for (const auto& [answer, cases] : report.answers) {
    text += fmt::format("  {:>3}{:>7} {}\n", answer, cases,
                        std::string((40 * cases + most - 1) / most, '#'));
  }
  if (report.slowest) {
    text += fmt::format("\nSlowest case: {:.3f} s, {} ({} open cells).\n", report.slowest->seconds,
                        report.slowest->origin, report.slowest->puzzle.open_cells());
  }
  return text;
}

std::string counterexample_text(const Counterexample& found) {
  std::string text =
      fmt::format("\nThe puzzle has {}", counted(found.puzzle.open_cells(), "open cell"));
  if (found.puzzle.open_cells() < found.open_cells_before_shrinking) {
    text += fmt::format(", shrunk from {} in {}", found.open_cells_before_shrinking,
                        counted(found.shrink_runs, "run"));
  }
  text += ":\n\n" + to_text(found.puzzle);
  if (!found.errors.empty()) text += "\nIts standard error:\n";
  for (const std::string& line : printable_lines(found.errors)) text += "  | " + line + '\n';
  if (found.solution && !found.solution->route.empty()) {
    text += "\nThe best stacking and route (turns are clockwise, # is blocked):\n\n" +
            draw_text(found.puzzle, *found.solution);
  }
  auto facts = facts_of(found);
  if (!found.file.empty()) {
    facts.emplace_back("saved", printable(found.file.string()) + " and .ans");
    facts.emplace_back("replay", found.replay.empty()
                                     ? "run it again: saved failures are tried first"
                                     : printable(found.replay));
  }
  text += '\n';
  for (const auto& [name, value] : facts) text += fmt::format("{:14}{}\n", name, value);
  return text;
}

}  // namespace

std::string headline(const Report& report) {
  const std::string_view verdict = name_of(report.verdict);
  const std::string cases = counted(report.cases, "case");
  if (report.counterexample) {
    return fmt::format("{}: {} fails after {} ({:.1f} s)", verdict, report.counterexample->property,
                       cases, report.seconds);
  }
  if (report.verdict == Verdict::pass) {
    return fmt::format("{}: no fault found in {} ({:.1f} s)", verdict, cases, report.seconds);
  }
  return fmt::format("{}: {} after {} ({:.1f} s)", verdict,
                     report.interrupted ? "interrupted" : "no verdict", cases, report.seconds);
}

std::vector<std::pair<std::string, std::string>> facts_of(const Counterexample& found) {
  std::vector<std::pair<std::string, std::string>> facts{
      {"expected", std::to_string(found.expected)},
      {"actual", found.actual.empty() ? "(no output)" : printable(found.actual)}};
  if (!found.detail.empty()) facts.emplace_back("detail", printable(found.detail));
  if (!found.likely_cause.empty()) facts.emplace_back("likely cause", found.likely_cause);
  return facts;
}

// What matters most comes last, where a terminal leaves it in view.
std::string to_text(const Report& report, bool colour) {
  std::string text = "suspect " + printable(report.suspect) + '\n' + coverage_text(report);
  if (report.counterexample) text += counterexample_text(*report.counterexample);
  text += '\n';
  for (const std::string& note : report.notes) text += printable(note) + '\n';
  if (!colour) return text + headline(report) + '\n';
  const int hue = report.verdict == Verdict::pass ? 32 : is_fault(report.verdict) ? 31 : 33;
  return text + fmt::format("\x1b[1;{}m{}\x1b[0m\n", hue, headline(report));
}

}  // namespace mazecheck
