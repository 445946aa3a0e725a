// The two conversions that reading needs. The C library's iconv does both.
#pragma once

#include <string>
#include <string_view>

namespace mazecheck::text {

struct Character {
  char32_t code;
  std::size_t bytes;
  bool valid;  // If not, `code` is the one offending byte.
};

Character first_wide_character(std::string_view utf8);

/// `utf8` must not be empty.
inline Character first_character(std::string_view utf8) {
  const char32_t lead = static_cast<unsigned char>(utf8[0]);
  return lead < 0x80 ? Character{lead, 1, true} : first_wide_character(utf8);
}

/// Half a character becomes U+FFFD. So do both halves of one beyond 16 bits, which could only stand
/// in a title or a comment.
std::string utf8_from_utf16(std::string_view bytes, bool is_big_endian);

}  // namespace mazecheck::text
