#pragma once

#include <ostream>
#include <streambuf>

#include "sim/io/files/spill_stream.h"

namespace fairway {

/// Holds back what is written to a stream until this is destroyed, so that its reader can neither stall nor end the
/// program in the meantime.
class HeldOutput {
 public:
  explicit HeldOutput(std::ostream& stream);
  ~HeldOutput();
  HeldOutput(const HeldOutput&) = delete;
  HeldOutput& operator=(const HeldOutput&) = delete;

 private:
  SpillStream held_;
  std::ostream& stream_;
  std::ios::iostate state_;
  std::streambuf* target_;
};

}  // namespace fairway
