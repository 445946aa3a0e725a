#include "base/escape.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>

#include "solver/text/unicode.hpp"

namespace mazecheck {
namespace {

bool is_unprintable(char32_t code) {
  const bool control = (code < ' ' && code != '\t') || (code >= 0x7f && code <= 0x9f);
  const bool steers_text = (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
  return control || steers_text || code == 0xfeff || code == 0xfffe || code == 0xffff;
}

std::string shell_word(const std::string& word) {
  constexpr std::string_view plain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_+-=./:,@%";
  if (!word.empty() && word.find_first_not_of(plain) == std::string::npos) return word;
  if (printable(word) == word && word.find('\t') == std::string::npos) {
    return "'" + boost::replace_all_copy(word, "'", R"('\'')") + "'";
  }
  std::string quoted = "$'";  // The only quoting in which such bytes survive copying from a screen.
  for (const char byte : word) {
    const bool as_is = byte == ' ' || plain.find(byte) != std::string_view::npos;
    quoted +=
        as_is ? std::string(1, byte) : fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
  }
  return quoted + "'";
}

}  // namespace

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const auto [code, bytes, valid] = text::first_character(text);
    if (code == '\n') {
      shown += "\\n";
    } else if (valid && !is_unprintable(code)) {
      shown += text.substr(0, bytes);
    } else if (bytes == 1) {
      shown += fmt::format("\\x{:02x}", static_cast<unsigned>(code));
    } else {
      shown += fmt::format("\\u{:04x}", static_cast<unsigned>(code));
    }
    text.remove_prefix(bytes);
  }
  return shown;
}

std::vector<std::string> printable_lines(std::string_view text) {
  std::vector<std::string> lines;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    lines.push_back(printable(line));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
  return lines;
}

std::string shell_line(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words) line += (line.empty() ? "" : " ") + shell_word(word);
  return line;
}

}  // namespace mazecheck
