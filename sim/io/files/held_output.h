#pragma once

#include <ostream>
#include <streambuf>

#include "sim/io/files/spill_file.h"

namespace fairway {

/// Holds back what is written to a stream until this is destroyed, so that its reader can neither stall nor end the
/// program in the meantime.
class HeldOutput : private std::streambuf {
 public:
  explicit HeldOutput(std::ostream& stream);
  ~HeldOutput() override;
  HeldOutput(const HeldOutput&) = delete;
  HeldOutput& operator=(const HeldOutput&) = delete;

 private:
  std::streamsize xsputn(const char* text, std::streamsize size) override;
  int_type overflow(int_type letter) override;

  std::ostream& stream_;
  std::ios::iostate state_;
  std::streambuf* target_;
  SpillFile held_;
};

}  // namespace fairway
