#include "verify/program/program.hpp"

#include <fmt/format.h>

#include <charconv>
#include <mazecheck/solver/text.hpp>

#include "base/errors.hpp"
#include "base/escape.hpp"
#include "base/files.hpp"
#include "verify/program/failed_start.hpp"
#include "verify/program/workplaces.hpp"

namespace mazecheck::judge {
namespace {

constexpr std::size_t shown_output_bytes = 200;

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view space = " \t\r\n\v\f";
  text.remove_prefix(std::min(text.find_first_not_of(space), text.size()));
  return text.substr(0, text.find_last_not_of(space) + 1);
}

/// A judge compares text, so "+12" and "012" are not 12.
bool is_plain_integer(std::string_view text) {
  const std::string_view digits = text.substr(text.starts_with('-') ? 1 : 0);
  return !digits.empty() && digits.find_first_not_of("0123456789") == std::string_view::npos &&
         (digits[0] != '0' || text == "0");
}

int number_in(std::string_view text) {
  int number = std::numeric_limits<int>::max();  // It stays if the number is out of range.
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

Outcome outcome_of(Finished finished, bool is_java) {
  Outcome outcome{.verdict = finished.verdict,
                  .actual = std::move(finished.ending),
                  .errors = std::move(finished.errors),
                  .seconds = finished.seconds,
                  .cpu_seconds = finished.cpu_seconds,
                  .peak_memory_bytes = finished.peak_memory_bytes,
                  .has_read_input = finished.has_read_input};
  if (outcome.verdict == Verdict::crash && is_java &&
      outcome.errors.find("java.lang.OutOfMemoryError") != std::string::npos) {
    outcome.verdict = Verdict::memory_limit;
    outcome.actual = "out of Java heap";
  }
  if (outcome.verdict != Verdict::pass) return outcome;

  const std::string_view output = trimmed(finished.output);
  outcome.actual = output.substr(0, shown_output_bytes);
  if (output.size() > shown_output_bytes) {
    outcome.actual += fmt::format("… ({} bytes)", output.size());
  }
  if (is_plain_integer(output)) {
    outcome.answer = number_in(output);
    return outcome;
  }
  outcome.verdict = Verdict::bad_output;
  const std::string_view last_line = trimmed(output.substr(output.rfind('\n') + 1));
  if (is_plain_integer(last_line)) outcome.last_line = number_in(last_line);
  return outcome;
}

/// What a runtime needs beyond the program's own data must not count against the program.
Limits with_overhead(Limits limits) {
  limits.memory_bytes = 2 * limits.memory_bytes + 256 * megabyte;
  return limits;
}

/// Without `workplaces`, it runs in the current folder.
Suspect suspect_in(Workplaces* workplaces, Command command, Limits limits) {
  const bool is_java = std::filesystem::path(command.words.at(0)).filename() == "java";
  // A judge allows large local arrays.
  command.stack_bytes = std::min(limits.memory_bytes / 2, 256 * megabyte);
  if (is_java) limits = with_overhead(limits);
  const auto run = [=](const Puzzle& puzzle, const Cancelled& cancelled) {
    const std::string input = to_text(puzzle);
    Finished finished;
    const auto run_in = [&](const std::filesystem::path& folder) {
      Command there = command;
      there.folder = folder;
      finished = run_process(there, input, limits, cancelled);
    };
    workplaces != nullptr ? workplaces->lend(input, run_in) : run_in({});
    require_fair_run(command, finished);
    return outcome_of(std::move(finished), is_java);
  };
  return {.name = shell_line(command.words), .run = run};
}

void add_advice(const Program& program, const Built& built, Report& report) {
  std::vector<std::string>& notes = report.notes;
  if (report.verdict == Verdict::timeout) {
    notes.push_back(
        fmt::format("To check its answers on such puzzles too, raise --time-limit{}.",
                    built.is_python && !program.build.compiler ? " or try --compiler pypy3" : ""));
  }
  if (report.counterexample && program.input_file.empty()) {
    std::string& cause = report.counterexample->likely_cause;
    if (cause.find("read a file") != std::string::npos) {
      cause += " --input-file NAME supplies each case as that file.";
    }
  }
  if (!built.warnings || report.interrupted) return;
  const bool has_died = report.verdict == Verdict::crash || report.verdict == Verdict::timeout;
  if (has_died) {
    for (const std::string& warning : built.warnings()) {
      notes.push_back("The compiler says: " + warning);
    }
  }
  if (!program.build.sanitize && (has_died || report.verdict == Verdict::pass)) {
    notes.emplace_back("Run it with --sanitize too, which shows reads out of bounds and the like.");
  }
}

}  // namespace

Suspect suspect_from(Command command, Limits limits) {
  return suspect_in(nullptr, std::move(command), limits);
}

Report verify_program(const Program& program, const VerifyOptions& options, const Verify& check) {
  const bool has_source = !program.source.empty();
  const std::string name = has_source ? program.source.string() : shell_line(program.command);
  const Cancelled cancelled = options.interrupted ? options.interrupted : [] { return false; };
  const auto without_a_run = [&](Verdict verdict, const std::string& reason) {
    return Report{.verdict = verdict,
                  .suspect = name,
                  .seed = options.seed,
                  .interrupted = cancelled(),
                  .notes = printable_lines(reason)};
  };
  std::optional<TemporaryFolder> folder;
  std::optional<Workplaces> workplaces;
  try {
    if (has_source) folder.emplace();
    if (has_source || !program.input_file.empty()) {
      workplaces.emplace(program.input_file, !has_source);
    }
  } catch (const std::system_error& error) {
    return without_a_run(Verdict::harness_error,
                         std::string("There is no temporary folder: ") + error.what());
  }
  Built built{{.words = program.command}};
  for (std::string& word : built.command.words) {
    // A workplace shows the current folder, but not the one above it.
    if (workplaces && word.starts_with("../")) word = std::filesystem::absolute(word);
  }
  try {
    if (has_source) {
      built = build(
          {program.source, folder->path(), program.build, program.limits.memory_bytes, cancelled});
    }
  } catch (const StartError& error) {
    return without_a_run(Verdict::inconclusive, error.what());
  }
  Suspect suspect =
      suspect_in(workplaces ? &*workplaces : nullptr, built.command,
                 program.build.sanitize ? with_overhead(program.limits) : program.limits);
  suspect.name = name;
  Report report = check(suspect, options);
  try {
    add_advice(program, built, report);
  } catch (const StartError&) {
    report.interrupted = cancelled();  // Only the warnings are lost, and the finding stands.
  }
  return report;
}

}  // namespace mazecheck::judge
