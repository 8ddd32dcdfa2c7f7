#pragma once

// What the fuzzer feeds. A target takes any bytes: bad input may be refused, and anything else that goes wrong throws
// or is caught by a sanitiser.

#include <span>
#include <string_view>

namespace fairway::testing {

struct FuzzTarget {
  std::string_view name;  ///< Also that of its folder in corpus/.
  void (*feed)(std::string_view bytes);
};

std::span<const FuzzTarget> fuzz_targets();

}  // namespace fairway::testing
