#include "verify/program/children.hpp"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <mutex>
#include <set>
#include <sstream>
#include <utility>
#include <vector>

#include "base/stopwatch.hpp"

namespace mazecheck::judge {
namespace {

struct Process {
  pid_t pid = 0;
  pid_t parent = 0;
};

// /proc/PID/task/TID/children would be quicker, but many kernels are built without it.
std::vector<Process> all_processes() {
  std::vector<Process> processes;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator("/proc", ignored)) {
    Process process;
    if (!(std::istringstream(entry.path().filename()) >> process.pid)) continue;
    // "PID (NAME) STATE PARENT …", where NAME may hold any character.
    std::string stat;
    std::getline(std::ifstream(entry.path() / "stat"), stat, '\0');
    char state = 0;
    if (std::istringstream(stat.substr(stat.rfind(')') + 1)) >> state >> process.parent) {
      processes.push_back(process);
    }
  }
  return processes;
}

std::vector<pid_t> family_of(pid_t root, const std::vector<Process>& processes) {
  std::vector<pid_t> family{root};
  for (std::size_t next = 0; next < family.size() && next < processes.size(); ++next) {
    for (const Process& process : processes) {
      if (process.parent == family[next]) family.push_back(process.pid);
    }
  }
  return family;
}

/// The sum of a field, given in kB, of a file in each process's folder.
std::int64_t total_bytes(const std::vector<pid_t>& pids, const char* file, std::string_view field) {
  std::int64_t total = 0;
  for (const pid_t pid : pids) {
    std::ifstream lines("/proc/" + std::to_string(pid) + "/" + file);
    for (std::string line; std::getline(lines, line);) {
      if (line.starts_with(field)) total += 1024 * std::stoll(line.substr(field.size()));
    }
  }
  return total;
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
    (void)std::signal(SIGCHLD, SIG_DFL);  // If it is ignored, exit statuses are lost.
    // A shell can hand over children of its own, as in `mazecheck verify > >(tee log)`.
    for (const Process& process : all_processes()) {
      if (process.parent == getpid()) spared.insert(process.pid);
    }
  }

  std::mutex mutex;
  std::set<pid_t> spared;
};

Registry& registry() {
  static Registry instance;
  return instance;
}

// The running children once more, in a form that a signal handler may read. 0 is a free place.
std::array<std::atomic<pid_t>, 512> running;

void replace_running(pid_t from, pid_t to) {
  if (auto* place = std::find(running.begin(), running.end(), from); place != running.end()) {
    *place = to;
  }
}

void signal_running(int number) {
  for (const std::atomic<pid_t>& place : running) {
    if (const pid_t pid = place; pid != 0) kill(-pid, number);
  }
}

void kill_orphans() {
  for (bool found = true; found && has_child(P_ALL, 0);) {
    found = false;
    const std::vector<Process> processes = all_processes();
    const std::scoped_lock lock(registry().mutex);
    for (const auto [pid, parent] : processes) {
      if (parent != getpid() || registry().spared.contains(pid) || !has_child(P_PID, pid)) continue;
      kill(pid, SIGKILL);
      wait_for(pid);  // Its own children fall to this process, and are found in the next round.
      found = true;
    }
  }
}

}  // namespace

void suspend_children_on_ctrl_z() {
  const auto suspend = [](int) {
    const int earlier_error = errno;
    Stopwatch::pause_all();
    signal_running(SIGSTOP);
    (void)std::raise(SIGSTOP);
    signal_running(SIGCONT);
    Stopwatch::resume_all();
    errno = earlier_error;
  };
  if (std::signal(SIGTSTP, suspend) == SIG_IGN) (void)std::signal(SIGTSTP, SIG_IGN);
}

Child::Child(const std::function<pid_t()>& start) {
  const std::scoped_lock lock(registry().mutex);
  pid_ = start();
  registry().spared.insert(pid_);
  replace_running(0, pid_);
}

Child::~Child() {
  if (pid_ != 0) end();
}

bool Child::exceeds(std::int64_t bytes) const {
  const std::vector<pid_t> family = family_of(pid_, all_processes());
  if (total_bytes(family, "status", "VmRSS:") <= bytes) return false;
  // Forked processes share pages. Counting each page once is slow, so it is only done to be sure.
  return family.size() == 1 || total_bytes(family, "smaps_rollup", "Pss:") > bytes;
}

Exit Child::end() {
  kill(-pid_, SIGKILL);
  siginfo_t ignored;
  waitid(P_PID, pid_, &ignored, WEXITED | WNOWAIT);  // Dying can take long: wait outside the lock.
  Exit exit;
  {
    const std::scoped_lock lock(registry().mutex);
    replace_running(pid_, 0);
    exit = wait_for(pid_);
    registry().spared.erase(std::exchange(pid_, 0));
  }
  kill_orphans();
  return exit;
}

}  // namespace mazecheck::judge
