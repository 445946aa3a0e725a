#pragma once

#include <cstdint>
#include <mazecheck/solver/text.hpp>
#include <string>

namespace mazecheck::text {

/// The bytes must outlive the source.
inline ByteSource source_of(std::string_view bytes) {
  return [bytes](std::span<char> buffer) mutable {
    const std::size_t count = bytes.copy(buffer.data(), buffer.size());
    bytes.remove_prefix(count);
    return count;
  };
}

/// Turns a stream into UTF-8: UTF-16 after a byte-order mark is converted, all else passed on.
class Decoder {
 public:
  Decoder(ByteSource source, bool detect_utf16);

  /// Appends at least one byte to `text`, or returns false at the end of the input.
  bool append_to(std::string& text);

 private:
  enum class Encoding : std::uint8_t { unknown, bytes, utf16_little, utf16_big };

  void read_more();

  ByteSource source_;
  Encoding encoding_;
  std::string undecoded_;
  std::size_t chunk_size_ = 512;
  bool ended_ = false;  // Asked again, a terminal would wait for a second end of input.
};

}  // namespace mazecheck::text
