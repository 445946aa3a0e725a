// Calling a build of the search, and reading the coverage counters of one.
#pragma once

#include <filesystem>

#include "props/checks/callee.hpp"
#include "verify/change/entry.hpp"

namespace mazecheck {

/// It stays loaded. Throws std::runtime_error.
const Build& load_build(const std::filesystem::path& library);

Callee callee_for(const Build& build);

/// A build with clang's coverage counters. A region is a stretch of changed code that is entered as
/// a whole, such as the `continue` at the end of a one-line `if`.
class CountedBuild {
 public:
  /// Each line of `regions` gives the counters that add up to one region's count: for each, its
  /// address in the library and its sign.
  CountedBuild(const std::filesystem::path& library, const std::filesystem::path& regions);

  [[nodiscard]] std::size_t region_count() const { return regions_.size(); }

  void make(const Call& call) const;

  /// How often each region has been entered since this was last asked.
  std::vector<std::int64_t> take_counts();

 private:
  struct Term {
    const std::int64_t* counter;
    int sign;
  };

  const Build& build_;
  std::vector<std::vector<Term>> regions_;
  std::vector<std::int64_t> totals_;
};

}  // namespace mazecheck
