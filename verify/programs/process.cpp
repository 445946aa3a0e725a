#include "verify/programs/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <thread>

#include "base/process.hpp"
#include "base/stopwatch.hpp"

namespace mazecheck {
namespace {

constexpr int tick_milliseconds = 20;
constexpr std::int64_t kept_error_bytes = 3000;

struct stat status_of(const Descriptor& file) {
  struct stat status{};
  fstat(file.number(), &status);
  return status;
}

/// Of a long text, only the first and the last `kept` bytes.
std::string text_of(const Descriptor& file, std::int64_t kept) {
  const std::int64_t size = status_of(file).st_size;
  const auto part = [&](std::int64_t start, std::int64_t bytes) {
    std::string text(bytes, '\0');
    text.resize(std::max<ssize_t>(pread(file.number(), text.data(), bytes, start), 0));
    return text;
  };
  if (size <= 2 * kept) return part(0, size);
  return fmt::format("{}\n[{} bytes left out]\n{}", part(0, kept), size - 2 * kept,
                     part(size - kept, kept));
}

}  // namespace

Descriptor file_holding(std::string_view text) {
  Descriptor file(memfd_create("stream", MFD_CLOEXEC), "cannot create a file in memory");
  write_all(file.number(), text, "a file in memory");
  lseek(file.number(), 0, SEEK_SET);
  const std::array<timespec, 2> never_accessed{{{0, 0}, {0, UTIME_OMIT}}};
  futimens(file.number(), never_accessed.data());
  fcntl(file.number(), F_SETFL, O_APPEND);  // The program may also open it as /dev/stdout.
  return file;
}

Finished run_process(const Command& command, std::string_view input, const Limits& limits,
                     const Cancelled& cancelled) {
  // Files and not pipes, as on a judge: programs that map their input or ask its size then work.
  const Descriptor given = file_holding(input);
  const Descriptor output = file_holding("");
  const Descriptor errors = file_holding("");
  Child child(command, {given.number(), output.number(), errors.number()});
  const Stopwatch stopwatch;
  const int pidfd = static_cast<int>(syscall(SYS_pidfd_open, child.pid, 0));
  if (pidfd < 0) throw StartError("pidfd_open is blocked, as in an old container, or missing");
  const Descriptor exit(pidfd, "");

  // Threads that outnumber the processors keep one another waiting, even on an idle machine. So the
  // result is at least the processor time, shared among all processors.
  const auto if_idle = [&](double wall_seconds) {
    static const double processors = std::max(1U, std::thread::hardware_concurrency());
    return std::max(wall_seconds - child.waiting_seconds, child.cpu_seconds / processors);
  };
  Finished run;
  // The first way in which it misbehaves is the one that counts.
  const auto check = [&](bool applies, Verdict verdict, const std::string& words) {
    if (!applies || run.verdict != Verdict::pass) return;
    run.verdict = verdict;
    run.actual = words;
  };
  const auto check_sizes = [&](bool is_over_memory) {
    const auto over = [](std::int64_t bytes, const char* where) {
      return fmt::format("over {} MB {}", bytes / megabyte, where);
    };
    check(status_of(output).st_size > limits.output_bytes, Verdict::output_limit,
          over(limits.output_bytes, "on standard output"));
    check(status_of(errors).st_size >= limits.file_bytes, Verdict::output_limit,
          over(limits.file_bytes, "on standard error"));
    check(is_over_memory, Verdict::memory_limit, over(limits.memory_bytes, "of memory"));
  };
  for (pollfd exited{pidfd, POLLIN, 0}; run.verdict == Verdict::pass;) {
    // This thread may be kept waiting too, so the clock is read before the child is seen to run.
    const double wall_seconds = stopwatch.seconds();
    if (poll(&exited, 1, tick_milliseconds) > 0) break;
    check(cancelled(), Verdict::inconclusive, "");
    check_sizes(child.measure(limits.memory_bytes));
    check(if_idle(wall_seconds) > limits.seconds, Verdict::timeout,
          fmt::format("still running after {:g} s", limits.seconds));
  }
  run.seconds = if_idle(stopwatch.seconds());
  child.end();

  // Linux starts a child's peak memory from its parent's, so only a higher peak is the child's own.
  rusage own{};
  getrusage(RUSAGE_SELF, &own);
  run.peak_memory_bytes = std::int64_t{child.usage.ru_maxrss} * 1024;
  check_sizes(child.usage.ru_maxrss > own.ru_maxrss && run.peak_memory_bytes > limits.memory_bytes);
  // The signal that interrupted this process may have been sent to the child too.
  check(child.status != 0 && cancelled(), Verdict::inconclusive, "");
  if (WIFSIGNALED(child.status)) run.signal = WTERMSIG(child.status);
  check(run.signal != 0, Verdict::crash, killed_by(run.signal));
  check(child.status != 0, Verdict::crash,
        fmt::format("exit status {}", WEXITSTATUS(child.status)));

  run.cpu_seconds = child.cpu_seconds;
  run.touched_bytes = std::int64_t{child.usage.ru_minflt} * getpagesize();
  run.output = text_of(output, limits.output_bytes);
  run.errors = text_of(errors, kept_error_bytes);
  // A program that maps its input or opens /dev/stdin changes the access time, but not the offset.
  run.has_read_input = status_of(given).st_atime != 0 || lseek(given.number(), 0, SEEK_CUR) != 0;
  return run;
}

}  // namespace mazecheck
