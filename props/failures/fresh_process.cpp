#include "props/failures/fresh_process.hpp"

#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>

namespace mazecheck {

/// The memory that all the processes share. Its pages only exist once they are written to.
struct FreshProcess::Shared {
  // The question.
  Ability ability;
  std::string_view simd_target;
  unsigned seconds_for_the_last;
  std::size_t count;

  // The reply. Before the last call it is `inconclusive`, and during it `crash`.
  std::atomic<pid_t> caller;
  Verdict verdict;
  int answer;
  std::array<char, 256> actual;
  std::array<char, 256> detail;

  std::array<Puzzle, History::most_kept + 1> puzzles;
};

FreshProcess::FreshProcess(const Checker& checker)
    : checker_(checker),
      shared_(static_cast<Shared*>(mmap(nullptr, sizeof(Shared), PROT_READ | PROT_WRITE,
                                        MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0))) {
  const std::string action = "cannot make a copy of this process";
  std::array<int, 2> ends{-1, -1};
  if (shared_ != MAP_FAILED) socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data());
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
  const rlimit no_core_dumps{};
  setrlimit(RLIMIT_CORE, &no_core_dumps);
  for (const int number : {SIGCHLD, SIGALRM}) (void)std::signal(number, SIG_DFL);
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

void FreshProcess::make_calls() try {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  Shared& shared = *shared_;
  shared.caller = getpid();
  Call call{.ability = shared.ability, .simd_target = shared.simd_target};
  for (std::size_t index = 0; index < shared.count; ++index) {
    if (index + 1 == shared.count) {
      shared.verdict = Verdict::crash;
      alarm(shared.seconds_for_the_last);
    }
    call.puzzle = shared.puzzles[index];
    ask(checker_.suspect, call, [] { return false; });
  }
  alarm(0);
  shared.verdict = Verdict::inconclusive;
  const Failure failure = checker_.blamed({.property = nullptr, .given = {}, .calls = {call}});
  shared.answer = call.outcome.answer;
  call.outcome.actual.copy(shared.actual.data(), shared.actual.size() - 1);
  failure.detail.copy(shared.detail.data(), shared.detail.size() - 1);
  shared.verdict = failure.wrong_call ? failure.verdict() : Verdict::pass;
  _exit(0);
} catch (...) {
  shared_->verdict = Verdict::inconclusive;
  _exit(1);
}

FreshProcess::Result FreshProcess::ask_in_order(std::span<const Puzzle> puzzles, const Call& like,
                                                const Cancelled& cancelled) {
  Shared& shared = *shared_;
  shared.ability = like.ability;
  shared.simd_target = like.simd_target;
  const double usual_seconds = like.outcome.verdict == Verdict::timeout ? 0 : like.outcome.seconds;
  shared.seconds_for_the_last = static_cast<unsigned>(2 + 10 * usual_seconds);
  shared.count = puzzles.size();
  shared.verdict = Verdict::inconclusive;
  shared.actual = shared.detail = {};
  std::ranges::copy(puzzles, shared.puzzles.begin());

  char byte = 0;
  if (send(socket_.number(), &byte, 1, MSG_NOSIGNAL) != 1) return {};
  for (pollfd reply{socket_.number(), POLLIN, 0}; poll(&reply, 1, 20) != 1;) {
    if (const pid_t caller = shared.caller; caller != 0 && cancelled()) kill(caller, SIGKILL);
  }
  if (read(socket_.number(), &byte, 1) != 1 || cancelled()) return {};
  if (!is_fault(shared.verdict)) return {.is_right = shared.verdict == Verdict::pass};

  const Property& property = property_named("call-independence");
  Call call = like;
  call.puzzle = puzzles.back();
  call.outcome.verdict = shared.verdict == Verdict::wrong_answer ? Verdict::pass : shared.verdict;
  call.outcome.answer = shared.answer;
  if (shared.actual[0] != '\0') call.outcome.actual = shared.actual.data();
  return {.failure = Failure{.property = &property,
                             .given = checker_.case_for(property, call.puzzle),
                             .calls = {call},
                             .wrong_call = 0,
                             .expected = checker_.trusted(call.puzzle).answer,
                             .detail = shared.detail.data()}};
}

}  // namespace mazecheck
