#include "verify/programs/children.hpp"

#include <semaphore.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <mutex>
#include <set>
#include <sstream>
#include <thread>
#include <utility>

#include "base/process.hpp"
#include "base/stopwatch.hpp"
#include "verify/run/outside_program.hpp"

namespace mazecheck {
namespace {

/// Sets up the child, which still shares the parent's memory and so may only make system calls.
bool set_up(const Command& command, const std::array<int, 3>& streams) {
  setsid();
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  forbid_core_dumps();
  rlimit stack{};
  getrlimit(RLIMIT_STACK, &stack);
  stack.rlim_cur = possible_stack_bytes(command.stack_bytes);
  setrlimit(RLIMIT_STACK, &stack);
  return dup2(streams[0], 0) >= 0 && dup2(streams[1], 1) >= 0 && dup2(streams[2], 2) >= 0 &&
         chdir(command.folder.c_str()) == 0 && command.prepare();
}

// posix_spawn cannot make a subreaper or set limits, and fork costs more the larger the parent is.
[[gnu::noinline]] pid_t fork_and_run(const std::function<void()>& execute, volatile int& error) {
  // NOLINTBEGIN(*vfork,*Vfork,bugprone-unsafe-functions)
  const pid_t pid = vfork();
  if (pid == 0) execute();
  if (pid <= 0) error = errno;
  if (pid == 0) _exit(127);
  // NOLINTEND(*vfork,*Vfork,bugprone-unsafe-functions)
  return pid;
}

struct Process {
  fs::path folder;
  pid_t pid = 0;
  pid_t parent = 0;
  /// Its own processor time, and that of the children that it has waited for.
  std::int64_t cpu_ticks = 0;
};

// /proc/PID/task/TID/children would be quicker, but many kernels are built without it.
std::vector<Process> all_processes() {
  std::vector<Process> processes;
  std::error_code ignored;
  for (const fs::path& folder : fs::directory_iterator("/proc", ignored)) {
    Process process{folder};
    if (!(std::istringstream(folder.filename()) >> process.pid)) continue;
    // "PID (NAME) STATE PARENT", nine other numbers, and four times. NAME may hold any character.
    std::string text;
    std::getline(std::ifstream(folder / "stat"), text, '\0');
    std::istringstream fields(text.substr(text.rfind(')') + 1));
    if (!(fields >> text >> process.parent)) continue;
    for (std::int64_t field = 0, ticks = 0; field < 13 && fields >> ticks; ++field) {
      if (field >= 9) process.cpu_ticks += ticks;
    }
    processes.push_back(process);
  }
  return processes;
}

/// The sum of a field, given in kB, of a file in each process's folder.
std::int64_t total_bytes(const Paths& folders, const char* file, std::string_view field) {
  std::int64_t total = 0;
  for (const fs::path& folder : folders) {
    std::ifstream lines(folder / file);
    for (std::string line; std::getline(lines, line);) {
      if (line.starts_with(field)) total += 1024 * std::stoll(line.substr(field.size()));
    }
  }
  return total;
}

bool wait_for(idtype_t which, pid_t pid, int flags) {
  siginfo_t ignored;
  return TEMP_FAILURE_RETRY(waitid(which, pid, &ignored, WEXITED | flags)) == 0;
}

/// The children that are not orphans.
struct Registry {
  Registry() {
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    // A parent that ignores this signal passes that on, and exit statuses would then be lost.
    (void)std::signal(SIGCHLD, SIG_DFL);
    for (const Process& process : all_processes()) {
      if (process.parent == getpid()) inherited.insert(process.pid);
    }
  }

