#include "verify/programs/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <thread>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/stopwatch.hpp"

namespace mazecheck {
namespace {

constexpr int tick_milliseconds = 20;
constexpr std::size_t kept_error_bytes = 3000;

/// A file and not a pipe, as on a judge: programs that map their input or ask its size then work.
Descriptor input_file(std::string_view input) {
  Descriptor file(memfd_create("input", MFD_CLOEXEC), "cannot create the input");
  write_all(file.number(), input, "the input");
  lseek(file.number(), 0, SEEK_SET);
  const std::array<timespec, 2> never_accessed{{{0, 0}, {0, UTIME_OMIT}}};
  futimens(file.number(), never_accessed.data());
  return file;
}

/// A program that maps its input or opens /dev/stdin leaves the offset at 0, but not the access
/// time.
bool was_read(const Descriptor& input) {
  struct stat status{};
  fstat(input.number(), &status);
  return status.st_atime != 0 || lseek(input.number(), 0, SEEK_CUR) != 0;
}

/// A pipe from the child, of which the first and the last `kept` bytes are kept.
class Capture {
 public:
  explicit Capture(std::size_t kept) : kept_(kept) {
    std::array<int, 2> ends{-1, -1};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw_errno("cannot create a pipe");
    reading_ = {ends[0], ""};
    writing_ = {ends[1], ""};
    fcntl(reading_.number(), F_SETFL, O_NONBLOCK);
  }

  [[nodiscard]] int reading_end() const { return reading_.number(); }
  [[nodiscard]] int writing_end() const { return writing_.number(); }
  [[nodiscard]] std::int64_t size() const { return size_; }

  /// Returns whether there was anything to read. The writing end stays open here, since the run
  /// ends with the child and not with the pipe, which a descendant may hold.
  bool read_some() {
    std::array<char, 65536> chunk;
    const ssize_t count = read(reading_end(), chunk.data(), chunk.size());
    if (count <= 0) return false;
    size_ += count;
    text_.append(chunk.data(), count);
    if (text_.size() > 2 * kept_) text_.erase(kept_, text_.size() - 2 * kept_);
    return true;
  }

  [[nodiscard]] std::string text() const {
    if (size_ == std::ssize(text_)) return text_;
    return fmt::format("{}\n[{} bytes left out]\n{}", text_.substr(0, kept_), size_ - text_.size(),
                       text_.substr(kept_));
  }

