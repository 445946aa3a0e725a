// Java ties a public class to its file's name, and needs to be told which class to run.
#include <fmt/format.h>

#include <boost/algorithm/string.hpp>

#include "verify/programs/builder.hpp"

namespace mazecheck {
namespace {

struct Outline {
  /// The public type, or else Main as on a judge.
  std::string type = "Main";
  /// Their full names. If the public type has a main method, no other class counts.
  std::set<std::string> main_classes;
};

Outline outline_of(const std::string& source) {
  Words tokens = tokens_in(source);
  std::erase(tokens, "\n");
  Outline outline;
  std::string package;
  std::string declared;
  Words enclosing;
  bool is_public = false;
  for (std::size_t at = 0; at + 2 < tokens.size(); ++at) {
    const std::string& word = tokens[at];
    if (word == "package") package = tokens[at + 1] + '.';
    is_public = word == "public" || (is_public && word != "}");
    if (word == "class" || word == "interface" || word == "enum" || word == "record") {
      declared = tokens[at + 1];
      if (is_public && enclosing.empty()) outline.type = declared;
    }
    if (word == "{") enclosing.push_back(declared);
    if (word == "}" && !enclosing.empty()) enclosing.pop_back();
    if (word != "void" || tokens[at + 1] != "main" || tokens[at + 2] != "(") continue;
    // Since Java 25, a main method needs no class.
    outline.main_classes.insert(package +
                                (enclosing.empty() ? "Main" : boost::join(enclosing, "$")));
  }
  const std::string own = package + outline.type;
  if (outline.main_classes.contains(own)) outline.main_classes = {own};
  return outline;
}

}  // namespace

void build_java(Builder& builder) {
  builder.missing_code = "Error: Main method ";
  fs::path home =
      text_after("java.home = ", builder.ask_tool({"-J-XshowSettings:properties", "-version"}));
  if (home.filename() == "jre") home = home.parent_path();  // In JDK 8 it is a folder of the JDK.
  if (!home.empty()) builder.use_tool(home / "bin/javac");
  // The runtime must come from the same JDK, which may not be the first in PATH.
  const fs::path sibling = fs::canonical(builder.tool[0]).replace_filename("java");
  const std::string runtime = fs::exists(sibling) ? sibling : find_program("java");

  Words sources;
  const auto add_source = [&](const fs::path& file) {
    const std::string text = builder.submission.text_of(file);
    const Outline outline = outline_of(text);
    fs::create_directories(builder.products / file);
    sources.push_back(builder.products / file / (outline.type + ".java"));
    write_file(sources.back(), text);
    return outline.main_classes;
  };
  const std::set<std::string> programs = add_source(builder.submission.main);
  std::ranges::for_each(builder.submission.companions, add_source);
  const fs::path classes = builder.products / "classes";
  fs::create_directory(classes);

  // By default the class path is the working folder, where a stray class would hide the library's.
  const Words javac = builder.tool + Words{"-cp", classes} + builder.flags;
  const auto compile_as = [&](const char* encoding) {
    return builder.run(javac + Words{"-encoding", encoding, "-d", classes} + sources);
  };
  Observed compiled = compile_as("UTF-8");
  // Comments in an older encoding are errors in UTF-8; any bytes are valid Latin-1.
  if (holds_any(compiled.errors, {"unmappable character"})) compiled = compile_as("ISO-8859-1");
  builder.require_success(compiled);
  const std::string name = builder.program.name();
  if (programs.empty()) throw StartError(name + " has no class with a main method");
  if (programs.size() > 1) throw StartError(name + " has several main classes; make one public");

  Words java = split_words(fmt::format(
      "-XX:+UseSerialGC -XX:-UsePerfData -DONLINE_JUDGE=1 -Djava.io.tmpdir=. -Xss{} -Xmx{}",
      builder.command.stack_bytes, std::max(builder.program.limits.memory_bytes, 8 * megabyte)));
  if (std::ranges::count(javac, "--enable-preview") > 0) java.emplace_back("--enable-preview");
  builder.notes.push_back("The runtime is " + runtime + '.');
  builder.command.words = Words{runtime} + java + Words{"-cp", classes, *programs.begin()};
  builder.entry = classes / (boost::replace_all_copy(*programs.begin(), ".", "/") + ".class");
}

}  // namespace mazecheck
