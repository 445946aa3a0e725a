#include "solver/text/decoder.hpp"

#include <algorithm>
#include <utility>

#include "solver/text/unicode.hpp"

namespace mazecheck::text {
namespace {

constexpr std::size_t max_chunk_size = std::size_t{64} * 1024;

}  // namespace

Decoder::Decoder(ByteSource source, bool detect_utf16)
    : source_(std::move(source)), encoding_(detect_utf16 ? Encoding::unknown : Encoding::bytes) {}

bool Decoder::append_to(std::string& text) {
  // A byte-order mark takes two bytes, as does a character of UTF-16.
  const std::size_t least = encoding_ == Encoding::bytes ? 1 : 2;
  while (undecoded_.size() < least && !ended_) read_more();
  if (undecoded_.empty()) return false;
  if (encoding_ == Encoding::unknown) {
    encoding_ = undecoded_.starts_with("\xff\xfe")   ? Encoding::utf16_little
                : undecoded_.starts_with("\xfe\xff") ? Encoding::utf16_big
                                                     : Encoding::bytes;
  }
  if (encoding_ == Encoding::bytes) {
    text += std::exchange(undecoded_, {});
    return true;
  }
  // An odd byte waits for its partner, unless it is the last of the input.
  const std::size_t whole = std::max<std::size_t>(undecoded_.size() / 2 * 2, 1);
  text += utf8_from_utf16(std::string_view(undecoded_).substr(0, whole),
                          encoding_ == Encoding::utf16_big);
  undecoded_.erase(0, whole);
  return true;
}

void Decoder::read_more() {
  const std::size_t before = undecoded_.size();
  undecoded_.resize(before + chunk_size_);
  const std::size_t count = source_(std::span(undecoded_).subspan(before));
  undecoded_.resize(before + count);
  // Chunks start small, since most inputs are a single puzzle.
  if (count == chunk_size_ && chunk_size_ < max_chunk_size) chunk_size_ *= 2;
  ended_ = count == 0;
}

}  // namespace mazecheck::text
