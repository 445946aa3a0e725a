// Making a case for any property, and looking into one.
#pragma once

#include <algorithm>
#include <optional>

#include "props/properties.hpp"

namespace mazecheck {

/// Each argument is drawn independently. Any thread may call this, but not from a property's body.
Case draw_case(const Property& property, rc::Random random, int size = rc::kNominalSize);

/// For a driver that has puzzles of its own. The first argument that holds a puzzle is made from
/// `planted`, and the others are drawn. A sequence gets up to `most_earlier` puzzles before it.
Case case_around(const Property& property, const Planted& planted, std::uint64_t seed,
                 std::int64_t most_earlier = 1);

/// The cases with one argument made simpler.
rc::Seq<Case> simpler_cases(const Property& property, const Case& values);

SavedValues write_case(const Property& property, const Case& values);
Case read_case(const Property& property, SavedValues saved);

/// The first argument that holds a puzzle, if any does.
std::optional<Puzzle> puzzle_in(const Case& values);

/// The first argument of this type, or null.
template <typename T>
auto* argument_in(auto& values) {
  const auto found = std::ranges::find(values, typeid(T), &std::any::type);
  return std::any_cast<T>(found == values.end() ? nullptr : &*found);
}

template <typename T>
bool takes(const Property& property) {
  return std::ranges::any_of(property.parameters,
                             [](const Parameter& one) { return *one.type == typeid(T); });
}

}  // namespace mazecheck
