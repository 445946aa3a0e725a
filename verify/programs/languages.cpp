// What each language needs in order to be built and run.
#include <fmt/format.h>

#include <boost/algorithm/string/case_conv.hpp>

#include "base/escape.hpp"
#include "verify/programs/builder.hpp"

namespace mazecheck {
namespace {

// Python and JavaScript are only checked for syntax.

/// The script prints the interpreter's path and version, each after a label. Gives all its output.
std::string find_interpreter(Builder& builder, const Words& script) {
  std::string answer = builder.ask_tool(script);
  builder.use_tool(text_after("path: ", answer));
  const std::string version = text_after("version: ", answer);
  builder.notes.push_back("The interpreter is " + builder.tool[0] +
                          (version.empty() ? "." : ", version " + version + '.'));
  return answer;
}

/// Renames the script in the copy, and sets the command that runs it.
void run_script_as(const std::string& name, Builder& builder, const Words& defaults) {
  const fs::path given = builder.submission.main;
  builder.entry = given.parent_path() / name;
  builder.files.push_back(builder.entry);
  fs::rename(builder.workspace.copy / given, builder.workspace.copy / builder.entry);
  if (builder.entry != given) builder.submission.others.push_back(builder.submission.root / given);
  builder.command.words = builder.tool + defaults + builder.flags + Words{as_operand(name)};
}

Observed check_syntax(Builder& builder, const Words& check) {
  return builder.run(builder.tool + builder.flags + check + Words{builder.command.words.back()});
}

void build_python(Builder& builder) {
  builder.missing_code = "No module named ";
  const std::string answer = find_interpreter(builder, {"-I", "-B", "-c", R"(import pkgutil, sys
print('path: %s\nversion: %s\nbase: %s' % (sys.executable, sys.version.split()[0], sys.base_prefix))
print('modules:', *(module[1] for module in pkgutil.iter_modules()), ''))"});
  // A virtual environment needs the Python that it was made from.
  builder.confinement.admit_installation_of(text_after("base: ", answer) + "/bin/python");
  // A script called heapq.py would be imported in the place of Python's own module.
  const fs::path& main = builder.submission.main;
  const bool clashes =
      holds_any(text_after("modules:", answer), {' ' + main.stem().string() + ' '});
  run_script_as((clashes ? "my-" : "") + main.filename().string(), builder, {});
  builder.require_success(check_syntax(builder, {"-c", R"(import sys, tokenize
compile(getattr(tokenize, 'open', open)(sys.argv[1]).read(), sys.argv[1], 'exec'))"}));
}

void build_javascript(Builder& builder) {
  builder.missing_code = "Cannot find ";
  find_interpreter(builder,
                   {"-p", R"(`path: ${process.execPath}\nversion: ${process.versions.node}`)"});
  // Node keeps to a stack limit of its own, which must leave room for its native code.
  const std::int64_t kilobytes = possible_stack_bytes(builder.command.stack_bytes) / 1024 / 16 * 15;
  // It knows its extensions only in lower case.
  const fs::path& main = builder.submission.main;
  run_script_as(main.stem().string() + boost::to_lower_copy(main.extension().string()), builder,
                {fmt::format("--stack-size={}", kilobytes)});
  // It would take the kind of a .js file from the nearest package.json, whoever's it is.
  builder.files.emplace_back("package.json");
  const auto check_as = [&](const std::string& kind) {
    write_file(builder.workspace.copy / "package.json", R"({"type": ")" + kind + R"("})");
    return check_syntax(builder, {"--check"});
  };
  if (check_as("commonjs").verdict != Verdict::pass) builder.require_success(check_as("module"));
}

// C and C++.

/// A wrapper may add flags, so it gives way to the real compiler only if it fails when confined.
void find_compiler(Builder& builder) {
  const std::string answer = builder.ask_tool({"-v"});
  // gcc names a program in PREFIX/lib/gcc/TARGET/VERSION, and clang its own folder.
  const fs::path bin = text_after("COLLECT_LTO_WRAPPER=", answer) + "/../../../../../bin";
  const fs::path gcc = fs::path(text_after("COLLECT_GCC=", answer)).filename();
  const fs::path clang = text_after("InstalledDir: ", answer) +
                         (builder.language.name == Language::c ? "/clang" : "/clang++");
  const fs::path real = gcc.empty() ? clang : (bin / gcc).lexically_normal();
  if (real == builder.tool[0] || !fs::exists(real)) return;
  builder.confinement.admit_installation_of(real);
  if (builder.run(builder.tool + Words{"-v"}).verdict != Verdict::pass) builder.use_tool(real);
}

Observed compile(Builder& builder, const Words& defaults, const fs::path& output) {
  // Solutions often read a local file unless the judge's ONLINE_JUDGE is defined.
  Words words = builder.tool + Words{"-O2", "-DONLINE_JUDGE", "-pthread"} + defaults;
  // Where `vm.mmap_rnd_bits` is 32, a PIE may be loaded on top of an older ASan's heap.
  const char* sanitizers =
      "-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS -no-pie";
  if (builder.program.build.sanitize) words = words + split_words(sanitizers);
  // The user's flags come later, and so win. Libraries must follow the source.
  Words libraries{"-lm"};
  for (const std::string& flag : builder.flags) {
    (flag.starts_with("-l") ? libraries : words).push_back(flag);
  }
  // A project may keep its headers in any of its folders.
  const fs::path& copy = builder.workspace.copy;
  const std::string include = "-idirafter" + copy.string() + '/';
  for (const auto& folder : builder.submission.folders) words.push_back(include + folder.string());
  // g++ knows only some extensions in upper case.
  if (builder.language.name == Language::cpp) words = words + Words{"-x", "c++"};
  words.push_back(as_operand(builder.submission.main.filename()));
  for (const fs::path& file : builder.submission.companions) words.push_back(copy / file);
  Observed step = builder.run(words + Words{"-o", output} + libraries, true);
  // The linker may not change a file's mode.
  if (fs::exists(output)) fs::permissions(output, fs::perms::owner_all);
  return step;
}

/// A new solution may need C++20, and an old one may clash with names that C++17 added. Gives the
/// first standard under which it builds.
std::string compile_under_any_standard(Builder& builder) {
  std::string usual = builder.language.name == Language::c ? "-std=gnu11" : "-std=gnu++17";
  const Observed first = compile(builder, {usual}, builder.entry);
  // Each try takes seconds, which is spared for the commonest slip.
  const bool lacks_semicolon = holds_any(first_line_with(first.errors, "error: expected"), {";"}) &&
                               !holds_any(first.errors, {"++20"});
  if (first.verdict != Verdict::pass && builder.language.name == Language::cpp &&
      !lacks_semicolon) {
    for (const char* other : {"-std=gnu++20", "-std=gnu++14"}) {
      if (compile(builder, {other}, builder.entry).verdict == Verdict::pass) return other;
    }
  }
  builder.require_success(first);
  return usual;
}

void build_native(Builder& builder) {
  find_compiler(builder);
  builder.entry = builder.products / "solution";
  builder.command.words = {builder.entry};
  const std::string standard = compile_under_any_standard(builder);

  // Only the loader and the sanitizers run before this constructor, which ends the program.
  builder.starts = std::async(std::launch::deferred, [&builder, standard] {
    const fs::path header = builder.products / "stop.h";
    write_file(header,
               "__attribute__((constructor(101))) static void stop_(void) {__builtin__Exit(0);}");
    compile(builder, {standard, "-include", header}, builder.products / "stops");
    return builder.run({builder.products / "stops"}).verdict == Verdict::pass;
  });
  builder.warnings = [&builder, standard] {
    const Words wanted = split_words(
        standard +
        " -Wall -Wno-unused -Wno-unused-result -Wno-sign-compare -Wno-misleading-indentation");
    Words lines = lines_with(compile(builder, wanted, builder.products / "w").errors, "warning: ");
    lines.resize(std::min<std::size_t>(lines.size(), 6));
    for (std::string& line : lines) line.insert(0, "The compiler says: ");
    return lines;
  };
}

const std::vector<Language> languages{
    {Language::c, {".c"}, "gcc", build_native},
    {Language::cpp, {".cpp", ".cc", ".cxx", ".c++", ".C"}, "g++", build_native},
    // One source compiles sooner if javac does not optimize itself first.
    {Language::java, {".java"}, "javac -J-XX:TieredStopAtLevel=1", build_java},
    {Language::javascript, {".js", ".cjs", ".mjs"}, "node", build_javascript, {"require.main"}},
    {Language::python, {".py"}, "python3", build_python, {"__name__", "=", "="}}};

}  // namespace

const Language* language_of(const fs::path& source) {
  // The exact spelling is tried first, since .C is C++.
  const std::string extension = source.extension();
  for (const std::string& spelling : {extension, boost::to_lower_copy(extension)}) {
    for (const Language& language : languages) {
      if (std::ranges::count(language.extensions, spelling) > 0) return &language;
    }
  }
  return nullptr;
}

}  // namespace mazecheck
