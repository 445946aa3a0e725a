// The words of a command line or a source, and the lines of what a tool prints.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace mazecheck {

namespace fs = std::filesystem;

using Words = std::vector<std::string>;
using Paths = std::vector<fs::path>;

Words operator+(Words words, const Words& more);

/// Splits at spaces, except inside quotes. Nothing is expanded.
Words split_words(std::string_view text);

/// A source's names (with their dots), literals (with the opening quote), signs and line ends.
Words tokens_in(std::string_view source, bool is_python = false);

bool holds_any(std::string_view text, const Words& parts);
Words lines_with(const std::string& text, const std::string& part);
std::string first_line_with(const std::string& text, const std::string& part);
/// The rest of the first line that holds the label.
std::string text_after(const std::string& label, const std::string& text);

}  // namespace mazecheck
