#include "verify/programs/languages.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <set>

#include "verify/programs/builder.hpp"

namespace mazecheck {
namespace {

namespace fs = std::filesystem;

// Python and JavaScript are only checked for syntax.

/// The script prints the interpreter's path, its version and `more` further lines, which are given.
Words find_interpreter(Builder& builder, const Words& script, std::size_t more) {
  Words lines = lines_with(builder.ask_tool(script), "");
  lines.resize(2 + more);
  builder.use_tool(lines[0]);
  builder.notes.push_back(fmt::format("The interpreter is {}{}.", builder.tool[0],
                                      builder.tool[0] == lines[0] ? ", version " + lines[1] : ""));
  return {lines.begin() + 2, lines.end()};
}

Finished check_syntax(const Builder& builder) {
  return builder.run(builder.tool + builder.flags + builder.language->before_source +
                     Words{as_operand(builder.submission.main)});
}

Built build_python(Builder& builder) {
  // The current folder is taken off the path before anything is imported from there.
  const Words answers = find_interpreter(builder, {"-E", "-s", "-B", "-c", R"(
import sys
sys.path = [folder for folder in sys.path if folder]
import pkgutil
print(sys.executable)
print(sys.version.split()[0])
print(getattr(sys, 'base_prefix', sys.prefix) + '/bin/python')
print(' '.join(module[1] for module in pkgutil.iter_modules())))"},
                                         2);
  // A virtual environment needs the Python that it was made from.
  std::ranges::copy(installation_of(answers[0]), std::back_inserter(builder.readable));

  // Python prefers a file beside the script to its own module, but a judge has no such file.
  fs::path& main = builder.submission.main;
  for (const fs::path& entry :
       builder.submission.is_folder ? Paths() : entries_of(builder.copy())) {
    if (!holds_any(' ' + answers[1] + ' ', {' ' + entry.stem().string() + ' '})) continue;
    if (entry.filename() == main) {
      main.replace_filename("my-" + main.string());
      fs::rename(entry, builder.copy() / main);
    } else {
      fs::remove_all(entry);
      builder.notes.push_back(entry.filename().string() +
                              " was left out: Python has a module of that name.");
    }
  }
  builder.require_success(check_syntax(builder));
  return {.command = builder.command(builder.tool + builder.flags + Words{as_operand(main)}),
          .notes = builder.notes,
          .quicker_compiler = builder.options.compiler ? "" : "pypy3"};
}

Built build_javascript(Builder& builder) {
  find_interpreter(builder, {"-p", R"(process.execPath + '\n' + process.versions.node)"}, 0);
  // Node knows its extensions only in lower case.
  fs::path& main = builder.submission.main;
  const fs::path given = main;
  main.replace_extension(boost::to_lower_copy(main.extension().string()));
  fs::rename(builder.copy() / given, builder.copy() / main);
  // Node would take the kind of a .js file from the nearest package.json, whoever's it is.
  const auto check_as = [&](const std::string& kind) {
    write_file(builder.copy() / "package.json", R"({"type": ")" + kind + R"("})");
    return check_syntax(builder);
  };
  const Finished first = check_as("commonjs");
  if (first.verdict != Verdict::pass) {
    const bool is_module = holds_any(first.errors, {"ES module", "import.meta", "await is only"});
    builder.require_success(is_module ? check_as("module") : first);
  }
  // Node keeps to a limit of its own, which must leave room for its native code.
  const std::int64_t kilobytes = possible_stack_bytes(builder.stack_bytes) / 1024 / 16 * 15;
  const Words stack{fmt::format("--stack-size={}", kilobytes)};
  return {builder.command(builder.tool + stack + builder.flags +
                          Words{as_operand(builder.submission.main)}),
          builder.notes};
}

// C and C++.

Finished compile(const Builder& builder, const Words& defaults, const fs::path& output) {
  // Solutions often read a local file unless the judge's ONLINE_JUDGE is defined.
  Words words = builder.tool + Words{"-O2", "-DONLINE_JUDGE", "-pthread"} + defaults;
  if (builder.options.sanitize) {
    // Where `vm.mmap_rnd_bits` is 32, a PIE may be loaded on top of an older ASan's heap.
    words = words + Words{"-O1",
                          "-g",
                          "-fsanitize=address,undefined",
                          "-fno-sanitize-recover=all",
                          "-D_GLIBCXX_ASSERTIONS",
                          "-no-pie"};
  }
  // The user's flags come later, and so win. Libraries must follow the source.
  Words libraries{"-lm"};
  for (const std::string& flag : builder.flags) {
    (flag.starts_with("-l") ? libraries : words).push_back(flag);
  }
  // A project may keep its headers in any of its folders.
  std::set<std::string> folders;
  for (const fs::path& file : builder.submission.files) {
    if (file != builder.submission.main) folders.insert(builder.copy() / file.parent_path());
  }
  for (const std::string& folder : folders) words = words + Words{"-idirafter", folder};
  Words files{as_operand(builder.submission.main)};
  for (const fs::path& file : builder.submission.companions) files.push_back(as_operand(file));
  return builder.run(words + builder.language->before_source + files + Words{"-o", output} +
                     libraries);
}

/// A new solution may need C++20, and an old one may clash with names that C++17 added. But no
/// other standard mends a missing semicolon, and each try takes seconds.
bool may_mend(const std::string& standard, const Builder& builder, const std::string& errors) {
  const bool is_newer = standard > builder.language->standards.front();
  const std::string first = first_line_with(errors, "error: ");
  const bool is_syntax = holds_any(first, {builder.submission.main.string() + ':'}) &&
                         holds_any(first, {"error: expected", "missing terminating", "stray",
                                           "unterminated", "fatal error"});
  if (!is_syntax) return is_newer || !holds_any(first, {"was not declared"});
  return is_newer && (holds_any(errors, {"C++20", "c++20"}) ||
                      holds_any(read_file(builder.copy() / builder.submission.main),
                                {"requires", "concept", "<=>", "co_", "using enum"}));
}

Built build_native(Builder& builder) {
  const fs::path program = builder.products() / "solution";
  const Words& standards = builder.language->standards;
  auto standard = standards.begin();
  if (const Finished first = compile(builder, {*standard}, program);
      first.verdict != Verdict::pass) {
    standard = std::find_if(standard + 1, standards.end(), [&](const std::string& other) {
      return may_mend(other, builder, first.errors) &&
             compile(builder, {other}, program).verdict == Verdict::pass;
    });
    if (standard == standards.end()) builder.require_success(first);
  }

  const auto warnings = [builder, standard] {
    constexpr std::size_t most_warnings = 6;
    const Words wanted = split_words(
        "-Wall -Wno-unused -Wno-unused-result -Wno-sign-compare "
        "-Wno-misleading-indentation");
    const Finished again =
        compile(builder, Words{*standard} + wanted, builder.products() / "again");
    Words lines = lines_with(again.errors, "warning: ");
    lines.resize(std::min(lines.size(), most_warnings));
    return lines;
  };
  return {builder.command({program}), builder.notes, warnings};
}

const std::vector<Language>& languages() {
  static const Words headers{".h", ".hpp", ".hh", ".hxx", ".H", ".inc", ".inl", ".ipp", ".tpp"};
  static const std::vector<Language> all{
      {.extensions = {".c"},
       .header_extensions = headers,
       .import_words = {"include"},
       .tool = "gcc",
       .build = build_native,
       .standards = {"-std=gnu11"}},
      {.extensions = {".cpp", ".cc", ".cxx", ".c++", ".C"},
       .header_extensions = headers + Words{".c"},
       .import_words = {"include"},
       .tool = "g++",
       .build = build_native,
       .standards = {"-std=gnu++17", "-std=gnu++20", "-std=gnu++14"},
       .before_source = {"-x", "c++"}},  // g++ knows only some extensions in upper case.
      // One source compiles sooner if javac does not optimize itself first.
      {.extensions = {".java"}, .tool = "javac -J-XX:TieredStopAtLevel=1", .build = build_java},
      {.extensions = {".js", ".cjs", ".mjs"},
       .import_words = {"require", "import", "from"},
       .is_script = true,
       .tool = "node",
       .build = build_javascript,
       .before_source = {"--check"}},
      {.extensions = {".py"},
       .import_words = {"import"},
       .is_script = true,
       .tool = "python3",
       .build = build_python,
       .before_source = {
           "-c", "import sys; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')"}}};
  return all;
}

}  // namespace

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

Built build(const BuildRequest& request) {
  const Language& language = *language_of(request.submission.main);
  if (request.options.sanitize && language.build != build_native) {
    throw std::invalid_argument("--sanitize is for C and C++ sources");
  }
  Builder builder(request, language);
  if (!builder.command({}).confinement.value().uses_landlock) {
    builder.notes.push_back(
        fmt::format("It is not confined{}: it can read and change your files.",
                    has_landlock() ? "" : ", since this kernel has no Landlock"));
  }
  return language.build(builder);
}

}  // namespace mazecheck
