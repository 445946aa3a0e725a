#include "verify/programs/program.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/trim.hpp>
#include <charconv>
#include <csignal>
#include <mazecheck/solver/solve.hpp>

#include "base/escape.hpp"
#include "verify/programs/builder.hpp"

namespace mazecheck {
namespace {

/// A judge compares text, so "+12" and "012" are not 12.
std::optional<int> integer_in(const std::string& line) {
  const std::string text = boost::trim_copy(line);
  const std::string digits = text.substr(text.starts_with('-') ? 1 : 0);
  if (digits.empty() || digits.find_first_not_of("0123456789") != text.npos) return std::nullopt;
  int number = std::numeric_limits<int>::max();  // It stays if the number is out of range.
  std::from_chars(text.data(), text.data() + text.size(), number);
  return digits[0] != '0' || text == "0" ? std::optional(number) : std::nullopt;
}

Reply reply_of(Finished run) {
  const std::string output = boost::trim_copy(run.output);
  if (run.verdict == Verdict::crash && holds_any(run.errors, {"java.lang.OutOfMemoryError"})) {
    run.verdict = Verdict::memory_limit;
    run.actual = "out of Java heap";
  } else if (run.verdict == Verdict::pass) {
    constexpr std::size_t shown = 200;
    run.actual = output.substr(0, shown);
    if (output.size() > shown) run.actual += fmt::format("… ({} bytes)", output.size());
    run.answer = integer_in(output);
    if (!run.answer) {
      run.verdict = Verdict::bad_output;
      run.last_line = integer_in(output.substr(output.rfind('\n') + 1));
    }
  }
  run.extra = static_cast<const ProgramRun&>(run);
  return static_cast<const Reply&>(run);
}

void excuse_if(bool applies, const std::string& why, const Finished& run) {
  if (applies) throw StartError("It is not accused. " + why, run.output + run.errors);
}

/// Why a source's failure may be our doing, and not its own. Empty if there is no such reason.
std::string excuse_for(const Observed& run, const Builder& builder) {
  if (!run.hindrance.empty()) return run.hindrance;
  if (!builder.withheld_variable.empty()) {
    return "It does not get your variable " + builder.withheld_variable + "; use -- COMMAND.";
  }
  if (run.verdict != Verdict::crash) return "";
  if (builder.missing_code != nullptr) return first_line_with(run.errors, builder.missing_code);
  return run.has_read_input || builder.starts.get() ? "" : "It did not start.";
}

class ProgramRunner {
 public:
  ProgramRunner(Program program, const Cancelled& cancelled) : program_(std::move(program)) {
    // What a runtime needs beyond the program's own data must not count against the program.
    const std::int64_t with_overhead = 2 * program_.limits.memory_bytes + 256 * megabyte;
    if (program_.build.sanitize) limits_.memory_bytes = with_overhead;
    // A judge allows large local arrays. Sanitizers make them larger.
    stack_bytes_ = std::min(limits_.memory_bytes / 2, 256 * megabyte);
    if (!program_.source.empty()) builder_.emplace(program_, stack_bytes_, cancelled);
    const fs::path runtime = (builder_ ? builder_->command.words : program_.command).at(0);
    if (runtime.filename() == "java") limits_.memory_bytes = with_overhead;
  }

  Reply ask(const Call& call, const Cancelled& cancelled) {
    const Finished run = builder_ ? run_source(call.puzzle, cancelled)
                                  : run_command(to_text(call.puzzle), cancelled);
    if (run.has_read_input) has_read_input_ = true;
    const bool may_be_overflow =
        run.signal == SIGSEGV || holds_any(run.errors, {"stack-overflow", "Maximum call stack"});
    const std::int64_t possible = possible_stack_bytes(stack_bytes_);
    // Deep recursion fills the stack first. A program that used far less memory crashed on its own.
    const bool may_be_cramped = possible < stack_bytes_ && run.touched_bytes >= possible / 2;
    excuse_if(run.verdict == Verdict::crash && may_be_overflow && may_be_cramped,
              "The stack could not be raised to what a judge gives; see ulimit -Hs.", run);
    return reply_of(run);
  }

  [[nodiscard]] Words advice(Verdict verdict) const {
    Words hints = builder_ ? builder_->notes : Words{};
    if (verdict == Verdict::timeout) {
      const bool is_python = builder_ && holds_any(builder_->tool[0], {"python"});
      hints.push_back("To check its answers on such puzzles too, raise --time-limit" +
                      std::string(is_python ? " or try --compiler pypy3." : "."));
    }
    const bool may_lack_input = verdict == Verdict::wrong_answer ||
                                verdict == Verdict::bad_output || verdict == Verdict::crash;
    if (may_lack_input && !has_read_input_ && program_.input_file.empty()) {
      hints.emplace_back(
          "It never read standard input. If it opens a file, try --input-file NAME.");
    }
    if (!builder_ || !builder_->warnings) return hints;

    const bool has_died = verdict == Verdict::crash || verdict == Verdict::timeout;
    if (has_died) hints = hints + builder_->warnings();
    if (!program_.build.sanitize && (has_died || verdict == Verdict::pass)) {
      hints.emplace_back(
          "Run it with --sanitize too, which shows reads out of bounds and the like.");
    }
    return hints;
  }

