#include "verify/program/build.hpp"

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>

#include "base/errors.hpp"
#include "base/files.hpp"

namespace mazecheck::judge {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

constexpr Limits build_limits{.seconds = 300, .memory_bytes = 8192 * megabyte};

/// An interpreted source is only checked for syntax, by the interpreter with these arguments.
Command checked_script(const Build& job, const std::string& usual_interpreter, const Words& check) {
  Words interpreter = job.tool(usual_interpreter) + job.flags();
  interpreter[0] = find_program(interpreter[0]);
  const Words source{fs::absolute(job.source)};
  const Finished checked = job.run({interpreter + check + source});
  if (checked.verdict != Verdict::pass) job.fail(checked);
  return {.words = interpreter + source, .environment = {"PYTHONDONTWRITEBYTECODE=1"}};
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

Finished Build::run(Command command) const {
  // With TMPDIR, a compiler that is interrupted leaves nothing outside the folder.
  command.environment.push_back("TMPDIR=" + folder.string());
  Finished finished = run_process(command, "", build_limits, cancelled);
  if (finished.verdict == Verdict::inconclusive) throw StartError("the build was interrupted");
  return finished;
}

void Build::fail(const Finished& step) const {
  throw StartError(source.string() + " did not build (" + step.ending + "):\n" + step.output +
                   step.errors);
}

Built build(const Build& job) {
  std::array<char, 1> first_byte{};
  open_source(job.source)(first_byte);  // Says why, if the source is missing or a folder.

  std::string extension = job.source.extension();
  // By the compilers' own custom, an upper-case .C is C++.
  if (extension != ".C") boost::to_lower(extension);
  if (extension == ".c") return build_native(job, false);
  if (std::ranges::count(std::array{".cpp", ".cc", ".cxx", ".c++", ".C"}, extension) > 0) {
    return build_native(job, true);
  }
  if (extension != ".java" && extension != ".js" && extension != ".py") {
    throw std::invalid_argument(job.source.string() +
                                " is not a .c, .cpp, .java, .js or .py source; to run a program as "
                                "it is, write: mazecheck verify -- COMMAND");
  }
  if (job.options.sanitize) throw std::invalid_argument("--sanitize is for C and C++ sources");
  if (extension == ".java") return build_java(job);
  if (extension == ".js") return {checked_script(job, "node", {"--check"})};
  const std::string compile =
      "import sys; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";
  return {.command = checked_script(job, "python3", {"-c", compile}), .is_python = true};
}

}  // namespace mazecheck::judge
