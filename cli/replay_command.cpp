#include "cli/replay_command.hpp"

#include <fmt/format.h>

#include "base/escape.hpp"
#include "props/checks/property_table.hpp"

namespace mazecheck::cli {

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
  if (property != direct_check(Ability::answer).name) add("--property", std::string(property));
  if (arguments.options.out != VerifyOptions().out) add("--out", as_operand(arguments.options.out));
  if (program.limits.seconds != judge::Limits().seconds) {
    add("--time-limit", fmt::format("{}", program.limits.seconds));
  }
  if (program.limits.memory_bytes != judge::Limits().memory_bytes) {
    add("--memory-limit", std::to_string(program.limits.memory_bytes / judge::megabyte));
  }
  if (!program.input_file.empty()) add("--input-file", program.input_file);
  if (program.build.sanitize) words.emplace_back("--sanitize");
  if (program.build.compiler) add("--compiler", *program.build.compiler);
  if (program.build.flags) add("--flags", *program.build.flags);
  if (!program.command.empty()) words.emplace_back("--");
  words.insert(words.end(), program.command.begin(), program.command.end());
  return shell_line(words);
}

}  // namespace mazecheck::cli
