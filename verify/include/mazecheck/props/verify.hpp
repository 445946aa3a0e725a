// Checks a suspect against the properties, and shrinks and explains what it gets wrong.
#pragma once

#include <concepts>
#include <mazecheck/props/report.hpp>
#include <mazecheck/props/suspect.hpp>

namespace mazecheck {

/// A number that knows whether the user gave it. Assign it and read it like any other number.
template <typename Number>
class Setting {
 public:
  static constexpr Setting by_default(Number value) {
    Setting setting = value;
    setting.default_ = value;
    return setting;
  }

  // NOLINTBEGIN(google-explicit-constructor): it stands in for a plain number.
  template <std::convertible_to<Number> Value = Number>
  constexpr Setting(Value value = {}) : value_(static_cast<Number>(value)) {}
  constexpr operator const Number&() const { return value_; }
  constexpr operator Number&() { return value_; }
  // NOLINTEND(google-explicit-constructor)
  constexpr Number* operator&() { return &value_; }

  constexpr Setting& operator+=(auto amount) { return *this = value_ + amount; }
  constexpr Setting& operator-=(auto amount) { return *this = value_ - amount; }
  constexpr Setting& operator*=(auto factor) { return *this = value_ * factor; }
  constexpr Setting& operator/=(auto divisor) { return *this = value_ / divisor; }

  [[nodiscard]] constexpr bool is_given() const { return default_ != value_; }
  /// Changes nothing if the user has given a value.
  constexpr void set_default(Number value) {
    if (!is_given()) *this = by_default(value);
  }

 private:
  Number value_;
  /// Assigning any value clears this, even one that equals it.
  std::optional<Number> default_;
};

struct VerifyOptions {
  std::uint64_t seed = 1;
  /// The run ends after this many cases, unless `quick_seconds` lets it go on.
  Setting<std::int64_t> cases = Setting<std::int64_t>::by_default(500);
  /// No case begins after this time. If you leave it unset, the 60 or so cases that a pass needs
  /// run however long they take.
  Setting<double> seconds = Setting<double>::by_default(60);
  /// With more than one, the suspect is called from several threads at once, and must be
  /// thread-safe.
  int jobs = 1;

  /// One property's name, or empty for all.
  std::string property{};
  /// One family's name, or empty for all.
  std::string family{};
  bool use_corpus = true;
  /// If not empty, just these puzzles are tried.
  std::vector<Puzzle> replay{};

  /// Shrinking ends at whichever comes first.
  std::int64_t shrink_runs = 2000;
  double shrink_seconds = 15;
  /// The time spent looking for a likely cause; 0 for none.
  double explain_seconds = 20;

  /// Failures are saved here, and tried first on the next run. An empty path turns both off.
  std::filesystem::path out = "mazecheck-failures";
  /// Gives the command that replays a saved failure of a property.
  std::function<std::string(const std::filesystem::path&, std::string_view)> replay_command{};

  /// Called on the thread that called `verify`, with the current step and its number of runs so
  /// far.
  std::function<void(std::string_view activity, std::int64_t count)> on_progress{};
  /// Once this is true, the run reports what it has found so far.
  Cancelled interrupted{};

  /// After `cases`, the run goes on until this time or 750,000 cases. If you set `cases`, this
  /// applies only if you set it too.
  Setting<double> quick_seconds = Setting<double>::by_default(0);
  /// A call that takes this long has hung: its puzzle is saved, and the process exits with 1. If
  /// this is not given, the limit is 20 s or 200 times the slowest finished call, whichever is
  /// more.
  Setting<double> hang_seconds = Setting<double>::by_default(20);
};

/// Throws std::invalid_argument for options that make no sense.
Report verify(const Suspect& suspect, const VerifyOptions& options = {});

namespace detail {
std::vector<std::string> properties_for(const Suspect& suspect, const VerifyOptions& options = {});
}  // namespace detail

}  // namespace mazecheck
