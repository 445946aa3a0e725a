// The claims of props/properties.cpp as a table, for `verify` and the fuzz targets, which cannot
// use RapidCheck's runner. A test keeps the two lists alike.
#pragma once

#include <span>

#include "props/checks/case.hpp"
#include "props/checks/replies.hpp"

namespace mazecheck {

using Replies = std::span<const Reply>;

struct Property {
  std::string_view name;
  std::string_view claim;
  Ability needs;
  /// How many cases one check counts for: the suspect's runs on whole puzzles, and at least one.
  int runs;
  /// Its share of the generated cases.
  int weight;
  /// What the suspect is asked about.
  std::vector<Puzzle> (*puzzles)(const Case&);
  /// The law that the replies must obey. Without one, each reply is compared with the truth.
  bool (*law)(const Case&, Replies);
};

std::span<const Property> properties();

/// The property without a law for this ability, such as agreement for an answer.
const Property& direct_check(Ability ability);

}  // namespace mazecheck
