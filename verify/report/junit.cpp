#include <fmt/core.h>

#include "verify/report/escape.hpp"
#include "verify/report/summary.hpp"

namespace mazecheck {

std::string to_junit(const Report& report) {
  std::string cases;
  int tests = 0;
  const auto add = [&](std::string_view name, const std::string& content) {
    ++tests;
    cases += fmt::format("    <testcase classname=\"mazecheck\" name=\"{}\">{}</testcase>\n", name,
                         content);
  };
  const auto problem = [&](std::string_view element) {
    return fmt::format(R"(<{0} type="{1}" message="{2}">{3}</{0}>)", element,
                       name_of(report.verdict), xml_text(headline(report)),
                       xml_text(to_text(report)));
  };

  for (const PropertyResult& property : report.properties) {
    add(property.name, property.passed ? "" : problem("failure"));
  }
  for (const auto& [name, reason] : report.skipped) {
    add(name, fmt::format("<skipped message=\"{}\"/>", xml_text(reason)));
  }
  // A run without a verdict must not look green.
  const bool undecided = report.verdict != Verdict::pass && !is_fault(report.verdict);
  if (undecided) add("verdict", problem("error"));

  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
      "  <testsuite name=\"{}\" tests=\"{}\" failures=\"{:d}\" errors=\"{:d}\" skipped=\"{}\" "
      "time=\"{:.3f}\">\n"
      "    <properties><property name=\"seed\" value=\"{}\"/></properties>\n"
      "{}  </testsuite>\n</testsuites>\n",
      xml_text(printable(report.suspect)), tests, is_fault(report.verdict), undecided,
      report.skipped.size(), report.seconds, report.seed, cases);
}

}  // namespace mazecheck
