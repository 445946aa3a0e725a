// Cells that are written as longer numbers, such as 1.0, 0,00 or 1.000E+000.
#pragma once

#include <optional>
#include <string_view>

namespace mazecheck::text {

/// The digit at the start of `text`, with its fraction and its exponent if it has them.
std::string_view number_at(std::string_view text, char decimal_mark);

/// Whether `text` starts with a number like "1,0", and not with a list like "1,0,1".
bool has_decimal_comma(std::string_view text);

/// The value of a number from `number_at`, if it is exactly 0 or 1.
std::optional<int> cell_value(std::string_view number);

}  // namespace mazecheck::text
