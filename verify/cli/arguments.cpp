#include <fmt/format.h>
#include <sched.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>
#include <cmath>
#include <random>

#include "verify/cli/commands.hpp"
#include "verify/cli/console.hpp"
#include "verify/cli/outputs.hpp"

namespace mazecheck::cli {
namespace {

using Run = std::function<int()>;

int available_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

/// CLI11 itself would read 010 as 8, wrap -1 round, and let NaN through a range.
template <typename Number>
CLI::Validator between(Number low, Number high) {
  const auto check = [=](std::string& text) -> std::string {
    Number value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size() ||
        !(value >= low && value <= high)) {
      return fmt::format("found '{}', expected a {}number from {} to {}", text,
                         std::is_integral_v<Number> ? "whole " : "", low, high);
    }
    text = fmt::format("{}", value);
    return "";
  };
  return {check, ""};
}

/// An unset shell variable must not quietly turn a check of one thing into a check of another.
std::string not_empty(const std::string& text) { return text.empty() ? "it is empty" : ""; }

CLI::Option* add_text(CLI::App& app, const std::string& name, const std::string& kind, auto& value,
                      const std::string& help) {
  const auto store = [&value](const std::string& text) { value = text; };
  return app.add_option_function<std::string>(name, store, help)
      ->type_name(kind)
      ->check(not_empty, "");
}

/// Refused before the run, so that its result is not lost to a typo.
CLI::Option* add_output(CLI::App& app, const std::string& name, std::string& path, OutputKind kind,
                        const std::string& help) {
  return add_text(app, name, "FILE", path, help)->check([kind](const std::string& file) {
    return why_not_writable(file, kind);
  });
}

template <typename Number>
CLI::Option* add_count(CLI::App& app, const std::string& name, auto& value, Number low, Number high,
                       const std::string& help) {
  const auto store = [&value](Number number) { value = number; };
  return app.add_option_function<Number>(name, store, help)
      ->type_name("N")
      ->transform(between(low, high));
}

void add_seconds(CLI::App& app, const std::string& name, double& value, const std::string& help) {
  const auto store = [&value](double seconds) { value = seconds; };
  app.add_option_function<double>(
         name, store,
         fmt::format("{} (default {})", help, std::isinf(value) ? "none" : fmt::to_string(value)))
      ->type_name("S")
      ->transform(between(0.001, 1e9));
}

void add_seed(CLI::App& app, std::uint64_t& seed) {
  seed = std::random_device()();
  add_count<std::uint64_t>(app, "--seed", seed, 0, UINT64_MAX,
                           "Repeat an earlier run (default: random)");
}

CLI::Option* add_jobs(CLI::App& app, int& jobs, const std::string& help) {
  jobs = available_cores();
  return add_count(app, "--jobs", jobs, 1, 256, help);
}

Run add_solve(CLI::App& app) {
  const auto arguments = std::make_shared<SolveArguments>();
  app.description("Print the answer to each puzzle, one a line");
  app.add_option("FILE", arguments->files, "Files of puzzles (default: standard input)")
      ->type_name("");
  app.add_option("--solver", arguments->solver, "Which solver answers (default fast)")
      ->check(CLI::IsMember({"fast", "reference"}));
  auto* explain = app.add_flag("--explain", arguments->explain, "Draw the best stacking and route");
  add_output(app, "--svg", arguments->svg, svg_output, "Draw them as a picture");
  app.add_flag("--strict", arguments->strict, "Accept only the judge's exact format");
  app.add_flag("--json", arguments->json, "Print one object a line, with the route")
      ->excludes(explain);
  app.footer(
      "Examples:\n  mazecheck solve --explain puzzle.in\n  mazecheck gen --count 10 | mazecheck "
      "solve");
  return [arguments] { return run_solve(*arguments); };
}

Run add_verify(CLI::App& app, const std::string& self,
               const std::optional<std::vector<std::string>>& command) {
  const auto arguments = std::make_shared<VerifyArguments>();
  VerifyOptions& options = arguments->options;
  Program& program = arguments->program;
  arguments->self = self;
  app.description("Check a solution, or with none the built-in solver");
  auto* source =
      app.add_option("SOURCE", arguments->sources,
                     "Solutions in C, C++, Java, JavaScript or Python, or a class's folder")
          ->type_name("")
          ->check(not_empty, "");
  auto* mutant =
      add_text(app, "--mutant", "NAME", arguments->mutant, "Check a built-in wrong solver")
          ->excludes(source);
  app.add_flag("--project", arguments->project, "The folder is one solution, and not a class")
      ->needs(source);
  add_seed(app, options.seed);
  add_count<std::int64_t>(app, "--cases", options.cases, 1, 1'000'000'000'000,
                          "End after this many cases (default 500 to 16,000, the more the quicker "
                          "the program is; 1,000,000 for the built-in solver)");
  add_seconds(app, "--time", options.seconds, "End after this long");
  add_seconds(app, "--shrink-time", options.shrink_seconds, "Shrink for at most this long");
  app.add_flag("--list", arguments->list, "List the properties, families and mutants");
  add_text(app, "--property", "NAME", options.property, "Check this property alone");
  add_text(app, "--family", "NAME", options.family, "Generate cases from this family alone");
  add_text(app, "--replay", "PATH", arguments->replay,
           "Try just the cases in this file, or in a folder's .in files");
  auto* jobs =
      add_jobs(app, options.jobs, "Cases at a time (default: 1 for a COMMAND, else all cores)");
  add_text(app, "--out", "DIR", options.out,
           "Where failures are saved (default mazecheck-failures)")
      ->check(why_not_a_folder, "");
  app.add_flag("--verbose", arguments->verbose, "Print the counts of cases too");
  app.add_flag("--json", arguments->json, "Print the report as one JSON object");
  add_output(app, "--junit", arguments->junit, junit_output, "Write the report as JUnit XML too");
  add_output(app, "--svg", arguments->svg, svg_output, "Draw the counterexample too");
  add_seconds(app, "--time-limit", program.limits.seconds, "A program's time for one case");
  app.add_option_function<int>(
         "--memory-limit", [&program](int size) { program.limits.memory_bytes = size * megabyte; },
         "A program's memory (default 512)")
      ->type_name("MB")
      ->transform(between(1, 1 << 24));
  add_text(app, "--input-file", "NAME", program.input_file,
           "Supply each case as a file of this name too");
  app.add_flag("--sanitize", program.build.sanitize, "Build C or C++ under ASan and UBSan")
      ->needs(source);
  app.add_flag("--unconfined", program.build.unconfined,
               "Let sources reach your files and the network")
      ->needs(source);
  add_text(app, "--compiler", "CMD", program.build.compiler,
           "Instead of gcc, g++, javac, node or python3")
      ->needs(source);
  app.add_option_function<std::string>(
         "--flags", [&program](const std::string& flags) { program.build.flags = flags; },
         "Compiler flags, which win over the defaults")
      ->type_name("FLAGS")
      ->needs(source);
  app.footer(
      "Examples:\n  mazecheck verify solution.cpp\n  mazecheck verify class/\n"
      "  mazecheck verify -- ruby solution.rb\n  mazecheck verify --mutant never-down");
  return [=, &app] {
    if (command && (command->empty() || !source->empty() || !mutant->empty())) {
      throw std::invalid_argument("expected one of SOURCE, --mutant NAME and -- COMMAND");
    }
    if (!command && source->empty() && mutant->empty() &&
        app.count("--time-limit") + app.count("--memory-limit") + app.count("--input-file") > 0) {
      throw std::invalid_argument(
          "limits and --input-file are for a program: expected SOURCE or -- COMMAND");
    }
    if (command) arguments->program.command = *command;
    // Copies of an unknown command might get in each other's way.
    if (jobs->empty() && command) arguments->options.jobs = 1;
    if (arguments->list) return run_list();
    return run_verify(*arguments);
  };
}

Run add_gen(CLI::App& app) {
  const auto arguments = std::make_shared<GenArguments>();
  app.description("Print generated puzzles in the judge's format");
  add_text(app, "--family", "NAME", arguments->family,
           "One of those in verify --list (default: all in turn)");
  add_count<std::int64_t>(app, "--count", arguments->count, 1, 1'000'000'000'000,
                          "How many (default 1)");
  add_seed(app, arguments->seed);
  app.footer("Example:\n  mazecheck gen --family needle --count 100 --seed 7 > needles.in");
  return [arguments] { return run_gen(*arguments); };
}

Run add_hunt(CLI::App& app) {
  const auto arguments = std::make_shared<HuntArguments>();
  app.description("Search for the longest answer, or the most solver work");
  app.add_option("--goal", arguments->goal, "What to search for")
      ->required()
      ->check(CLI::IsMember({"longest", "slowest"}));
  add_seconds(app, "--time", arguments->seconds, "Search for this long");
  add_seed(app, arguments->seed);
  add_jobs(app, arguments->jobs, "Threads (default: all cores)");
  app.footer("Example:\n  mazecheck hunt --goal longest --time 10 | mazecheck solve --explain");
  return [arguments] { return run_hunt(*arguments); };
}

Run add_mutants(CLI::App& app) {
  const auto arguments = std::make_shared<MutantsArguments>();
  app.description("Measure the harness on its built-in wrong solvers");
  add_count(app, "--seeds", arguments->seeds, 1, 10'000, "Use the seeds 1 to N (default 1)");
  add_jobs(app, arguments->jobs, "Threads (default: all cores)");
  app.add_flag("--json", arguments->json, "Print the table as one JSON object");
  app.footer("Example:\n  mazecheck mutants --seeds 10");
  return [arguments] { return run_mutants(*arguments); };
}

Run add_export(CLI::App& app) {
  const auto arguments = std::make_shared<ExportArguments>();
  app.description("Write test data for a judge");
  add_text(app, "DIR", "", arguments->folder, "A new or empty folder")->required();
  app.add_option("--format", arguments->format,
                 "Just the cases (the default), or a package for DOMjudge and Kattis")
      ->check(CLI::IsMember({"plain", "icpc"}));
  app.footer("Examples:\n  mazecheck export testdata\n  mazecheck export --format icpc fiveplates");
  return [arguments] { return run_export(*arguments); };
}

std::string as_typed(const std::string& word) { return word.substr(0, word.find('\0')); }

/// CLI11 has a syntax of its own for values: [a,b] and {} are lists, %% parts them, and ++ ends a
/// command. A null byte, which no real argument holds, hides such a word until it has been parsed.
void take_literally(std::vector<std::string>& words, CLI::App& app) {
  for (std::string& word : words) {
    if (word.find_first_of("[{%+") == 0) word += '\0';
  }
  for (CLI::App* command : app.get_subcommands({})) {
    for (CLI::Option* option : command->get_options()) option->transform(as_typed);
  }
}

}  // namespace

int parse_and_run(std::vector<std::string> words) {
  std::optional<std::vector<std::string>> command;
  if (const auto dashes = std::ranges::find(words, "--");
      dashes != words.end() && words[1] == "verify") {
    command.emplace(dashes + 1, words.end());
    words.erase(dashes, words.end());
  }

  CLI::App app("Verifies solutions of the five-plate maze puzzle.", "mazecheck");
  app.set_version_flag("--version", "mazecheck " MAZECHECK_VERSION);
  app.require_subcommand(0, 1);
  const std::map<std::string, Run> commands{
      {"verify", add_verify(*app.add_subcommand("verify"), words[0], command)},
      {"solve", add_solve(*app.add_subcommand("solve"))},
      {"gen", add_gen(*app.add_subcommand("gen"))},
      {"hunt", add_hunt(*app.add_subcommand("hunt"))},
      {"mutants", add_mutants(*app.add_subcommand("mutants"))},
      {"export", add_export(*app.add_subcommand("export"))}};
  app.footer(
      "Examples:\n  mazecheck verify solution.cpp\n  mazecheck solve --explain puzzle.in\n"
      "  mazecheck verify --help\n\n"
      "Exit codes: 0 done, 1 failure found, 2 bad arguments or input, 3 no verdict, 130 "
      "interrupted");
  // However the run ends, even on a bad argument, an earlier run's green report must not stand.
  const auto void_reports = [&] {
    for (const auto& [flag, kind] : {std::pair("--junit", junit_output), {"--svg", svg_output}}) {
      for (const std::string& file : app.get_subcommand("verify")->get_option(flag)->results()) {
        void_old_report(as_typed(file), kind);
      }
    }
  };
  take_literally(words, app);
  try {
    app.parse(std::vector(words.rbegin(), words.rend() - 1));
  } catch (const CLI::Success& request) {
    std::ostringstream text;
    app.exit(request, text);
    print(text.str());
    return exit_done;
  } catch (const CLI::ParseError& error) {
    void_reports();
    throw std::invalid_argument(std::string(error.what()) + " (see --help)");
  }
  if (app.get_subcommand("verify")->count("--list") == 0) void_reports();
  if (app.get_subcommands().empty()) {
    throw std::invalid_argument(
        "expected a command: verify, solve, gen, hunt, mutants or export (see --help)");
  }
  return commands.at(app.get_subcommands().front()->get_name())();
}

}  // namespace mazecheck::cli
