// Notes what each thread is doing, and catches each way in which the process can end meanwhile.
#include <dlfcn.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "props/isolation/state.hpp"

namespace mazecheck {
namespace {

/// How long a dying process waits for the watchdog, which may need a lock that the solver holds.
/// The failure is saved at once. The rest of this time is for confirming and shrinking it.
constexpr int most_seconds_to_report = 120;

thread_local ThreadNote* own_note = nullptr;
std::array<struct sigaction, NSIG> earlier_actions;
/// A copy made by fork() has the notes too, but its end is not ours to report.
std::atomic<pid_t> watched_process = 0;

// A signal handler may not allocate, so the text is put together by hand.
void put(std::string_view text) {
  [[maybe_unused]] const ssize_t ignored = write(STDERR_FILENO, text.data(), text.size());
}

bool is_in_a_call() {
  return getpid() == watched_process &&
         std::ranges::any_of(thread_notes, &ThreadNote::is_in_a_call);
}

/// Returns whether a watchdog has been told.
bool report_death(int cause) {
  if (getpid() != watched_process) return false;
  print_last_puzzle();
  if (is_watchdog) return false;
  // A thread that the solver started has no note, so it may belong to any call.
  const bool is_own_call = own_note != nullptr && own_note->is_in_a_call();
  bool is_watched = false;
  for (ThreadNote& note : thread_notes) {
    std::uint64_t steps = note.steps;
    if (steps % 2 == 0 || note.watched_by == nullptr || (is_own_call && &note != own_note)) {
      continue;
    }
    is_watched |= note.steps.compare_exchange_strong(steps, ThreadNote::given_up);
  }
  if (!is_watched) return false;
  int none = 0;
  cause_of_death.compare_exchange_strong(none, cause);
  for (int ticks = 0; ticks < 100 * most_seconds_to_report && !is_death_reported; ++ticks) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return true;
}

void on_exit_call() {
  if (!is_in_a_call()) return;
  if (!report_death(by_exit)) std::abort();  // So that libFuzzer saves the input.
  end_as_a_failure();
}

void on_signal(int number, siginfo_t* info, void* /*context*/) {
  const bool is_from_outside =
      number == SIGINT || number == SIGTERM || number == SIGALRM || number == SIGXCPU;
  is_from_outside ? print_last_puzzle() : (void)report_death(number);
  sigaction(number, &earlier_actions[number], nullptr);
  // A bad instruction raises its signal again when this returns. Any other must be sent again.
  const bool repeats = info->si_code > 0 && (number == SIGSEGV || number == SIGBUS ||
                                             number == SIGFPE || number == SIGILL);
  if (!repeats) (void)std::raise(number);
}

void install_handlers() {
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
class ThreadRegistration {
 public:
  ThreadRegistration() {
    if (watched_process == 0) catch_deaths(false);
    const auto take = [](ThreadNote& note) { return !note.is_taken.exchange(true); };
    own_note = &*std::find_if(thread_notes.begin(), thread_notes.end() - 1, take);
    own_note->thread = gettid();

    stack_t present{};
    sigaltstack(nullptr, &present);
    if ((present.ss_flags & SS_DISABLE) == 0) return;
    spare_stack_.resize(std::size_t{1} << 16);
    const stack_t spare{
        .ss_sp = spare_stack_.data(), .ss_flags = 0, .ss_size = spare_stack_.size()};
    sigaltstack(&spare, nullptr);
  }
  ThreadRegistration(const ThreadRegistration&) = delete;
  ThreadRegistration& operator=(const ThreadRegistration&) = delete;
  ~ThreadRegistration() {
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

ThreadNote& note_of_this_thread() {
  thread_local const ThreadRegistration registration;
  return *own_note;
}

[[noreturn]] void exit_at_once(int status) {
  for (;;) syscall(SYS_exit_group, status);
}

}  // namespace

void catch_deaths(bool by_sanitizers_too) {
  [[maybe_unused]] static const bool once = (install_handlers(), true);
  watched_process = getpid();
  if (!by_sanitizers_too) return;
  // A sanitizer ends the process without a signal. g++ links UBSan as a library of its own, which
  // has its own copy of this function.
  using SetCallback = void (*)(void (*)());
  for (void* library : {RTLD_DEFAULT, dlopen("libubsan.so.1", RTLD_LAZY | RTLD_NOLOAD)}) {
    const auto set =
        reinterpret_cast<SetCallback>(dlsym(library, "__sanitizer_set_death_callback"));
    if (set != nullptr) set([] { report_death(by_sanitizer); });
  }
}

void end_as_a_failure() {
  (void)std::fflush(stdout);
  exit_at_once(1);
}

Watch::Watch(Isolation& isolation, const Running& running) {
  Isolation::State& state = *isolation.state_;
  const std::optional<Call>& call = running.call;
  if (call && call->solves_the_puzzle() && !call->is_concurrent) {
    place_ = {state.history.add(call->puzzle)};
  }
  ThreadNote& note = note_of_this_thread();
  note.seed = state.options.seed;
  note.puzzle = call ? std::optional(call->puzzle) : std::nullopt;
  note.running = {running.property, running.values, call, place_};
  note.watched_by = state.options.on_fatal ? &state : nullptr;
  note.steps |= 1;
}

Watch::~Watch() {
  std::uint64_t steps = own_note->steps;
  // If the call has been given up, the process is about to end. This thread must not return, since
  // its caller would destroy the case that the watchdog is reading.
  if (steps == ThreadNote::given_up || !own_note->steps.compare_exchange_strong(steps, steps + 1)) {
    for (;;) pause();
  }
  own_note->puzzle.reset();
}

Puzzle detail::note_for_a_crash(Puzzle puzzle) {
  note_of_this_thread().puzzle = puzzle;
  return puzzle;
}

void print_puzzle_of(const ThreadNote& note) {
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

void print_last_puzzle() {
  // A sanitizer's handler ends in abort(), and several threads may crash at once.
  static std::atomic<bool> is_printed = false;
  if (is_printed.exchange(true)) return;
  if (own_note != nullptr && own_note->puzzle) return print_puzzle_of(*own_note);
  std::ranges::for_each(thread_notes, print_puzzle_of);
}

}  // namespace mazecheck

// These two run no exit handlers, so a solver that called one with 0 would leave its test green.
// The linker prefers these definitions to the C library's.
// NOLINTBEGIN(readability-identifier-naming,readability-inconsistent-declaration-parameter-name)
extern "C" void _exit(int status) {
  mazecheck::on_exit_call();
  mazecheck::exit_at_once(status);
}

extern "C" void _Exit(int status) noexcept {
  using namespace mazecheck;
  // libFuzzer itself ends with this after a finding, and then its status must stand.
  if (status % 256 == 0) on_exit_call();
  if (is_in_a_call()) report_death(by_exit);
  exit_at_once(status);
}
// NOLINTEND(readability-identifier-naming,readability-inconsistent-declaration-parameter-name)
