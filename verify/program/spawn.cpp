#include "verify/program/spawn.hpp"

#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <sstream>

#include "base/errors.hpp"

namespace mazecheck::judge {
namespace {

namespace fs = std::filesystem;

std::vector<char*> pointers_to(const std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (const std::string& string : strings) pointers.push_back(const_cast<char*>(string.c_str()));
  return pointers;
}

std::vector<char*> environment_with(const std::vector<std::string>& settings) {
  std::vector<char*> environment = pointers_to(settings);
  for (char** inherited = environ; *inherited != nullptr; ++inherited) {
    const auto overrides = [&](std::string_view setting) {
      return std::string_view(*inherited).starts_with(setting.substr(0, setting.find('=') + 1));
    };
    if (std::ranges::none_of(settings, overrides)) environment.push_back(*inherited);
  }
  return environment;
}

void set_limits(rlim_t stack_bytes) {
  const rlimit no_core_dumps{};
  setrlimit(RLIMIT_CORE, &no_core_dumps);
  rlimit stack{};
  getrlimit(RLIMIT_STACK, &stack);
  stack.rlim_cur = std::clamp(stack_bytes, stack.rlim_cur, stack.rlim_max);
  setrlimit(RLIMIT_STACK, &stack);
}

/// Runs in the child, on the parent's memory: system calls only. Returns only on failure.
void become(const char* program, char* const* arguments, char* const* environment,
            const Command& command, const std::array<int, 3>& streams) {
  setsid();
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  set_limits(command.stack_bytes);
  for (int stream = 0; stream < 3; ++stream) {
    if (dup2(streams[stream], stream) < 0) return;
  }
  if (!command.folder.empty() && chdir(command.folder.c_str()) != 0) return;
  execve(program, arguments, environment);
}

// posix_spawn cannot make a subreaper or set limits, and fork costs more the larger the parent is.
[[gnu::noinline]] pid_t fork_and_become(const char* program, char* const* arguments,
                                        char* const* environment, const Command& command,
                                        const std::array<int, 3>& streams, volatile int& error) {
  // NOLINTBEGIN(*vfork,*Vfork,bugprone-unsafe-functions)
  const pid_t pid = vfork();
  if (pid == 0) {
    become(program, arguments, environment, command, streams);
    error = errno;
    _exit(127);
  }
  // NOLINTEND(*vfork,*Vfork,bugprone-unsafe-functions)
  if (pid < 0) error = errno;
  return pid;
}

}  // namespace

// execvp would do this too, but it hands a file that it cannot run to a shell.
fs::path find_program(const std::string& name) {
  if (name.find('/') != std::string::npos) return fs::absolute(name);
  const char* path = std::getenv("PATH");
  std::istringstream folders(path != nullptr ? path : "/usr/bin:/bin");
  std::error_code ignored;
  for (std::string folder; std::getline(folders, folder, ':');) {
    const fs::path file = fs::path(folder) / name;
    if (fs::is_regular_file(file, ignored) && access(file.c_str(), X_OK) == 0) {
      return fs::absolute(file);
    }
  }
  throw StartError(
      "there is no program called '" + name + "' in PATH" +
      (fs::is_regular_file(name, ignored) ? " (write ./" + name + " for the file here)" : ""));
}

pid_t spawn(const Command& command, const std::array<int, 3>& streams) {
  const fs::path program = find_program(command.words.at(0));
  std::vector<char*> arguments = pointers_to(command.words);
  std::vector<char*> environment = environment_with(command.environment);
  arguments.push_back(nullptr);
  environment.push_back(nullptr);

  volatile int error = 0;
  const pid_t pid = fork_and_become(program.c_str(), arguments.data(), environment.data(), command,
                                    streams, error);
  if (error == 0) return pid;
  if (pid > 0) waitpid(pid, nullptr, 0);
  throw StartError("cannot run " + command.words[0] + ": " +
                   std::generic_category().message(error));
}

}  // namespace mazecheck::judge
