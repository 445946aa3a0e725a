#include "verify/report/summary.hpp"

#include <fmt/format.h>

#include <utility>

#include "base/escape.hpp"

namespace mazecheck {
namespace {

constexpr std::size_t label_width = 10;

std::string counted(std::int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace

std::string headline(const Report& report) {
  const std::string_view verdict = name_of(report.verdict);
  const std::string when =
      fmt::format("{} ({:.1f} s)", counted(report.cases, "case"), report.seconds);
  if (report.verdict == Verdict::timeout && report.counterexample) {
    return fmt::format("{}: too slow, and no other failure in {}", verdict, when);
  }
  if (report.counterexample) {
    return fmt::format("{}: {} fails after {}", verdict, printable(report.counterexample->property),
                       when);
  }
  if (report.verdict == Verdict::pass) {
    return fmt::format("{}: no failure in {}", verdict, when);
  }
  return fmt::format("{}: {} after {}", verdict, report.interrupted ? "interrupted" : "no verdict",
                     when);
}

std::vector<std::string> facts_of(const Report& report, std::size_t width) {
  const Counterexample& found = report.counterexample.value();
  std::vector<std::string> lines;
  const auto add = [&](std::string_view label, const std::string& text) {
    for (const std::string& line : wrapped(printable(text), width - label_width)) {
      lines.push_back(fmt::format("{:{}}{}", std::exchange(label, ""), label_width, line));
    }
  };
  add("expected", std::to_string(found.expected) +
                      (found.why_no_route.empty() ? "" : ": " + found.why_no_route));
  add("actual", or_no_output(found.actual));
  add("detail", found.detail);
  const bool wants_cause = report.verdict == Verdict::wrong_answer && found.detail.empty();
  add("cause", found.likely_cause.empty() && wants_cause ? "None was found." : found.likely_cause);
  return lines;
}

std::vector<Figure> figures_of(const Counterexample& found) {
  std::vector<Figure> figures{figure_of(found.puzzle, {})};
  std::string& caption = figures.front().content.caption;
  caption =
      fmt::format("As given (# is blocked), {}", counted(found.puzzle.open_cells(), "open cell"));
  if (found.puzzle.open_cells() < found.open_cells_before_shrinking) {
    caption += fmt::format(", shrunk from {} in {}", found.open_cells_before_shrinking,
                           counted(found.shrink_runs, "run"));
  }
  if (found.illustration) {
    figures.push_back({*found.illustration});
    figures.back().content.caption = printable(found.illustration->caption);
  } else if (found.solution && !found.solution->route.empty()) {
    figures.push_back(figure_of(found.puzzle, *found.solution));
  }
  return figures;
}

std::vector<std::string> wrapped(std::string_view text, std::size_t width) {
  std::vector<std::string> lines;
  while (!text.empty()) {
    std::size_t end = text.size() <= width ? text.size() : text.rfind(' ', width);
    if (end == 0 || end == std::string_view::npos) {
      // One long word is cut, but not inside a character of several bytes.
      for (end = width; (text[end] & 0xc0) == 0x80;) --end;
    }
    lines.emplace_back(text.substr(0, end));
    text.remove_prefix(end + (text.substr(end).starts_with(' ') ? 1 : 0));
  }
  return lines;
}

}  // namespace mazecheck
