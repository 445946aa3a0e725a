// What the bodies in properties.cpp may call, and how a driver gets hold of the properties. A
// driver is what runs them: GoogleTest, `verify` or a fuzz target.
#pragma once

#include <mazecheck/props/property.hpp>

#include "props/generators/arguments.hpp"
#include "props/puzzles/named.hpp"
#include "props/puzzles/oracle.hpp"

namespace mazecheck {

/// The solver under test, called the suspect, as a property sees it. It is the built-in search on
/// one SIMD target, a user's function or an outside program. A property that calls `solve`,
/// `distance`, `write_and_read` or `solve_on_threads` says so in its `needs`.
class detail::Solver {
 public:
  virtual ~Solver() = default;

  virtual int answer(const Puzzle& puzzle) = 0;
  virtual Solution solve(const Puzzle& puzzle) = 0;
  /// Like `solve`. If the suspect gives no routes, its answer comes with the route of the oracle,
  /// which is the trusted solver that replies are compared with.
  virtual Solution answer_with_route(const Puzzle& puzzle) = 0;
  virtual int distance(const Cube& cube, Cell corner) = 0;
  virtual Puzzle write_and_read(const Puzzle& puzzle) = 0;

  /// Gives each puzzle a thread, which solves it again and again for a few milliseconds. Returns
  /// each thread's first solution, and the first that differs from it.
  virtual std::vector<std::pair<Puzzle, Solution>> solve_on_threads(
      const std::vector<Puzzle>& puzzles) = 0;

  [[nodiscard]] virtual const Oracle& oracle() const = 0;
};

using detail::Ability;
using detail::Case;
using detail::Parameter;
using detail::Property;
using detail::Solver;

/// All those of properties.cpp, in its order.
const std::vector<const Property*>& properties();

/// Throws std::invalid_argument, listing the choices.
inline const Property& property_named(std::string_view name) {
  return *named(std::span(properties()), name, "property");
}

// The properties that some driver refers to by name.
inline const Property& planted_bound_property() { return property_named("planted-bound"); }
inline const Property& legal_route_property() { return property_named("legal-route"); }
inline const Property& forced_route_property() { return property_named("forced-route"); }
inline const Property& corner_symmetry_property() { return property_named("corner-symmetry"); }
inline const Property& agreement_property() { return property_named("agreement"); }
inline const Property& call_independence_property() { return property_named("call-independence"); }
inline const Property& cube_agreement_property() { return property_named("cube-agreement"); }
inline const Property& round_trip_property() { return property_named("round-trip"); }

}  // namespace mazecheck
