#include "solver/text/number.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

namespace mazecheck::text {
namespace {

constexpr std::string_view digits = "0123456789";

bool is_at(std::string_view text, std::size_t at, std::string_view any_of) {
  return at < text.size() && any_of.find(text[at]) != std::string_view::npos;
}

/// The position of the first character, from `start` on, that is not one of `skipped`.
std::size_t skip(std::string_view text, std::size_t start, std::string_view skipped) {
  return std::min(text.find_first_not_of(skipped, start), text.size());
}

}  // namespace

std::string_view number_at(std::string_view text, char decimal_mark) {
  std::size_t end = text.substr(1).starts_with(decimal_mark) ? skip(text, 2, digits) : 1;
  if (is_at(text, end, "eE")) {
    const std::size_t power = end + (is_at(text, end + 1, "+-") ? 2 : 1);
    if (is_at(text, power, digits)) end = skip(text, power, digits);
  }
  return text.substr(0, end);
}

bool has_decimal_comma(std::string_view text) {
  if (!is_at(text, 1, ",") || !is_at(text, 2, digits)) return false;
  return !text.substr(skip(text, number_at(text, ',').size(), " ")).starts_with(',');
}

// A double would round 1.00000000000000001 to 1, so the digits are compared instead.
std::optional<int> cell_value(std::string_view number) {
  const std::string_view mantissa = number.substr(0, number.find_first_of("eE"));
  const std::size_t one = mantissa.find_first_not_of("0.,");
  if (one == std::string_view::npos) return 0;
  if (mantissa[one] != '1' || mantissa.find_last_not_of("0.,") != one) return std::nullopt;

  // Fortran writes 1 as 0.1E+01.
  const std::size_t places = one == 0 ? 0 : one - 1;
  const std::string_view exponent = number.substr(skip(number, mantissa.size(), "eE+"));
  int power = 0;
  const auto error = std::from_chars(exponent.data(), exponent.data() + exponent.size(), power).ec;
  if (error == std::errc::result_out_of_range || std::cmp_not_equal(power, places)) {
    return std::nullopt;
  }
  return 1;
}

}  // namespace mazecheck::text
