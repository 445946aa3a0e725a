#include "verify/program/failed_start.hpp"

#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>

#include "base/errors.hpp"

namespace mazecheck::judge {
namespace {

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

bool is_launchers_failure(const Finished& finished) {
  if (finished.has_read_input) return false;
  const std::string said = finished.output + finished.errors;
  // A shell, `env` and the dynamic loader end with these when the real program is not there.
  const bool is_missing =
      WIFEXITED(finished.status) && !finished.errors.empty() &&
      (WEXITSTATUS(finished.status) == 126 || WEXITSTATUS(finished.status) == 127);
  // Python gives a traceback for every error but one in the syntax of the main file.
  const bool is_python_syntax =
      said.starts_with("  File \"") && said.find("Traceback") == std::string::npos;
  return is_missing || is_python_syntax ||
         std::ranges::any_of(launcher_complaints, [&](const char* words) {
           return said.find(words) != std::string::npos;
         });
}

}  // namespace

void require_fair_run(const Command& command, const Finished& finished) {
  if (finished.verdict != Verdict::crash) return;
  if (is_launchers_failure(finished)) throw StartError(finished.output + finished.errors);

  rlimit stack{};
  getrlimit(RLIMIT_STACK, &stack);
  const bool may_be_overflow =
      (WIFSIGNALED(finished.status) && WTERMSIG(finished.status) == SIGSEGV) ||
      finished.errors.find("AddressSanitizer: stack-overflow") != std::string::npos;
  // Deep recursion fills the stack first. A program that used far less memory crashed on its own.
  const bool has_filled_it = static_cast<rlim_t>(finished.touched_bytes) >= stack.rlim_max / 2;
  if (!may_be_overflow || !has_filled_it ||
      stack.rlim_max >= static_cast<rlim_t>(command.stack_bytes)) {
    return;
  }
  throw StartError(fmt::format("the stack could not be raised from {} MB to the {} MB that a judge "
                               "gives; see ulimit -Hs",
                               stack.rlim_max / megabyte, command.stack_bytes / megabyte),
                   "The suspect crashed, but it is not accused");
}

}  // namespace mazecheck::judge
