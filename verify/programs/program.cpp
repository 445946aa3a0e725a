#include "verify/programs/program.hpp"

#include <fmt/format.h>
#include <sys/wait.h>

#include <atomic>
#include <charconv>
#include <csignal>
#include <fstream>
#include <mutex>

#include "base/errors.hpp"
#include "base/escape.hpp"
#include "base/files.hpp"

namespace mazecheck {
namespace {

namespace fs = std::filesystem;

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

/// Throws StartError if a crash may not be the program's own doing.
void require_fair_crash(const Finished& crash, std::int64_t judges_stack_bytes) {
  if (const std::optional<std::string> reason = reason_for_not_starting(crash)) {
    throw StartError("The program did not start: " + *reason, crash.output + crash.errors);
  }
  rlimit stack{};
  getrlimit(RLIMIT_STACK, &stack);
  const bool may_be_overflow =
      (WIFSIGNALED(crash.status) && WTERMSIG(crash.status) == SIGSEGV) ||
      crash.errors.find("AddressSanitizer: stack-overflow") != std::string::npos;
  // Deep recursion fills the stack first. A program that used far less memory crashed on its own.
  const bool has_filled_it = static_cast<rlim_t>(crash.touched_bytes) >= stack.rlim_max / 2;
  if (may_be_overflow && has_filled_it &&
      stack.rlim_max < static_cast<rlim_t>(judges_stack_bytes)) {
    throw StartError(fmt::format(
        "The program crashed, but it is not accused: the stack could not be raised from {} MB to "
        "the {} MB that a judge gives; see ulimit -Hs",
        stack.rlim_max / megabyte, judges_stack_bytes / megabyte));
  }
}

void require_file_name(const fs::path& input_file) {
  const fs::path name = input_file.lexically_normal().filename();
  if (input_file.is_absolute() || name.empty() || name == "." || name == "..") {
    throw std::invalid_argument("--input-file: found '" + input_file.string() +
                                "', expected a file name relative to where the program runs");
  }
}

/// The first word that names a file, unless that is machine code or the input.
std::optional<std::size_t> script_word_in(const Words& words, const fs::path& input_file) {
  for (std::size_t word = 0; word < words.size(); ++word) {
    const bool is_in_path = word == 0 && words[0].find('/') == std::string::npos;
    std::error_code missing;
    if (is_in_path || !fs::is_regular_file(words[word], missing) ||
        fs::equivalent(words[word], input_file, missing)) {
      continue;
    }
    std::string start(4, ' ');
    if (std::ifstream(words[word]).read(start.data(), 4) && start != "\177ELF") return word;
  }
  return std::nullopt;
}

/// Makes a stand-in for an absolute folder below `root`, which stands for the whole file system.
/// It and those above it are real folders, with links to all else that the originals hold. So a
/// program sees the user's files as usual, but one of them can be replaced without touching it.
fs::path shadow_folder(const fs::path& root, const fs::path& folder) {
  fs::path shadow = folder.has_relative_path()
                        ? shadow_folder(root, folder.parent_path()) / folder.filename()
                        : root;
  if (fs::is_symlink(shadow)) fs::remove(shadow);
  if (fs::create_directory(shadow)) {
    std::error_code unreadable;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable)) {
      fs::create_symlink(entry.path(), shadow / entry.path().filename());
    }
  }
  return shadow;
}

/// The place for a stand-in for an absolute file. Nothing is there, not even a link.
fs::path shadow_file(const fs::path& root, const fs::path& file) {
  const fs::path normal = file.lexically_normal();
  fs::path shadow = shadow_folder(root, normal.parent_path()) / normal.filename();
  fs::remove(shadow);
  return shadow;
}

}  // namespace

std::string Program::name() const { return source.empty() ? shell_line(command) : source.string(); }

struct PreparedProgram::State {
  /// Where one run at a time takes place, so that runs at the same time share no files.
  struct RunFolder {
    Command command;
    /// Each case is written to these.
    std::vector<fs::path> input_files{};
  };

  Program program;
  Built built;
  Limits limits;
  bool is_java = false;
  /// Not set for a command without an input file, which runs in the current folder.
  std::optional<TemporaryFolder> temporary;
  std::atomic<bool> has_read_input = false;

  std::mutex mutex;
  std::vector<RunFolder> idle_folders;
  int folder_count = 0;

