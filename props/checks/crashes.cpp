#include "props/checks/crashes.hpp"

#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string_view>

// A sanitizer ends the process without a signal. This is null where none is linked.
// NOLINTNEXTLINE(readability-identifier-naming): the sanitizers' name.
extern "C" [[gnu::weak]] void __sanitizer_set_death_callback(void (*callback)());

namespace mazecheck {
namespace {

constexpr std::chrono::milliseconds tick(5);
/// How long a dying process waits for the watchdog, which may need a lock that the solver holds.
constexpr int most_ticks_to_report = 4000;

/// What one thread is doing. Each has a cache line of its own.
struct alignas(64) Note {
  std::atomic<bool> is_taken = false;
  std::optional<std::uint64_t> seed;
  std::optional<Puzzle> puzzle;
  /// Goes up as a call begins and as it ends, so it is odd during a call.
  std::atomic<std::uint64_t> steps = 0;
  const Watchdog::Alarm* alarm = nullptr;
  /// The alarm's watchdog, which may be read after the alarm is gone.
  std::atomic<const Watchdog*> watchdog = nullptr;

  [[nodiscard]] bool is_in_a_call() const { return steps % 2 == 1; }
};

/// The value of `steps` once the watchdog has taken the call over.
constexpr std::uint64_t taken_over = UINT64_MAX;

// They are all in one place because a signal may arrive on a thread that the solver started.
std::array<Note, 512> notes;
thread_local Note* own_note = nullptr;
std::array<struct sigaction, NSIG> earlier_actions;

// How the process is dying: by a signal's number, or by one of these.
constexpr int by_exit = -1;
constexpr int by_sanitizer = -2;
std::atomic<int> cause_of_death = 0;
std::atomic<const Note*> dying_note = nullptr;
std::atomic<bool> is_reported = false;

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

/// This thread's call, or else any thread's.
const Note* call_in_progress() {
  if (own_note != nullptr && own_note->is_in_a_call()) return own_note;
  const auto* note = std::ranges::find_if(notes, &Note::is_in_a_call);
  return note == notes.end() ? nullptr : note;
}

void report_death(int cause) {
  print_crash_note();
  const Note* note = call_in_progress();
  if (note == nullptr || note->watchdog == nullptr) return;
  if (int none = 0; cause_of_death.compare_exchange_strong(none, cause)) dying_note = note;
  for (int ticks = 0; ticks < most_ticks_to_report && !is_reported; ++ticks) {
    std::this_thread::sleep_for(tick);
  }
}

[[noreturn]] void end_as_a_failure() {
  (void)std::fflush(stdout);
  _exit(1);
}

void on_exit_call() {
  const Note* note = call_in_progress();
  if (note == nullptr) return;
  report_death(by_exit);
  if (note->watchdog == nullptr) std::abort();  // So that libFuzzer saves the input.
  end_as_a_failure();
}

void on_signal(int number, siginfo_t* info, void* /*context*/) {
  const bool is_from_outside =
      number == SIGINT || number == SIGTERM || number == SIGALRM || number == SIGXCPU;
  is_from_outside ? print_crash_note() : report_death(number);
  sigaction(number, &earlier_actions[number], nullptr);
  // A bad instruction raises its signal again when this returns. Any other must be sent again.
  const bool repeats = info->si_code > 0 && (number == SIGSEGV || number == SIGBUS ||
                                             number == SIGFPE || number == SIGILL);
  if (!repeats) (void)std::raise(number);
}

void catch_deaths() {
  struct sigaction action{};
  action.sa_sigaction = on_signal;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  for (const int number : {SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS}) {
    sigaction(number, &action, &earlier_actions[number]);
  }
  // These are left alone if the program has a use of its own for them.
  for (const int number : {SIGINT, SIGTERM, SIGALRM, SIGXCPU}) {
    sigaction(number, nullptr, &earlier_actions[number]);
    if (earlier_actions[number].sa_handler == SIG_DFL) sigaction(number, &action, nullptr);
  }
  (void)std::atexit(on_exit_call);
  (void)std::at_quick_exit(on_exit_call);
}

/// Gives a thread its note, and a spare stack on which the handler can run after an overflow.
class ThreadSetup {
 public:
  ThreadSetup() {
    [[maybe_unused]] static const bool once = (catch_deaths(), true);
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
    // exit() destroys this first, while the static objects that the watchdog needs still exist.
    if (own_note->is_in_a_call()) on_exit_call();
    const stack_t none{.ss_sp = nullptr, .ss_flags = SS_DISABLE, .ss_size = 0};
    if (!spare_stack_.empty()) sigaltstack(&none, nullptr);
    own_note->puzzle.reset();
    own_note->is_taken = false;
  }

