// If the process dies while a function is being checked, the input that killed it is printed first.
#pragma once

#include <mazecheck/solver/puzzle.hpp>

namespace mazecheck {

/// From now on, a fatal signal prints this thread's seed and puzzle on standard error. The signal
/// then does whatever it would have done, so core dumps, sanitizers and debuggers still work.
void note_for_a_crash(const Puzzle& puzzle);
void note_seed_for_a_crash(std::uint64_t seed);
void forget_crash_note();

/// A note that lasts for one scope.
class CrashNote {
 public:
  CrashNote(std::uint64_t seed, const Puzzle& puzzle) {
    note_seed_for_a_crash(seed);
    note_for_a_crash(puzzle);
  }
  CrashNote(const CrashNote&) = delete;
  CrashNote& operator=(const CrashNote&) = delete;
  ~CrashNote() { forget_crash_note(); }
};

/// Prints the note now, for a way of dying that is not a signal.
void print_crash_note();

}  // namespace mazecheck
