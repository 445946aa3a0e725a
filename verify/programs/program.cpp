#include "verify/programs/program.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <atomic>
#include <boost/algorithm/string/trim.hpp>
#include <charconv>
#include <csignal>
#include <mazecheck/solver/solve.hpp>
#include <mutex>

#include "base/errors.hpp"
#include "base/escape.hpp"
#include "verify/programs/builder.hpp"

namespace mazecheck {
namespace {

constexpr std::size_t shown_output_bytes = 200;
/// How many of the files that a source read last are suspected of being a sample of its input.
constexpr std::size_t most_samples = 8;

/// A judge compares text, so "+12" and "012" are not 12.
std::optional<int> integer_in(const std::string& line) {
  const std::string text = boost::trim_copy(line);
  const std::string digits = text.substr(text.starts_with('-') ? 1 : 0);
  if (digits.empty() || digits.find_first_not_of("0123456789") != text.npos) return std::nullopt;
  int number = std::numeric_limits<int>::max();  // It stays if the number is out of range.
  std::from_chars(text.data(), text.data() + text.size(), number);
  return digits[0] != '0' || text == "0" ? std::optional(number) : std::nullopt;
}

Reply reply_of(const Finished& finished) {
  Reply reply = static_cast<const Reply&>(finished);
  if (reply.verdict == Verdict::crash && holds_any(reply.errors, {"java.lang.OutOfMemoryError"})) {
    reply.verdict = Verdict::memory_limit;
    reply.actual = "out of Java heap";
  }
  if (reply.verdict != Verdict::pass) return reply;
  const std::string output = boost::trim_copy(finished.output);
  reply.actual = output.substr(0, shown_output_bytes);
  if (output.size() > shown_output_bytes)
    reply.actual += fmt::format("… ({} bytes)", output.size());
  reply.answer = integer_in(output);
  if (reply.answer) return reply;
  reply.verdict = Verdict::bad_output;
  reply.last_line = integer_in(output.substr(output.rfind('\n') + 1));
  return reply;
}

void excuse_if(bool applies, const std::string& why, const Finished& run) {
  if (applies) throw StartError("It failed, but is not accused. " + why, run.output + run.errors);
}

}  // namespace

std::string Program::name() const { return source.empty() ? shell_line(command) : source.string(); }

struct PreparedProgram::State {
  Program program;
  Limits limits;
  std::int64_t stack_bytes = 0;
  /// Not set for a command.
  std::optional<Builder> builder;
  std::mutex builder_mutex;
  std::atomic<bool> has_read_input = false, needs_watching = false;
  /// Once it has failed by itself, its wrong answers and time-outs need not be examined.
  std::atomic<bool> is_at_fault = false;

  /// A command runs among the user's files. Where it opens its input file, it is handed the case.
  Finished run_command(const std::string& input, const Cancelled& cancelled) const {
    Finished run;
    const auto work = [&] {
      run = run_process({program.command, ".", {}, stack_bytes}, input, limits, cancelled);
    };
    const std::string ending = ("/" / program.input_file).lexically_normal();
    bool has_opened = false;
    const auto respond = [&](const Request& request) {
      if (request.action != Action::open || !request.path.native().ends_with(ending))
        return Response{};
      has_opened = true;
      return Response{.file = file_holding(input)};
    };
    if (program.input_file.empty()) {
      work();
    } else if (!watch(work, respond)) {
      throw StartError("--input-file needs seccomp's notifications for a command; name the source");
    }
    run.has_read_input |= has_opened;
    // A launcher that cannot find or start a program says why, and exits.
    excuse_if(run.verdict == Verdict::crash && run.signal == 0 && !run.has_read_input &&
                  !(run.output + run.errors).empty(),
              "It gave up before it read its input. If it opens a file, try --input-file NAME.",
              run);
    return run;
  }

  Observed run_once(const std::string& input, const Cancelled& cancelled, bool is_watched,
                    const fs::path& sample = {}) const {
    const fs::path& file = program.input_file;
    Workspace space(builder->submission, builder->confinement, 1 + std::ranges::count(file, ".."));
    for (const fs::path& its : builder->files)
      fs::copy(builder->workspace.copy / its, space.copy / its);
    for (const fs::path& folder : {fs::path(), builder->submission.main.parent_path()}) {
      if (file.empty()) break;
      fs::create_directories((space.copy / folder / file).parent_path());
      write_file(space.copy / folder / file, input);
    }
    space.entry = space.copy / builder->entry;
    space.sample = sample;
    return space.run(builder->command, input, limits, cancelled, is_watched);
  }

  /// A run under watch, without any file that it would read in the place of its input.
  Observed run_watched(const std::string& input, const Cancelled& cancelled) const {
    Observed whole = run_once(input, cancelled, true);
    if (whole.has_read_input || !program.input_file.empty()) return whole;
    for (std::size_t back = 1; back <= std::min(whole.brought.size(), most_samples); ++back) {
      Observed without = run_once(input, cancelled, true, whole.brought.end()[-back]);
      if (without.has_read_input) return without;
    }
    return whole;
  }

