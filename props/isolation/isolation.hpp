// A suspect that runs in this process can crash it, end it, hang, or be wrong because of an earlier
// call. This folder deals with those four. Every call is noted by a `Watch` as it is made, and the
// rest comes into play only after a failure.
#pragma once

#include <memory>

#include "props/checks/callee.hpp"

namespace mazecheck {

struct PlaceInRun {
  /// The calls of the whole run that came before this one.
  std::int64_t number;
  /// How many calls its own case had made by then, this one included.
  std::size_t calls_of_its_case = 1;
};

/// A call, with its reply.
struct Exchange {
  Call call;
  Reply reply;
  /// Where the call lies among all those of the run, if the suspect can remember them.
  std::optional<PlaceInRun> place{};
};

/// What a thread is doing. `property` is null for a call outside any case. `call` is empty for a
/// body that takes no `Solver&`.
struct Running {
  const Property* property;
  const Case* values;
  std::optional<Call> call;
  /// A `Watch` fills this in.
  std::optional<PlaceInRun> place{};
};

/// A call that is wrong after earlier ones, although it is right when it is made alone.
struct EarlierCalls {
  std::vector<Puzzle> earlier;
  Exchange last;
  /// How many sequences were tried in making this one short.
  std::int64_t runs;
};

/// Gives `pass` for a right reply.
using VerdictOn = std::function<Verdict(const Exchange&)>;

class Isolation {
 public:
  struct Options {
    /// It is printed with the puzzle when the process dies.
    std::optional<std::uint64_t> seed{};
    /// A call has hung once it has taken this long, and this many times as long as any call that
    /// returned. Time spent waiting for a processor does not count.
    double hang_seconds = 20;
    double times_the_slowest = 200;
    /// Is called on a thread of its own after a crash, an exit or a hang. The process then ends, by
    /// the signal if there was one and otherwise with status 1. It is given several calls if the
    /// one to blame is not known. If it is unset, no call counts as hung.
    std::function<void(const std::vector<Running>&, const Reply&)> on_fatal{};
  };

  /// Keeps a copy of the process, so nothing may have called the suspect yet.
  Isolation(const Callee& callee, Options options);
  ~Isolation();

  /// Looks for a short sequence of the run's calls that leads to the wrong call's verdict. Each try
  /// is made in a new copy of the process.
  std::optional<EarlierCalls> earlier_calls_behind(const Exchange& wrong,
                                                   const VerdictOn& verdict_on,
                                                   const Cancelled& out_of_time);

  struct State;

 private:
  friend class Watch;
  std::unique_ptr<State> state_;
};

/// While this exists, a fatal signal or a call of exit() prints the puzzle on standard error, and
/// tells `on_fatal`. A signal then takes its usual course, so core dumps and debuggers still work.
class Watch {
 public:
  Watch(Isolation& isolation, const Running& running);
  Watch(const Watch&) = delete;
  Watch& operator=(const Watch&) = delete;
  ~Watch();

  [[nodiscard]] std::optional<PlaceInRun> place() const { return place_; }

 private:
  std::optional<PlaceInRun> place_;
};

/// Prints the puzzle now, for a way of dying that no handler sees.
void print_last_puzzle();

/// Does the work on a thread with the 256 MB of stack that a judge gives, whatever `ulimit -s`
/// says, and waits for it. An exception passes through.
void on_large_stack(const std::function<void()>& work);

}  // namespace mazecheck
