#include "verify/programs/languages.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <set>

#include "verify/programs/job.hpp"

namespace mazecheck {
namespace {

namespace fs = std::filesystem;

// Python and JavaScript are only checked for syntax.

/// The script prints the interpreter's path, its version and `more` further lines, which are given.
Words find_interpreter(Job& job, const Words& script, std::size_t more) {
  Words lines = lines_with(job.ask_tool(script), "");
  lines.resize(2 + more);
  job.use_tool(lines[0]);
  job.notes.push_back(fmt::format("The interpreter is {}{}.", job.tool[0],
                                  job.tool[0] == lines[0] ? ", version " + lines[1] : ""));
  return {lines.begin() + 2, lines.end()};
}

Finished check_syntax(const Job& job) {
  return job.run(job.tool + job.flags + job.language->before_source +
                 Words{as_operand(job.submission.main)});
}

Built build_python(Job& job) {
  // The current folder is taken off the path before anything is imported from there.
  const Words answers = find_interpreter(job, {"-E", "-s", "-B", "-c", R"(
import sys
sys.path = [folder for folder in sys.path if folder]
import pkgutil
print(sys.executable)
print(sys.version.split()[0])
print(getattr(sys, 'base_prefix', sys.prefix) + '/bin/python')
print(' '.join(module[1] for module in pkgutil.iter_modules())))"},
                                         2);
  // A virtual environment needs the Python that it was made from.
  std::ranges::copy(installation_of(answers[0]), std::back_inserter(job.readable));

  // Python prefers a file beside the script to its own module, but a judge has no such file.
  fs::path& main = job.submission.main;
  for (const fs::path& entry : job.submission.is_folder ? Paths() : entries_of(job.copy())) {
    if (!holds_any(' ' + answers[1] + ' ', {' ' + entry.stem().string() + ' '})) continue;
    if (entry.filename() == main) {
      main.replace_filename("my-" + main.string());
      fs::rename(entry, job.copy() / main);
    } else {
      fs::remove_all(entry);
      job.notes.push_back(entry.filename().string() +
                          " was left out: Python has a module of that name.");
    }
  }
  job.require_success(check_syntax(job));
  return {.command = job.command(job.tool + job.flags + Words{as_operand(main)}),
          .notes = job.notes,
          .quicker_compiler = job.options.compiler ? "" : "pypy3"};
}

Built build_javascript(Job& job) {
  find_interpreter(job, {"-p", R"(process.execPath + '\n' + process.versions.node)"}, 0);
  // Node would take the kind of a .js file from the nearest package.json, whoever's it is.
  const auto check_as = [&](const std::string& kind) {
    write_file(job.copy() / "package.json", R"({"type": ")" + kind + R"("})");
    return check_syntax(job);
  };
  const Finished first = check_as("commonjs");
  if (first.verdict != Verdict::pass) {
    const bool is_module = holds_any(first.errors, {"ES module", "import.meta", "await is only"});
    job.require_success(is_module ? check_as("module") : first);
  }
  // Node keeps to a limit of its own, which must leave room for its native code.
  const std::int64_t kilobytes = possible_stack_bytes(job.stack_bytes) / 1024 / 16 * 15;
  const Words stack{fmt::format("--stack-size={}", kilobytes)};
  return {job.command(job.tool + stack + job.flags + Words{as_operand(job.submission.main)}),
          job.notes};
}

// C and C++.

Finished compile(const Job& job, const Words& defaults, const fs::path& output) {
  // Solutions often read a local file unless the judge's ONLINE_JUDGE is defined.
  Words words = job.tool + Words{"-O2", "-DONLINE_JUDGE", "-pthread"} + defaults;
  if (job.options.sanitize) {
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
  for (const std::string& flag : job.flags) {
    (flag.starts_with("-l") ? libraries : words).push_back(flag);
  }
  // A project may keep its headers in any of its folders.
  std::set<std::string> folders;
  for (const fs::path& file : job.submission.files) {
    if (file != job.submission.main) folders.insert(job.copy() / file.parent_path());
  }
  for (const std::string& folder : folders) words = words + Words{"-idirafter", folder};
  Words files{as_operand(job.submission.main)};
  for (const fs::path& file : job.submission.companions) files.push_back(as_operand(file));
  return job.run(words + job.language->before_source + files + Words{"-o", output} + libraries);
}

/// A new solution may need C++20, and an old one may clash with names that C++17 added. But no
/// other standard mends a missing semicolon, and each try takes seconds.
bool may_mend(const std::string& standard, const Job& job, const std::string& errors) {
  const bool is_newer = standard > job.language->standards.front();
  const std::string first = first_line_with(errors, "error: ");
  const bool is_syntax = holds_any(first, {job.submission.main.string() + ':'}) &&
                         holds_any(first, {"error: expected", "missing terminating", "stray",
                                           "unterminated", "fatal error"});
  if (!is_syntax) return is_newer || !holds_any(first, {"was not declared"});
  return is_newer && (holds_any(errors, {"C++20", "c++20"}) ||
                      holds_any(read_file(job.copy() / job.submission.main),
                                {"requires", "concept", "<=>", "co_", "using enum"}));
}

Built build_native(Job& job) {
  const fs::path program = job.products() / "solution";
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
    const Finished again = compile(job, Words{*standard} + wanted, job.products() / "again");
    Words lines = lines_with(again.errors, "warning: ");
    lines.resize(std::min(lines.size(), most_warnings));
    return lines;
  };
  return {job.command({program}), job.notes, warnings};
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
  Job job(request, language);
  if (!job.command({}).confinement.value().uses_landlock) {
    job.notes.push_back(fmt::format("It is not confined{}: it can read and change your files.",
                                    has_landlock() ? "" : ", since this kernel has no Landlock"));
  }
  return language.build(job);
}

}  // namespace mazecheck
