#include "verify/programs/words.hpp"

#include <algorithm>
#include <cstring>
#include <sstream>

namespace mazecheck {

Words operator+(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

Words split_words(std::string_view text) {
  Words words;
  std::istringstream rest{std::string(text)};
  while (!(rest >> std::ws).eof()) {
    std::string& word = words.emplace_back();
    for (char next = 0; rest.get(next) && !std::isspace(next, std::locale::classic());) {
      std::string part{next};
      if ((next == '"' || next == '\'') && std::getline(rest, part, next).eof()) {
        throw std::invalid_argument("a quote is not closed in: " + std::string(text));
      }
      word += part;
    }
  }
  return words;
}

Words tokens_in(std::string_view source, bool is_python) {
  const auto is_in_name = [](unsigned char byte) {
    return std::isalnum(byte) != 0 || byte == '_' || byte == '$' || byte == '.' || byte >= 0x80;
  };
  const auto end_of = [&](const std::string& quote) {
    std::size_t end = quote.size();
    while (end < source.size() && !source.substr(end).starts_with(quote) &&
           (source[end] != '\n' || quote.size() > 1 || quote == "`")) {
      end += source[end] == '\\' ? 2 : 1;
    }
    return end;
  };
  Words tokens;
  for (std::size_t size = 0; size < source.size();) {
    source.remove_prefix(size);
    if (source.starts_with(is_python ? "#" : "//")) {
      size = source.find('\n');
    } else if (!is_python && source.starts_with("/*")) {
      size = std::min(source.find("*/", 2), source.size()) + 2;
    } else if (source[0] == '"' || source[0] == '\'' || source[0] == '`') {
      const std::string quote(source.starts_with(std::string(3, source[0])) ? 3 : 1, source[0]);
      size = tokens.emplace_back(source.substr(0, end_of(quote))).size() + quote.size();
    } else {
      size = std::max<long>(std::ranges::find_if_not(source, is_in_name) - source.begin(), 1);
      if (std::strchr(" \t\r", source[0]) == nullptr) tokens.emplace_back(source, 0, size);
    }
  }
  return tokens;
}

bool holds_any(std::string_view text, const Words& parts) {
  return std::ranges::any_of(parts, [&](const auto& part) { return text.find(part) != text.npos; });
}

Words lines_with(const std::string& text, const std::string& part) {
  Words found;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    if (line.find(part) != line.npos) found.push_back(line);
  }
  return found;
}

std::string first_line_with(const std::string& text, const std::string& part) {
  const Words lines = lines_with(text, part);
  return lines.empty() ? "" : lines.front();
}

std::string text_after(const std::string& label, const std::string& text) {
  const std::string line = first_line_with(text, label);
  return line.empty() ? "" : line.substr(line.find(label) + label.size());
}

}  // namespace mazecheck
