#include "props/failures/shrinking.hpp"

#include <algorithm>
#include <bit>
#include <set>

#include "props/generators/shrink.hpp"

namespace mazecheck {
namespace {

/// Too good an answer and too poor a one come from different bugs.
auto kind_of(const Failure& failure) {
  const auto ability = failure.wrong_call ? std::optional(failure.wrong().ability) : std::nullopt;
  return std::tuple(ability, failure.verdict(), failure.misses_best_route());
}

class CaseShrinker {
 public:
  CaseShrinker(const Checker& checker, Failure first, const ShrinkBudget& budget)
      : checker_(checker), budget_(budget), least_(std::move(first)) {}

  Failure run(const std::vector<Puzzle>& candidates) {
    const Property::Takes takes = least_.property->takes;
    const int open_cells_before = least_.open_cells_before_shrinking;
    for (const Puzzle& candidate : candidates) {
      if (candidate.open_cells() < given().puzzle.open_cells() && !is_over() && take(candidate)) {
        break;
      }
    }
    while (take_first(simpler_puzzles(given().puzzle)) ||
           (takes.turns && take_first(simpler_turns(given().turns))) ||
           (takes.order && take_first(simpler_orders(given().order)))) {
    }
    least_.open_cells_before_shrinking = open_cells_before;
    least_.shrink_runs = runs_;
    least_.is_shrinking_cut_short = is_over();
    return least_;
  }

 private:
  [[nodiscard]] const Case& given() const { return least_.given; }
  [[nodiscard]] bool is_over() const { return runs_ >= budget_.runs || budget_.out_of_time(); }

  template <typename Value>
  bool take_first(rc::Seq<Value> candidates) {
    while (!is_over()) {
      const rc::Maybe<Value> candidate = candidates.next();
      if (!candidate) break;
      if (take(*candidate)) return true;
    }
    return false;
  }

  // Each of these goes on from the simpler value if it still fails, and returns whether it did.

  bool take(const Puzzle& puzzle) {
    if (!tried_.insert(puzzle).second) return false;
    // No answer is poorer than -1, so most cuts of a route need no run of the suspect.
    if (least_.misses_best_route() && least_.calls.size() == 1 &&
        checker_.trusted(puzzle).answer == no_route) {
      return false;
    }
    Case simpler = given();
    simpler.puzzle = puzzle;
    simpler.planted = checker_.case_for(*least_.property, puzzle).planted;
    return take(simpler);
  }

  bool take(const Turns& turns) {
    Case simpler = given();
    simpler.turns = turns;
    return take(simpler);
  }

  bool take(const Order& order) {
    Case simpler = given();
    simpler.order = order;
    return take(simpler);
  }

  bool take(const Case& simpler) {
    budget_.on_run(++runs_);
    std::optional<Failure> failure =
        checker_.check(*least_.property, simpler, budget_.out_of_time).failure;
    if (!failure || kind_of(*failure) != kind_of(least_)) return false;
    least_ = *std::move(failure);
    return true;
  }

  const Checker& checker_;
  const ShrinkBudget& budget_;
  Failure least_;
  std::set<Puzzle> tried_;
  std::int64_t runs_ = 0;
};

/// In these, the last puzzle is the one that is answered wrongly.
using Sequence = std::vector<Puzzle>;

class SequenceShrinker {
 public:
  SequenceShrinker(const Failure& first, FreshProcess& fresh, const Cancelled& out_of_time)
      : first_(first), fresh_(fresh), out_of_time_(out_of_time) {}

  std::optional<Failure> run(const History& history) {
    const Call& wrong = first_.wrong();
    if (!is_right_alone(wrong.puzzle)) return std::nullopt;

    // The case's own calls are the likeliest cause. After them, ever more of the run's are tried.
    Sequence all = history.before(wrong.number);
    all.push_back(wrong.puzzle);
    std::size_t count = std::min(std::max(*first_.wrong_call, std::size_t{1}) + 1, all.size());
    while (!take({all.end() - static_cast<std::ptrdiff_t>(count), all.end()})) {
      if (count == all.size() || out_of_time_()) return std::nullopt;
      count = std::min(2 * count, all.size());
    }

    // A suspect that is wrong at random gets this far too, but not time after time.
    for (int repeat = 0; repeat < 5 && !out_of_time_(); ++repeat) {
      const bool repeats = fresh_.ask_in_order(puzzles_, wrong, out_of_time_).failure &&
                           is_right_alone(wrong.puzzle);
      if (!repeats && !out_of_time_()) return std::nullopt;
    }

    // Empty puzzles are the cheapest, and still move a counter on.
    edit_stretches([](Sequence& puzzles, auto from, auto to) {
      std::fill(puzzles.begin() + from, puzzles.begin() + to, Puzzle{});
    });
    edit_stretches([](Sequence& puzzles, auto from, auto to) {
      puzzles.erase(puzzles.begin() + from, puzzles.begin() + to);
    });
    while (block_cells()) {
    }

    least_->given.earlier.assign(puzzles_.begin(), puzzles_.end() - 1);
    least_->needs_earlier_calls = true;
    least_->open_cells_before_shrinking = first_.open_cells_before_shrinking;
    least_->shrink_runs = runs_;
    least_->is_shrinking_cut_short = out_of_time_();
    return least_;
  }

