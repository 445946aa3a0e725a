#include "verify/programs/builder.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <boost/algorithm/string.hpp>
#include <sstream>

#include "base/process.hpp"

namespace mazecheck {
namespace {

// A large array with a first value is stored whole in the program.
constexpr Limits build_limits{
    .seconds = 300, .memory_bytes = 8192 * megabyte, .file_bytes = 1024 * megabyte};

/// The words before the first flag are what starts the tool, as in `env python3 -O`.
Words::const_iterator first_flag_in(const Words& tool) {
  return std::find_if(tool.begin() + 1, tool.end(),
                      [](const std::string& word) { return word.starts_with('-'); });
}

/// The build runs elsewhere, and confined. A file that the user names for it stays within reach.
void admit_path_in(std::string& word, Confinement& confinement) {
  for (const std::string flag : {"", "-I", "-L", "-B", "-isystem", "-iquote", "-idirafter",
                                 "-include", "--sysroot=", "-Wl,-rpath,"}) {
    std::error_code missing;
    if (!word.starts_with(flag) || !fs::exists(word.substr(flag.size()), missing)) continue;
    const fs::path path = fs::absolute(word.substr(flag.size()));
    confinement.admit(path);
    word = flag + path.string();
    return;
  }
}

/// Of a folder that also holds the user's or a classmate's files, only the libraries are admitted.
void admit_library_path(const Submission& submission, Confinement& confinement) {
  std::istringstream folders(variable("LD_LIBRARY_PATH"));
  for (std::string folder; std::getline(folders, folder, ':');) {
    const bool is_private = is_within(submission.root, folder) || is_within(home_folder(), folder);
    if (folder.starts_with('/') && !is_private) confinement.admit(folder);
    confinement.admit_matches(folder, "*.so *.so.*");
  }
}

Words environment_for(const fs::path& tool) {
  return {"PATH=" + tool.parent_path().string() + ":/usr/local/bin:/usr/bin:/bin",
          "LD_LIBRARY_PATH=" + variable("LD_LIBRARY_PATH"),
          "USER=judge",
          "LOGNAME=judge",
          "PYTHONDONTWRITEBYTECODE=1",
          "LC_ALL=C.UTF-8",          // In ASCII, Java cannot name a class in any other alphabet.
          "OPENSSL_CONF=/dev/null",  // Node stops if it may not read OpenSSL's settings.
          "ASAN_OPTIONS=detect_leaks=0:quarantine_size_mb=16"};  // A judge does not mind leaks.
}

/// No system call shows that a program reads a variable, so this goes by the source's text.
std::string variable_withheld_from(const std::string& source) {
  const std::string given = " HOME= TMPDIR= _= " + boost::join(environment_for(""), " ");
  for (char** setting = environ; *setting != nullptr; ++setting) {
    std::string name(*setting, std::strcspn(*setting, "="));
    const Words uses{'"' + name + '"', '\'' + name + '\'', "process.env." + name};
    if (holds_any(source, uses) && !boost::contains(given, ' ' + name + '=')) return name;
  }
  return "";
}

}  // namespace

Builder::Builder(const Program& its_program, std::int64_t stack_bytes, Cancelled is_cancelled)
    : program(its_program),
      cancelled(std::move(is_cancelled)),
      submission(program.source, program.others),
      tool(split_words(program.build.compiler.value_or(language.tool))),
      flags(split_words(program.build.flags.value_or(""))),
      command{.stack_bytes = stack_bytes} {
  if (tool.empty()) throw std::invalid_argument("--compiler is empty");
  if (program.build.sanitize && language.name != Language::c && language.name != Language::cpp) {
    throw std::invalid_argument("--sanitize is for C and C++ sources");
  }
  if (submission.is_folder) notes.push_back("Its program is " + submission.main.string() + '.');
  if (!confinement.is_on()) {
    notes.push_back(fmt::format("It is not confined{}: it can read and change your files.",
                                has_landlock() ? "" : ", since this kernel has no Landlock"));
  }
  tool[0] = find_program(tool[0]);
  confinement.admit_installation_of(tool[0]);
  for (std::string& word : tool) admit_path_in(word, confinement);
  for (std::string& word : flags) admit_path_in(word, confinement);
  admit_library_path(submission, confinement);
  fs::create_directory(products);
  confinement.admit(products);

  const std::string text = submission.text_of(submission.main);
  write_file(workspace.copy / submission.main, text);
  withheld_variable = variable_withheld_from(text);
  try {
    language.build(*this);
  } catch (const StartError&) {
    // A source that was named alone may need the ones beside it that have no main function.
    if (language.is_script() || submission.is_folder || !submission.add_companions()) throw;
    language.build(*this);
  }
  command.environment = environment_for(tool[0]);
}

std::string Builder::ask_tool(const Words& question) const {
  // These would make a runtime load other code, or refuse to start.
  const Words env{"/usr/bin/env", "NODE_OPTIONS=", "JAVA_TOOL_OPTIONS=", "_JAVA_OPTIONS="};
  const Words words = env + Words(tool.begin(), first_flag_in(tool)) + question;
  const Finished answer = run_process({words}, "", build_limits, cancelled);
  // A tool of the user's choice need not understand the question.
  if (answer.verdict != Verdict::pass && !program.build.compiler && !cancelled()) {
    throw StartError(fmt::format("{} did not start: {}", tool[0], answer.actual), answer.errors);
  }
  return answer.output + answer.errors;
}

void Builder::use_tool(const fs::path& real) {
  if (std::error_code missing; !fs::is_regular_file(real, missing)) return;
  tool.erase(tool.begin() + 1, first_flag_in(tool));
  tool[0] = real;
  confinement.admit_installation_of(real);
}

Observed Builder::run(const Words& words, bool is_watched) {
  const Command step{words, "", environment_for(tool[0]),
                     std::max(command.stack_bytes, 64 * megabyte)};
  Observed finished = workspace.run(step, "", build_limits, cancelled, is_watched);
  boost::erase_all(finished.errors, (products / "").string());
  return finished;
}

void Builder::require_success(const Observed& step) const {
  if (cancelled()) throw StartError("The build was interrupted");
  if (step.verdict == Verdict::pass) return;
  const std::string output = step.output + step.errors;
  const std::string error = first_line_with(output, language.is_script() ? "Error: " : "error: ");
  throw StartError(program.name() + " did not build: " + (error.empty() ? step.actual : error),
                   output + step.hindrance);
}

}  // namespace mazecheck
