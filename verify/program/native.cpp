// Building C and C++.
#include <algorithm>
#include <sstream>

#include "base/files.hpp"
#include "verify/program/build.hpp"

namespace mazecheck::judge {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

constexpr std::size_t most_warnings = 6;

Words compile_command(const Build& job, const std::string& compiler, const Words& defaults,
                      const fs::path& output) {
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
  Words files{is_flag_like ? "." / job.source : job.source, "-o", output};
  // The compiler knows only some extensions in upper case.
  if (compiler == "g++" && job.source.extension() != ".cpp") files = Words{"-x", "c++"} + files;
  return words + defaults + flags + files + libraries;
}

Words lines_with(const std::string& text, std::string_view part) {
  Words found;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    if (line.find(part) != std::string::npos) found.push_back(line);
  }
  return found;
}

/// A new solution may need C++20, and an old one may clash with names that C++17 added. But no
/// other standard mends a missing semicolon.
Words standards_worth_trying(const Build& job, const std::string& complaint) {
  const Words errors = lines_with(complaint, "error: ");
  const std::string first = errors.empty() ? "" : errors.front();
  const auto has_any = [](const std::string& text, std::initializer_list<const char*> parts) {
    return std::ranges::any_of(
        parts, [&](const char* part) { return text.find(part) != std::string::npos; });
  };
  const bool is_syntax = first.find(job.source.string() + ':') != std::string::npos &&
                         has_any(first, {"error: expected", "missing terminating", "stray",
                                         "unterminated", "fatal error"});
  const bool looks_new =
      has_any(complaint, {"C++20", "c++20"}) ||
      has_any(read_file(job.source), {"requires", "concept", "<=>", "co_", "using enum"});
  if (is_syntax) return looks_new ? Words{"-std=gnu++20"} : Words{};
  if (has_any(first, {"was not declared"})) return {"-std=gnu++20"};
  return {"-std=gnu++20", "-std=gnu++14"};
}

}  // namespace

Built build_native(const Build& job, bool is_cpp) {
  const std::string compiler = is_cpp ? "g++" : "gcc";
  const fs::path program = job.folder / "solution";
  std::string standard = is_cpp ? "-std=gnu++17" : "-std=gnu11";
  const auto compile = [&] {
    return job.run({compile_command(job, compiler, {standard}, program)});
  };
  if (const Finished first = compile(); first.verdict != Verdict::pass) {
    const auto builds_under = [&](const std::string& other) {
      standard = other;
      return compile().verdict == Verdict::pass;
    };
    if (!is_cpp || std::ranges::none_of(standards_worth_trying(job, first.errors), builds_under)) {
      job.fail(first);
    }
  }

  const auto warnings = [=] {
    const Words wanted{standard,
                       "-Wall",
                       "-Wno-unused",
                       "-Wno-unused-result",
                       "-Wno-sign-compare",
                       "-Wno-misleading-indentation"};
    Words lines =
        lines_with(job.run({compile_command(job, compiler, wanted, job.folder / "again")}).errors,
                   "warning: ");
    lines.resize(std::min(lines.size(), most_warnings));
    return lines;
  };
  // A judge does not mind leaks.
  return {.command = {.words = {program},
                      .environment = {"ASAN_OPTIONS=detect_leaks=0:quarantine_size_mb=16"}},
          .warnings = warnings};
}

}  // namespace mazecheck::judge
