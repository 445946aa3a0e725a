#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "props/checks/properties.hpp"
#include "props/generators/families.hpp"
#include "props/puzzles/named.hpp"
#include "verify/base/files.hpp"
#include "verify/report/escape.hpp"
#include "verify/strength/score.hpp"

namespace mazecheck::cli {
namespace {

void print_registries() {
  print("Properties (--property):\n");
  for (const Property& property : properties()) {
    print(fmt::format("  {:32}{}\n", property.name, property.claim));
  }
  print("\nFamilies (gen --family):\n");
  for (const Family& family : families()) {
    print(fmt::format("  {:32}{}\n", family.name, family.description));
  }
  print("\nMutants (--mutant):\n");
  for (const Mutant& mutant : mutants()) {
    print(fmt::format("  {:32}{}{}\n", mutant.name,
                      mutant.is_wrong ? "" : "is right: ", mutant.habit));
  }
}

std::string replay_command(const VerifyArguments& arguments, const std::filesystem::path& file,
                           std::string_view property) {
  const judge::Program& program = arguments.program;
  const auto as_operand = [](const std::string& path) {
    return path.starts_with('-') ? "./" + path : path;
  };
  std::vector<std::string> words{arguments.self, "verify"};
  const auto add = [&](const std::string& flag, const std::string& value) {
    words.insert(words.end(), {flag, value});
  };
  if (!program.source.empty()) words.push_back(as_operand(program.source));
  if (!arguments.mutant.empty()) add("--mutant", arguments.mutant);
  add("--replay", as_operand(file));
  if (property != direct_check(Question::answer).name) add("--property", std::string(property));
  if (arguments.options.out != VerifyOptions().out) add("--out", as_operand(arguments.options.out));
  if (program.limits.seconds != judge::Limits().seconds) {
    add("--time-limit", fmt::format("{}", program.limits.seconds));
  }
  if (program.limits.memory_bytes != judge::Limits().memory_bytes) {
    add("--memory-limit", std::to_string(program.limits.memory_bytes / judge::megabyte));
  }
  if (program.build.sanitize) words.emplace_back("--sanitize");
  if (program.build.compiler) add("--compiler", *program.build.compiler);
  if (program.build.flags) add("--flags", *program.build.flags);
  if (!program.command.empty()) words.emplace_back("--");
  words.insert(words.end(), program.command.begin(), program.command.end());
  return shell_line(words);
}

Report run_with_progress(const VerifyArguments& arguments, VerifyOptions options,
                         const Suspect& in_process) {
  ProgressLine progress;
  options.on_progress = [&](std::string_view activity, std::int64_t count) {
    progress.show(fmt::format("{}: {}", activity, count));
  };
  options.interrupted = interrupted;
  options.replay_command = std::bind_front(replay_command, arguments);
  const judge::Program& program = arguments.program;
  if (program.source.empty() && program.command.empty()) return verify(in_process, options);
  return judge::verify_program(program, options);
}

}  // namespace

int run_verify(const VerifyArguments& arguments) {
  if (arguments.list) {
    print_registries();
    return exit_done;
  }
  VerifyOptions options = arguments.options;
  if (!options.property.empty()) named(properties(), options.property, "property");
  if (!arguments.replay.empty()) {
    options.replay = read_puzzle_file(arguments.replay, {.on_note = note});
  }
  const Suspect in_process = arguments.mutant.empty()
                                 ? built_in_solver()
                                 : suspect_from(named(mutants(), arguments.mutant, "mutant"));

  const std::string seed = fmt::format("seed {}", options.seed);
  arguments.json ? note(seed) : print(seed + '\n');
  flush();
  catch_interrupts();
  const Report report = run_with_progress(arguments, options, in_process);

  print(arguments.json ? to_json(report) : to_text(report, prints_in_colour()));
  if (arguments.json && !report.counterexample) {
    for (const std::string& line : report.notes) note(line);
  }
  bool all_written = true;
  for (const auto& [file, render] :
       {std::pair(arguments.junit, &to_junit), std::pair(arguments.svg, &to_svg)}) {
    try {
      if (!file.empty()) write_file(file, render(report));
    } catch (const std::system_error& error) {
      note(std::string("mazecheck: ") + error.what());
      all_written = false;
    }
  }
  if (report.verdict == Verdict::pass && !all_written) return exit_bad_input;
  if (report.interrupted) return exit_interrupted;
  return report.verdict == Verdict::pass ? exit_done
         : is_fault(report.verdict)      ? exit_fault
                                         : exit_no_verdict;
}

}  // namespace mazecheck::cli
