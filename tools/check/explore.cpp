#include "tools/check/explore.hpp"

#include "props/puzzles/cell_set.hpp"

namespace mazecheck {
namespace {

constexpr int default_starts = 12'000;
/// The starts also end after this many flood steps in all.
constexpr std::int64_t most_work = 1'000'000'000;
constexpr std::size_t pool_size = 100;
/// An edge has a pool for each small count. So a rule is found that needs a test in a loop to pass
/// five times.
constexpr int most_counted = 8;

/// A sample of the calls that took one edge equally often.
struct Pool {
  std::vector<Call> calls;
  int offered = 0;
  /// The drawn puzzles among them, and what the starts from this pool have cost.
  std::int64_t burden = 0;
};

struct Start {
  std::size_t edge;
  int count;
  Call call;
};

class Pools {
 public:
  Pools(std::size_t edges, std::uint64_t seed) : pools_(edges), random_(seed) {}

  void add(const Call& call, std::span<const std::uint8_t> edges, bool is_drawn) {
    for (std::size_t edge = 0; edge < edges.size(); ++edge) {
      if (edges[edge] == 0) continue;
      Pool& pool = pools_[edge][std::min<int>(edges[edge], most_counted) - 1];
      if (is_drawn) ++pool.burden;
      // Each call that is offered has the same chance of being in the pool.
      const std::size_t place = random_.below(++pool.offered);
      if (pool.calls.size() < pool_size) {
        pool.calls.push_back(call);
      } else if (place < pool_size) {
        pool.calls[place] = call;
      }
    }
  }

  /// A pool is the likelier, the fewer drawn puzzles have taken its edge at least as often.
  Start pick() {
    Start start{};
    double total = 0;
    for (std::size_t edge = 0; edge < pools_.size(); ++edge) {
      double burden = 10;
      for (int count = most_counted; count > 0; --count) {
        const Pool& pool = pools_[edge][count - 1];
        burden += static_cast<double>(pool.burden);
        if (pool.calls.empty()) continue;
        total += 1 / burden;
        if (random_.chance(1 / burden / total)) start = {edge, count, random_.pick(pool.calls)};
      }
    }
    return start;
  }

  /// Starts that are costly, or that never take their edge again, must not crowd out the others.
  void charge(const Start& start, std::int64_t work, bool took_its_edge) {
    pools_[start.edge][start.count - 1].burden += work / 10'000 + (took_its_edge ? 0 : 10);
  }

 private:
  std::vector<std::array<Pool, most_counted>> pools_;
  Random random_;
};

/// A small change, after which plates that were alike still are.
Puzzle varied(const Puzzle& puzzle, Random& random) {
  const Cell cell = Cell::at(random.below(cube_cells));
  const Puzzle copies = Likeness(puzzle, 2 * turn_count).with_copies(cube_of(set_of(cell)));
  const Puzzle flipped = puzzle.is_open(cell) ? without(puzzle, copies) : overlaid(puzzle, copies);
  return random.percent(70) ? flipped : reordered(puzzle, random_order(random));
}

}  // namespace

std::optional<std::string> explore(const Build& counted, const std::vector<SavedCase>& saved,
                                   std::vector<Puzzle>& rare) {
  RunnerSettings settings = settings_from_rc_params();
  const std::optional<int> cases = std::exchange(settings.cases, std::nullopt);
  Pools pools(counted.edges.size(), settings.seed);
  std::optional<Start> start;
  std::int64_t work = 0;
  const auto solve_and_count = [&](const Puzzle& puzzle, std::size_t simd_target) {
    std::ranges::fill(counted.edges, 0);
    Solution solution = counted.solve(puzzle, simd_target);
    pools.add({.puzzle = puzzle, .simd_target = simd_target}, counted.edges, !start);
    if (start) work += solution.work;
    if (start && counted.edges[start->edge] >= start->count) rare.push_back(puzzle);
    return solution;
  };
  Runner runner(callee_for_the_search(solve_and_count, counted.distance), reference_oracle(),
                options_for_the_solver(settings));
  if (auto problem = runner.replay(saved).problem) return problem;

  for (const Property* property : shortest_first()) {
    // Threads would race for the counters.
    if (property->needs.contains(Ability::threads)) continue;
    Property sample = *property;
    sample.cases = std::min(1 + property->cases / 20, cases.value_or(property->cases));
    if (auto problem = runner.test(sample).problem) return problem;
  }

  Random random(settings.seed);
  for (int count = 0; count < cases.value_or(default_starts) && work < most_work; ++count) {
    start = pools.pick();
    const std::size_t rare_before = rare.size();
    const std::int64_t work_before = work;
    const Case values{with_best_stacking(varied(start->call.puzzle, random))};
    const CaseResult result =
        runner.checker().check(forced_route_property(), values, start->call.simd_target);
    if (result.failure) return runner.follow(*result.failure);
    pools.charge(*start, work - work_before, rare.size() > rare_before);
  }
  return std::nullopt;
}

}  // namespace mazecheck
