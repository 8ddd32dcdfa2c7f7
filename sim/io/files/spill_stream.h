#pragma once

#include <istream>
#include <streambuf>
#include <string>

#include "sim/io/files/spill_file.h"

namespace fairway {

/// Text of any length that is written once and then read any number of times.
class SpillStream : private std::streambuf {
 public:
  std::ostream& out() { return stream_; }
  /// From the start.
  std::istream& in();
  void copy_to(std::ostream& target) const;

 private:
  std::streamsize xsputn(const char* text, std::streamsize size) override;
  int_type overflow(int_type letter) override;
  int_type underflow() override;

  SpillFile text_;
  std::string piece_;
  std::uint64_t read_ = 0;
  std::iostream stream_{this};
};

}  // namespace fairway
