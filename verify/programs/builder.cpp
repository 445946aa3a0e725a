#include "verify/programs/builder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/erase.hpp>

#include "base/errors.hpp"

namespace mazecheck {
namespace {

namespace fs = std::filesystem;

Finished run_step(const Command& command, const Cancelled& cancelled) {
  constexpr Limits limits{.seconds = 300, .memory_bytes = 8192 * megabyte};
  Finished finished = run_process(command, "", limits, cancelled);
  if (finished.verdict == Verdict::inconclusive) throw StartError("The build was interrupted");
  return finished;
}

/// The words before the first flag are what starts the tool, as in `env python3 -O`.
Words::const_iterator first_flag_in(const Words& tool) {
  return std::find_if(tool.begin() + 1, tool.end(),
                      [](const std::string& word) { return word.starts_with('-'); });
}

/// The build runs elsewhere, and confined. A file that the user names for it stays within reach.
void admit_path_in(std::string& word, Paths& readable) {
  const std::size_t start = word.starts_with("-I") || word.starts_with("-L") ? 2 : 0;
  std::error_code missing;
  const fs::path path = fs::canonical(word.substr(start), missing);
  if (missing) return;
  readable.push_back(path);
  word = word.substr(0, start) + fs::absolute(word.substr(start)).string();
}

}  // namespace

Builder::Builder(const BuildRequest& request, const Language& its_language)
    : BuildRequest(request),
      language(&its_language),
      tool(split_words(options.compiler.value_or(language->tool))),
      flags(split_words(options.flags.value_or(""))),
      notes(submission.notes) {
  if (tool.empty()) throw std::invalid_argument("--compiler is empty");
  tool[0] = find_program(tool[0]);
  readable = installation_of(tool[0]);
  for (Words* words : {&tool, &flags}) {
    for (std::string& word : *words) admit_path_in(word, readable);
  }
  fs::create_directory(readable.emplace_back(products()));
  for (const fs::path& file : submission.files) {
    fs::create_directories((copy() / file).parent_path());
    write_file(copy() / file, read_file(submission.root / file));
  }
}

std::string Builder::ask_tool(const Words& question) const {
  // These would make a runtime load other code, or refuse to start.
  const Words cleared{"NODE_OPTIONS=", "JAVA_TOOL_OPTIONS=", "_JAVA_OPTIONS="};
  const Finished answer = run_step({.words = Words(tool.begin(), first_flag_in(tool)) + question,
                                    .environment = cleared,
                                    .stack_bytes = 64 * megabyte},
                                   cancelled);
  // A tool of the user's choice need not understand the question.
  if (answer.verdict != Verdict::pass && !options.compiler) {
    throw StartError(fmt::format("{} did not start: {}", tool[0], answer.ending), answer.errors);
  }
  return answer.output + answer.errors;
}

void Builder::use_tool(const fs::path& real) {
  if (std::error_code missing; !fs::is_regular_file(real, missing)) return;
  tool.erase(tool.begin() + 1, first_flag_in(tool));
  tool[0] = real;
  std::ranges::copy(installation_of(real), std::back_inserter(readable));
}

Command Builder::command(const Words& words) const {
  const std::string tools = fs::path(tool[0]).parent_path();
  return {.words = words,
          // In an ASCII locale, Java cannot name a class in any other alphabet. Node stops if it
          // may not read OpenSSL's settings. A judge does not mind leaks.
          .environment = {"PATH=" + tools + ":/usr/local/bin:/usr/bin:/bin", "LC_ALL=C.UTF-8",
                          "OPENSSL_CONF=/dev/null",
                          "ASAN_OPTIONS=detect_leaks=0:quarantine_size_mb=16"},
          .stack_bytes = stack_bytes,
          .confinement = Confinement{.readable = readable,
                                     .file_bytes = 64 * megabyte,
                                     .uses_landlock = has_landlock() && !options.unconfined}};
}

void move_into(Command& command, const fs::path& working, const fs::path& writable) {
  command.folder = working;
  command.confinement.value().writable = writable;
  command.environment =
      command.environment + Words{"HOME=" + writable.string(), "TMPDIR=" + writable.string()};
}

Finished Builder::run(const Words& words) const {
  Command step = command(words);
  move_into(step, copy(), folder);
  step.stack_bytes = std::max(stack_bytes, 64 * megabyte);
  // A large array with a first value is stored whole in the program.
  step.confinement.value().file_bytes = 1024 * megabyte;
  Finished finished = run_step(step, cancelled);
  for (const fs::path& place : {copy(), products()}) {
    boost::erase_all(finished.errors, (place / "").string());
  }
  return finished;
}

void Builder::require_success(const Finished& step) const {
  if (step.verdict == Verdict::pass) return;
  std::string output = step.output + step.errors;
  const std::string error = first_line_with(output, language->is_script ? "Error: " : "error: ");
  for (const std::string& note : notes) output += note + '\n';
  throw StartError(fmt::format("{} did not build: {}", name, error.empty() ? step.ending : error),
                   output);
}

std::string as_operand(const fs::path& file) {
  return file.native().starts_with('-') || file.native().starts_with('@') ? "." / file : file;
}

}  // namespace mazecheck
