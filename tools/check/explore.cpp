#include "tools/check/explore.hpp"

namespace mazecheck {
namespace {

constexpr int default_starts = 6'000;
constexpr int walk_steps = 200;
/// A walk also ends after this many flood steps, and the starts after a thousand times as many.
constexpr std::int64_t most_work = 1'500'000;
constexpr std::size_t pool_size = 100;
/// An edge has a pool for each small count. So a rule is found that needs a test in a loop to pass
/// five times.
constexpr int most_counted = 8;

struct Answered : Call {
  int answer;
};

/// A sample of the calls that took one edge equally often.
struct Pool {
  std::vector<Answered> calls;
  /// The drawn puzzles among them, and what the starts from this pool have cost.
  std::int64_t burden = 0;
};

struct Start {
  Pool* pool;
  std::size_t edge;
  int count;
  /// A walk moves this on, to each puzzle that still takes the edge and whose route is no shorter.
  Answered call;
};

class Pools {
 public:
  Pools(std::size_t edges, std::uint64_t seed) : pools_(edges), random_(seed) {}

  void add(const Answered& call, std::span<const std::uint8_t> edges, bool is_drawn) {
    for (std::size_t edge = 0; edge < edges.size(); ++edge) {
      if (edges[edge] == 0) continue;
      Pool& pool = pools_[edge][std::min<int>(edges[edge], most_counted) - 1];
      if (is_drawn) ++pool.burden;
      if (pool.calls.size() < pool_size) pool.calls.push_back(call);
      // Left alone, a pool would fill up with short routes or none, which hide most mistakes.
      Answered& kept = pool.calls[random_.below(static_cast<int>(pool.calls.size()))];
      if (call.answer >= kept.answer) kept = call;
    }
  }

  /// A pool is the likelier, the fewer drawn puzzles have taken its edge at least as often.
  Start pick() {
    Start start{};
    double total = 0;
    for (std::size_t edge = 0; edge < pools_.size(); ++edge) {
      double burden = 10;
      for (int count = most_counted; count > 0; --count) {
        Pool& pool = pools_[edge][count - 1];
        burden += static_cast<double>(pool.burden);
        if (pool.calls.empty()) continue;
        total += 1 / burden;
        if (!random_.chance(1 / burden / total)) continue;
        start = {&pool, edge, count, random_.pick(pool.calls)};
      }
    }
    return start;
  }

 private:
  std::vector<std::array<Pool, most_counted>> pools_;
  Random random_;
};

/// Most often it flips a cell, with its image under one symmetry of its plate. So the symmetry that
/// a rule asks for can last, while others, which would hide its mistake, wear off.
Puzzle varied(Puzzle puzzle, Random& random) {
  if (random.percent(25)) return reordered(puzzle, random_order(random));
  Plate& plate = puzzle.plates[random.below(side)];
  int way = random.percent(20) ? 0 : random.below(2 * turn_count);
  while (laid(plate, way) != plate) way = random.below(2 * turn_count);
  const Plate cell = Plate{1} << random.below(plate_cells);
  plate = random.percent(15) ? turned(plate, random.below(turn_count))
                             : plate ^ (cell | laid(cell, way));
  return puzzle;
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
    const Answered call{{.puzzle = puzzle, .simd_target = simd_target}, solution.answer};
    pools.add(call, counted.edges, !start);
    if (start) work += solution.work;
    if (!start || call.answer < start->call.answer || puzzle == start->call.puzzle) return solution;
    // A puzzle that just misses the edge is kept too. It shows a rule whose condition is too loose.
    rare.push_back(puzzle);
    if (counted.edges[start->edge] >= start->count) start->call = call;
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
  for (int count = 0; count < cases.value_or(default_starts) && work < 1000 * most_work; ++count) {
    start = pools.pick();
    const Answered& call = start->call;
    const Puzzle first = call.puzzle;
    const std::int64_t work_before = work;
    const auto failure_of = [&](const Property& property, const Case& values) {
      return runner.checker().check(property, values, call.simd_target).failure;
    };
    std::optional<Failure> failure;
    for (int step = 0; step < walk_steps && work - work_before < most_work && !failure; ++step) {
      failure = failure_of(legal_route_property(), {varied(call.puzzle, random)});
    }
    if (!failure) failure = failure_of(forced_route_property(), {with_best_stacking(call.puzzle)});
    if (failure) return runner.follow(*failure);
    // Starts that are costly, or that never take their edge again, must not crowd out the others.
    start->pool->burden += (work - work_before) / 10'000 + (call.puzzle == first ? 10 : 0);
  }
  return std::nullopt;
}

}  // namespace mazecheck
