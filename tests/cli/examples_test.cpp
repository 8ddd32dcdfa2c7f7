#include <doctest/doctest.h>

#include <fstream>
#include <sstream>

#include "sim/cli/options/scenario_files.h"
#include "sim/scenario/reading/scenario_reader.h"
#include "tests/support/sandbox.h"

namespace fairway::testing {
namespace {

std::string text_of(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream{path}.rdbuf();
  return text.str();
}

TEST_CASE("every example has expectations") {
  for (const std::string& file : find_scenario_files({FAIRWAY_SOURCE_DIR "/scenarios"})) {
    CAPTURE(file);
    CHECK_FALSE(read_scenario_file(file).expectations.empty());
  }
}

TEST_CASE("the cure that an example names changes what it expects") {
  const std::string marker = "# Cure: --set ";
  int cures = 0;
  for (const std::string& file : find_scenario_files({FAIRWAY_SOURCE_DIR "/scenarios"})) {
    const std::string text = text_of(file);
    const std::size_t found = text.find(marker);
    if (found == std::string::npos) continue;
    const std::size_t start = found + marker.size();
    CAPTURE(file);
    CHECK(invoke_fairway({"run", file, "--set", text.substr(start, text.find('\n', start) - start)}).code == 1);
    ++cures;
  }
  CHECK(cures > 0);
}

}  // namespace
}  // namespace fairway::testing