 private:
  /// A command runs among the user's files. Where it opens its input file, it is handed the case.
  Finished run_command(const std::string& input, const Cancelled& cancelled) const {
    const Command command{.words = program_.command, .stack_bytes = stack_bytes_};
    const std::string ending = ("/" / program_.input_file).lexically_normal();
    Finished run;
    std::set<Action> uses;
    const auto work = [&] { run = run_process(command, input, limits_, cancelled); };
    const auto respond = [&](const Request& request) {
      if (!request.path.native().ends_with(ending)) return Response{};
      uses.insert(request.action);
      return request.action == Action::open ? Response{.file = file_holding(input)} : Response{};
    };
    if (program_.input_file.empty()) {
      work();
    } else if (!watch(work, respond)) {
      throw StartError("Seccomp cannot hand a command its file here; name the source.");
    }
    run.has_read_input |= uses.contains(Action::open);
    if (run.has_read_input || cancelled()) return run;
    excuse_if(!uses.empty(), "It looked for its input file first; create an empty one.", run);
    // A launcher that cannot find or start a program says why, and exits.
    const bool has_exited = run.verdict == Verdict::crash && run.signal == 0;
    excuse_if(has_exited && !(run.output + run.errors).empty(),
              "It gave up before it read its input. If it opens a file, try --input-file NAME.",
              run);
    return run;
  }

  Observed run_once(const std::string& input, const Cancelled& cancelled, bool is_watched,
                    const fs::path& sample = {}) const {
    const fs::path& file = program_.input_file;
    Workspace space(builder_->submission, builder_->confinement,
                    1 + std::ranges::count(file, ".."));
    const fs::path& built = builder_->workspace.copy;
    for (const fs::path& its : builder_->files) fs::copy(built / its, space.copy / its);
    for (const fs::path& folder : {space.copy, space.start()}) {
      if (file.empty()) break;
      fs::create_directories((folder / file).parent_path());
      write_file(folder / file, input);
    }
    space.entry = space.copy / builder_->entry;
    space.sample = sample;
    return space.run(builder_->command, input, limits_, cancelled, is_watched);
  }

  /// A run under watch, without any sample file that it would read in the place of its input.
  Observed run_watched(const std::string& input, const Cancelled& cancelled) const {
    Observed whole = run_once(input, cancelled, true);
    if (whole.has_read_input || !program_.input_file.empty()) return whole;
    // Each try is a run, so only the last few files that it opened are suspected.
    for (long back = 1; back <= std::min(std::ssize(whole.copied_in), 8L); ++back) {
      Observed without = run_once(input, cancelled, true, whole.copied_in.end()[-back]);
      if (without.has_read_input) return without;
    }
    return whole;
  }

  /// A source runs as on a judge, quickly and without its other files, until it first fails. That
  /// case is run again under watch, and so is every later one.
  Finished run_source(const Puzzle& puzzle, const Cancelled& cancelled) {
    const std::string input = to_text(puzzle);
    const auto fails = [&](const Finished& run) {
      return run.verdict != Verdict::inconclusive && reply_of(run).answer != solve(puzzle).answer;
    };
    std::optional<Finished> alone;
    if (!has_failed_) alone = run_once(input, cancelled, false);
    if (alone && !fails(*alone)) return *alone;
    has_failed_ = true;
    Observed run = run_watched(input, cancelled);
    if (cancelled()) run.verdict = Verdict::inconclusive;
    if (fails(run)) {
      const std::string excuse = excuse_for(run, *builder_);
      excuse_if(!excuse.empty(), excuse, run);
    } else if (alone && run.verdict != Verdict::inconclusive) {
      // A failure that went away by luck, and not by our help, is the program's own.
      const bool is_close = alone->verdict == Verdict::timeout && 2 * run.seconds > limits_.seconds;
      if (is_close || !fails(run_once(input, cancelled, false))) return *alone;
    }
    return run;
  }

  Program program_;
  Limits limits_ = program_.limits;
  std::int64_t stack_bytes_ = 0;
  /// Not set for a command.
  std::optional<Builder> builder_;
  std::atomic<bool> has_read_input_ = false;
  std::atomic<bool> has_failed_ = false;
};

}  // namespace

std::string Program::name() const { return source.empty() ? shell_line(command) : source.string(); }

PreparedProgram prepare(const Program& program, const Cancelled& cancelled) {
  const fs::path& file = program.input_file;
  const fs::path name = file.lexically_normal().filename();
  if (!file.empty() && (file.is_absolute() || name.empty() || name == "." || name == "..")) {
    throw std::invalid_argument("--input-file: '" + file.string() + "' is no relative file name");
  }
  std::error_code missing;
  if (!program.source.empty() && access(fs::temp_directory_path(missing).c_str(), W_OK) != 0) {
    throw HarnessError("There is no temporary folder to write in. Is TMPDIR right?");
  }
  const auto runner = std::make_shared<ProgramRunner>(program, cancelled);
  return {{.name = program.name(), .ask = std::bind_front(&ProgramRunner::ask, runner)},
          std::bind_front(&ProgramRunner::advice, runner)};
}

}  // namespace mazecheck