  std::mutex mutex;
  std::set<pid_t> running;
  /// A shell can hand over children of its own, as in `mazecheck verify > >(tee log)`.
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
  for (bool found = true; found && wait_for(P_ALL, 0, WNOHANG | WNOWAIT);) {
    found = false;
    const std::vector<Process> processes = all_processes();
    const std::scoped_lock lock(registry().mutex);
    for (const auto& [folder, pid, parent, ticks] : processes) {
      const bool is_known = registry().running.contains(pid) || registry().inherited.contains(pid);
      if (parent != getpid() || is_known || !wait_for(P_PID, pid, WNOHANG | WNOWAIT)) continue;
      kill(pid, SIGKILL);
      found |= wait_for(P_PID, pid, 0);  // Its children become orphans for the next round.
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
  std::istringstream folders(variable("PATH", "/usr/bin:/bin"));
  std::error_code ignored;
  for (std::string folder; std::getline(folders, folder, ':');) {
    const fs::path file = fs::current_path(ignored) / folder / name;
    if (fs::is_regular_file(file, ignored) && access(file.c_str(), X_OK) == 0) return file;
  }
  const std::string hint = " (write ./" + name + " for the file here)";
  throw StartError("There is no program called '" + name + "' in PATH" +
                   (fs::is_regular_file(name, ignored) ? hint : ""));
}

Child::Child(const Command& command, const std::array<int, 3>& streams) {
  const fs::path program = find_program(command.words.at(0));
  const std::vector<char*> arguments = pointers_to(command.words);
  const std::vector<char*> settings = pointers_to(command.environment);
  char* const* environment = command.environment.empty() ? environ : settings.data();
  const auto execute = [&] {
    if (set_up(command, streams)) execve(program.c_str(), arguments.data(), environment);
  };
  const std::scoped_lock lock(registry().mutex);
  volatile int error = 0;
  pid = fork_and_run(execute, error);
  if (error != 0) {
    if (pid > 0) wait_for(P_PID, pid, 0);
    throw StartError("Cannot run " + command.words[0] + ": " + std::strerror(error));
  }
  registry().running.insert(pid);
}

bool Child::measure(std::int64_t memory_limit_bytes) {
  const std::vector<Process> processes = all_processes();
  std::set<pid_t> members{pid};
  for (std::size_t before = 0; before != members.size();) {
    before = members.size();
    for (const Process& process : processes) {
      if (members.contains(process.parent)) members.insert(process.pid);
    }
  }
  Paths folders;
  double ticks = 0;
  for (std::error_code ended; const Process& process : processes) {
    if (!members.contains(process.pid)) continue;
    folders.push_back(process.folder);
    ticks += process.cpu_ticks;
    for (fs::directory_iterator thread(process.folder / "task", ended), none; thread != none;
         thread.increment(ended)) {
      waiting_seconds = std::max(waiting_seconds, seconds_waiting(thread->path()));
    }
  }
  // What an ended process has used can drop out of a measurement.
  cpu_seconds = std::max(cpu_seconds, ticks / static_cast<double>(sysconf(_SC_CLK_TCK)));
  // Forked processes share pages. Pss counts each page once, but is slow, so it only confirms.
  return total_bytes(folders, "status", "VmRSS:") > memory_limit_bytes &&
         (folders.size() == 1 || total_bytes(folders, "smaps_rollup", "Pss:") > memory_limit_bytes);
}

void Child::end() {
  if (pid == 0) return;
  kill(-pid, SIGKILL);
  wait_for(P_PID, pid, WNOWAIT);  // Dying can take long: wait outside the lock.
  std::unique_lock lock(registry().mutex);
  wait4(pid, &status, 0, &usage);
  // This is exact, but leaves out any descendant that the child did not wait for.
  const auto seconds = [](timeval time) { return 1e-6 * (1e6 * time.tv_sec + time.tv_usec); };
  cpu_seconds = std::max(cpu_seconds, seconds(usage.ru_utime) + seconds(usage.ru_stime));
  registry().running.erase(std::exchange(pid, 0));
  lock.unlock();
  kill_orphans();
}

void suspend_children_on_ctrl_z() {
  if (std::signal(SIGTSTP, SIG_IGN) == SIG_IGN) return;
  sem_init(&ctrl_z_presses, 0, 0);
  std::thread(suspend_at_each_ctrl_z).detach();
  (void)std::signal(SIGTSTP, [](int) { sem_post(&ctrl_z_presses); });
}

}  // namespace mazecheck
