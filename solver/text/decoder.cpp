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
  if (encoding_ == Encoding::unknown) detect_encoding();
  if (encoding_ == Encoding::bytes) {
    if (undecoded_.empty()) return read_more(text);
    text += std::exchange(undecoded_, {});
    return true;
  }
  while (undecoded_.size() < 2 && read_more(undecoded_)) {
  }
  if (undecoded_.empty()) return false;
  // An odd byte waits for its partner, unless it is the last of the input.
  const std::size_t whole = std::max<std::size_t>(undecoded_.size() / 2 * 2, 1);
  text += utf8_from_utf16(std::string_view(undecoded_).substr(0, whole),
                          encoding_ == Encoding::utf16_big);
  undecoded_.erase(0, whole);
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

}  // namespace mazecheck::text
