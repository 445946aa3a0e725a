#include "verify/program/program.hpp"

#include <fmt/core.h>

#include <charconv>
#include <mazecheck/solver/text.hpp>

#include "props/checks/trial.hpp"
#include "verify/base/files.hpp"
#include "verify/report/escape.hpp"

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

Outcome outcome_of(Finished finished, bool is_java) {
  if (finished.never_started) throw StartError(std::string(trimmed(finished.errors)));
  Outcome outcome{.verdict = finished.verdict,
                  .actual = std::move(finished.ending),
                  .errors = std::move(finished.errors),
                  .seconds = finished.seconds};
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
  if (!is_plain_integer(output)) {
    outcome.verdict = Verdict::bad_output;
    return outcome;
  }
  outcome.answer = std::numeric_limits<int>::max();  // Stays if the number is out of range.
  std::from_chars(output.data(), output.data() + output.size(), outcome.answer);
  return outcome;
}

/// What a runtime needs beyond the program's own data must not count against the program.
Limits with_overhead(Limits limits) {
  limits.memory_bytes = 2 * limits.memory_bytes + 256 * megabyte;
  return limits;
}

}  // namespace

Suspect suspect_from(Command command, Limits limits) {
  const bool is_java = std::filesystem::path(command.words.at(0)).filename() == "java";
  // A judge allows large local arrays.
  command.stack_bytes = std::min(limits.memory_bytes / 2, 256 * megabyte);
  if (is_java) limits = with_overhead(limits);
  std::string name = shell_line(command.words);
  const auto run = [command = std::move(command), limits, is_java](const Puzzle& puzzle,
                                                                   const Cancelled& cancelled) {
    return outcome_of(run_process(command, to_text(puzzle), limits, cancelled), is_java);
  };
  return {.name = std::move(name), .run = run};
}

Report verify_program(const Program& program, const VerifyOptions& options) {
  if (program.source.empty()) {
    return verify(suspect_from({.words = program.command}, program.limits), options);
  }

  std::optional<TemporaryFolder> folder;
  const Cancelled cancelled = options.interrupted ? options.interrupted : [] { return false; };
  const auto without_a_run = [&](Verdict verdict, const std::string& reason) {
    return Report{.verdict = verdict,
                  .suspect = program.source,
                  .seed = options.seed,
                  .interrupted = cancelled(),
                  .notes = printable_lines(reason)};
  };
  try {
    folder.emplace();
  } catch (const std::system_error& error) {
    return without_a_run(Verdict::harness_error,
                         std::string("There is no temporary folder: ") + error.what());
  }
  Command command;
  try {
    command = build(
        {program.source, folder->path(), program.build, program.limits.memory_bytes, cancelled});
  } catch (const StartError& error) {
    return without_a_run(Verdict::inconclusive, error.what());
  }
  Suspect suspect = suspect_from(
      command, program.build.sanitize ? with_overhead(program.limits) : program.limits);
  suspect.name = program.source;
  return verify(suspect, options);
}

}  // namespace mazecheck::judge