  /// A source first runs as on a judge: quickly, and without its other files. If it fails there, it
  /// runs again under watch, and stays under watch if that helps it.
  Finished run_source(const Puzzle& puzzle, const Cancelled& cancelled) {
    const std::string input = to_text(puzzle);
    const auto is_right = [&](const Finished& run) {
      return reply_of(run).answer == solve(puzzle).answer;
    };
    std::optional<Finished> alone;
    if (!needs_watching) alone = run_once(input, cancelled, false);
    if (alone && (is_right(*alone) || cancelled()))
      return cancelled() ? Finished{{Verdict::inconclusive}, ""} : *alone;
    if (alone && is_at_fault && alone->verdict != Verdict::crash) return *alone;

    const Observed watched = run_watched(input, cancelled);
    // A failure that goes away by itself is the program's own, and must not be lost.
    if (alone && (is_right(watched) ? !is_right(run_once(input, cancelled, false)) &&
                                          (watched.was_helped || alone->verdict != Verdict::timeout)
                                    : watched.was_helped)) {
      needs_watching = true;
      alone.reset();
    }
    if (cancelled()) return {{Verdict::inconclusive}, ""};
    const Finished run = alone.value_or(watched);
    if (is_right(run)) return run;
    excuse_if(!watched.hindrance.empty(), watched.hindrance, run);
    for (const std::string& error : builder->language.excuses) {
      excuse_if(run.verdict == Verdict::crash && holds_any(run.errors, {error}),
                first_line_with(run.errors, error), run);
    }
    if (run.verdict == Verdict::crash && !run.has_read_input && !is_at_fault && builder->starts) {
      const std::scoped_lock lock(builder_mutex);
      excuse_if(!builder->starts(), "It did not start.", run);
    }
    is_at_fault = true;
    return run;
  }

  Reply ask(const Call& call, const Cancelled& cancelled) {
    const Finished run =
        builder ? run_source(call.puzzle, cancelled) : run_command(to_text(call.puzzle), cancelled);
    if (run.has_read_input) has_read_input = true;
    const bool may_be_overflow =
        run.signal == SIGSEGV ||
        holds_any(run.errors, {"AddressSanitizer: stack-overflow", "Maximum call stack size"});
    const std::int64_t possible = possible_stack_bytes(stack_bytes);
    // Deep recursion fills the stack first. A program that used far less memory crashed on its own.
    excuse_if(run.verdict == Verdict::crash && may_be_overflow &&
                  run.touched_bytes >= possible / 2 && possible < stack_bytes,
              "The stack could not be raised to what a judge gives; see ulimit -Hs.", run);
    return reply_of(run);
  }
};

PreparedProgram::PreparedProgram(const Program& program, const Cancelled& cancelled)
    : state_(std::make_shared<State>()) {
  const fs::path& file = program.input_file;
  const fs::path name = file.lexically_normal().filename();
  if (!file.empty() && (file.is_absolute() || name.empty() || name == "." || name == "..")) {
    throw std::invalid_argument("--input-file: found '" + file.string() +
                                "', expected a file name relative to where the program runs");
  }
  try {
    if (!program.source.empty()) const TemporaryFolder trial;
  } catch (const std::system_error& error) {
    throw HarnessError(std::string("There is no temporary folder. Is TMPDIR right? ") +
                       error.what());
  }
  State& state = *state_;
  state.program = program;
  state.limits = program.limits;
  // What a runtime needs beyond the program's own data must not count against the program.
  const std::int64_t with_overhead = 2 * program.limits.memory_bytes + 256 * megabyte;
  if (program.build.sanitize) state.limits.memory_bytes = with_overhead;
  // A judge allows large local arrays. Sanitizers make them larger.
  state.stack_bytes = std::min(state.limits.memory_bytes / 2, 256 * megabyte);
  if (!program.source.empty()) state.builder.emplace(state.program, state.stack_bytes, cancelled);
  const fs::path runtime = (state.builder ? state.builder->command.words : program.command).at(0);
  if (runtime.filename() == "java") state.limits.memory_bytes = with_overhead;
}

Callee PreparedProgram::callee() const {
  return {.name = state_->program.name(), .ask = std::bind_front(&State::ask, state_)};
}

Words PreparedProgram::advice(Verdict verdict) const {
  const Program& program = state_->program;
  const std::optional<Builder>& built = state_->builder;
  Words hints = built ? built->notes : Words{};
  if (verdict == Verdict::timeout) {
    const bool is_python = built && &built->language == language_of("a.py");
    hints.push_back(
        fmt::format("To check its answers on such puzzles too, raise --time-limit{}.",
                    is_python && !program.build.compiler ? " or try --compiler pypy3" : ""));
  }
  const bool may_lack_input = verdict == Verdict::wrong_answer || verdict == Verdict::bad_output ||
                              verdict == Verdict::crash;
  if (may_lack_input && !state_->has_read_input && program.input_file.empty()) {
    hints.emplace_back("It never read standard input. If it opens a file, try --input-file NAME.");
  }
  if (!built || !built->warnings) return hints;

  const bool has_died = verdict == Verdict::crash || verdict == Verdict::timeout;
  try {
    for (const std::string& warning : has_died ? built->warnings() : Words{}) {
      hints.push_back("The compiler says: " + warning);
    }
  } catch (const StartError&) {
    return hints;  // The compiler was interrupted. The finding stands without its warnings.
  }
  if (!program.build.sanitize && (has_died || verdict == Verdict::pass)) {
    hints.emplace_back("Run it with --sanitize too, which shows reads out of bounds and the like.");
  }
  return hints;
}

}  // namespace mazecheck
