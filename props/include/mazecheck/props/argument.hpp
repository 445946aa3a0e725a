// What a property may take as an argument. Each kind is one specialization of `Argument`, and
// rc::Arbitrary follows from that.
#pragma once

#include <rapidcheck.h>

#include <concepts>
#include <mazecheck/props/edits.hpp>
#include <ostream>
#include <string>

namespace mazecheck {

/// The lines "# mazecheck KEY NUMBERS" of a saved failure. Lines with the same key are taken in the
/// order in which they were put. A line that is missing or wrong throws ParseError.
struct SavedValues {
  /// `key` is one word.
  void put(const std::string& key, const std::vector<int>& numbers);
  void put(const Puzzle& puzzle);

  std::vector<int> take(const std::string& key, std::size_t count, int least, int most);
  Puzzle take_puzzle();
  /// Refuses the line that was taken last, unless `is_valid`.
  void require(bool is_valid, const std::string& expected) const;

  // The rest is for the code that reads and writes the files.

  struct Line {
    std::string key;
    std::string text;
    std::int64_t number = 1;
  };
  std::string take_text(const std::string& key);

  std::vector<Line> lines{};
  /// The puzzles that a sequence asks about before its last one.
  std::vector<Puzzle> earlier{};
  std::string file{};
  Line last_taken{};
};

/// Specialize this for a new kind of argument, with the four functions of `IsArgument`.
template <typename T>
struct Argument {};

template <typename T>
concept IsArgument = requires(const T& value, SavedValues& saved) {
  { Argument<T>::draw() } -> std::same_as<rc::Gen<T>>;
  // It gives only values that are strictly simpler, so that shrinking ends.
  { Argument<T>::shrink(value) } -> std::same_as<rc::Seq<T>>;
  Argument<T>::write(value, saved);
  { Argument<T>::read(saved) } -> std::same_as<T>;
};

namespace detail {

std::string side_by_side(const Puzzle& puzzle);

/// Returns the puzzle, and notes it. If the process dies by a signal, the last one noted is
/// printed.
Puzzle note_for_a_crash(Puzzle puzzle);

/// The base of a kind that has an rc::Arbitrary already.
struct KnownToRapidCheck {};

/// Takes values from `values`, and shrinks them as their kind says.
template <IsArgument T>
rc::Gen<T> shrinking(const rc::Gen<T>& values) {
  return [values](const rc::Random& random, int size) {
    rc::Shrinkable<T> drawn =
        rc::shrinkable::shrinkRecur(values(random, size).value(), &Argument<T>::shrink);
    if constexpr (std::same_as<T, Puzzle>) drawn = rc::shrinkable::map(drawn, note_for_a_crash);
    return drawn;
  };
}

}  // namespace detail

/// Declares one of the project's own kinds, which props/generators/arguments.cpp defines.
#define MAZECHECK_DECLARE_ARGUMENT(T)                      \
  template <>                                              \
  struct Argument<T> {                                     \
    static constexpr bool draws_on_any_thread = true;      \
    static rc::Gen<T> draw();                              \
    static rc::Seq<T> shrink(const T& value);              \
    static void write(const T& value, SavedValues& saved); \
    static T read(SavedValues& saved);                     \
  }

MAZECHECK_DECLARE_ARGUMENT(Puzzle);
MAZECHECK_DECLARE_ARGUMENT(Turns);
MAZECHECK_DECLARE_ARGUMENT(Order);
MAZECHECK_DECLARE_ARGUMENT(Cell);

// RapidCheck and GoogleTest both print with these.

inline std::ostream& operator<<(std::ostream& out, const Puzzle& puzzle) {
  return out << detail::side_by_side(puzzle);
}

inline std::ostream& operator<<(std::ostream& out, const Cell& cell) {
  return out << "cell {" << cell.layer << ", " << cell.row << ", " << cell.column << '}';
}

// NOLINTBEGIN(readability-identifier-naming): RapidCheck's name.
inline void showValue(const Turns& turns, std::ostream& out) {
  rc::showCollection("turns {", "}", turns, out);
}
inline void showValue(const Order& order, std::ostream& out) {
  rc::showCollection("order {", "}", order, out);
}
// NOLINTEND(readability-identifier-naming)

}  // namespace mazecheck

template <mazecheck::IsArgument T>
  requires(!std::derived_from<mazecheck::Argument<T>, mazecheck::detail::KnownToRapidCheck>)
struct rc::Arbitrary<T> {
  static Gen<T> arbitrary() { return mazecheck::detail::shrinking(mazecheck::Argument<T>::draw()); }
};
