#include <algorithm>

#include "base/escape.hpp"
#include "verify/report/summary.hpp"
#include "verify/report/xml.hpp"

namespace mazecheck {
namespace {

std::string seconds_text(double seconds) { return fmt::format("{:.3f}", seconds); }

void add_suite(Xml& suites, const Report& report, const std::string& class_name) {
  // A run without a verdict must not look green.
  const int errors = report.verdict != Verdict::pass && !is_accusation(report.verdict) ? 1 : 0;
  Xml& suite = add_element(
      suites, "testsuite",
      {{"name", printable(report.suspect)},
       {"tests", report.properties.size() + report.skipped.size() + errors},
       {"failures", std::ranges::count(report.properties, false, &PropertyResult::passed)},
       {"errors", errors},
       {"skipped", report.skipped.size()},
       {"time", seconds_text(report.seconds)}});
  add_element(add_element(suite, "properties", {}), "property",
              {{"name", "seed"}, {"value", report.seed}});

  const auto add_case = [&](const std::string& name, double seconds = 0) -> Xml& {
    return add_element(
        suite, "testcase",
        {{"classname", class_name}, {"name", name}, {"time", seconds_text(seconds)}});
  };
  const auto add_problem = [&](Xml& test, const std::string& element) {
    add_element(test, element, {{"type", name_of(report.verdict)}, {"message", headline(report)}},
                to_text(report));
  };
  for (const PropertyResult& property : report.properties) {
    Xml& test = add_case(property.name, property.seconds);
    if (!property.passed) add_problem(test, "failure");
  }
  for (const auto& [name, reason] : report.skipped) {
    add_element(add_case(name), "skipped", {{"message", printable(reason)}});
  }
  if (errors > 0) add_problem(add_case("verdict"), "error");

  std::string notes;
  for (const std::string& note : report.notes) notes += printable(note) + '\n';
  if (!notes.empty()) add_element(suite, "system-out", {}, notes);
}

}  // namespace

std::string to_junit(std::span<const Report> reports) {
  Xml document;
  Xml& suites = add_element(document, "testsuites", {});
  for (const Report& report : reports) {
    // Viewers merge cases that have the same class and name, and split a class's name at each dot.
    std::string name = printable(report.suspect);
    std::ranges::replace(name, '.', '_');
    add_suite(suites, report, reports.size() == 1 ? "mazecheck" : "mazecheck." + name);
  }
  return xml_text(document);
}

std::string to_junit(const Report& report) { return to_junit(std::span(&report, 1)); }

}  // namespace mazecheck
