#include "sim/io/files/held_output.h"

#include <exception>

namespace fairway {

HeldOutput::HeldOutput(std::ostream& stream)
    : stream_{stream}, state_{stream.rdstate()}, target_{stream.rdbuf(held_.out().rdbuf())} {}

HeldOutput::~HeldOutput() {
  state_ |= stream_.rdstate();
  stream_.rdbuf(target_);
  try {
    held_.copy_to(stream_);
  } catch (const std::exception&) {
    state_ |= std::ios::badbit;
  }
  stream_.flush().setstate(state_);
}

}  // namespace fairway
