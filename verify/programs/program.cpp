#include "verify/programs/program.hpp"

#include <fmt/format.h>

#include <atomic>
#include <boost/algorithm/string/erase.hpp>
#include <charconv>
#include <fstream>

#include "base/errors.hpp"
#include "base/escape.hpp"
#include "base/files.hpp"
#include "verify/programs/excuses.hpp"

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

Reply reply_of(Finished finished, bool is_java) {
  Reply reply{.verdict = finished.verdict,
              .actual = std::move(finished.ending),
              .seconds = finished.seconds,
              .errors = std::move(finished.errors),
              .cpu_seconds = finished.cpu_seconds,
              .peak_memory_bytes = finished.peak_memory_bytes,
              .has_read_input = finished.has_read_input};
  if (reply.verdict == Verdict::crash && is_java &&
      reply.errors.find("java.lang.OutOfMemoryError") != std::string::npos) {
    reply.verdict = Verdict::memory_limit;
    reply.actual = "out of Java heap";
  }
  if (reply.verdict != Verdict::pass) return reply;

  const std::string_view output = trimmed(finished.output);
  reply.actual = output.substr(0, shown_output_bytes);
  if (output.size() > shown_output_bytes) {
    reply.actual += fmt::format("… ({} bytes)", output.size());
  }
  if (is_plain_integer(output)) {
    reply.answer = number_in(output);
    return reply;
  }
  reply.verdict = Verdict::bad_output;
  const std::string_view last_line = trimmed(output.substr(output.rfind('\n') + 1));
  if (is_plain_integer(last_line)) reply.last_line = number_in(last_line);
  return reply;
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

/// A command runs among the user's files, and only its input file is another.
Command shadowed(Command command, const fs::path& root, const fs::path& input_file,
                 const std::string& input) {
  command.folder = shadow_folder(root, fs::current_path());
  write_file(shadow_file(root, fs::current_path() / input_file), input);
  if (const std::optional<std::size_t> index = script_word_in(command.words, input_file)) {
    // A link would not do, since a script may follow it to find its own folder.
    std::string& word = command.words[*index];
    const fs::path script = fs::canonical(word);
    word = shadow_file(root, script);
    fs::copy_file(script, word);
    write_file(shadow_file(root, script.parent_path() / input_file), input);
  }
  return command;
}

}  // namespace

std::string Program::name() const { return source.empty() ? shell_line(command) : source.string(); }

struct PreparedProgram::State {
  Program program;
  Built built;
  Limits limits;
  bool is_java = false;
  /// Not set for a command without an input file, which runs in the current folder.
  std::optional<TemporaryFolder> temporary;
  std::atomic<bool> has_read_input = false;

  /// A source's files, and the folder among them that holds its script.
  fs::path copy;
  fs::path script_folder;

  [[nodiscard]] Command command_in(const fs::path& root, const std::string& input) const {
    if (program.source.empty()) {
      return shadowed(built.command, root / "shadow", program.input_file, input);
    }
    // It starts deep enough for a name such as ../input.txt.
    fs::path start = root / "source";
    for (const fs::path& part : program.input_file) {
      if (part == "..") start /= "source";
    }
    fs::create_directories(start);
    fs::copy(copy, start, fs::copy_options::recursive);
    for (const fs::path& folder : {start, start / script_folder}) {
      if (program.input_file.empty()) break;
      const fs::path file = (folder / program.input_file).lexically_normal();
      fs::create_directories(file.parent_path());
      write_file(file, input);
    }
    Command command = built.command;
    move_into(command, start, root);
    return command;
  }

  Reply run(const Call& call, const Cancelled& cancelled) {
    const std::string input = to_text(call.puzzle);
    // Each case has a fresh folder, so that none sees what another has written.
    std::optional<TemporaryFolder> root;
    const Command command =
        temporary ? command_in(root.emplace(temporary->path()).path(), input) : built.command;
    Finished finished = run_process(command, input, limits, cancelled);
    if (root) boost::erase_all(finished.errors, (command.folder / "").string());
    if (finished.has_read_input) has_read_input = true;
    if (finished.verdict == Verdict::crash) require_fair_crash(finished, command);
    return reply_of(std::move(finished), is_java);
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
    throw HarnessError(std::string("There is no temporary folder. Is TMPDIR right? ") +
                       error.what());
  }
  // What a runtime needs beyond the program's own data must not count against the program.
  const std::int64_t memory_bytes = program.limits.memory_bytes;
  const std::int64_t with_overhead = 2 * memory_bytes + 256 * megabyte;
  // A judge allows large local arrays. Sanitizers make them larger.
  const std::int64_t stack_bytes =
      std::min((program.build.sanitize ? with_overhead : memory_bytes) / 2, 256 * megabyte);
  if (program.source.empty()) {
    state.built = {{.words = program.command, .stack_bytes = stack_bytes}};
  } else {
    const BuildRequest request{program.name(),
                               submission_at(program.source, program.classmates),
                               state.temporary->path(),
                               program.build,
                               memory_bytes,
                               stack_bytes,
                               cancelled};
    state.built = build(request);
    state.copy = request.copy();
    state.script_folder = request.submission.main.parent_path();
  }
  state.is_java = fs::path(state.built.command.words.at(0)).filename() == "java";
  state.limits = program.limits;
  if (state.is_java || program.build.sanitize) state.limits.memory_bytes = with_overhead;
}

Callee PreparedProgram::callee() const {
  return {.name = state_->program.name(), .ask = std::bind_front(&State::run, state_)};
}

std::vector<std::string> PreparedProgram::advice(Verdict verdict) const {
  const Program& program = state_->program;
  const Built& built = state_->built;
  Words hints = built.notes;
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
