// The words of a command line, and the lines of what a tool prints.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mazecheck {

using Words = std::vector<std::string>;

Words operator+(Words words, const Words& more);

/// Splits at spaces, except inside quotes. Nothing is expanded.
Words split_words(std::string_view text);

bool is_in_name(unsigned char byte);
bool holds_any(std::string_view text, std::initializer_list<std::string_view> parts);
Words lines_with(const std::string& text, std::string_view part);
std::string first_line_with(const std::string& text, std::string_view part);

}  // namespace mazecheck
