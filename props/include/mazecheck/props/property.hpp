// MAZECHECK_PROPERTY is RC_GTEST_PROP with 100,000 cases, and with a failure that is saved to a
// file and tried first from then on. To use it, include <mazecheck/props/rapidcheck.hpp>.
#pragma once

#include <any>
#include <cctype>
#include <functional>
#include <mazecheck/props/standard_arguments.hpp>
#include <optional>
#include <set>

/// After the parameters may come options, such as `.cases = 5'000`. MAZECHECK_REGISTER makes the
/// property a GoogleTest test or, in props/properties.cpp, lists it for every driver.
#define MAZECHECK_PROPERTY(suite, test, parameters, ...)                                \
  static void suite##_##test parameters;                                                \
  static const ::mazecheck::detail::Property& suite##_##test##_property() {             \
    static const auto property =                                                        \
        ::mazecheck::detail::property_of(#suite, #test, suite##_##test, {__VA_ARGS__}); \
    return property;                                                                    \
  }                                                                                     \
  MAZECHECK_REGISTER(suite, test, suite##_##test##_property())                          \
  static void suite##_##test parameters

namespace mazecheck::detail {

class Solver;

/// What a property may need of a suspect, besides answers. One that runs `in_process` can remember
/// earlier calls.
enum class Ability : std::uint8_t { routes, distances, text, threads, in_process };

struct PropertyOptions {
  /// How many cases its test runs. `verify` and the fuzzer share out their work by this too.
  int cases = 100'000;
  /// How many puzzles one case asks the suspect to solve: at least 1, and the fewest if that
  /// varies. `verify` counts one case of the property as this many of its own cases.
  int answers = 1;
  /// A suspect that lacks one of these skips the property.
  std::set<Ability> needs{};
};

/// The values of a property's arguments, in order.
using Case = std::vector<std::any>;

/// An `Argument<T>` without its type, so that a driver can run any property.
struct Parameter {
  const std::type_info* type;
  /// Only the project's own generators are known to work on several threads at once.
  bool draws_on_any_thread;
  std::any (*draw)(const rc::Random&, int size);
  rc::Seq<std::any> (*shrink)(const std::any&);
  void (*write)(const std::any&, SavedValues&);
  std::any (*read)(SavedValues&);
  std::string (*show)(const std::any&);
};

template <typename T>
concept DrawsOnAnyThread = Argument<T>::draws_on_any_thread;

template <typename T>
Parameter parameter_of() {
  static_assert(IsArgument<T>, "mazecheck::Argument<T> needs draw, shrink, write and read");
  using Any = std::any;
  using Kind = Argument<T>;
  return {
      &typeid(T),
      DrawsOnAnyThread<T>,
      [](const rc::Random& random, int size) -> Any { return Kind::draw()(random, size).value(); },
      [](const Any& value) { return rc::seq::cast<Any>(Kind::shrink(std::any_cast<T>(value))); },
      [](const Any& value, SavedValues& saved) { Kind::write(std::any_cast<T>(value), saved); },
      [](SavedValues& saved) -> Any { return Kind::read(saved); },
      [](const Any& value) { return rc::toString(std::any_cast<T>(value)); }};
}

inline std::string lower_case_words(std::string_view name, char separator) {
  std::string words;
  for (const unsigned char letter : name) {
    if (std::isupper(letter) != 0 && !words.empty()) words += separator;
    words += static_cast<char>(std::tolower(letter));
  }
  return words;
}

struct Property : PropertyOptions {
  /// GoogleTest's names, such as RotationInvariance and TurningPlatesKeepsTheAnswer.
  std::string suite;
  std::string test;
  std::vector<Parameter> parameters;
  /// Whether the body's first parameter is a `Solver&`. If not, the body calls the code under test
  /// directly, and the harness cannot see those calls.
  bool takes_solver;
  std::function<void(Solver&, const Case&)> body;
  /// The same names in lower case: "rotation-invariance" and "turning plates keeps the answer".
  std::string name = lower_case_words(suite, '-');
  std::string claim = lower_case_words(test, ' ');
};

template <typename... Ts>
void call_with(const Case& values, auto body) {
  [&]<std::size_t... places>(std::index_sequence<places...>) {
    body(std::any_cast<const std::decay_t<Ts>&>(values[places])...);
  }(std::index_sequence_for<Ts...>());
}

template <typename... Ts>
Property property_of(const char* suite, const char* test, void (*body)(Ts...),
                     const PropertyOptions& options) {
  const auto run = [body](Solver&, const Case& values) { call_with<Ts...>(values, body); };
  return {options, suite, test, {parameter_of<std::decay_t<Ts>>()...}, false, run};
}

template <typename... Ts>
Property property_of(const char* suite, const char* test, void (*body)(Solver&, Ts...),
                     const PropertyOptions& options) {
  const auto run = [body](Solver& solver, const Case& values) {
    call_with<Ts...>(values, std::bind_front(body, std::ref(solver)));
  };
  return {options, suite, test, {parameter_of<std::decay_t<Ts>>()...}, true, run};
}

// The rest is for <mazecheck/props/rapidcheck.hpp>.

/// A body throws this for GTEST_SKIP. It ends the test, unless a failure is being shrunk.
struct Skip {
  std::string reason;
};

/// Ends a body as a failed RC_ASSERT does.
[[noreturn]] void fail_case(const std::string& message);

/// Tries the property's saved failures, and then new cases. Returns what is wrong, if anything is.
/// `tests` holds the names of all the program's tests.
std::optional<std::string> test_own_property(Property property, const std::set<std::string>& tests);

}  // namespace mazecheck::detail
