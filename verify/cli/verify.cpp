#include "verify/run/verify.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/escape.hpp"
#include "base/files.hpp"
#include "props/puzzles/named.hpp"
#include "verify/cli/commands.hpp"
#include "verify/cli/console.hpp"
#include "verify/families/families.hpp"
#include "verify/mutants/mutants.hpp"
#include "verify/programs/confinement.hpp"
#include "verify/report/summary.hpp"

namespace mazecheck::cli {
namespace {

/// A line for a shell that runs the same suspect, with the same limits, on one saved failure.
std::string replay_command(const VerifyArguments& arguments, const std::filesystem::path& file) {
  const Program& program = arguments.program;
  std::vector<std::string> words{arguments.self, "verify"};
  const auto add = [&](const std::string& flag, const std::string& value) {
    words.insert(words.end(), {flag, value});
  };
  if (!program.source.empty()) words.push_back(as_operand(program.source));
  if (fs::is_directory(program.source)) words.emplace_back("--project");
  if (!arguments.mutant.empty()) add("--mutant", arguments.mutant);
  add("--replay", as_operand(file));
  if (arguments.options.out != VerifyOptions().out) add("--out", as_operand(arguments.options.out));
  if (program.limits.seconds != Limits().seconds) {
    add("--time-limit", fmt::format("{}", program.limits.seconds));
  }
  if (program.limits.memory_bytes != Limits().memory_bytes) {
    add("--memory-limit", std::to_string(program.limits.memory_bytes / megabyte));
  }
  if (!program.input_file.empty()) add("--input-file", program.input_file);
  if (program.build.sanitize) words.emplace_back("--sanitize");
  if (program.build.unconfined) words.emplace_back("--unconfined");
  if (program.build.compiler) add("--compiler", *program.build.compiler);
  if (program.build.flags) add("--flags", *program.build.flags);
  if (!program.command.empty()) words.emplace_back("--");
  words.insert(words.end(), program.command.begin(), program.command.end());
  return shell_line(words);
}

/// A submission's place in its class.
struct Turn {
  std::size_t index;
  std::size_t count;
  Stopwatch since_the_first;

