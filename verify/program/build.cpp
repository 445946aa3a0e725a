#include "verify/program/build.hpp"

#include <algorithm>

#include "props/checks/trial.hpp"
#include "verify/base/files.hpp"

namespace mazecheck::judge {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

constexpr Limits build_limits{.seconds = 300, .memory_bytes = 8192 * megabyte};

/// Old solutions can clash with names that newer standards added, so several are tried.
Command build_native(const Build& job, const std::string& compiler, const Words& standards) {
  const fs::path program = job.folder / "solution";
  // Solutions often read a local file unless the judge's ONLINE_JUDGE is defined.
  Words words = job.tool(compiler) + Words{"-O2", "-DONLINE_JUDGE", "-pthread"};
  if (job.options.sanitize) {
    words = words + Words{"-O1", "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all",
                          "-D_GLIBCXX_ASSERTIONS"};
  }
  // The user's flags come later, and so win. Libraries must follow the source.
  Words flags;
  Words libraries{"-lm"};
  for (const std::string& flag : job.flags()) {
    (flag.starts_with("-l") ? libraries : flags).push_back(flag);
  }
  // The dot keeps a name that starts with a dash from being taken for a flag.
  const bool is_flag_like =
      job.source.native().starts_with('-') || job.source.native().starts_with('@');
  const Words files{is_flag_like ? "." / job.source : job.source, "-o", program};

  std::vector<Words> commands;
  for (const std::string& standard : standards) {
    commands.push_back(words + Words{standard} + flags + files + libraries);
  }
  job.run_first_that_works(commands);
  // A judge does not mind leaks.
  return {.words = {program},
          .folder = job.folder,
          .environment = {"ASAN_OPTIONS=detect_leaks=0:quarantine_size_mb=16"}};
}

Command build_python(const Build& job) {
  Words python = job.tool("python3") + job.flags();
  python[0] = find_program(python[0]);
  const std::string source = fs::absolute(job.source);
  job.run_first_that_works(
      {python + Words{"-c",
                      "import sys; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')",
                      source}});
  return {.words = python + Words{source},
          .folder = job.folder,
          .environment = {"PYTHONDONTWRITEBYTECODE=1"}};
}

}  // namespace

Words operator+(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

Words split_words(std::string_view text) {
  Words words;
  bool in_word = false;
  char quote = 0;
  for (const char character : text) {
    if (quote == 0 && (character == ' ' || character == '\t' || character == '\n')) {
      in_word = false;
      continue;
    }
    if (!in_word) words.emplace_back();
    in_word = true;
    if (quote == 0 && (character == '"' || character == '\'')) {
      quote = character;
    } else if (character == quote) {
      quote = 0;
    } else {
      words.back() += character;
    }
  }
  if (quote != 0) throw std::invalid_argument("a quote is not closed in: " + std::string(text));
  return words;
}

Words Build::tool(const std::string& usual) const {
  Words compiler = split_words(options.compiler.value_or(usual));
  if (compiler.empty()) throw std::invalid_argument("--compiler is empty");
  return compiler;
}

Words Build::flags() const { return split_words(options.flags.value_or("")); }

std::string Build::run_first_that_works(const std::vector<Words>& commands) const {
  std::string complaint;
  for (const Words& words : commands) {
    // With TMPDIR, a compiler that is interrupted leaves nothing outside the folder.
    const Command command{.words = words, .environment = {"TMPDIR=" + folder.string()}};
    const Finished finished = run_process(command, "", build_limits, cancelled);
    if (finished.verdict == Verdict::pass) return finished.output;
    if (finished.verdict == Verdict::inconclusive) throw StartError("the build was interrupted");
    if (complaint.empty()) {
      complaint = source.string() + " did not build (" + finished.ending + "):\n" +
                  finished.output + finished.errors;
    }
  }
  throw StartError(complaint);
}

Command build(const Build& job) {
  std::array<char, 1> first_byte{};
  open_source(job.source)(first_byte);  // Says why, if the source is missing or a folder.

  const std::string extension = job.source.extension();
  if (extension == ".c") return build_native(job, "gcc", {"-std=gnu11"});
  if (std::ranges::count(std::array{".cpp", ".cc", ".cxx", ".c++", ".C"}, extension) > 0) {
    return build_native(job, "g++", {"-std=gnu++17", "-std=gnu++20", "-std=gnu++14"});
  }
  if (extension != ".java" && extension != ".py") {
    throw std::invalid_argument(
        job.source.string() +
        " is not a .c, .cpp, .java or .py source; to run a program as it is, "
        "write: mazecheck verify -- COMMAND");
  }
  if (job.options.sanitize) throw std::invalid_argument("--sanitize is for C and C++ sources");
  return extension == ".java" ? build_java(job) : build_python(job);
}

}  // namespace mazecheck::judge
