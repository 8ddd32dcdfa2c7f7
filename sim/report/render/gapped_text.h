#pragma once

#include <cstdint>
#include <iosfwd>
#include <string>
#include <string_view>

#include "sim/io/files/spill_file.h"

namespace fairway {

/// Passes text on in order, though short pieces of it are not known until later. Whatever follows the first such gap
/// waits in temporary files, so memory does not grow with it.
class GappedText {
 public:
  struct Gap {
    std::int64_t index = 0;
    std::int64_t offset = 0;  ///< In the text that waits.
  };
  static constexpr std::size_t kMaxFilling = 39;

  explicit GappedText(std::ostream& out) : out_{out} {}

  void append(std::string_view text) {
    buffer_.append(text);
    if (buffer_.size() >= kFlushBytes) flush();
  }
  /// Every gap must be filled before `finish`.
  Gap leave_gap();
  void fill(const Gap& gap, std::string_view text);
  /// Throws `InputError` if the temporary files failed.
  void finish();

 private:
  static constexpr std::size_t kFlushBytes = std::size_t{1} << 16;

  void flush();

  std::ostream& out_;
  std::string buffer_;
  SpillFile waiting_;
  SpillFile fillings_;
  std::int64_t gaps_ = 0;
};

}  // namespace fairway
