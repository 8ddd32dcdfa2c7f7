#include "sim/report/render/gapped_text.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <cstring>
#include <ostream>

namespace fairway {
namespace {

/// A record of fixed size, so that a gap's index gives its place in the file.
struct Filling {
  std::int64_t offset = 0;
  std::array<char, GappedText::kMaxFilling + 1> text{};

  [[nodiscard]] std::string_view bytes() const { return {reinterpret_cast<const char*>(this), sizeof *this}; }
};

}  // namespace

GappedText::Gap GappedText::leave_gap() {
  if (gaps_ == 0) flush();
  fillings_.append(Filling{}.bytes());
  return {gaps_++, static_cast<std::int64_t>(waiting_.size() + buffer_.size())};
}

void GappedText::fill(const Gap& gap, std::string_view text) {
  assert(text.size() <= kMaxFilling);
  Filling filling{.offset = gap.offset};
  text.copy(filling.text.data(), kMaxFilling);
  fillings_.overwrite(static_cast<std::uint64_t>(gap.index) * sizeof filling, filling.bytes());
}

void GappedText::finish() {
  flush();
  std::uint64_t copied = 0;
  const auto copy_up_to = [&](std::uint64_t end) {
    for (; copied < end; copied += buffer_.size()) {
      buffer_ = waiting_.read(copied, std::min<std::uint64_t>(end - copied, kFlushBytes));
      out_ << buffer_;
    }
  };
  for (std::uint64_t offset = 0; offset < fillings_.size(); offset += sizeof(Filling)) {
    Filling filling;
    std::memcpy(&filling, fillings_.read(offset, sizeof filling).data(), sizeof filling);
    copy_up_to(static_cast<std::uint64_t>(filling.offset));
    out_ << filling.text.data();
  }
  copy_up_to(waiting_.size());
  buffer_.clear();
}

void GappedText::flush() {
  if (gaps_ == 0) {
    out_ << buffer_;
  } else {
    waiting_.append(buffer_);
  }
  buffer_.clear();
}

}  // namespace fairway
