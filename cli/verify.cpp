#include <algorithm>

#include "verify/run/verify.hpp"

#include <fmt/format.h>

#include "base/errors.hpp"
#include "base/escape.hpp"
#include "base/files.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/replay_command.hpp"
#include "props/checks/property_table.hpp"
#include "props/puzzles/named.hpp"
#include "verify/families/families.hpp"
#include "verify/mutants/mutants.hpp"
#include "verify/program/children.hpp"
#include "verify/report/several.hpp"
#include "verify/report/summary.hpp"

namespace mazecheck::cli {
namespace {

// Without --cases, a quick suspect goes on for this long.
constexpr double quick_seconds = 20;

/// Says what the run is doing, whether it has found a fault, and how long that step may yet take.
auto progress_shower(ProgressLine& line, const VerifyOptions& options) {
  return [&, step = std::string(), since = Stopwatch()](std::string_view activity,
                                                        std::int64_t count) mutable {
    if (activity != step) {
      step = activity;
      since = {};
    } else if (!line.is_due()) {
      return;
    }
    const bool is_checking = activity == "checking";
    double budget = activity == "shrinking" ? options.shrink_seconds
                    : is_checking           ? options.seconds
                                            : options.explain_seconds;
    if (is_checking && count >= options.cases) budget = std::min(budget, options.quick_seconds);
    const double left = budget - since.seconds();
    line.show(
        activity == "confirming"
            ? "found a fault; confirming it"
            : fmt::format("{}{}: run {}, {}", is_checking ? "" : "found a fault; ", activity, count,
                          left > 0 ? fmt::format("at most {:.0f} s left", left) : "finishing"));
  };
}

Report check_one(const VerifyArguments& arguments, const Suspect& in_process) {
  ProgressLine progress;
  VerifyOptions options = arguments.options;
  options.on_progress = progress_shower(progress, options);
  options.interrupted = interrupted;
  options.replay_command = std::bind_front(replay_command, arguments);
  const auto check = [&](const Suspect& suspect, const VerifyOptions& chosen) {
    return run_verification(suspect, chosen, !arguments.has_time);
  };
  const judge::Program& program = arguments.program;
  if (program.source.empty() && program.command.empty()) return check(in_process, options);
  const auto without_a_run = [&](Verdict verdict, const std::string& reason) {
    return Report{
        .verdict = verdict,
        .suspect = program.source.empty() ? shell_line(program.command) : program.source.string(),
        .seed = options.seed,
        .interrupted = interrupted(),
        .notes = printable_lines(reason)};
  };
  try {
    const judge::PreparedProgram prepared(program, interrupted);
    Report report = check(prepared.suspect(), options);
    std::ranges::copy(prepared.advice(report.verdict), std::back_inserter(report.notes));
    return report;
  } catch (const StartError& error) {
    return without_a_run(Verdict::inconclusive, error.what() + ('\n' + error.output));
  } catch (const HarnessError& error) {
    return without_a_run(Verdict::harness_error, error.what());
  }
}

/// Each source gets the same cases and a folder of its own for failures, and none stops the rest.
std::vector<Report> check_several(const VerifyArguments& arguments) {
  std::size_t width = std::string_view("program").size();
  for (const std::string& source : arguments.sources) {
    width = std::max(width, printable(source).size());
  }
  if (!arguments.json) print(table_heading(width));
  std::vector<Report> reports;
  for (const std::string& source : arguments.sources) {
    VerifyArguments one = arguments;
    one.program.source = source;
    std::string folder = std::filesystem::path(source).lexically_normal();
    std::ranges::replace(folder, '/', '_');
    one.options.out /= folder;
    const auto unchecked = [&](const std::string& why) {
      return Report{.suspect = source,
                    .seed = one.options.seed,
                    .interrupted = interrupted(),
                    .notes = {why}};
    };
    try {
      reports.push_back(interrupted() ? unchecked("The run was interrupted before its turn.")
                                      : check_one(one, {}));
    } catch (const std::invalid_argument& error) {
      reports.push_back(unchecked(error.what()));
    } catch (const std::system_error& error) {
      reports.push_back(unchecked(error.what()));
    }
    if (!arguments.json) print(table_row(reports.back(), width));
    flush();
  }
  if (arguments.json) print(to_json(reports));
  return reports;
}

void print_report(const Report& report, const VerifyArguments& arguments) {
  if (arguments.json) {
    print(to_json(report));
    if (!report.counterexample) std::ranges::for_each(report.notes, note);
    return;
  }
  print(to_text(report, prints_in_colour()));
  if (arguments.verbose && report.counterexample) print('\n' + counts_text(report));
}

bool write_if_named(const std::string& file, const std::function<std::string()>& render) {
  try {
    if (!file.empty()) write_file(file, render());
    return true;
  } catch (const std::system_error& error) {
    note(std::string("mazecheck: ") + error.what());
    return false;
  }
}

int exit_code_for(const std::vector<Report>& reports, bool all_written) {
  const auto passed = [](const Report& report) { return report.verdict == Verdict::pass; };
  const bool all_passed = std::ranges::all_of(reports, passed);
  if (all_passed && !all_written) return exit_bad_input;
  if (std::ranges::any_of(reports, &Report::interrupted)) return exit_interrupted;
  if (std::ranges::any_of(reports, is_fault, &Report::verdict)) return exit_fault;
  return all_passed ? exit_done : exit_no_verdict;
}

}  // namespace

int run_verify(const VerifyArguments& given) {
  VerifyArguments arguments = given;
  VerifyOptions& options = arguments.options;
  const bool is_class = arguments.sources.size() > 1;
  if (is_class && !arguments.svg.empty()) {
    throw std::invalid_argument("--svg draws one program's failure");
  }
  if (!arguments.svg.empty() && arguments.svg == arguments.junit) {
    throw std::invalid_argument("--svg and --junit name the same file");
  }
  if (!options.property.empty()) named(properties(), options.property, "property");
  if (!options.family.empty()) named(families(), options.family, "family");
  if (!arguments.replay.empty()) {
    options.replay = read_puzzle_path(arguments.replay, {.on_note = note});
  }
  if (arguments.sources.size() == 1) arguments.program.source = arguments.sources.front();
  const Suspect in_process =
      arguments.mutant.empty() ? built_in_solver() : suspect_from(mutant_named(arguments.mutant));

  const bool is_built_in =
      arguments.mutant.empty() && arguments.sources.empty() && arguments.program.command.empty();
  if (!arguments.has_cases && !is_class) options.quick_seconds = quick_seconds;
  if (!arguments.has_cases && is_built_in && options.property.empty() && options.family.empty()) {
    options.cases = full_volume;
  }
  // The corpus would otherwise fill most of a run that is meant to try one family.
  options.use_corpus = options.family.empty();

  const std::string seed = fmt::format("seed {}", options.seed);
  arguments.json ? note(seed) : print(seed + '\n');
  flush();
  catch_interrupts();
  judge::suspend_children_on_ctrl_z();
  const std::vector<Report> reports =
      is_class ? check_several(arguments) : std::vector{check_one(arguments, in_process)};
  if (!is_class) print_report(reports.front(), arguments);

  const bool wrote_junit = write_if_named(arguments.junit, [&] { return to_junit(reports); });
  const bool wrote_svg = write_if_named(arguments.svg, [&] { return to_svg(reports.front()); });
  return exit_code_for(reports, wrote_junit && wrote_svg);
}

}  // namespace mazecheck::cli
