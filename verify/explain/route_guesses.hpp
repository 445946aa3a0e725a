// What it may be about a route that makes a search miss it.
#pragma once

#include <functional>
#include <mazecheck/solver/puzzle.hpp>
#include <string>

namespace mazecheck {

struct Guess {
  /// Completes "routes that must …". Guesses with the same words are one explanation. It is
  /// "length" for a search with a cap.
  std::string need;
  /// How likely it is beforehand.
  double weight;
  std::function<bool(const Route&)> misses;
};

/// Those that fit this one miss.
std::vector<Guess> guesses_about(const Route& missed);

}  // namespace mazecheck
