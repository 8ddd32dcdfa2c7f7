#include <doctest/doctest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "tests/why/fixture.h"

namespace fairway::testing {
namespace {

std::string reports_folder() {
  const char* shared = std::getenv("FAIRWAY_SHARED");
  return std::string{shared == nullptr ? FAIRWAY_SOURCE_DIR "/../shared" : shared} + "/conformance/reports/";
}

TEST_CASE("each reported problem gets its labelled cause first, and a fix of its setting" *
          doctest::skip(!std::filesystem::exists(reports_folder() + "causes.tsv"))) {
  std::ifstream table{reports_folder() + "causes.tsv"};
  std::string row;
  std::getline(table, row);
  int rows = 0;
  for (; std::getline(table, row); ++rows) {
    CAPTURE(row);
    std::string name;
    std::string app;
    std::string cause;
    std::string setting;
    std::istringstream{row} >> name >> app >> cause >> setting;
    const Diagnosis diagnosis =
        ask_why(read_scenario_file(reports_folder() + name + ".yaml"), app, {.tries_fixes = !setting.empty()});
    CHECK(first_cause(diagnosis.waits) == cause);
    if (!setting.empty()) CHECK(fix_of(diagnosis, setting) != nullptr);
  }
  CHECK(rows > 0);
}

}  // namespace
}  // namespace fairway::testing