  /// The time is judged by the turns so far, with the share of this one that is done.
  [[nodiscard]] std::string text(const std::string& name, double share) const {
    const double done = static_cast<double>(index) + share;
    const double minutes =
        since_the_first.seconds() / 60 * (static_cast<double>(count) - done) / done;
    return fmt::format("{}, then {} more{}: ", name, count - index - 1,
                       done > 0 ? fmt::format(", about {:.0f} min left", std::ceil(minutes)) : "");
  }
};

/// Says what the run is doing, and whether it has found a failure.
std::string progress_text(const RunOptions& options, Step step, std::int64_t count) {
  if (step == Step::confirming) return "found a failure; confirming it";
  const bool has_total = options.replay.empty() && count <= options.cases;
  const std::string total = has_total ? fmt::format(" of {}", options.cases) : "";
  return step == Step::checking
             ? fmt::format("checking: case {}{}", count, total)
             : fmt::format("found a failure; {}: run {}",
                           step == Step::shrinking ? "shrinking it" : "looking for the cause",
                           count);
}

Report without_a_run(const VerifyArguments& arguments, const std::string& reason,
                     Verdict verdict = Verdict::inconclusive) {
  return {.verdict = verdict,
          .suspect = arguments.program.name(),
          .seed = arguments.options.seed,
          .interrupted = interrupted(),
          .notes = printable_lines(reason)};
}

Report check_one(const VerifyArguments& arguments, const std::optional<Turn>& turn = {}) {
  ProgressLine progress;
  RunOptions options = arguments.options;
  const auto show = [&](double share, const std::string& text) {
    progress.show((turn ? turn->text(arguments.program.name(), share) : "") + text);
  };
  if (turn) show(0, "building");
  options.on_progress = [&](Step step, std::int64_t count) {
    if (step != Step::confirming && !progress.is_due()) return;
    const std::int64_t total = options.replay.empty() ? options.cases : std::ssize(options.replay);
    const double share = static_cast<double>(std::min(count, total)) / static_cast<double>(total);
    show(step == Step::checking ? share : 1, progress_text(options, step, count));
  };
  options.interrupted = interrupted;
  options.replay_command = std::bind_front(replay_command, arguments);
  const Program& program = arguments.program;
  if (!arguments.mutant.empty()) {
    return run_verification(callee_for(suspect_from(mutant_named(arguments.mutant))), options);
  }
  if (program.source.empty() && program.command.empty()) {
    return run_verification(built_in_solver(), options, reference_oracle());
  }
  try {
    const PreparedProgram prepared = prepare(program, interrupted);
    options.advice = prepared.advice;
    return run_verification(prepared.callee, options);
  } catch (const StartError& error) {
    // A compiler's whole output would bury the other rows of a table.
    const bool is_row = turn && !arguments.json;
    return without_a_run(arguments, error.what() + (is_row ? "" : '\n' + error.output));
  } catch (const HarnessError& error) {
    return without_a_run(arguments, error.what(), Verdict::harness_error);
  }
}

/// Every entry but the hidden ones and the run's own files, which are named as they are skipped.
std::vector<std::string> submissions_in(const fs::path& folder, const VerifyArguments& arguments) {
  const Paths own{arguments.options.out, arguments.replay, arguments.junit};
  std::vector<std::string> submissions;
  for (const fs::path& entry : entries_of(folder)) {
    const auto is_entry = [&](const fs::path& path) {
      std::error_code missing;
      return fs::equivalent(path, entry, missing);
    };
    if (is_hidden(entry)) {
      note("skipped " + entry.string() + ", which is hidden");
    } else if (std::ranges::any_of(own, is_entry)) {
      note("skipped " + entry.string() + ", which this run uses itself");
    } else {
      submissions.push_back(entry);
    }
  }
  if (submissions.empty()) throw std::invalid_argument(folder.string() + " holds no submission");
  return submissions;
}

/// The path as one name. If that had to be cut, a hash of the whole tells it from others.
std::string failure_folder_for(const fs::path& source) {
  constexpr std::size_t most_bytes = 200;
  const std::string path = source.lexically_normal();
  std::string name = path.substr(path.size() - std::min(path.size(), most_bytes));
  // It begins neither with a dot, which would hide it, nor in the middle of a character.
  while (!name.empty() && (name[0] == '.' || (name[0] & 0xc0) == 0x80)) name.erase(0, 1);
  std::ranges::replace(name, '/', '_');
  if (name.size() == path.size()) return name;
  return fmt::format("{}-{:08x}", name, static_cast<std::uint32_t>(std::hash<std::string>()(path)));
}

/// Each source gets the same cases and a folder of its own for failures, and none stops the rest.
std::vector<Report> check_several(const VerifyArguments& arguments, bool follows_links) {
  std::size_t width = std::string_view("program").size();
  for (const std::string& source : arguments.sources) {
    width = std::max(width, printable(source).size());
  }
  if (!arguments.json) print(table_heading(width));
  std::vector<Report> reports;
  const Stopwatch stopwatch;
  for (const std::string& source : arguments.sources) {
    VerifyArguments one = arguments;
    one.program.source = source;
    one.options.out /= failure_folder_for(source);
    try {
      if (!follows_links && fs::is_symlink(source)) {
        throw std::invalid_argument(source + " is a link, which is followed only if you name it");
      }
      reports.push_back(
          interrupted()
              ? without_a_run(one, "The run was interrupted before its turn.")
              : check_one(one, Turn{reports.size(), arguments.sources.size(), stopwatch}));
    } catch (const std::invalid_argument& error) {
      reports.push_back(without_a_run(one, printable(error.what())));
    } catch (const std::system_error& error) {
      reports.push_back(without_a_run(one, printable(error.what())));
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
  if (arguments.verbose) print('\n' + counts_text(report));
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
  if (std::ranges::any_of(reports, is_accusation, &Report::verdict)) return exit_failure;
  return all_passed ? exit_done : exit_no_verdict;
}

}  // namespace

int run_verify(const VerifyArguments& given) {
  VerifyArguments arguments = given;
  RunOptions& options = arguments.options;
  std::error_code missing;
  const bool names_a_class =
      given.sources.size() == 1 && !given.project && fs::is_directory(given.sources[0], missing);
  if (names_a_class) arguments.sources = submissions_in(given.sources[0], given);
  Paths& others = arguments.program.others;
  others = {options.out, given.replay, given.junit};
  others.insert(others.end(), arguments.sources.begin(), arguments.sources.end());
  const bool is_class = names_a_class || given.sources.size() > 1;
  if (is_class && !has_landlock() && !given.program.build.unconfined) {
    throw std::invalid_argument(
        "this kernel has no Landlock, so the programs could read and change your files; to run "
        "them anyway, add --unconfined");
  }
  if (is_class && !arguments.svg.empty()) {
    throw std::invalid_argument("--svg draws one program's failure");
  }
  if (!arguments.svg.empty() && arguments.svg == arguments.junit) {
    throw std::invalid_argument("--svg and --junit name the same file");
  }
  if (!options.property.empty()) property_named(options.property);
  if (!options.family.empty()) named(families(), options.family, "family");
  if (!arguments.replay.empty()) {
    options.replay = read_cases(arguments.replay, {.on_note = note});
  }
  if (arguments.sources.size() == 1) arguments.program.source = arguments.sources.front();
  if (!arguments.mutant.empty()) mutant_named(arguments.mutant);

  const bool checks_the_solver =
      arguments.mutant.empty() && arguments.sources.empty() && arguments.program.command.empty();
  if (options.cases == 0) {
    const bool is_full_run =
        checks_the_solver && options.property.empty() && options.family.empty();
    options.cases = is_full_run ? full_run_cases : default_cases;
    options.goes_on_if_quick = !checks_the_solver && arguments.mutant.empty();
  }

  const std::string seed = fmt::format("seed {}", options.seed);
  arguments.json ? note(seed) : print(seed + '\n');
  flush();
  catch_interrupts();
  suspend_children_on_ctrl_z();
  const std::vector<Report> reports =
      is_class ? check_several(arguments, !names_a_class) : std::vector{check_one(arguments)};
  if (!is_class) print_report(reports.front(), arguments);

  const bool wrote_junit = write_if_named(arguments.junit, [&] { return to_junit(reports); });
  const bool wrote_svg = write_if_named(arguments.svg, [&] { return to_svg(reports.front()); });
  return exit_code_for(reports, wrote_junit && wrote_svg);
}

}  // namespace mazecheck::cli
