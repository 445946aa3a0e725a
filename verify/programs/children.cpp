#include "verify/programs/children.hpp"

#include <semaphore.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <mutex>
#include <set>
#include <sstream>
#include <thread>
#include <utility>

#include "base/errors.hpp"
#include "base/stopwatch.hpp"
#include "base/waiting.hpp"

namespace mazecheck {
namespace {

namespace fs = std::filesystem;

std::vector<char*> pointers_to(const Words& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (const std::string& string : strings) pointers.push_back(const_cast<char*>(string.c_str()));
  return pointers;
}

std::vector<char*> environment_with(const Words& settings) {
  std::vector<char*> environment = pointers_to(settings);
  for (char** inherited = environ; *inherited != nullptr; ++inherited) {
    const auto overrides = [&](std::string_view setting) {
      return std::string_view(*inherited).starts_with(setting.substr(0, setting.find('=') + 1));
    };
    if (std::ranges::none_of(settings, overrides)) environment.push_back(*inherited);
  }
  return environment;
}

void set_limits(std::int64_t stack_bytes) {
  const rlimit no_dumps{1, 1};  // A limit of 0 would not stop one that is piped to a service.
  setrlimit(RLIMIT_CORE, &no_dumps);
  rlimit stack{};
  getrlimit(RLIMIT_STACK, &stack);
  if (stack_bytes > 0) stack.rlim_cur = possible_stack_bytes(stack_bytes);
  setrlimit(RLIMIT_STACK, &stack);
}

/// Returns only on failure. The child still shares the parent's memory here, so it may only make
/// system calls.
void execute(const char* program, char* const* arguments, char* const* environment,
             const Command& command, const std::optional<Ruleset>& ruleset,
             const std::array<int, 3>& streams) {
  setsid();
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  set_limits(command.stack_bytes);
  for (int stream = 0; stream < 3; ++stream) {
    if (dup2(streams[stream], stream) < 0) return;
  }
  if (!command.folder.empty() && chdir(command.folder.c_str()) != 0) return;
  if (ruleset && !ruleset->enter()) return;
  execve(program, arguments, environment);
}

// posix_spawn cannot make a subreaper or set limits, and fork costs more the larger the parent is.
[[gnu::noinline]] pid_t fork_and_execute(const char* program, char* const* arguments,
                                         char* const* environment, const Command& command,
                                         const std::optional<Ruleset>& ruleset,
                                         const std::array<int, 3>& streams, volatile int& error) {
  // NOLINTBEGIN(*vfork,*Vfork,bugprone-unsafe-functions)
  const pid_t pid = vfork();
  if (pid == 0) {
    execute(program, arguments, environment, command, ruleset, streams);
    error = errno;
    _exit(127);
  }
  // NOLINTEND(*vfork,*Vfork,bugprone-unsafe-functions)
  if (pid < 0) error = errno;
  return pid;
}

pid_t spawn(const Command& command, const std::array<int, 3>& streams) {
  const fs::path program = find_program(command.words.at(0));
  std::vector<char*> arguments = pointers_to(command.words);
  std::vector<char*> environment = command.confinement ? pointers_to(command.environment)
                                                       : environment_with(command.environment);
  arguments.push_back(nullptr);
  environment.push_back(nullptr);

  const std::optional<Ruleset> ruleset(command.confinement);
  volatile int error = 0;
  const pid_t pid = fork_and_execute(program.c_str(), arguments.data(), environment.data(), command,
                                     ruleset, streams, error);
  if (error == 0) return pid;
  if (pid > 0) waitpid(pid, nullptr, 0);
  throw StartError("Cannot run " + command.words[0] + ": " +
                   std::generic_category().message(error));
}

struct Process {
  pid_t pid = 0;
  pid_t parent = 0;
  /// Its own processor time, and that of the children that it has waited for.
  std::int64_t cpu_ticks = 0;

  [[nodiscard]] fs::path folder() const { return "/proc/" + std::to_string(pid); }
};

// /proc/PID/task/TID/children would be quicker, but many kernels are built without it.
std::vector<Process> all_processes() {
  std::vector<Process> processes;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator("/proc", ignored)) {
    Process process;
    if (!(std::istringstream(entry.path().filename()) >> process.pid)) continue;
    // "PID (NAME) STATE PARENT", nine other numbers, and four times. NAME may hold any character.
    std::string stat;
    std::getline(std::ifstream(entry.path() / "stat"), stat, '\0');
    std::istringstream fields(stat.substr(stat.rfind(')') + 1));
    std::string skipped;
    if (!(fields >> skipped >> process.parent)) continue;
    for (int field = 0; field < 9; ++field) fields >> skipped;
    for (std::int64_t field = 0, ticks = 0; field < 4 && fields >> ticks; ++field) {
      process.cpu_ticks += ticks;
    }
    processes.push_back(process);
  }
  return processes;
}

std::vector<Process> with_descendants(pid_t root) {
  const std::vector<Process> processes = all_processes();
  std::vector<Process> tree;
  std::ranges::copy_if(processes, std::back_inserter(tree),
                       [&](const Process& process) { return process.pid == root; });
  for (std::size_t next = 0; next < tree.size() && next < processes.size(); ++next) {
    for (const Process& process : processes) {
      if (process.parent == tree[next].pid) tree.push_back(process);
    }
  }
  return tree;
}

/// The sum of a field, given in kB, of a file in each process's folder.
std::int64_t total_bytes(const std::vector<Process>& processes, const char* file,
                         std::string_view field) {
  std::int64_t total = 0;
  for (const Process& process : processes) {
    std::ifstream lines(process.folder() / file);
    for (std::string line; std::getline(lines, line);) {
      if (line.starts_with(field)) total += 1024 * std::stoll(line.substr(field.size()));
    }
  }
  return total;
}

double longest_wait_seconds(const Process& process) {
  double longest = 0;
  std::error_code ended;
  for (fs::directory_iterator thread(process.folder() / "task", ended); thread != end(thread);
       thread.increment(ended)) {
    longest = std::max(longest, seconds_waiting(thread->path()));
  }
  return longest;
}

bool has_child(idtype_t which, pid_t pid) {
  siginfo_t ignored;
  return waitid(which, pid, &ignored, WEXITED | WNOHANG | WNOWAIT) == 0;
}

Exit wait_for(pid_t pid) {
  Exit exit;
  while (wait4(pid, &exit.status, 0, &exit.usage) < 0 && errno == EINTR) {
  }
  return exit;
}

struct Registry {
  Registry() {
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    // A parent that ignores this signal passes that on, and exit statuses would then be lost.
    (void)std::signal(SIGCHLD, SIG_DFL);
    // A shell can hand over children of its own, as in `mazecheck verify > >(tee log)`.
    for (const Process& process : all_processes()) {
      if (process.parent == getpid()) inherited.insert(process.pid);
    }
  }

