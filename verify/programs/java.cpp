// Java ties a public class to its file's name, and needs to be told which class to run.
#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "base/errors.hpp"
#include "verify/programs/builder.hpp"

namespace mazecheck {
namespace {

namespace fs = std::filesystem;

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

std::string public_type_in(std::string_view source, const std::string& otherwise) {
  bool is_public = false;
  bool name_is_next = false;
  for (int depth = 0; !source.empty();) {
    const std::string_view word(source.begin(), std::ranges::find_if_not(source, is_in_name));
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
  return otherwise;
}

/// From javap's listing: a class with a main method. One that is static and takes arguments is
/// preferred, and then one called `preferred`.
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
    } else if (holds_any(line, {" void main(java.lang.String", " void main()"})) {
      // Since Java 25, a main method need not be static, public or take arguments.
      const bool is_classic = holds_any(line, {" static "}) && holds_any(line, {"String"});
      const int merit =
          1 + (is_classic ? 2 : 0) + (("." + current).ends_with("." + preferred) ? 1 : 0);
      if (merit > best_merit) std::tie(found, best_merit) = std::tie(current, merit);
    }
  }
  return found;
}

}  // namespace

Built build_java(Builder& builder) {
  constexpr std::string_view label = "java.home = ";
  const std::string home =
      first_line_with(builder.ask_tool({"-J-XshowSettings:properties", "-version"}), label);
  if (!home.empty()) builder.use_tool(home.substr(home.find(label) + label.size()) + "/bin/javac");
  // The other tools must come from the same JDK, which may not be the first in PATH.
  const auto beside_javac = [&](const std::string& tool) -> std::string {
    const fs::path sibling = fs::canonical(builder.tool[0]).replace_filename(tool);
    return fs::exists(sibling) ? sibling : find_program(tool);
  };
  builder.notes.push_back("The runtime is " + beside_javac("java") + '.');

  Words sources;
  Paths files = builder.submission.companions;
  files.insert(files.begin(), builder.submission.main);
  for (const fs::path& file : files) {
    std::string text = read_file(builder.copy() / file);
    if (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);  // javac refuses a byte-order mark.
    const fs::path renamed =
        builder.products() / file.parent_path() /
        (public_type_in(text, sources.empty() ? "Main" : file.stem().string()) + ".java");
    fs::create_directories(renamed.parent_path());
    write_file(sources.emplace_back(renamed), text);
  }
  const fs::path classes = builder.products() / "classes";
  fs::create_directory(classes);

  // By default the class path is the working folder, where a stray class would hide the library's.
  const Words javac = builder.tool + Words{"-cp", classes} + builder.flags;
  const auto compile_as = [&](const char* encoding) {
    return builder.run(javac + Words{"-encoding", encoding, "-d", classes} + sources);
  };
  Finished compiled = compile_as("UTF-8");
  // Comments in an older encoding are errors in UTF-8; any bytes are valid Latin-1.
  if (holds_any(compiled.errors, {"unmappable character"})) compiled = compile_as("ISO-8859-1");
  builder.require_success(compiled);

  Words javap{beside_javac("javap")};
  for (const auto& entry : fs::recursive_directory_iterator(classes)) {
    if (entry.path().extension() == ".class") javap.push_back(entry.path());
  }
  std::sort(javap.begin() + 1, javap.end());
  const std::string main_class =
      javap.size() == 1 ? ""
                        : main_class_in(builder.run(javap).output, fs::path(sources[0]).stem());
  if (main_class.empty()) throw StartError(builder.name + " has no class with a main method");

  Words java{beside_javac("java"),
             "-XX:+UseSerialGC",
             "-XX:-UsePerfData",
             "-DONLINE_JUDGE=1",
             "-Djava.io.tmpdir=.",
             fmt::format("-Xss{}", builder.stack_bytes),
             fmt::format("-Xmx{}m", std::max<std::int64_t>(builder.memory_bytes / megabyte, 8))};
  if (std::ranges::count(javac, "--enable-preview") > 0) java.emplace_back("--enable-preview");
  return {builder.command(java + Words{"-cp", classes, main_class}), builder.notes};
}

}  // namespace mazecheck