 private:
  std::size_t kept_;
  Descriptor reading_;
  Descriptor writing_;
  std::string text_;
  std::int64_t size_ = 0;
};

Descriptor watch(const Child& child) {
  const int number = static_cast<int>(syscall(SYS_pidfd_open, child.pid(), 0));
  if (number >= 0) return {number, ""};
  throw StartError(
      "No program can be run here: the system call pidfd_open is blocked or missing (" +
      std::generic_category().message(errno) +
      "). It needs Linux 5.3, and an older container's seccomp profile forbids it.");
}

/// Threads that outnumber the processors keep one another waiting, even on an idle machine. So the
/// result is at least the processor time, shared among all processors.
double seconds_if_idle(double wall_seconds, const Usage& usage) {
  static const double processors = std::max(1U, std::thread::hardware_concurrency());
  return std::max(wall_seconds - usage.waiting_seconds, usage.cpu_seconds / processors);
}

/// Linux starts a child's peak memory from its parent's, so only a higher peak is the child's own.
bool peaked_above(const Exit& exit, std::int64_t bytes) {
  rusage own{};
  getrusage(RUSAGE_SELF, &own);
  return exit.usage.ru_maxrss > own.ru_maxrss && std::int64_t{exit.usage.ru_maxrss} * 1024 > bytes;
}

std::string describe(Verdict verdict, const Exit& exit, const Limits& limits, bool flooded_errors) {
  switch (verdict) {
    case Verdict::timeout:
      return fmt::format("still running after {:g} s", limits.seconds);
    case Verdict::memory_limit:
      return fmt::format("over {} MB of memory", limits.memory_bytes / megabyte);
    case Verdict::output_limit:
      return fmt::format("over {} MB on standard {}",
                         (flooded_errors ? limits.error_bytes : limits.output_bytes) / megabyte,
                         flooded_errors ? "error" : "output");
    case Verdict::crash:
      if (WIFEXITED(exit.status)) return fmt::format("exit status {}", WEXITSTATUS(exit.status));
      return fmt::format("killed by signal {} ({})", WTERMSIG(exit.status),
                         strsignal(WTERMSIG(exit.status)));
    default:
      return "";
  }
}

}  // namespace

Finished run_process(const Command& command, std::string_view input, const Limits& limits,
                     const Cancelled& cancelled) {
  const Descriptor standard_input = input_file(input);
  Capture output(limits.output_bytes);
  Capture errors(kept_error_bytes);
  Child child(command, {standard_input.number(), output.writing_end(), errors.writing_end()});
  const Stopwatch stopwatch;
  const Descriptor exited = watch(child);

  const auto flooded = [&] {
    return output.size() > limits.output_bytes || errors.size() > limits.error_bytes;
  };
  // Most programs end at once. Waiting for that alone saves waking up for their output first.
  pollfd quick_exit{exited.number(), POLLIN, 0};
  poll(&quick_exit, 1, 5);

  Verdict verdict = Verdict::pass;
  Usage used;
  for (Stopwatch since_measured; verdict == Verdict::pass && !flooded();) {
    // This thread may be kept waiting too. The child has only run this long if it outlasts the
    // poll.
    const double wall_seconds = stopwatch.seconds();
    std::array<pollfd, 3> watched{{{exited.number(), POLLIN, 0},
                                   {output.reading_end(), POLLIN, 0},
                                   {errors.reading_end(), POLLIN, 0}}};
    poll(watched.data(), watched.size(), tick_milliseconds);
    if (watched[0].revents != 0) break;
    if (watched[1].revents != 0) output.read_some();
    if (watched[2].revents != 0) errors.read_some();
    if (cancelled()) {
      verdict = Verdict::inconclusive;
    } else if (since_measured.seconds() * 1000 >= tick_milliseconds) {
      const Usage now = child.measure(limits.memory_bytes);
      // What an ended thread or process has used can drop out of a measurement.
      used.cpu_seconds = std::max(used.cpu_seconds, now.cpu_seconds);
      used.waiting_seconds = std::max(used.waiting_seconds, now.waiting_seconds);
      if (now.is_over_memory_limit) verdict = Verdict::memory_limit;
      if (seconds_if_idle(wall_seconds, used) > limits.seconds) verdict = Verdict::timeout;
      since_measured = {};
    }
  }
  const double seconds = seconds_if_idle(stopwatch.seconds(), used);
  const Exit exit = child.end();
  while (!flooded() && (output.read_some() || errors.read_some())) {
  }

  if (verdict == Verdict::pass) {
    verdict = flooded()                                 ? Verdict::output_limit
              : peaked_above(exit, limits.memory_bytes) ? Verdict::memory_limit
              : exit.status != 0                        ? Verdict::crash
                                                        : Verdict::pass;
  }
  // The signal that interrupted this process may have been sent to the child too.
  if (verdict == Verdict::crash && cancelled()) verdict = Verdict::inconclusive;
  const auto in_seconds = [](timeval time) {
    return static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_usec);
  };
  // This is exact, but leaves out any descendant that the child did not wait for.
  const double waited_for_seconds =
      in_seconds(exit.usage.ru_utime) + in_seconds(exit.usage.ru_stime);
  return {.verdict = verdict,
          .ending = describe(verdict, exit, limits, errors.size() > limits.error_bytes),
          .output = output.text(),
          .errors = errors.text(),
          .seconds = seconds,
          .cpu_seconds = std::max(waited_for_seconds, used.cpu_seconds),
          .peak_memory_bytes = std::int64_t{exit.usage.ru_maxrss} * 1024,
          .touched_bytes = std::int64_t{exit.usage.ru_minflt} * getpagesize(),
          .status = exit.status,
          .has_read_input = was_read(standard_input)};
}

}  // namespace mazecheck
