// What users stored with a release must open in every later one. The release itself wrote these files.

#include <doctest/doctest.h>

#include <filesystem>

#include "tests/support/sandbox.h"

namespace fairway::testing {
namespace {

struct VersionOne {
  VersionOne() { std::filesystem::copy(FAIRWAY_SOURCE_DIR "/tests/stored/version-1", box.path()); }

  Sandbox box;
  std::string scenario = box.path("generated.yaml");
};

TEST_CASE_FIXTURE(VersionOne, "a stored scenario gives the figures of the run that was saved with it") {
  const Invocation same = invoke_fairway({"diff", box.path("run.json"), scenario, "--json"});
  CHECK(same.printed(R"("changed": false)"));
  const Invocation other =
      invoke_fairway({"diff", box.path("run.json"), scenario, "--set", "etl.user-limit-factor=0.05", "--json"});
  CHECK(other.printed(R"("changed": true)"));
}

TEST_CASE_FIXTURE(VersionOne, "a sweep resumes from stored results, and gives the table that it gave then") {
  const std::string stored = box.read("sweep-results");
  const Invocation resumed = invoke_fairway({"sweep", scenario, "--vary", "etl.maximum-capacity=60,90", "--seeds", "2",
                                             "--results", box.path("sweep-results"), "--csv", "-"});
  CHECK_MESSAGE(resumed.complained("4 of 4 runs"), resumed.err);
  CHECK(resumed.out == box.read("sweep.csv"));
  CHECK(box.read("sweep-results") == stored);
}

}  // namespace
}  // namespace fairway::testing
