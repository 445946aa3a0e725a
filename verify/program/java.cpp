// Java ties a public class to its file's name, and needs to be told which class to run.
#include <algorithm>
#include <cctype>
#include <sstream>

#include "props/checks/trial.hpp"
#include "verify/base/files.hpp"
#include "verify/program/build.hpp"

namespace mazecheck::judge {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

/// Skips a comment or a literal at the start of `source`, or else one character.
void skip_token(std::string_view& source) {
  using Ends = std::pair<std::string_view, std::string_view>;
  for (const auto& [open, close] :
       {Ends{"//", "\n"}, {"/*", "*/"}, {R"(""")", R"(""")"}, {"\"", "\""}, {"'", "'"}}) {
    if (!source.starts_with(open)) continue;
    source.remove_prefix(open.size());
    while (!source.empty() && !source.starts_with(close)) {
      source.remove_prefix(open[0] != '/' && source[0] == '\\' && source.size() > 1 ? 2 : 1);
    }
    source.remove_prefix(std::min(close.size(), source.size()));
    return;
  }
  source.remove_prefix(1);
}

std::string public_type_in(std::string_view source) {
  const auto in_name = [](unsigned char byte) {
    return std::isalnum(byte) != 0 || byte == '_' || byte == '$' || byte >= 0x80;
  };
  bool is_public = false;
  bool name_is_next = false;
  for (int depth = 0; !source.empty();) {
    const std::string_view word(source.begin(), std::ranges::find_if_not(source, in_name));
    if (word.empty()) {
      depth += source[0] == '{' ? 1 : source[0] == '}' ? -1 : 0;
      skip_token(source);
      continue;
    }
    if (name_is_next) return std::string(word);
    is_public |= depth == 0 && word == "public";
    name_is_next =
        is_public && (word == "class" || word == "interface" || word == "enum" || word == "record");
    source.remove_prefix(word.size());
  }
  return "Main";
}

/// From javap's listing: a class with a main method, by preference the one called `preferred`.
std::string main_class_in(const std::string& listing, const std::string& preferred) {
  std::string found;
  std::string current;
  std::istringstream lines(listing);
  for (std::string line; std::getline(lines, line);) {
    if (line.ends_with('{')) {
      std::istringstream words(line);
      while (words >> current && current != "class" && current != "interface") {
      }
      words >> current;
      current = current.substr(0, current.find('<'));
    } else if (line.find(" static ") != std::string::npos &&
               line.find(" void main(java.lang.String") != std::string::npos &&
               (found.empty() || ("." + current).ends_with("." + preferred))) {
      found = current;
    }
  }
  return found;
}

}  // namespace

Command build_java(const Build& job) {
  std::string source = read_file(job.source);
  if (source.starts_with("\xef\xbb\xbf")) source.erase(0, 3);  // javac refuses a byte-order mark.
  const std::string name = public_type_in(source);
  const fs::path copy = job.folder / (name + ".java");
  const fs::path classes = job.folder / "classes";
  write_file(copy, source);
  fs::create_directory(classes);

  const Words javac = job.tool("javac") + job.flags();
  const Words files{"-d", classes, copy};
  // Comments in an older encoding are errors in UTF-8; any bytes are valid Latin-1.
  job.run_first_that_works({javac + Words{"-encoding", "UTF-8"} + files,
                            javac + Words{"-encoding", "ISO-8859-1"} + files});

  // The other tools must come from the same JDK, which may not be the first in PATH.
  const auto beside_javac = [&](const std::string& tool) -> std::string {
    const fs::path sibling = fs::canonical(find_program(javac[0])).replace_filename(tool);
    return fs::exists(sibling) ? sibling : find_program(tool);
  };
  Words javap{beside_javac("javap")};
  for (const auto& entry : fs::recursive_directory_iterator(classes)) {
    if (entry.path().extension() == ".class") javap.push_back(entry.path());
  }
  std::sort(javap.begin() + 1, javap.end());
  const std::string main_class =
      javap.size() == 1 ? "" : main_class_in(job.run_first_that_works({javap}), name);
  if (main_class.empty()) {
    throw StartError(job.source.string() + " has no class with a main method");
  }

  return {
      .words = {beside_javac("java"), "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xss64m",
                "-Xmx" + std::to_string(std::max<std::int64_t>(job.memory_bytes / megabyte, 8)) +
                    "m",
                "-DONLINE_JUDGE=1", "-cp", classes, main_class},
      .folder = job.folder};
}

}  // namespace mazecheck::judge
