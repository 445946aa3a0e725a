#pragma once

#include <cstdint>
#include <iterator>
#include <utility>

namespace mazecheck {

/// SplitMix64 with the few draws that are needed. <random>'s distributions and std::shuffle differ
/// between standard libraries, so seeded cases cannot use them. Never draw in two arguments of one
/// call, since compilers evaluate arguments in different orders.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t next() {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
  }

  int below(int count) { return static_cast<int>((next() >> 32) * count >> 32); }
  int between(int low, int high) { return low + below(high - low + 1); }
  bool chance(double probability) { return below(1 << 30) < probability * (1 << 30); }
  bool percent(int times) { return below(100) < times; }

  template <typename Items>
  auto pick(const Items& items) {
    return items[below(static_cast<int>(std::size(items)))];
  }

  /// Each item is picked in proportion to `weight_of(item)`.
  const auto& pick_by_weight(const auto& items, auto weight_of) {
    int total = 0;
    for (const auto& item : items) total += weight_of(item);
    auto item = std::begin(items);
    for (int draw = below(total); (draw -= weight_of(*item)) >= 0;) ++item;
    return *item;
  }

  template <typename Items>
  void shuffle(Items& items) {
    for (int last = static_cast<int>(std::size(items)) - 1; last > 0; --last) {
      std::swap(items[last], items[below(last + 1)]);
    }
  }

 private:
  std::uint64_t state_;
};

}  // namespace mazecheck