  [[nodiscard]] RunFolder make_folder(int number) const {
    RunFolder made{built.command};
    if (!temporary) return made;
    const fs::path root = temporary->path() / fmt::format("run-{}", number);
    if (program.input_file.empty()) {
      fs::create_directory(made.command.folder = root);
      return made;
    }

    // A source starts in an empty folder, deep enough for a name such as ../input.txt.
    fs::path start = program.source.empty() ? fs::current_path() : temporary->path() / "empty";
    for (const fs::path& part : program.input_file) {
      if (!program.source.empty() && part == "..") start /= "empty";
    }
    made.command.folder = shadow_folder(root, start);
    made.input_files.push_back(shadow_file(root, start / program.input_file));
    if (built.script_word) {
      // A link would not do, since a script may follow it to find its own folder.
      std::string& word = made.command.words[*built.script_word];
      const fs::path script = fs::canonical(word);
      word = shadow_file(root, script);
      fs::copy_file(script, word);
      made.input_files.push_back(shadow_file(root, script.parent_path() / program.input_file));
    }
    return made;
  }

  RunFolder take_folder() {
    const std::scoped_lock lock(mutex);
    if (idle_folders.empty()) return make_folder(++folder_count);
    RunFolder folder = std::move(idle_folders.back());
    idle_folders.pop_back();
    return folder;
  }

  Outcome run(const Puzzle& puzzle, const Cancelled& cancelled) {
    const std::string input = to_text(puzzle);
    RunFolder folder = take_folder();
    for (const fs::path& file : folder.input_files) write_file(file, input);
    Finished finished = run_process(folder.command, input, limits, cancelled);
    {
      const std::scoped_lock lock(mutex);
      idle_folders.push_back(std::move(folder));
    }
    if (finished.has_read_input) has_read_input = true;
    if (finished.verdict == Verdict::crash) require_fair_crash(finished, built.command.stack_bytes);
    return outcome_of(std::move(finished), is_java);
  }
};

PreparedProgram::PreparedProgram(const Program& program, const Cancelled& cancelled)
    : state_(std::make_shared<State>()) {
  State& state = *state_;
  state.program = program;
  if (!program.input_file.empty()) require_file_name(program.input_file);
  try {
    if (!program.source.empty() || !program.input_file.empty()) state.temporary.emplace();
  } catch (const std::system_error& error) {
    throw HarnessError(std::string("There is no temporary folder: ") + error.what());
  }
  state.built =
      program.source.empty()
          ? Built{{program.command}, script_word_in(program.command, program.input_file)}
          : build({program.source, state.temporary->path(), program.build,
                   program.limits.memory_bytes, cancelled ? cancelled : [] { return false; }});

  Command& command = state.built.command;
  state.is_java = fs::path(command.words.at(0)).filename() == "java";
  state.limits = program.limits;
  // What a runtime needs beyond the program's own data must not count against the program.
  if (state.is_java || program.build.sanitize) {
    state.limits.memory_bytes = 2 * program.limits.memory_bytes + 256 * megabyte;
  }
  // A judge allows large local arrays. Sanitizers make them larger.
  const Limits& for_stack = program.build.sanitize ? state.limits : program.limits;
  command.stack_bytes = std::min(for_stack.memory_bytes / 2, 256 * megabyte);
}

Suspect PreparedProgram::suspect() const {
  return {.name = state_->program.name(),
          .run = std::bind_front(&State::run, state_),
          .runs_in_own_process = true};
}

std::vector<std::string> PreparedProgram::advice(Verdict verdict) const {
  const Program& program = state_->program;
  const Built& built = state_->built;
  std::vector<std::string> hints;
  if (verdict == Verdict::timeout) {
    hints.push_back(fmt::format("To check its answers on such puzzles too, raise --time-limit{}{}.",
                                built.quicker_compiler.empty() ? "" : " or try --compiler ",
                                built.quicker_compiler));
  }
  const bool may_lack_input = verdict == Verdict::wrong_answer || verdict == Verdict::bad_output ||
                              verdict == Verdict::crash;
  if (may_lack_input && !state_->has_read_input && program.input_file.empty()) {
    hints.emplace_back("It never read standard input. If it opens a file, try --input-file NAME.");
  }
  if (!built.warnings) return hints;

  const bool has_died = verdict == Verdict::crash || verdict == Verdict::timeout;
  try {
    for (const std::string& warning : has_died ? built.warnings() : Words{}) {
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
