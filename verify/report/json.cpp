#include <mazecheck/solver/text.hpp>
#include <nlohmann/json.hpp>

#include "base/escape.hpp"
#include "verify/report/summary.hpp"

namespace mazecheck {
namespace {

using Json = nlohmann::ordered_json;

constexpr int format_version = 1;

/// Escaped as for a terminal, since `jq -r` would otherwise hand control characters on to one.
Json text_or_null(const std::string& text) { return text.empty() ? Json() : Json(printable(text)); }

Json known_or_null(const auto& amount) { return amount ? Json(*amount) : Json(); }

Json json_of(const Solution& solution) {
  Json json{{"answer", solution.answer}, {"stacking", nullptr}, {"route", nullptr}};
  if (solution.route.empty()) return json;
  for (const auto [plate, turns] : solution.stacking) {
    json["stacking"].push_back({{"plate", plate}, {"turns", turns}});
  }
  for (const auto [layer, row, column] : solution.route) {
    json["route"].push_back({layer, row, column});
  }
  return json;
}

Json json_of(const Counterexample& found) {
  std::string errors;
  for (const std::string& line : printable_lines(found.errors)) errors += line + '\n';
  return {{"property", found.property},
          {"puzzle", to_digits(found.puzzle)},
          {"expected", found.expected},
          {"actual", printable(found.actual)},
          {"file", text_or_null(found.file)},
          {"replay", text_or_null(found.replay)},
          {"detail", text_or_null(found.detail)},
          {"stderr", errors},
          {"likely_cause", text_or_null(found.likely_cause)},
          {"solution", found.solution ? json_of(*found.solution) : Json()},
          {"open_cells", found.puzzle.open_cells()},
          {"open_cells_before_shrinking", found.open_cells_before_shrinking},
          {"shrink_runs", found.shrink_runs},
          {"why_no_route", text_or_null(found.why_no_route)},
          {"earlier_calls", found.earlier_calls}};
}

Json json_of(const Report& report) {
  Json json{{"format", format_version},
            {"verdict", name_of(report.verdict)},
            {"seed", report.seed},
            {"cases", report.cases},
            {"properties", Json::array()},
            {"answers", Json::object()},
            {"counterexample", report.counterexample ? json_of(*report.counterexample) : Json()},
            {"skipped", Json::array()},
            {"suspect", printable(report.suspect)},
            {"seconds", report.seconds},
            {"slowest", nullptr},
            {"interrupted", report.interrupted},
            {"notes", Json::array()},
            {"mistakes_exposed", known_or_null(report.mistakes_exposed)},
            {"peak_memory_bytes", known_or_null(report.peak_memory_bytes)}};
  for (const auto& [name, cases, passed, seconds] : report.properties) {
    json["properties"].push_back({{"name", name}, {"cases", cases}, {"passed", passed}});
  }
  for (const auto& [answer, cases] : report.answers) {
    json["answers"][std::to_string(answer)] = cases;
  }
  for (const auto& [name, reason] : report.skipped) {
    json["skipped"].push_back({{"name", name}, {"reason", reason}});
  }
  if (report.slowest) {
    json["slowest"] = {{"seconds", report.slowest->seconds},
                       {"puzzle", to_digits(report.slowest->puzzle)},
                       {"origin", report.slowest->origin},
                       {"cpu_seconds", known_or_null(report.slowest->cpu_seconds)}};
  }
  for (const std::string& note : report.notes) json["notes"].push_back(printable(note));
  return json;
}

}  // namespace

std::string solution_json(const Solution& solution) { return json_of(solution).dump() + '\n'; }

std::string to_json(const Report& report) { return json_of(report).dump() + '\n'; }

std::string to_json(std::span<const Report> reports) {
  Json json{{"format", format_version}, {"reports", Json::array()}};
  for (const Report& report : reports) json["reports"].push_back(json_of(report));
  return json.dump() + '\n';
}

}  // namespace mazecheck
