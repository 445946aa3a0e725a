#include <fmt/format.h>

#include <charconv>
#include <climits>
#include <random>
#include <sstream>

#include "base/escape.hpp"
#include "base/process.hpp"
#include "props/runner/runner.hpp"

namespace mazecheck {

RunnerSettings settings_from_rc_params() {
  static const std::uint64_t fresh_seed = std::random_device()();  // One seed repeats a whole run.
  RunnerSettings settings{fresh_seed, std::nullopt};
  std::istringstream words(variable("RC_PARAMS"));
  for (std::string word; words >> word;) {
    const auto refuse = [&](const std::string& expected) {
      throw std::invalid_argument(
          fmt::format("RC_PARAMS: found '{}', expected {}", printable(word), expected));
    };
    const std::string key = word.substr(0, word.find('='));
    const auto number = [&](std::uint64_t least, std::uint64_t most) {
      std::uint64_t value = 0;
      const char* const end = word.data() + word.size();
      const auto [stop, error] =
          std::from_chars(std::min(&word[key.size()] + 1, &word[word.size()]), end, value);
      if (error != std::errc() || stop != end || value < least || value > most) {
        refuse(fmt::format("a whole number from {} to {}, in digits", least, most));
      }
      return value;
    };
    if (key == "seed") {
      settings.seed = number(0, UINT64_MAX);
    } else if (key == "max_success") {
      settings.cases = static_cast<int>(number(1, 100'000'000));
    } else if (key == "max_discard_ratio") {
      settings.discard_ratio = static_cast<int>(number(0, INT_MAX));
    } else if (key == "max_size") {
      settings.max_size = static_cast<int>(number(0, 1'000'000));
    } else if (key == "verbose_progress") {
      settings.shows_cases = number(0, 1) == 1;
    } else if (key == "verbose_shrinking") {
      settings.shows_shrinking = number(0, 1) == 1;
    } else if (key == "noshrink") {
      settings.shrinks = number(0, 1) == 0;
    } else if (key == "reproduce") {
      refuse("no reproduce=, since a failure is replayed from its saved file");
    } else {
      refuse("seed, max_success, max_size, max_discard_ratio, noshrink or a verbose_ key");
    }
  }
  return settings;
}

}  // namespace mazecheck
