#include "props/isolation/fresh_process.hpp"

#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>

#include "base/process.hpp"

namespace mazecheck {

/// The memory that all the processes share. Its pages only exist once they are written to.
struct FreshProcess::Shared {
  // The question.
  Call call;
  unsigned seconds;
  std::size_t earlier_count;

  // The reply. Its verdict is `inconclusive` before the last call, and `crash` during it.
  std::atomic<pid_t> caller;
  Verdict verdict;
  std::optional<int> answer;
  std::array<char, 256> actual;
  Stacking stacking;
  /// A longer route is cut short here. It is wrong anyway, and stays wrong when it is cut.
  std::array<Cell, std::size_t{2} * cube_cells> route;
  std::size_t route_size;

  std::array<Puzzle, Sequence::most_earlier> earlier;
};

FreshProcess::FreshProcess(const Callee& callee) : callee_(callee) {
  const std::string action = "cannot make a copy of this process";
  void* const memory = mmap(nullptr, sizeof(Shared), PROT_READ | PROT_WRITE,
                            MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) throw_errno(action);
  shared_ = static_cast<Shared*>(memory);
  std::array<int, 2> ends{-1, -1};
  socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data());
  socket_ = Descriptor(ends[0], action);
  const Descriptor other_end(ends[1], action);
  (void)std::fflush(nullptr);
  server_ = fork();
  if (server_ < 0) throw_errno(action);
  if (server_ == 0) serve(other_end.number());
}

FreshProcess::~FreshProcess() {
  shutdown(socket_.number(), SHUT_RDWR);
  waitpid(server_, nullptr, 0);
  munmap(shared_, sizeof(Shared));
}

// For each byte that arrives it has a child make the calls, and then sends a byte back.
void FreshProcess::serve(int socket) {
  socket_ = {};
  detach_standard_streams();
  forbid_core_dumps();
  for (const int number : {SIGCHLD, SIGALRM, SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL}) {
    (void)std::signal(number, SIG_DFL);  // libFuzzer's handlers would save a finding.
  }
  // A suspect that calls exit() must not run the program's own clean-up in a copy.
  (void)std::atexit([] { _exit(1); });

  for (char byte = 0; read(socket, &byte, 1) == 1; send(socket, &byte, 1, MSG_NOSIGNAL)) {
    const pid_t child = fork();
    if (child == 0) make_calls();
    int status = 0;
    if (child > 0 && waitpid(child, &status, 0) == child && WIFSIGNALED(status) &&
        WTERMSIG(status) == SIGALRM) {
      shared_->verdict = Verdict::timeout;
    }
    shared_->caller = 0;
  }
  _exit(0);
}

void FreshProcess::make_calls() {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  Shared& shared = *shared_;
  shared.caller = getpid();
  for (Call call = shared.call;
       const Puzzle& puzzle : std::span(shared.earlier).first(shared.earlier_count)) {
    call.puzzle = puzzle;
    callee_.ask(call, never_cancelled);
  }
  shared.verdict = Verdict::crash;
  alarm(shared.seconds);
  const Reply reply = callee_.ask(shared.call, never_cancelled);
  shared.answer = reply.answer;
  reply.actual.copy(shared.actual.data(), shared.actual.size() - 1);
  if (reply.solution) {
    shared.stacking = reply.solution->stacking;
    shared.route_size = std::min(reply.solution->route.size(), shared.route.size());
    std::copy_n(reply.solution->route.begin(), shared.route_size, shared.route.begin());
  }
  shared.verdict = reply.verdict;
  _exit(0);
}

Reply FreshProcess::ask_after(std::span<const Puzzle> earlier, const Call& call, double seconds,
                              const Cancelled& cancelled) {
  Shared& shared = *shared_;
  shared.call = call;
  shared.seconds = static_cast<unsigned>(std::clamp(seconds, 1., 1e6));
  shared.earlier_count = earlier.size();
  std::ranges::copy(earlier, shared.earlier.begin());
  shared.verdict = Verdict::inconclusive;
  shared.answer.reset();
  shared.actual = {};
  shared.route_size = 0;

  char byte = 0;
  if (send(socket_.number(), &byte, 1, MSG_NOSIGNAL) != 1) return {Verdict::inconclusive};
  for (pollfd reply{socket_.number(), POLLIN, 0}; poll(&reply, 1, 20) != 1;) {
    if (const pid_t caller = shared.caller; caller != 0 && cancelled()) kill(caller, SIGKILL);
  }
  if (read(socket_.number(), &byte, 1) != 1 || cancelled()) return {Verdict::inconclusive};

  Reply reply{shared.verdict, shared.answer, shared.actual.data()};
  if (reply.answer) {
    const auto route = std::span(shared.route).first(shared.route_size);
    reply.solution = {*reply.answer, shared.stacking, {route.begin(), route.end()}};
  }
  return reply;
}

}  // namespace mazecheck
