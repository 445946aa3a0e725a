// PROPERTY, which defines a property and lists it for everything that runs properties.
#pragma once

#include <span>
#include <string>
#include <tuple>

#include "props/checks/case.hpp"

#ifdef MAZECHECK_WITHOUT_RAPIDCHECK
// A fuzzing service builds with libc++, and so cannot link the system's RapidCheck.
namespace rc::detail {
struct CaseResult {
  enum class Type : std::uint8_t { Success, Failure, Discard } type;
  std::string description;
};
}  // namespace rc::detail
#define MAZECHECK_REQUIRE(result, condition) \
  ((condition) ? void()                      \
               : throw rc::detail::CaseResult{rc::detail::CaseResult::Type::result, #condition})
#define RC_ASSERT(condition) MAZECHECK_REQUIRE(Failure, condition)
#define RC_PRE(condition) MAZECHECK_REQUIRE(Discard, condition)
#else
#include <rapidcheck/Assertions.h>
#include <rapidcheck/Classify.h>
#endif

namespace mazecheck {

class Solver;

struct Property {
  /// GoogleTest's names, such as RotationInvariance and TurningPlatesKeepsTheAnswer.
  std::string suite;
  std::string test;
  /// The same in lower case: "rotation-invariance" and "turning plates keeps the answer".
  std::string name;
  std::string claim;
  /// How many cases ./dev props gives it. `verify` and the fuzzer share their time by this too.
  int cases;
  /// Which of a case's values it takes.
  struct Takes {
    bool sparse_puzzle, planted, turns, order, corner, cell, earlier;
  } takes;
  void (*body)(Solver&, const Case&);
};

/// Those of props/properties.cpp, in its order.
std::span<const Property> properties();

/// Throws std::invalid_argument, listing the choices.
const Property& property_named(std::string_view name);

// The rest is what PROPERTY is made of.

std::vector<Property>& registered_properties();

struct PropertyRegistration {
  PropertyRegistration(const char* suite, const char* test, int cases, Property::Takes takes,
                       void (*body)(Solver&, const Case&));
};

template <typename... Arguments>
constexpr Property::Takes values_taken_by(void (* /*body*/)(Solver&, Arguments...)) {
  const auto takes = []<typename Value>(const Value&) {
    return (std::is_same_v<Value, std::decay_t<Arguments>> || ...);
  };
  return {takes(SparsePuzzle()), takes(Stacking()), takes(Turns()),         takes(Order()),
          takes(Corner()),       takes(Cell()),     takes(EarlierPuzzles())};
}

/// After the solver, a body takes any of these types, each of which names one value of the case.
template <typename... Arguments>
void call_with(void (*body)(Solver&, Arguments...), Solver& solver, const Case& given) {
  const SparsePuzzle sparse_puzzle{given.puzzle};
  [[maybe_unused]] const auto values =
      std::tie(given.puzzle, sparse_puzzle, given.planted, given.turns, given.order, given.corner,
               given.cell, given.earlier);
  body(solver, std::get<const std::decay_t<Arguments>&>(values)...);
}

}  // namespace mazecheck

// init_priority registers the properties before any MAZECHECK_TEST_SUITE reads their list.
#define PROPERTY(suite, test, cases, parameters)                                            \
  static void suite##_##test parameters;                                                    \
  [[gnu::init_priority(101)]] static const PropertyRegistration suite##_registration(       \
      #suite, #test, cases, values_taken_by(suite##_##test),                                \
      [](Solver& solver, const Case& given) { call_with(suite##_##test, solver, given); }); \
  static void suite##_##test parameters
