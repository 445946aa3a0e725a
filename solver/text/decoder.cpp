#include "solver/text/decoder.hpp"

#include <utility>

namespace mazecheck::text {
namespace {

constexpr std::size_t max_chunk_size = std::size_t{64} * 1024;
constexpr char32_t replacement_character = 0xfffd;

// Characters beyond 16 bits can only stand in a title or a comment, so they need not survive.
void append_unit(std::string& text, char32_t unit) {
  if (unit >= 0xd800 && unit <= 0xdfff) unit = replacement_character;
  if (unit < 0x80) {
    text += static_cast<char>(unit);
    return;
  }
  if (unit < 0x800) {
    text += static_cast<char>(0xc0 | unit >> 6);
  } else {
    text += static_cast<char>(0xe0 | unit >> 12);
    text += static_cast<char>(0x80 | (unit >> 6 & 0x3f));
  }
  text += static_cast<char>(0x80 | (unit & 0x3f));
}

}  // namespace

Decoder::Decoder(ByteSource source, bool detect_utf16)
    : source_(std::move(source)), encoding_(detect_utf16 ? Encoding::unknown : Encoding::bytes) {}

bool Decoder::append_to(std::string& text) {
  if (encoding_ == Encoding::unknown) detect_encoding();
  if (encoding_ == Encoding::bytes) {
    if (undecoded_.empty()) return read_more(text);
    text += std::exchange(undecoded_, {});
    return true;
  }
  while (undecoded_.size() < 2 && read_more(undecoded_)) {
  }
  if (undecoded_.empty()) return false;
  convert_utf16(text);
  return true;
}

bool Decoder::read_more(std::string& bytes) {
  if (ended_) return false;  // A terminal would wait for a second end of input.
  const std::size_t before = bytes.size();
  bytes.resize(before + chunk_size_);
  const std::size_t count = source_(std::span(bytes).subspan(before));
  bytes.resize(before + count);
  // Chunks start small, since most inputs are a single puzzle.
  if (count == chunk_size_ && chunk_size_ < max_chunk_size) chunk_size_ *= 2;
  ended_ = count == 0;
  return !ended_;
}

void Decoder::detect_encoding() {
  while (undecoded_.size() < 2 && read_more(undecoded_)) {
  }
  encoding_ = undecoded_.starts_with("\xff\xfe")   ? Encoding::utf16_little
              : undecoded_.starts_with("\xfe\xff") ? Encoding::utf16_big
                                                   : Encoding::bytes;
}

void Decoder::convert_utf16(std::string& text) {
  if (undecoded_.size() == 1) {  // The input ends in half a character.
    append_unit(text, replacement_character);
    undecoded_.clear();
    return;
  }
  const std::size_t high = encoding_ == Encoding::utf16_little ? 1 : 0;
  const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(undecoded_[at]); };
  std::size_t at = 0;
  for (; at + 1 < undecoded_.size(); at += 2) {
    append_unit(text, byte(at + high) << 8 | byte(at + 1 - high));
  }
  undecoded_.erase(0, at);
}

}  // namespace mazecheck::text