 private:
  bool is_right_alone(const Puzzle& puzzle) {
    return fresh_.ask_in_order({&puzzle, 1}, first_.wrong(), out_of_time_).is_right;
  }

  /// Goes on from this sequence if it still fails, and returns whether it did.
  bool take(Sequence puzzles) {
    if (puzzles == puzzles_ || puzzles.size() < 2 || out_of_time_()) return false;
    ++runs_;
    std::optional<Failure> failure =
        fresh_.ask_in_order(puzzles, first_.wrong(), out_of_time_).failure;
    if (!failure || failure->verdict() != first_.verdict()) return false;
    // A smaller last puzzle may have run into a second bug, which needs no earlier call.
    if (puzzles.back() != first_.puzzle() && !is_right_alone(puzzles.back())) return false;
    least_ = std::move(failure);
    puzzles_ = std::move(puzzles);
    return true;
  }

  /// Tries the edit on stretches of earlier puzzles, whose length it halves down to one.
  void edit_stretches(auto edit) {
    constexpr int most_misses_of_one_length = 32;
    const auto earlier = [&] { return std::ssize(puzzles_) - 1; };
    for (auto length = static_cast<std::ptrdiff_t>(std::bit_floor(puzzles_.size() - 1)); length > 0;
         length /= 2) {
      int misses = 0;
      Sequence last_miss;
      for (std::ptrdiff_t from = 0; from < earlier() && misses < most_misses_of_one_length;) {
        const std::ptrdiff_t to = std::min(from + length, earlier());
        Sequence stretch(puzzles_.begin() + from, puzzles_.begin() + to);
        if (stretch != last_miss) {
          Sequence edited = puzzles_;
          edit(edited, from, to);
          misses += edited == puzzles_ ? 0 : 1;
          if (take(std::move(edited))) {
            misses = 0;
            continue;
          }
        }
        last_miss = std::move(stretch);
        from = to;
      }
    }
  }

  /// Blocks each cell in all the puzzles, which keeps near copies alike, or else in just the first
  /// or the last. Returns whether any could be blocked.
  bool block_cells() {
    const Sequence start = puzzles_;
    for (const Cell cell : cells_that_are(true, overlaid(start.front(), start.back()))) {
      std::array<Sequence, 3> blocked{puzzles_, puzzles_, puzzles_};
      for (Puzzle& puzzle : blocked[0]) puzzle.set_open(cell, false);
      blocked[1].front().set_open(cell, false);
      blocked[2].back().set_open(cell, false);
      for (Sequence& puzzles : blocked) {
        if (take(std::move(puzzles))) break;
      }
    }
    return puzzles_ != start;
  }

  const Failure& first_;
  FreshProcess& fresh_;
  const Cancelled& out_of_time_;
  Sequence puzzles_;
  std::optional<Failure> least_;
  std::int64_t runs_ = 0;
};

}  // namespace

Failure shrunk(const Checker& checker, Failure failure, const ShrinkBudget& budget,
               const std::vector<Puzzle>& candidates) {
  return CaseShrinker(checker, std::move(failure), budget).run(candidates);
}

std::optional<Failure> as_sequence(const Failure& failure, const History& history,
                                   FreshProcess& fresh, const Cancelled& out_of_time) {
  if (!failure.wrong_call || !failure.wrong().solves_the_puzzle() ||
      failure.wrong().is_concurrent) {
    return std::nullopt;
  }
  return SequenceShrinker(failure, fresh, out_of_time).run(history);
}

}  // namespace mazecheck
