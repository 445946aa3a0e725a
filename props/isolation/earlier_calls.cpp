// Finds the earlier calls that a failure needs, and makes them few and small.
#include <algorithm>
#include <bit>

#include "props/isolation/state.hpp"

namespace mazecheck {
namespace {

/// In these, the last puzzle is the one that is answered wrongly.
using Puzzles = std::vector<Puzzle>;

class SequenceSearch {
 public:
  SequenceSearch(FreshProcess& fresh, const Exchange& wrong, const VerdictOn& verdict_on,
                 const Cancelled& out_of_time)
      : fresh_(fresh),
        first_(wrong),
        verdict_(verdict_on(wrong)),
        verdict_on_(verdict_on),
        out_of_time_(out_of_time) {}

  std::optional<EarlierCalls> run(const History& history) {
    if (!is_right_alone(first_.call.puzzle)) return std::nullopt;

    // The case's own calls are the likeliest cause. After them, ever more of the run's are tried.
    const PlaceInRun& place = first_.place.value();
    Puzzles all = history.before(place.number);
    all.push_back(first_.call.puzzle);
    std::size_t count = std::min(std::max<std::size_t>(place.calls_of_its_case, 2), all.size());
    while (!keep_if_it_fails({all.end() - static_cast<std::ptrdiff_t>(count), all.end()})) {
      if (count == all.size() || out_of_time_()) return std::nullopt;
      count = std::min(2 * count, all.size());
    }

    // A suspect that is wrong at random gets this far too, but not time after time.
    for (int repeat = 0; repeat < 5 && !out_of_time_(); ++repeat) {
      const bool repeats = verdict_after(puzzles_) == verdict_ && is_right_alone(puzzles_.back());
      if (!repeats && !out_of_time_()) return std::nullopt;
    }

    // Empty puzzles are the cheapest, and still move a counter on.
    edit_stretches([](Puzzles& puzzles, auto from, auto to) {
      std::fill(puzzles.begin() + from, puzzles.begin() + to, Puzzle{});
    });
    edit_stretches([](Puzzles& puzzles, auto from, auto to) {
      puzzles.erase(puzzles.begin() + from, puzzles.begin() + to);
    });
    while (block_cells()) {
    }

    // A crash or a hang in a new process gives no description, so the first failure's is used.
    if (shrunk_reply_.actual.empty()) shrunk_reply_.actual = first_.reply.actual;
    return EarlierCalls{
        {puzzles_.begin(), puzzles_.end() - 1}, {call_on(puzzles_.back()), shrunk_reply_}, runs_};
  }

 private:
  [[nodiscard]] Call call_on(const Puzzle& puzzle) const {
    Call call = first_.call;
    call.puzzle = puzzle;
    return call;
  }

  Verdict verdict_after(std::span<const Puzzle> puzzles) {
    const Call call = call_on(puzzles.back());
    const double usual_seconds = verdict_ == Verdict::timeout ? 0 : first_.reply.seconds;
    last_reply_ = fresh_.ask_after(puzzles.first(puzzles.size() - 1), call, 2 + 10 * usual_seconds,
                                   out_of_time_);
    return last_reply_.verdict == Verdict::pass ? verdict_on_({call, last_reply_})
                                                : last_reply_.verdict;
  }

  bool is_right_alone(const Puzzle& puzzle) { return verdict_after({&puzzle, 1}) == Verdict::pass; }

  /// Goes on from this sequence if it still fails, and returns whether it did.
  bool keep_if_it_fails(Puzzles puzzles) {
    if (puzzles == puzzles_ || puzzles.size() < 2 || out_of_time_()) return false;
    ++runs_;
    if (verdict_after(puzzles) != verdict_) return false;
    Reply reply = last_reply_;
    // A smaller last puzzle may have run into a second bug, which needs no earlier call.
    if (puzzles.back() != first_.call.puzzle && !is_right_alone(puzzles.back())) return false;
    shrunk_reply_ = std::move(reply);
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
      Puzzles last_miss;
      for (std::ptrdiff_t from = 0; from < earlier() && misses < most_misses_of_one_length;) {
        const std::ptrdiff_t to = std::min(from + length, earlier());
        Puzzles stretch(puzzles_.begin() + from, puzzles_.begin() + to);
        if (stretch != last_miss) {
          Puzzles edited = puzzles_;
          edit(edited, from, to);
          misses += edited == puzzles_ ? 0 : 1;
          if (keep_if_it_fails(std::move(edited))) {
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
    const Puzzles start = puzzles_;
    for (const Cell cell : cells_that_are(true, overlaid(start.front(), start.back()))) {
      std::array<Puzzles, 3> blocked{puzzles_, puzzles_, puzzles_};
      for (Puzzle& puzzle : blocked[0]) puzzle.set_open(cell, false);
      blocked[1].front().set_open(cell, false);
      blocked[2].back().set_open(cell, false);
      for (Puzzles& puzzles : blocked) {
        if (keep_if_it_fails(std::move(puzzles))) break;
      }
    }
    return puzzles_ != start;
  }

  FreshProcess& fresh_;
  const Exchange& first_;
  Verdict verdict_;
  const VerdictOn& verdict_on_;
  const Cancelled& out_of_time_;
  Puzzles puzzles_;
  Reply shrunk_reply_;
  Reply last_reply_;
  std::int64_t runs_ = 0;
};

}  // namespace

std::optional<EarlierCalls> Isolation::earlier_calls_behind(const Exchange& wrong,
                                                            const VerdictOn& verdict_on,
                                                            const Cancelled& out_of_time) {
  return SequenceSearch(state_->fresh.value(), wrong, verdict_on, out_of_time).run(state_->history);
}

}  // namespace mazecheck