 private:
  std::vector<char> spare_stack_;
};

Note& note_of_this_thread() {
  thread_local const ThreadSetup setup;
  return *own_note;
}

Outcome outcome_of_death(int cause) {
  return {.verdict = Verdict::crash,
          .actual = cause == by_exit        ? "a call of exit(), where it must return its answer"
                    : cause == by_sanitizer ? "a sanitizer's report"
                                            : "killed by signal " + std::to_string(cause) + " (" +
                                                  strsignal(cause) + ")"};
}

Outcome outcome_of_hang(double seconds) {
  return {.verdict = Verdict::timeout,
          .actual = "still running after " + std::to_string(static_cast<int>(seconds)) + " s",
          .seconds = seconds};
}

}  // namespace

Watchdog::Watchdog(double seconds, double times_the_slowest)
    : thread_([=, this] { watch(seconds, times_the_slowest); }) {
  if (__sanitizer_set_death_callback == nullptr) return;
  __sanitizer_set_death_callback([] { report_death(by_sanitizer); });
}

Watchdog::~Watchdog() {
  is_over_ = true;
  thread_.join();
}

// Time is counted in ticks of this thread, so that a stop in a debugger is not taken for a hang.
void Watchdog::watch(double seconds, double times_the_slowest) {
  std::array<std::pair<std::uint64_t, double>, notes.size()> steps_and_age{};
  for (; !is_over_; std::this_thread::sleep_for(tick)) {
    for (std::size_t index = 0; index < notes.size(); ++index) {
      Note& note = notes[index];
      auto& [steps, age] = steps_and_age[index];
      const std::uint64_t now = note.steps;
      if (now != steps && steps % 2 == 1) seconds = std::max(seconds, times_the_slowest * age);
      age = now == steps ? age + std::chrono::duration<double>(tick).count() : 0;
      steps = now;
      const bool is_dying = dying_note == &note;
      if (now % 2 == 0 || note.watchdog != this || (!is_dying && age < seconds)) continue;
      if (!note.steps.compare_exchange_strong(steps, taken_over)) continue;

      if (!is_dying) print(note);
      note.alarm->on_fatal(is_dying ? outcome_of_death(cause_of_death) : outcome_of_hang(seconds));
      if (!is_dying) end_as_a_failure();
      is_reported = true;
      return;
    }
  }
}

CallInProgress::CallInProgress(std::optional<std::uint64_t> seed, const Puzzle& puzzle,
                               const Watchdog::Alarm* alarm) {
  Note& note = note_of_this_thread();
  note.seed = seed;
  note.puzzle = puzzle;
  note.alarm = alarm;
  note.watchdog = alarm == nullptr ? nullptr : alarm->watchdog;
  note.steps |= 1;
}

CallInProgress::~CallInProgress() {
  // The watchdog is reading what the caller would now destroy, and the process is about to end.
  if (own_note->steps++ == taken_over) {
    for (;;) pause();
  }
  own_note->puzzle.reset();
}

void note_for_a_crash(std::uint64_t seed, const Puzzle& puzzle) {
  note_of_this_thread().seed = seed;
  note_of_this_thread().puzzle = puzzle;
}

void print_crash_note() {
  // A sanitizer's handler ends in abort(), and several threads may crash at once.
  static std::atomic<bool> is_printed = false;
  if (is_printed.exchange(true)) return;
  if (own_note != nullptr && own_note->puzzle) return print(*own_note);
  std::ranges::for_each(notes, print);
}

}  // namespace mazecheck
