// The solver as a property sees it. Behind it is the built-in search on one SIMD target, a user's
// function or an outside program. It records every call, so that a failure can show the wrong one.
#pragma once

#include <deque>
#include <exception>
#include <mazecheck/props/suspect.hpp>
#include <mutex>

#include "props/checks/crashes.hpp"

namespace mazecheck {

/// What a property may need of a suspect. `state` is that it can remember earlier calls.
enum class Ability : std::uint8_t { answer, route, distance, text, threads, state };

/// One question to the suspect, and its reply.
struct Call {
  /// Which function of `Suspect` is called: answer, route, distance or text.
  Ability ability = Ability::answer;
  Puzzle puzzle{};
  /// Where a distance is measured from.
  Cell corner{};
  /// Whether it replied at all, and with which answer or distance.
  Outcome outcome{};
  Solution solution{};
  Puzzle read_back{};
  /// Empty unless the suspect is the built-in solver.
  std::string_view simd_target{};
  /// Its place in the `History`.
  std::int64_t number = 0;
  /// Whether other threads were calling the suspect on purpose.
  bool is_concurrent = false;

  [[nodiscard]] bool solves_the_puzzle() const { return ability <= Ability::route; }
};

/// The puzzles that a suspect has been asked in a whole run, in order. Any thread may add to it.
class History {
 public:
  /// Older ones are forgotten, so that a long run's memory stays flat.
  static constexpr std::size_t most_kept = 1 << 20;

  /// Returns the number of this call.
  std::int64_t add(const Puzzle& puzzle);
  [[nodiscard]] std::vector<Puzzle> before(std::int64_t number) const;

 private:
  mutable std::mutex mutex_;
  std::deque<Puzzle> kept_;
  std::int64_t count_ = 0;
};

/// Who is checked, and on which terms.
struct Setup {
  const Suspect& suspect;
  /// Gives the right solutions. It is never the suspect.
  std::function<Solution(const Puzzle&)> trusted;
  /// Judge every reply, also where the property holds.
  bool judges_every_call = false;
  bool may_use_threads = false;
  /// Printed if the suspect crashes.
  std::optional<std::uint64_t> seed{};
  History* history = nullptr;
};

/// The reference is too slow to judge every reply. So `solve` is trusted, or `plain_solution` for a
/// suspect with `check_against_reference`, such as the built-in solver.
Setup setup_for(const Suspect& suspect);

/// Whether the suspect's search is the built-in one, which can be run on each SIMD target.
bool is_built_in(const Suspect& suspect);
int simd_target_count();

/// Makes the call, and fills in the reply. Only the built-in solver has SIMD targets.
void ask(const Suspect& suspect, Call& call, const Cancelled& cancelled);

/// `ask`, with the call added to the history, and named if it crashes or hangs.
void ask_watched(const Setup& setup, Call& call, const Cancelled& cancelled,
                 const Watchdog::Alarm& alarm);

Outcome answered(int answer);

class Solver {
 public:
  /// Ends a property's body, when the suspect has given no reply.
  struct NoReply {};
  /// Ends a property's body, when the suspect cannot serve it.
  struct Lacks {
    Ability ability;
  };

  Solver(const Setup& setup, const Cancelled& cancelled, const Watchdog::Alarm& alarm)
      : setup_(setup), cancelled_(cancelled), alarm_(alarm) {}

  int answer(const Puzzle& puzzle);
  Solution solve(const Puzzle& puzzle);
  /// Like `solve`. If the suspect gives no routes, its answer comes with the trusted route.
  Solution answer_with_route(const Puzzle& puzzle);
  int distance(const Cube& cube, Cell corner);
  Puzzle write_and_read(const Puzzle& puzzle);

  /// Gives each puzzle a thread, which solves it again and again for a few milliseconds. Returns
  /// each thread's first solution, and the first that differs from it.
  std::vector<std::pair<Puzzle, Solution>> solve_on_threads(const std::vector<Puzzle>& puzzles);

  /// The reference's answer from this corner, if `check_against_reference` is set. Otherwise it is
  /// the built-in solver's, which is thousands of times as fast.
  int right_answer(const Puzzle& puzzle, Cell corner);

  // The rest is for whoever runs the body.

  /// Forgets the calls so far, and turns to another SIMD target.
  void begin(std::uint32_t simd_target);
  std::vector<Call> calls;
  /// What `Suspect::run` threw, which is the harness's failure and not the suspect's.
  std::exception_ptr harness_error;

 private:
  const Call& make(Call call, bool is_served);

  const Setup& setup_;
  const Cancelled& cancelled_;
  const Watchdog::Alarm& alarm_;
  std::string_view simd_target_;
  /// The reference's last answer, which each SIMD target would otherwise ask for again.
  std::optional<std::tuple<Puzzle, Cell, int>> known_;
};

}  // namespace mazecheck
