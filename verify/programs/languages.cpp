#include "verify/programs/languages.hpp"

#include <fmt/format.h>
#include <sys/wait.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <cctype>
#include <sstream>

#include "base/errors.hpp"
#include "base/files.hpp"

namespace mazecheck {
namespace {

namespace fs = std::filesystem;

struct Job;

struct Language {
  Words extensions;
  /// The compiler or interpreter, unless the user names another.
  const char* tool;
  Built (*build)(const Job&);
  /// For a compiler: the standard that is tried first, and then those to fall back on.
  Words standards{};
  /// What stands before the source's name when it is compiled, or checked for syntax.
  Words before_source{};
  /// The first line of the tool's output that holds this is the first error.
  const char* error_mark = "error: ";
  const char* quicker_tool = "";
};

Words operator+(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

/// Splits at spaces, except inside quotes. Nothing is expanded.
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

bool holds_any(std::string_view text, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(
      parts, [&](std::string_view part) { return text.find(part) != std::string::npos; });
}

Words lines_with(const std::string& text, std::string_view part) {
  Words found;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    if (holds_any(line, {part})) found.push_back(line);
  }
  return found;
}

std::string first_line_with(const std::string& text, std::string_view part) {
  const Words lines = lines_with(text, part);
  return lines.empty() ? "" : lines.front();
}

/// A request, with its language known and its options split into words.
struct Job : BuildRequest {
  const Language* language;
  Words tool;
  Words flags;

  /// Runs one step of the build. Throws StartError if it is interrupted.
  [[nodiscard]] Finished run(Command command) const {
    constexpr Limits limits{.seconds = 300, .memory_bytes = 8192 * megabyte};
    // With TMPDIR, a compiler that is interrupted leaves nothing outside the folder.
    command.environment.push_back("TMPDIR=" + folder.string());
    Finished finished = run_process(command, "", limits, cancelled);
    if (finished.verdict == Verdict::inconclusive) throw StartError("The build was interrupted");
    return finished;
  }

