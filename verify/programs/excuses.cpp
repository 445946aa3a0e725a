#include "verify/programs/excuses.hpp"

#include <fmt/format.h>
#include <sys/wait.h>

#include <csignal>

#include "base/errors.hpp"

namespace mazecheck {
namespace {

// What interpreters and runtimes say when they cannot get as far as the program's first line.
constexpr std::array launcher_complaints{": can't open file '",  // Python
                                         "No module named ",
                                         "ImportError: ",
                                         "Fatal Python error: ",
                                         "SyntaxError: ",                             // Node too
                                         "' is not installed",                        // pyenv
                                         "Error: Could not find or load main class",  // Java
                                         "Error: Unable to access jarfile",
                                         "Error: LinkageError occurred while loading main class",
                                         "Error: Main method ",
                                         "error: compilation failed",
                                         "Error occurred during initialization of VM",
                                         "Could not create the Java Virtual Machine",
                                         "insufficient memory for the Java Runtime Environment",
                                         "Cannot find module ",  // Node
                                         "Cannot find package ",
                                         "in NODE_OPTIONS",
                                         ": bad option: ",
                                         "Can't open perl script",
                                         "(LoadError)",                      // Ruby
                                         ": 0: cannot open ",                // sh
                                         "ReserveShadowMemoryRange failed",  // ASan
                                         "Shadow memory range interleaves"};

/// If a crash happened before the program's first line: the line of its output that says why.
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

}  // namespace

void require_fair_crash(const Finished& crash, const Command& command) {
  const std::string said = crash.output + crash.errors;
  if (const std::optional<std::string> reason = reason_for_not_starting(crash)) {
    throw StartError("The program did not start: " + *reason, said);
  }
  const std::string excused = "The program crashed, but it is not accused: ";
  if (command.confinement && holds_any(crash.errors, {"ermission denied", "AccessDeniedException",
                                                      "No module named ", "Cannot find module "})) {
    throw StartError(excused + "it needs something outside its own folder", said);
  }
  const bool may_be_overflow =
      (WIFSIGNALED(crash.status) && WTERMSIG(crash.status) == SIGSEGV) ||
      holds_any(crash.errors, {"AddressSanitizer: stack-overflow", "Maximum call stack size"});
  const std::int64_t stack_bytes = possible_stack_bytes(command.stack_bytes);
  // Deep recursion fills the stack first. A program that used far less memory crashed on its own.
  if (may_be_overflow && crash.touched_bytes >= stack_bytes / 2 &&
      stack_bytes < command.stack_bytes) {
    throw StartError(
        fmt::format("{}the stack could not be raised from {} MB to the {} MB that a judge gives; "
                    "see ulimit -Hs",
                    excused, stack_bytes / megabyte, command.stack_bytes / megabyte));
  }
}

}  // namespace mazecheck
