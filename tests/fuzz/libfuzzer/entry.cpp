// The program that scripts/fuzz runs. FAIRWAY_FUZZ_TARGET names its target.

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <stdexcept>

#include "tests/fuzz/targets.h"

namespace fairway::testing {
namespace {

const FuzzTarget& chosen_target() {
  const char* const name = std::getenv("FAIRWAY_FUZZ_TARGET");
  const auto found = std::ranges::find(fuzz_targets(), name == nullptr ? "" : name, &FuzzTarget::name);
  if (found == fuzz_targets().end())
    throw std::invalid_argument{"set FAIRWAY_FUZZ_TARGET to a folder's name in tests/fuzz/corpus"};
  return *found;
}

}  // namespace
}  // namespace fairway::testing

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it by this name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const fairway::testing::FuzzTarget& target = fairway::testing::chosen_target();
  target.feed({reinterpret_cast<const char*>(data), size});
  return 0;
}
