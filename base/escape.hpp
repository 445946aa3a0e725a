// Escapes untrusted text, so that a terminal or a shell does not act on it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mazecheck {

/// Valid UTF-8 that cannot steer a terminal: control characters, direction overrides and stray
/// bytes become escapes such as \x1b. Line feeds become \n, so that the text cannot forge a line.
std::string printable(std::string_view text);

/// `printable` on each line.
std::vector<std::string> printable_lines(std::string_view text);

/// An empty output would leave a gap in a report's sentence.
inline std::string or_no_output(const std::string& text) {
  return text.empty() ? "(no output)" : text;
}

/// The path as a word that no program takes for a flag, or for a file of flags.
inline std::string as_operand(const std::string& path) {
  return path.starts_with('-') || path.starts_with('@') ? "./" + path : path;
}

/// The words as one line that a shell splits into the same words.
std::string shell_line(const std::vector<std::string>& words);

}  // namespace mazecheck