  void require_success(const Finished& step) const {
    if (step.verdict == Verdict::pass) return;
    const std::string output = step.output + step.errors;
    const std::string error = first_line_with(output, language->error_mark);
    throw StartError(
        fmt::format("{} did not build: {}", source.string(), error.empty() ? step.ending : error),
        output);
  }
};

// Python and JavaScript are only checked for syntax.

Built build_script(const Job& job) {
  Words interpreter = job.tool + job.flags;
  interpreter[0] = find_program(interpreter[0]);
  const Words source{fs::absolute(job.source)};
  job.require_success(job.run({interpreter + job.language->before_source + source}));
  return {.command = {.words = interpreter + source, .environment = {"PYTHONDONTWRITEBYTECODE=1"}},
          .script_word = interpreter.size(),
          .quicker_compiler = job.options.compiler ? "" : job.language->quicker_tool};
}

// C and C++.

Finished compile(const Job& job, const Words& defaults, const fs::path& output) {
  // Solutions often read a local file unless the judge's ONLINE_JUDGE is defined.
  Words words = job.tool + Words{"-O2", "-DONLINE_JUDGE", "-pthread"} + defaults;
  if (job.options.sanitize) {
    words = words + Words{"-O1", "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all",
                          "-D_GLIBCXX_ASSERTIONS"};
  }
  // The user's flags come later, and so win. Libraries must follow the source.
  Words libraries{"-lm"};
  for (const std::string& flag : job.flags) {
    (flag.starts_with("-l") ? libraries : words).push_back(flag);
  }
  const bool looks_like_a_flag =
      job.source.native().starts_with('-') || job.source.native().starts_with('@');
  const Words files{looks_like_a_flag ? "." / job.source : job.source, "-o", output};
  return job.run({words + job.language->before_source + files + libraries});
}

/// A new solution may need C++20, and an old one may clash with names that C++17 added. But no
/// other standard mends a missing semicolon, and each try takes seconds.
bool may_mend(const std::string& standard, const Job& job, const std::string& errors) {
  const bool is_newer = standard > job.language->standards.front();
  const std::string first = first_line_with(errors, job.language->error_mark);
  const bool is_syntax = holds_any(first, {job.source.string() + ':'}) &&
                         holds_any(first, {"error: expected", "missing terminating", "stray",
                                           "unterminated", "fatal error"});
  if (!is_syntax) return is_newer || !holds_any(first, {"was not declared"});
  return is_newer &&
         (holds_any(errors, {"C++20", "c++20"}) ||
          holds_any(read_file(job.source), {"requires", "concept", "<=>", "co_", "using enum"}));
}

Built build_native(const Job& job) {
  const fs::path program = job.folder / "solution";
  const Words& standards = job.language->standards;
  auto standard = standards.begin();
  if (const Finished first = compile(job, {*standard}, program); first.verdict != Verdict::pass) {
    standard = std::find_if(standard + 1, standards.end(), [&](const std::string& other) {
      return may_mend(other, job, first.errors) &&
             compile(job, {other}, program).verdict == Verdict::pass;
    });
    if (standard == standards.end()) job.require_success(first);
  }

  const auto warnings = [job, standard] {
    constexpr std::size_t most_warnings = 6;
    const Words wanted = split_words(
        "-Wall -Wno-unused -Wno-unused-result -Wno-sign-compare "
        "-Wno-misleading-indentation");
    const Finished again = compile(job, Words{*standard} + wanted, job.folder / "again");
    Words lines = lines_with(again.errors, "warning: ");
    lines.resize(std::min(lines.size(), most_warnings));
    return lines;
  };
  // A judge does not mind leaks.
  return {.command = {.words = {program},
                      .environment = {"ASAN_OPTIONS=detect_leaks=0:quarantine_size_mb=16"}},
          .warnings = warnings};
}

// Java ties a public class to its file's name, and needs to be told which class to run.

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

Built build_java(const Job& job) {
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
  const Words javac = job.tool + Words{"-cp", classes} + job.flags;
  // If javac dies, it leaves a file where it ran. So it runs in the build folder, unless the user's
  // flags might name files in the current one.
  const fs::path where = job.options.flags ? fs::path() : job.folder;
  const auto compile_as = [&](const char* encoding) {
    return job.run({javac + Words{"-encoding", encoding, "-d", classes, copy}, where, environment});
  };
  Finished compiled = compile_as("UTF-8");
  // Comments in an older encoding are errors in UTF-8; any bytes are valid Latin-1.
  if (holds_any(compiled.errors, {"unmappable character"})) {
    compiled = compile_as("ISO-8859-1");
  }
  job.require_success(compiled);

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

const std::vector<Language>& languages() {
  static const std::vector<Language> all{
      {.extensions = {".c"}, .tool = "gcc", .build = build_native, .standards = {"-std=gnu11"}},
      {.extensions = {".cpp", ".cc", ".cxx", ".c++", ".C"},
       .tool = "g++",
       .build = build_native,
       .standards = {"-std=gnu++17", "-std=gnu++20", "-std=gnu++14"},
       .before_source = {"-x", "c++"}},  // g++ knows only some extensions in upper case.
      // One source compiles sooner if javac does not optimize itself first.
      {.extensions = {".java"}, .tool = "javac -J-XX:TieredStopAtLevel=1", .build = build_java},
      {.extensions = {".js"},
       .tool = "node",
       .build = build_script,
       .before_source = {"--check"},
       .error_mark = "Error: "},
      {.extensions = {".py"},
       .tool = "python3",
       .build = build_script,
       .before_source =
           {"-c", "import sys; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')"},
       .error_mark = "Error: ",
       .quicker_tool = "pypy3"}};
  return all;
}

/// Null if there is none.
const Language* language_of(const fs::path& source) {
  // The exact spelling is tried first, since .C is C++.
  const std::string extension = source.extension();
  for (const std::string& spelling : {extension, boost::to_lower_copy(extension)}) {
    for (const Language& language : languages()) {
      if (std::ranges::count(language.extensions, spelling) > 0) return &language;
    }
  }
  return nullptr;
}

// What interpreters and runtimes say when they cannot get as far as the program's first line.
constexpr std::array launcher_complaints{": can't open file '",  // Python
                                         "No module named ",
                                         "SyntaxError: Non-UTF-8 code",
                                         "Error: Could not find or load main class",  // Java
                                         "Error: Unable to access jarfile",
                                         "Error: LinkageError occurred while loading main class",
                                         "Error: Main method ",
                                         "error: compilation failed",
                                         "Error occurred during initialization of VM",
                                         "Could not create the Java Virtual Machine",
                                         "insufficient memory for the Java Runtime Environment",
                                         "Error: Cannot find module ",  // Node
                                         "at wrapSafe (",
                                         "Can't open perl script",
                                         "(LoadError)",                      // Ruby
                                         ": 0: cannot open ",                // sh
                                         "ReserveShadowMemoryRange failed",  // ASan
                                         "Shadow memory range interleaves"};

}  // namespace

bool has_known_language(const fs::path& source) { return language_of(source) != nullptr; }

Built build(const BuildRequest& request) {
  std::array<char, 1> first_byte{};
  open_source(request.source)(first_byte);  // Throws if the source is missing or a folder.

  if (!has_known_language(request.source)) {
    throw std::invalid_argument(request.source.string() +
                                " is not a .c, .cpp, .java, .js or .py source; to run a program as "
                                "it is, write: mazecheck verify -- COMMAND");
  }
  const Language& language = *language_of(request.source);
  const BuildOptions& options = request.options;
  if (options.sanitize && language.build != build_native) {
    throw std::invalid_argument("--sanitize is for C and C++ sources");
  }
  const Job job{request, &language, split_words(options.compiler.value_or(language.tool)),
                split_words(options.flags.value_or(""))};
  if (job.tool.empty()) throw std::invalid_argument("--compiler is empty");
  return language.build(job);
}

std::optional<std::string> reason_for_not_starting(const Finished& crash) {
  if (crash.has_read_input) return std::nullopt;
  const std::string said = crash.output + crash.errors;
  for (const char* complaint : launcher_complaints) {
    if (holds_any(said, {complaint})) return first_line_with(said, complaint);
  }
  // Python gives a traceback for every error but one in the syntax of the main file.
  if (said.starts_with("  File \"") && !holds_any(said, {"Traceback"})) {
    return first_line_with(said, "Error: ");
  }
  // A shell, `env` and the dynamic loader end with these when the real program is not there.
  const bool is_missing = WIFEXITED(crash.status) && !crash.errors.empty() &&
                          (WEXITSTATUS(crash.status) == 126 || WEXITSTATUS(crash.status) == 127);
  return is_missing ? std::optional(first_line_with(crash.errors, "")) : std::nullopt;
}

}  // namespace mazecheck
