#include "sim/io/files/held_output.h"

#include <exception>

namespace fairway {

HeldOutput::HeldOutput(std::ostream& stream) : stream_{stream}, state_{stream.rdstate()}, target_{stream.rdbuf(this)} {}

HeldOutput::~HeldOutput() {
  constexpr std::size_t kStep = std::size_t{1} << 20;
  state_ |= stream_.rdstate();
  stream_.rdbuf(target_);
  try {
    for (std::uint64_t offset = 0; offset < held_.size(); offset += kStep) stream_ << held_.read(offset, kStep);
  } catch (const std::exception&) {
    state_ |= std::ios::badbit;
  }
  stream_.flush().setstate(state_);
}

std::streamsize HeldOutput::xsputn(const char* text, std::streamsize size) {
  held_.append({text, static_cast<std::size_t>(size)});
  return size;
}

HeldOutput::int_type HeldOutput::overflow(int_type letter) {
  if (letter != traits_type::eof()) held_.append(std::string(1, traits_type::to_char_type(letter)));
  return traits_type::not_eof(letter);
}

}  // namespace fairway