  std::mutex mutex;
  /// The children that are not orphans: those that were started here, and those handed over.
  std::set<pid_t> running;
  std::set<pid_t> inherited;
};

Registry& registry() {
  static Registry instance;
  return instance;
}

sem_t ctrl_z_presses;

// A child runs before it is listed. The lock keeps it from escaping then, and a signal handler may
// not take a lock, so this has a thread of its own.
[[noreturn]] void suspend_at_each_ctrl_z() {
  for (;;) {
    if (sem_wait(&ctrl_z_presses) != 0) continue;
    const std::scoped_lock lock(registry().mutex);
    Stopwatch::pause_all();
    for (const pid_t pid : registry().running) kill(-pid, SIGSTOP);
    // Presses that have come together suspend the run once.
    while (sem_trywait(&ctrl_z_presses) == 0) {
    }
    (void)std::raise(SIGSTOP);
    for (const pid_t pid : registry().running) kill(-pid, SIGCONT);
    Stopwatch::resume_all();
  }
}

void kill_orphans() {
  for (bool found = true; found && has_child(P_ALL, 0);) {
    found = false;
    const std::vector<Process> processes = all_processes();
    const std::scoped_lock lock(registry().mutex);
    for (const Process& process : processes) {
      const pid_t pid = process.pid;
      const bool is_orphan = process.parent == getpid() && !registry().running.contains(pid) &&
                             !registry().inherited.contains(pid);
      if (!is_orphan || !has_child(P_PID, pid)) continue;
      kill(pid, SIGKILL);
      wait_for(pid);  // Its children become orphans, and are found in the next round.
      found = true;
    }
  }
}

}  // namespace

std::int64_t possible_stack_bytes(std::int64_t wanted) {
  rlimit stack{};
  getrlimit(RLIMIT_STACK, &stack);
  return static_cast<std::int64_t>(std::min<rlim_t>(wanted, stack.rlim_max));
}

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
      "There is no program called '" + name + "' in PATH" +
      (fs::is_regular_file(name, ignored) ? " (write ./" + name + " for the file here)" : ""));
}

Child::Child(const Command& command, const std::array<int, 3>& streams) {
  const std::scoped_lock lock(registry().mutex);
  pid_ = spawn(command, streams);
  registry().running.insert(pid_);
}

Child::~Child() {
  if (pid_ != 0) end();
}

Usage Child::measure(std::int64_t memory_limit_bytes) const {
  const std::vector<Process> tree = with_descendants(pid_);
  Usage usage;
  for (const Process& process : tree) {
    usage.cpu_seconds +=
        static_cast<double>(process.cpu_ticks) / static_cast<double>(sysconf(_SC_CLK_TCK));
    usage.waiting_seconds = std::max(usage.waiting_seconds, longest_wait_seconds(process));
  }
  // Forked processes share pages. Pss counts each page once, but is slow, so it only confirms.
  usage.is_over_memory_limit =
      total_bytes(tree, "status", "VmRSS:") > memory_limit_bytes &&
      (tree.size() == 1 || total_bytes(tree, "smaps_rollup", "Pss:") > memory_limit_bytes);
  return usage;
}

Exit Child::end() {
  kill(-pid_, SIGKILL);
  siginfo_t ignored;
  waitid(P_PID, pid_, &ignored, WEXITED | WNOWAIT);  // Dying can take long: wait outside the lock.
  Exit exit;
  {
    const std::scoped_lock lock(registry().mutex);
    exit = wait_for(pid_);
    registry().running.erase(std::exchange(pid_, 0));
  }
  kill_orphans();
  return exit;
}

void suspend_children_on_ctrl_z() {
  if (std::signal(SIGTSTP, SIG_IGN) == SIG_IGN) return;
  sem_init(&ctrl_z_presses, 0, 0);
  std::thread(suspend_at_each_ctrl_z).detach();
  (void)std::signal(SIGTSTP, [](int) { sem_post(&ctrl_z_presses); });
}

}  // namespace mazecheck
