#include "solver/text/unicode.hpp"

#include <iconv.h>

#include <algorithm>
#include <memory>

namespace mazecheck::text {
namespace {

using Converter = std::unique_ptr<void, int (*)(iconv_t)>;

/// Converts until `to` is full or `from` has a bad character. Returns how many bytes it wrote.
std::size_t convert(const Converter& converter, std::string_view& from, char* to,
                    std::size_t room) {
  char* next = const_cast<char*>(from.data());
  std::size_t unread = from.size();
  std::size_t unwritten = room;
  iconv(converter.get(), &next, &unread, &to, &unwritten);
  from.remove_prefix(from.size() - unread);
  return room - unwritten;
}

}  // namespace

Character first_wide_character(std::string_view utf8) {
  thread_local const Converter converter(iconv_open("UTF-32LE", "UTF-8"), iconv_close);
  char32_t code = 0;
  const std::string_view longest = utf8.substr(0, 4);
  std::string_view rest = longest;
  if (convert(converter, rest, reinterpret_cast<char*>(&code), sizeof code) == 0) {
    return {static_cast<unsigned char>(utf8[0]), 1, false};
  }
  return {code, longest.size() - rest.size(), true};
}

std::string utf8_from_utf16(std::string_view bytes, bool is_big_endian) {
  thread_local const Converter little(iconv_open("UTF-8", "UCS-2LE"), iconv_close);
  thread_local const Converter big(iconv_open("UTF-8", "UCS-2BE"), iconv_close);
  std::string text(3 * bytes.size(), '\0');
  for (std::size_t size = 0;;) {
    size += convert(is_big_endian ? big : little, bytes, text.data() + size, text.size() - size);
    if (bytes.empty()) return text.erase(size);
    size += std::string_view("\ufffd").copy(text.data() + size, 3);
    bytes.remove_prefix(std::min<std::size_t>(bytes.size(), 2));
  }
}

}  // namespace mazecheck::text
