// Java ties a public class to its file's name, and needs to be told which class to run.
#include <algorithm>
#include <cctype>
#include <sstream>

#include "base/errors.hpp"
#include "base/files.hpp"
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

/// Since Java 25, a main method need not be static, public or take arguments.
bool declares_main(const std::string& line) {
  return line.find(" void main(java.lang.String") != std::string::npos ||
         line.find(" void main()") != std::string::npos;
}

/// From javap's listing: a class with a main method, by preference the one called `preferred`.
std::string main_class_in(const std::string& listing, const std::string& preferred) {
  std::string found;
  int best_merit = 0;
  std::string current;
  std::istringstream lines(listing);
  for (std::string line; std::getline(lines, line);) {
    if (line.ends_with('{')) {
      std::istringstream words(line);
      while (words >> current && current != "class" && current != "interface") {
      }
      words >> current;
      current = current.substr(0, current.find('<'));
    } else if (declares_main(line)) {
      const bool is_classic =
          line.find(" static ") != std::string::npos && line.find("String") != std::string::npos;
      const int merit =
          1 + (is_classic ? 2 : 0) + (("." + current).ends_with("." + preferred) ? 1 : 0);
      if (merit > best_merit) std::tie(found, best_merit) = std::tie(current, merit);
    }
  }
  return found;
}

}  // namespace

Built build_java(const Build& job) {
  std::string source = read_file(job.source);
  if (source.starts_with("\xef\xbb\xbf")) source.erase(0, 3);  // javac refuses a byte-order mark.
  const std::string name = public_type_in(source);
  const fs::path copy = job.folder / (name + ".java");
  const fs::path classes = job.folder / "classes";
  write_file(copy, source);
  fs::create_directory(classes);

  // In an ASCII locale, Java cannot name a file or a class in any other alphabet.
  const Words environment{"LC_ALL=C.UTF-8"};
  // By default the class path is the current folder, where a stray class would hide the library's.
  const Words javac = job.tool("javac") + Words{"-cp", classes} + job.flags();
  // If javac dies, it leaves a file where it ran. The user's flags may name files here, though.
  const fs::path where = job.options.flags ? fs::path() : job.folder;
  const auto compile = [&](const char* encoding) {
    return job.run({javac + Words{"-encoding", encoding, "-d", classes, copy}, where, environment});
  };
  Finished compiled = compile("UTF-8");
  // Comments in an older encoding are errors in UTF-8; any bytes are valid Latin-1.
  if (compiled.errors.find("unmappable character") != std::string::npos) {
    compiled = compile("ISO-8859-1");
  }
  if (compiled.verdict != Verdict::pass) job.fail(compiled);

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
      javap.size() == 1 ? ""
                        : main_class_in(job.run({javap, job.folder, environment}).output, name);
  if (main_class.empty()) {
    throw StartError(job.source.string() + " has no class with a main method");
  }

  Words java{beside_javac("java"),
             "-XX:+UseSerialGC",
             "-XX:-UsePerfData",
             "-Xss64m",
             "-DONLINE_JUDGE=1",
             "-Xmx" + std::to_string(std::max<std::int64_t>(job.memory_bytes / megabyte, 8)) + "m"};
  if (std::ranges::count(javac, "--enable-preview") > 0) java.emplace_back("--enable-preview");
  return {{.words = java + Words{"-cp", classes, main_class}, .environment = environment}};
}

}  // namespace mazecheck::judge
