#include "props/checks/crash_note.hpp"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <charconv>
#include <csignal>
#include <optional>
#include <string_view>

namespace mazecheck {
namespace {

/// One for each thread, on a cache line of its own.
struct alignas(64) Note {
  std::atomic<bool> is_taken = false;
  std::optional<std::uint64_t> seed;
  std::optional<Puzzle> puzzle;
};

// They are all in one place because a signal may arrive on a thread that the function started.
std::array<Note, 512> notes;
thread_local Note* own_note = nullptr;
std::array<struct sigaction, NSIG> earlier_actions;

// A signal handler may not allocate, so the text is put together by hand.
void put(std::string_view text) {
  [[maybe_unused]] const ssize_t ignored = write(STDERR_FILENO, text.data(), text.size());
}

void print(const Note& note) {
  if (!note.puzzle) return;
  put("\nmazecheck: the process is dying. The last puzzle that it was given");
  if (note.seed) {
    std::array<char, 20> digits{};
    put(", with seed ");
    put({digits.data(), std::to_chars(digits.begin(), digits.end(), *note.seed).ptr});
  }
  put(":\n");
  for (int index = 0; index < cube_cells; ++index) {
    put(note.puzzle->is_open(Cell::at(index)) ? "1" : "0");
    put(index % side == side - 1 ? "\n" : " ");
  }
}

void on_signal(int number, siginfo_t* info, void* /*context*/) {
  print_crash_note();
  sigaction(number, &earlier_actions[number], nullptr);
  // A bad instruction faults again when this returns. Any other signal must be sent again.
  const bool repeats = info->si_code > 0 && (number == SIGSEGV || number == SIGBUS ||
                                             number == SIGFPE || number == SIGILL);
  if (!repeats) (void)std::raise(number);
}

void catch_fatal_signals() {
  struct sigaction action{};
  action.sa_sigaction = on_signal;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  for (const int number : {SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS}) {
    sigaction(number, &action, &earlier_actions[number]);
  }
  // These end a function that hangs, unless the program has a use of its own for them.
  for (const int number : {SIGINT, SIGTERM, SIGALRM, SIGXCPU}) {
    sigaction(number, nullptr, &earlier_actions[number]);
    if (earlier_actions[number].sa_handler == SIG_DFL) sigaction(number, &action, nullptr);
  }
}

/// Gives a thread its note, and a spare stack on which the handler can run after an overflow.
class ThreadSetup {
 public:
  ThreadSetup() {
    [[maybe_unused]] static const bool once = (catch_fatal_signals(), true);
    const auto take = [](Note& note) { return !note.is_taken.exchange(true); };
    own_note = &*std::find_if(notes.begin(), notes.end() - 1, take);

    stack_t present{};
    sigaltstack(nullptr, &present);
    if ((present.ss_flags & SS_DISABLE) == 0) return;
    spare_stack_.resize(std::size_t{1} << 16);
    const stack_t spare{
        .ss_sp = spare_stack_.data(), .ss_flags = 0, .ss_size = spare_stack_.size()};
    sigaltstack(&spare, nullptr);
  }
  ThreadSetup(const ThreadSetup&) = delete;
  ThreadSetup& operator=(const ThreadSetup&) = delete;
  ~ThreadSetup() {
    const stack_t none{.ss_sp = nullptr, .ss_flags = SS_DISABLE, .ss_size = 0};
    if (!spare_stack_.empty()) sigaltstack(&none, nullptr);
    forget_crash_note();
    own_note->is_taken = false;
  }

 private:
  std::vector<char> spare_stack_;
};

Note& note_of_this_thread() {
  thread_local const ThreadSetup setup;
  return *own_note;
}

}  // namespace

void note_for_a_crash(const Puzzle& puzzle) { note_of_this_thread().puzzle = puzzle; }

void note_seed_for_a_crash(std::uint64_t seed) { note_of_this_thread().seed = seed; }

void forget_crash_note() {
  if (own_note == nullptr) return;
  own_note->puzzle.reset();
  own_note->seed.reset();
}

void print_crash_note() {
  // A sanitizer's handler ends in abort(), and several threads may crash at once.
  static std::atomic<bool> is_printed = false;
  if (is_printed.exchange(true)) return;
  if (own_note != nullptr && own_note->puzzle) return print(*own_note);
  std::ranges::for_each(notes, print);
}

}  // namespace mazecheck
