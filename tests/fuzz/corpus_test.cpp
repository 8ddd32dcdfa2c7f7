#include <doctest/doctest.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "tests/fuzz/targets.h"

namespace fairway::testing {
namespace {

TEST_CASE("each input of the kept corpus is read or refused, and breaks no invariant") {
  for (const FuzzTarget& target : fuzz_targets()) {
    int inputs = 0;
    const std::filesystem::path folder = std::filesystem::path{FAIRWAY_SOURCE_DIR "/tests/fuzz/corpus"} / target.name;
    for (const auto& entry : std::filesystem::directory_iterator{folder}) {
      CAPTURE(entry.path().string());
      std::ostringstream bytes;
      bytes << std::ifstream{entry.path(), std::ios::binary}.rdbuf();
      CHECK_NOTHROW(target.feed(bytes.str()));
      ++inputs;
    }
    CHECK(inputs > 0);
  }
}

}  // namespace
}  // namespace fairway::testing
