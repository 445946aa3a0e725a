// A real program for each way of misbehaving, named by its first argument. With none, it is right.
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <ctime>
#include <fstream>
#include <mazecheck/solver/solve.hpp>
#include <mazecheck/solver/text.hpp>
#include <random>

namespace {

void put(const std::string& text, int stream = STDOUT_FILENO) {
  if (write(stream, text.data(), text.size()) < 0) _exit(9);
}

int right_answer() {
  const auto source = [](std::span<char> buffer) {
    return static_cast<std::size_t>(read(STDIN_FILENO, buffer.data(), buffer.size()));
  };
  mazecheck::PuzzleReader reader(source, {.strict = true});
  return solve(reader.next().value_or(mazecheck::Puzzle{})).answer;
}

/// A daemon's double fork. It keeps the pipes open, and has written its pid when this returns.
void leave_daemon(const std::string& pid_file) {
  std::array<int, 2> ready{};
  if (pipe(ready.data()) != 0) _exit(9);
  if (fork() == 0) {
    setsid();
    if (fork() != 0) _exit(0);
    std::ofstream(pid_file, std::ios::app) << getpid() << '\n';
    put("!", ready[1]);
    for (;;) pause();
  }
  char byte = 0;
  if (read(ready[0], &byte, 1) != 1) _exit(9);
}

[[noreturn]] void eat_memory() {
  // A gigabyte is ample for the tests, and spares the machine if the limit fails.
  const std::vector<std::vector<char>> blocks(1024, std::vector<char>(1 << 20, 'x'));
  for (;;) pause();
}

[[noreturn]] void flood(int stream) {
  const std::string noise(65536, 'x');
  for (;;) put(noise, stream);
}

void work_for(double cpu_seconds) {
  while (static_cast<double>(std::clock()) < cpu_seconds * CLOCKS_PER_SEC) {
  }
}

/// Eight processes on one processor each work for a tenth of a second.
void work_in_a_crowd() {
  cpu_set_t one_processor{};
  CPU_SET(sched_getcpu(), &one_processor);
  if (sched_setaffinity(0, sizeof one_processor, &one_processor) != 0) _exit(9);
  for (int rivals = 0; rivals < 7; ++rivals) {
    if (fork() != 0) continue;
    work_for(0.1);
    _exit(0);
  }
  work_for(0.1);
  while (wait(nullptr) > 0) {
  }
}

/// The child works for a tenth of a second, and then creates the file. Neither process ends.
[[noreturn]] void work_in_child(const std::string& done_file) {
  if (fork() == 0) {
    work_for(0.1);
    std::ofstream(done_file) << "done";
  }
  for (;;) pause();
}

/// Runs a command as an older kernel or container would, with one system call refused.
[[noreturn]] void run_without(unsigned system_call, char** command) {
  std::array<sock_filter, 4> rules{{{BPF_LD | BPF_W | BPF_ABS, 0, 0, 0},
                                    {BPF_JMP | BPF_JEQ | BPF_K, 0, 1, system_call},
                                    {BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ERRNO | EPERM},
                                    {BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ALLOW}}};
  const sock_fprog filter{rules.size(), rules.data()};
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
      prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0) {
    execv(command[0], command);
  }
  _exit(9);
}

/// Runs a command under a supervisor that has taken seccomp's only listener, as WSL may.
[[noreturn]] void run_supervised(char** command) {
  sock_filter rule{BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ALLOW};
  const sock_fprog filter{1, &rule};
  prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  const long listener =
      syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_NEW_LISTENER, &filter);
  if (dup(static_cast<int>(listener)) >= 0) execv(command[0], command);
  _exit(9);
}

}  // namespace

// It is started thousands of times, and looking for its leaks would take most of each run.
// NOLINTNEXTLINE(readability-identifier-naming): the sanitizer's name.
extern "C" const char* __asan_default_options() { return "detect_leaks=0"; }

int main(int argc, char** argv) {
  const std::string mode = argc > 1 ? argv[1] : "";
  const std::string argument = argc > 2 ? argv[2] : "";
  if (mode == "without-pidfd") run_without(SYS_pidfd_open, argv + 2);
  if (mode == "without-notifications") run_supervised(argv + 2);
  if (mode == "without-landlock") run_without(SYS_landlock_create_ruleset, argv + 2);
  if (mode.starts_with("daemon")) leave_daemon(argument);
  while (mode == "spin") (void)std::signal(SIGTERM, SIG_IGN);
  while (mode.ends_with("sleep")) pause();
  if (mode == "flood-output") flood(STDOUT_FILENO);
  if (mode == "flood-errors") flood(STDERR_FILENO);
  if (mode == "eat-memory") eat_memory();
  if (mode == "eat-memory-in-child") {
    if (fork() == 0) eat_memory();
    pause();
  }
  if (mode == "crowded") work_in_a_crowd();
  if (mode == "work-in-child") work_in_child(argument);
  if (mode == "map-input") {
    put(std::string(static_cast<char*>(mmap(nullptr, 1, PROT_READ, MAP_SHARED, 0, 0)), 1));
    return 0;
  }

  const int answer = right_answer();
  if (mode == "debug-output") put("trying order 1\n");
  if (mode == "debug-errors") put(std::string(300'000, 'x'), STDERR_FILENO);
  const int offset = mode == "random" ? static_cast<int>(std::random_device()() % 1000) : 0;
  put(mode == "spaces" ? " \r\n\t" + std::to_string(answer) + " \r\n\n"
                       : std::to_string(answer + offset));
  if (mode == "signal") (void)std::raise(SIGKILL);
  if (mode != "exit") return 0;
  put("something broke\n", STDERR_FILENO);
  return 3;
}
