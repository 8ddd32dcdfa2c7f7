#include "sim/io/files/spill_stream.h"

namespace fairway {
namespace {

constexpr std::size_t kSpillPiece = std::size_t{1} << 20;

}  // namespace

std::istream& SpillStream::in() {
  read_ = 0;
  setg(nullptr, nullptr, nullptr);
  stream_.clear();
  return stream_;
}

void SpillStream::copy_to(std::ostream& target) const {
  for (std::uint64_t offset = 0; offset < text_.size(); offset += kSpillPiece)
    target << text_.read(offset, kSpillPiece);
}

std::streamsize SpillStream::xsputn(const char* text, std::streamsize size) {
  text_.append({text, static_cast<std::size_t>(size)});
  return size;
}

SpillStream::int_type SpillStream::overflow(int_type letter) {
  if (letter != traits_type::eof()) text_.append(std::string(1, traits_type::to_char_type(letter)));
  return traits_type::not_eof(letter);
}

SpillStream::int_type SpillStream::underflow() {
  if (read_ >= text_.size()) return traits_type::eof();
  piece_ = text_.read(read_, kSpillPiece);
  read_ += piece_.size();
  setg(piece_.data(), piece_.data(), piece_.data() + piece_.size());
  return traits_type::to_int_type(piece_.front());
}

}  // namespace fairway
